// Most changes owe no facts, so all that reads or checks them is loaded on demand.

import type { CheckedFile, Session, Supplement } from "../../gate/io/mod.ts";
import type { Row } from "../../gate/mod.ts";
import { AssayError } from "../../host/mod.ts";
import { type Signer, standsAlone } from "../../ledger/mod.ts";

/** The claims files that the policy's path rules require of a change. */
export const REQUIRED_FACTS: Supplement = {
  applies: ({ obligation }) => obligation.facts.length > 0,
  rows,

  async establish(session, signer, witness) {
    const { owedFacts } = await import("./list.ts");
    // A claims file that cannot be read is a row of the gate, which says why.
    if ((await owedFacts(session)).some(({ claims }) => claims instanceof AssayError)) return [];
    // Checking again does not help an author whose facts wait for somebody else.
    const settled = standsAlone(signer) ? ["ok"] : ["ok", "unreviewed"];
    if (!witness && (await rows(session)).every(({ status }) => settled.includes(status))) return [];
    return check(session, signer);
  },

  // A fact is not taken on trust: a reviewer stands behind it by checking it again.
  async confirm(session, reviewer) {
    return (await rows(session)).some(({ status }) => status === "unreviewed") ? check(session, reviewer) : [];
  },
};

async function rows(session: Session): Promise<Row[]> {
  return (await import("./list.ts")).owedFactRows(session);
}

async function check(session: Session, signer: Signer): Promise<CheckedFile[]> {
  const reports = await (await import("./record.ts")).checkOwedFacts(session, signer);
  return reports.map(({ claimsFile, total, verified, observed }) => ({
    claimsFile,
    hold: verified + observed === total,
  }));
}
