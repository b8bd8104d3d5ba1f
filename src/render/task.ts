import { counted } from "../host/mod.ts";
import { shortId } from "../ledger/mod.ts";
import type { DeclaredTask } from "../tasks/commands/task.ts";
import type { TaskReport } from "../tasks/commands/verify_task.ts";
import { type Cell, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

/** What was declared, and the step that follows the work. */
export function renderDeclared({ id, contract, replaces }: DeclaredTask, style: Style): string {
  const { name, worker, postconditions } = contract;
  const done = replaces.length > 0 ? "Amended" : "Declared";
  return paragraphs(
    safe(`${done} ${name} (${shortId(id)}) for ${worker}, with ${counted(postconditions.length, "postcondition")}`),
    nextLine(`do the work, then assay task verify ${name} --as REVIEWER`, style),
  );
}

/** One line for each contract in force. */
export function renderTasks(tasks: readonly DeclaredTask[]): string {
  const rows = tasks.map(({ id, contract: { name, worker, goal } }) => [shortId(id), name, worker, goal]);
  return paragraphs(counted(tasks.length, "task"), table(rows));
}

/** The outcome, and then each thing that was looked at. */
export function renderTaskReport(report: TaskReport, style: Style): string {
  const { task, outcome, reason, claim } = report;
  const paints = { pass: style.good, fail: style.bad, unsupported: style.warn, not_applicable: style.dim };
  const rows: Cell[][] = [
    ...report.context.map((
      { complete, summary },
    ): Cell[] => [complete ? ["read", style.good] : ["gap", style.bad], "context", summary]),
    ...report.results.map((
      { status, condition, detail },
    ): Cell[] => [[status.replace("_", " "), paints[status]], condition, detail]),
    ...report.missingApprovals.map((
      name,
    ): Cell[] => [["missing", style.warn], "approval", `by ${name}, of the work as it is now`]),
  ];
  const step = nextStep(report);
  return paragraphs(
    `${(claim ? style.good : style.bad)(outcome.toUpperCase())}  ${safe(`${task}: ${reason}`)}`,
    table(rows),
    noteLines(report.notes, style),
    claim
      ? `spec-satisfied claim ${shortId(claim)}, signed by ${safe(report.verifiedBy)}`
      : step && nextLine(step, style),
  );
}

function nextStep({ outcome, task, worker, missingApprovals }: TaskReport): string | undefined {
  switch (outcome) {
    case "verification_failed":
      return `mend what failed, then assay task verify ${task}`;
    case "awaiting_context":
      return `have ${worker} read what is missing; if it read in another checkout, run assay task submit ${task} there`;
    case "awaiting_approval":
      return `assay task approve ${task} --as ${missingApprovals[0]}`;
    case "complete_unverified":
      return "declare postconditions that a verifier can look at";
  }
}
