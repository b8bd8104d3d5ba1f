import { counted } from "../host/mod.ts";
import { shortId } from "../ledger/mod.ts";
import type { ListedTask } from "../tasks/commands/list_tasks.ts";
import type { DeclaredTask } from "../tasks/commands/task.ts";
import type { TaskReport } from "../tasks/commands/verify_task.ts";
import { asksNothing } from "../tasks/mod.ts";
import { conditionLines, tallyOfConditions } from "./contracts.ts";
import { type Cell, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

/** What was declared, and what makes it bind. */
export function renderDeclared({ id, contract, replaces }: DeclaredTask, style: Style): string {
  const { name, worker, postconditions } = contract;
  const terms = `for ${worker}, with ${counted(postconditions.length, "postcondition")}`;
  const isWithdrawal = replaces.length > 0 && asksNothing(contract);
  return paragraphs(
    safe(
      isWithdrawal
        ? `Withdrew ${name} (${shortId(id)})`
        : `${replaces.length > 0 ? "Amended" : "Declared"} ${name} (${shortId(id)}) ${terms}`,
    ),
    nextLine(
      isWithdrawal ? "commit .assay/" : `commit .assay/, then have ${worker} do the work and run assay prove`,
      style,
    ),
  );
}

/** One line for each task, and then the conditions of those that are not over. */
export function renderTasks(tasks: readonly ListedTask[], style: Style): string {
  const paints = {
    open: style.warn,
    broken: style.bad,
    met: style.good,
    verified: style.good,
    finished: style.dim,
    withdrawn: style.dim,
  };
  const rows = tasks.map((
    { id, state, contract: { name, worker, goal } },
  ): Cell[] => [shortId(id), [state, paints[state]], name, worker, goal]);
  return paragraphs(
    counted(tasks.length, "task"),
    table(rows),
    ...tasks.filter(({ conditions }) => conditions.length > 0).map(({ contract, conditions }) => [
      `${style.bold(safe(`${contract.name}:`))} ${tallyOfConditions(conditions)}`,
      ...conditionLines(conditions, style),
    ]),
  );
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
      return `ask ${missingApprovals[0]} to run assay task approve ${task}`;
    case "complete_unverified":
      return "supply what the unsupported conditions lack, or declare some that a verifier can look at";
  }
}
