import { contextReply, holdReply, noticeReply, refusalReply } from "../agents/hooks/replies.ts";
import type { HookOutcome, LeftToDo } from "../agents/mod.ts";
import type { Harness } from "../agents/mod.ts";
import type { HandoffContent } from "../facts/mod.ts";
import { renderBrief } from "./brief.ts";
import { groupRows, nextStep, problemLines, shortList } from "./gate.ts";
import { renderHandoff } from "./handoff.ts";
import { cutShort, nextLine, paragraphs, PLAIN, safe, table } from "./style.ts";

/** With the brief, this stays under the 10,000 characters that harnesses pass on whole. */
const HANDOFF_BUDGET = 1200;
const MAX_LINES = 10;

/** The JSON with which a hook answers a coding agent's harness. */
export function agentReply(harness: Harness, outcome: HookOutcome): object {
  switch (outcome.kind) {
    case "nothing":
      return {};
    case "orient":
      return contextReply(harness, paragraphs("# Assay", renderBrief(outcome.brief), handoffSection(outcome.handoff)));
    case "hold":
      return holdReply(harness, leftToDoText(outcome.debts));
    case "notice":
      return noticeReply(harness, `Assay: ${safe(outcome.message)}`);
    case "refuse":
      return refusalReply(harness, `Assay: ${outcome.reason.split("\n").map(safe).join("\n")}`, outcome.personMayAllow);
  }
}

/** What git's hook prints. */
export function pushText(outcome: HookOutcome): string {
  if (outcome.kind === "hold") return leftToDoText(outcome.debts);
  return outcome.kind === "notice" ? `Assay: ${safe(outcome.message)}` : "";
}

function handoffSection(content: HandoffContent): string | false {
  const hasAny = Object.values(content).some((entries) => entries.length > 0);
  return hasAny && `# Hand-off\n\n${renderHandoff(content, HANDOFF_BUDGET)}`;
}

function leftToDoText(left: LeftToDo): string {
  const rows = groupRows(left.rows).map((row) => [row.status, row.predicate, shortList(row.modules), row.reason]);
  return paragraphs(
    "Assay: this change still owes evidence.",
    cutShort(table(rows), MAX_LINES),
    problemLines(left.problems, PLAIN),
    [
      nextLine(nextStep(left)!, PLAIN),
      'If that cannot be done honestly, weaken no test: run assay give-up --reason "what stands in the way"',
    ],
  );
}
