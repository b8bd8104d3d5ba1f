// Most projects have no contract, so all that reads or checks one is loaded on demand.

import { caseOf, type Findings, type Session, type Supplement } from "../../gate/io/mod.ts";
import type { Case } from "../../gate/mod.ts";
import type { Signer } from "../../ledger/mod.ts";

/** Under `reviewersRead`, a verdict comes with the record of which files its reviewer has read. */
export const REVIEWERS_READS: Supplement = {
  applies: ({ policy }) => policy.reviewersRead,
  signedWithVerdicts: async (session, { name }) => (await import("../io/reads.ts")).pendingReadRecords(session, name),
};

/** The contracts that a change answers to. */
export const CONTRACTS: Supplement = {
  applies: ({ journal }) => journal.ledger.records("contract").length > 0,
  findings,

  async wantsProof(session) {
    const { rows, contracts = [] } = await findings(session, caseOf(session));
    const isOpen = contracts.some(({ conditions }) => conditions.some(({ state }) => state === "open"));
    return rows.some(({ status }) => status !== "ok") || (isOpen && session.change.impact.changedFiles.length > 0);
  },
  jobs: async (session, judged, signer) => (await proving()).contractJobs(session, judged, signer),
  establish,
  confirm: async (session, reviewer) => (await establish(session, reviewer))(),
};

async function findings(session: Session, judged: Case): Promise<Findings> {
  return (await import("../io/findings.ts")).contractFindings(session, judged);
}

async function establish(session: Session, signer: Signer): Promise<() => Promise<[]>> {
  const { inspectContracts, verifyMetContracts } = await proving();
  const bodies = await inspectContracts(session, signer);
  return async () => {
    if (bodies.length > 0) await session.journal.append(signer, () => ({ bodies }));
    await verifyMetContracts(session, signer);
    return [];
  };
}

const proving = () => import("../io/along_the_way.ts");
