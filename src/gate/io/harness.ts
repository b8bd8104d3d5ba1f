// Whether a coding agent runs this process, and who it is. An agent works in a person's account, with their variables.

import { grantedVariable } from "../../host/io/mod.ts";
import type { Policy } from "../policy/policy.ts";

/** What harnesses set for the commands of their agents. Any other harness can be given the first. */
const AGENT_MARKS = ["AI_AGENT", "CODEX_THREAD_ID", "CURSOR_AGENT"];

/** The variable which shows that an agent runs this process, if one does. */
export function agentMark(): string | undefined {
  // Claude Code's editor extensions set its variable in a person's terminals too.
  return [...AGENT_MARKS, ...Deno.stdin.isTerminal() ? [] : ["CLAUDECODE"]].find(grantedVariable);
}

/** Whether a coding agent runs this process. */
export function isRunByAgent(): boolean {
  return agentMark() !== undefined;
}

/** The name in `ASSAY_AS`, unless it is a person's. They set that for themselves, and their agent only inherits it. */
export function inheritedName(identities: Policy["identities"]): string | undefined {
  const name = grantedVariable("ASSAY_AS");
  return name && identities.get(name)?.roles.includes("human") ? undefined : name;
}

/** The name that an agent goes by where nothing is signed: the one that is given, else the roster's only doer. */
export function agentName({ identities }: Policy, { as }: { readonly as?: string }): string | undefined {
  const doers = [...identities].filter(([, { roles }]) => roles.includes("doer") && !roles.includes("human"));
  return as ?? inheritedName(identities) ?? (doers.length === 1 ? doers[0]![0] : undefined);
}
