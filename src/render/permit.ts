import { commandLine, counted } from "../host/mod.ts";
import type { JudgedCall } from "../tasks/commands/permit.ts";
import type { Permit } from "../tasks/mod.ts";
import { cutShort, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const UNENFORCED = "this is advice: assay.json has no effect rules, so an agent's hook stops nothing";

/** The decision and its reason, after the flags that were worked out, if any were. */
export function renderPermit(
  permit: Permit & Pick<JudgedCall, "unenforced">,
  style: Style,
  flags?: readonly string[],
): string {
  const paint = { allowed: style.good, needs_person: style.warn, unsupported: style.bad, denied: style.bad };
  const reason = permit.reason.split("\n").map(safe).join("\n");
  const isWaived = permit.dryRun && permit.decision !== "allowed";
  return paragraphs(
    flags && safe(commandLine(flags)),
    `${paint[permit.decision](permit.decision.replace("_", " ").toUpperCase())}  ${reason}`,
    noteLines(isWaived ? ["effects.mode is dry-run, so nothing is stopped"] : [], style),
    noteLines(permit.unenforced && !permit.proceed ? [UNENFORCED] : [], style),
  );
}

/** The calls of a run, in order. */
export function renderCalls(calls: readonly JudgedCall[], style: Style): string {
  const refused = calls.filter(({ decision }) => decision !== "allowed");
  const rows = calls.map(({ decision, dryRun, call, rule = "" }) => [
    [`${decision}${dryRun ? " (dry run)" : ""}`, decision === "allowed" ? style.good : style.bad] as const,
    `${call.effect} ${call.resource ?? ""}`,
    rule,
  ]);
  return paragraphs(`${counted(calls.length, "call")}, ${refused.length} not allowed`, cutShort(table(rows), 100));
}
