// Most changes owe no facts, so all that reads or checks them is loaded on demand.

import type { CheckedFile, Session, Supplement } from "../../gate/io/mod.ts";
import type { Row } from "../../gate/mod.ts";
import { AssayError } from "../../host/mod.ts";
import { type Signer, standsAlone } from "../../ledger/mod.ts";

/** The claims files that the policy's path rules require of a change. */
export const REQUIRED_FACTS: Supplement = {
  applies: ({ obligation }) => obligation.facts.length > 0,
  findings: async (session) => ({ rows: await rows(session) }),
  wantsProof: () => Promise.resolve(true),

  async jobs(session, judged, signer) {
    const [{ owedFacts }, { changeStatementOf, vouchedView }] = await Promise.all([
      import("./list.ts"),
      import("../mod.ts"),
    ]);
    const view = vouchedView(judged, signer);
    return (await owedFacts(session)).flatMap(({ claims }) => claims instanceof AssayError ? [] : claims)
      .flatMap((claim) => changeStatementOf(claim)?.runs(view) ?? []);
  },

  async establish(session, signer, witness) {
    const checked = await isWorthChecking(session, signer, witness) ? await check(session, signer) : [];
    // Facts about the change rest on the runs. They are checked again only if no file that the others read has changed.
    return async () => await (await import("./list.ts")).awaitsRuns(session) ? check(session, signer) : checked;
  },

  // A fact is not taken on trust: a reviewer stands behind it by checking it again.
  async confirm(session, reviewer) {
    return (await rows(session)).some(({ status }) => status === "unreviewed") ? check(session, reviewer) : [];
  },
};

async function rows(session: Session): Promise<Row[]> {
  return (await import("./list.ts")).owedFactRows(session);
}

async function isWorthChecking(session: Session, signer: Signer, witness: boolean): Promise<boolean> {
  const { owedFacts } = await import("./list.ts");
  // A claims file that cannot be read is a row of the gate, which says why.
  if ((await owedFacts(session)).some(({ claims }) => claims instanceof AssayError)) return false;
  // Checking again does not help an author whose facts wait for somebody else.
  const settled = standsAlone(signer) ? ["ok"] : ["ok", "unreviewed"];
  return witness || !(await rows(session)).every(({ status }) => settled.includes(status));
}

async function check(session: Session, signer: Signer): Promise<CheckedFile[]> {
  const reports = await (await import("./record.ts")).checkOwedFacts(session, signer);
  return reports.map(({ claimsFile, total, verified, observed }) => ({
    claimsFile,
    hold: verified + observed === total,
  }));
}
