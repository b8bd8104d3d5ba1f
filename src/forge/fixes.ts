import { fixMembers, type GateReport, reasonMembers, type Row, type Situation, withSteps } from "../gate/mod.ts";
import { mayReview } from "../ledger/mod.ts";

const NO_LOGINS = "nobody on the base's roster can approve on the forge: " +
  "run `assay key add NAME --role human --github LOGIN` (or --gitlab), and merge that first";

/** Gives each row the remedy that suits a pull request, where people press Approve and push, and sign nothing. */
export function withForgeFixes(report: GateReport, { change: { policy }, ledger }: Situation): GateReport {
  const rows = report.rows.map((row): Row => {
    const claim = ledger.histories.get(row.claim ?? "")?.claim;
    const { remedy } = row;
    if (remedy?.kind === "review" && claim?.by.roles.includes("runner")) {
      // Whoever is asked to approve wants to know that the run went well.
      const counts = claim.run?.shard ? undefined : claim.run?.tests;
      const tests = counts && counts.passed + counts.flaky;
      const why = reasonMembers({ kind: "run-unreviewed", tests, level: report.level });
      return { ...row, ...why, ...fixMembers({ kind: "review-pull-request" }) };
    }
    const hasPassedHere = remedy?.kind === "override-failure" &&
      ledger.histories.get(remedy.claim)?.claim.by.roles.includes("runner");
    if (hasPassedHere) return { ...row, ...fixMembers({ kind: "review-pull-request" }) };
    if (remedy?.kind === "approve" || remedy?.kind === "approve-task") {
      return { ...row, ...fixMembers({ kind: "approve-pull-request" }) };
    }
    if (remedy?.kind === "prove" && remedy.after) {
      return { ...row, ...fixMembers({ kind: "push", after: remedy.after }) };
    }
    if (remedy?.kind === "meet-contract") return { ...row, ...fixMembers({ kind: "push", after: "mend" }) };
    return row;
  });
  const canApprove = policy.identities.values().some(({ roles, github, gitlab }) =>
    mayReview(roles) && (github ?? gitlab) !== undefined
  );
  const notes = [...report.notes, ...rows.some(waitsForPerson) && !canApprove ? [NO_LOGINS] : []];
  return withSteps({ ...report, rows, notes });
}

/** Whether a row is for a person to settle, and not for a change of code or another run. */
function waitsForPerson({ status, needsApproval }: Pick<Row, "status" | "needsApproval">): boolean {
  return status !== "ok" && (needsApproval === true || status === "unreviewed" || status === "escalated");
}
