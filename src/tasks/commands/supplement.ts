import type { Supplement } from "../../gate/io/mod.ts";

/** Under `reviewersRead`, a verdict comes with the record of which files its reviewer has read. */
export const REVIEWERS_READS: Supplement = {
  applies: ({ policy }) => policy.reviewersRead,
  signedWithVerdicts: async (session, { name }) => (await import("../io/reads.ts")).pendingReadRecords(session, name),
};
