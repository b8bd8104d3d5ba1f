import { contextReply, holdReply, noticeReply, refusalReply } from "../agents/hooks/replies.ts";
import type { Harness, HookOutcome, LeftToDo } from "../agents/mod.ts";
import type { HandoffContent } from "../facts/mod.ts";
import { canTake } from "../gate/addressee.ts";
import { mayBeDeclined } from "../gate/steps.ts";
import { clipped } from "../host/mod.ts";
import { renderBrief } from "./brief.ts";
import { renderHandoff } from "./handoff.ts";
import { GIVE_UP, groundsOf, stepLines, wordedSteps } from "./steps.ts";
import { cutShort, paragraphs, PLAIN, safe } from "./style.ts";

/** With the brief, this stays under the 10,000 characters that harnesses pass on whole. */
const HANDOFF_BUDGET = 1200;
const [MAX_LINES, MAX_LINE_LENGTH] = [10, 300];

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

function leftToDoText({ steps = [], addressee }: LeftToDo): string {
  const own = steps.filter((step) => addressee ? canTake(addressee, step) : step.by === "author");
  const grounds = own.flatMap(groundsOf).map((line) => `  ${safe(clipped(line, MAX_LINE_LENGTH))}`);
  const told = wordedSteps(steps, addressee);
  const wayOut = own.every(mayBeDeclined)
    ? "If that is not called for (no test can hold a pure refactoring), say why and stop."
    : `If that cannot honestly be done, weaken no test: ${GIVE_UP}`;
  return paragraphs(
    "Assay: this change still owes evidence.",
    cutShort(grounds, MAX_LINES),
    [...stepLines(told, PLAIN), ...told.some(({ label }) => label === "or") ? [] : [wayOut]],
  );
}
