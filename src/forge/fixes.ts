import { FIX, type GateReport, type Row, type Situation } from "../gate/mod.ts";
import { counted } from "../host/mod.ts";
import { mayReview } from "../ledger/mod.ts";

/** What clears a row that waits for a person, on a pull request. */
export const FORGE_FIX = {
  approve: "have a human of the roster approve the pull request",
  accept: "have a reviewer or a human of the roster approve the pull request",
} as const;

const NO_LOGINS = "nobody on the base's roster can approve on the forge: " +
  "run `assay key add NAME --role human --github LOGIN` (or --gitlab), and merge that first";

/** Words a report's rows for a pull request, where people press Approve and push, and sign nothing. */
export function withForgeFixes(report: GateReport, { change: { policy }, ledger }: Situation): GateReport {
  const rows = report.rows.map((row): Row => {
    const claim = ledger.histories.get(row.claim ?? "")?.claim;
    if (row.fix === FIX.accept && claim?.by.roles.includes("runner")) {
      // Whoever is asked to approve wants to know that the run went well.
      const tests = claim.run?.shard ? undefined : claim.run?.tests;
      const passed = tests ? `${counted(tests.passed + tests.flaky, "test")} passed` : "it passed";
      return { ...row, reason: `${passed}, and level ${report.level} asks for a review`, fix: FORGE_FIX.accept };
    }
    if (row.fix?.startsWith("assay approve")) return { ...row, fix: FORGE_FIX.approve };
    return { ...row, fix: row.fix?.replace(`, then ${FIX.prove}`, ", and push") ?? null };
  });
  const canApprove = policy.identities.values().some(({ roles, github, gitlab }) =>
    mayReview(roles) && (github ?? gitlab) !== undefined
  );
  return { ...report, rows, notes: [...report.notes, ...rows.some(waitsForPerson) && !canApprove ? [NO_LOGINS] : []] };
}

/** Whether a row is for a person to settle, and not for a change of code or another run. */
export function waitsForPerson({ status, needsApproval }: Pick<Row, "status" | "needsApproval">): boolean {
  return status !== "ok" && (needsApproval === true || status === "unreviewed" || status === "escalated");
}
