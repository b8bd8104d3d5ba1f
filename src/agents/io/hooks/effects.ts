// Enforces the policy's effect rules on an agent's tool calls. Without an `effects` key it has no opinion.

import { Folder, pathWithin } from "../../../facts/io/mod.ts";
import { agentName } from "../../../gate/io/harness.ts";
import type { Project } from "../../../gate/io/mod.ts";
import { openProject, workingPolicyText } from "../../../gate/io/project.ts";
import type { Effects } from "../../../gate/mod.ts";
import { POLICY_FILE } from "../../../gate/policy/policy.ts";
import { openRepository, readFileAt, records, type Repository, resolveBase } from "../../../host/git/mod.ts";
import { join, resolve } from "../../../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../../../host/mod.ts";
import { type JudgedCall, judgeToolCall } from "../../../tasks/commands/permit.ts";
import { SECRET_HOMES } from "../../../tasks/permits/exposure.ts";
import { touches } from "../../../tasks/permits/resource.ts";
import type { HookOptions, HookOutcome } from "../../hooks/outcome.ts";
import type { Payload } from "../../hooks/payload.ts";
import { effectsOf, type ToolEffect } from "../../hooks/tools.ts";

/** Judges a call that an agent is about to make. Where there are rules, whatever goes wrong stops the call. */
export async function beforeTool(payload: Payload, options: HookOptions & { cwd: string }): Promise<HookOutcome> {
  const effects = effectsOf(payload.tool!);
  if (effects.length === 0) return { kind: "nothing" };
  // Leaving the project's folder is no way out of its rules.
  const home = payload.workspace ?? Deno.env.get("CLAUDE_PROJECT_DIR");
  try {
    const project = await ruledProject(options) ?? (home ? await ruledProject({ ...options, cwd: home }) : undefined);
    if (!project) return { kind: "nothing" };
    const placed = effects.map((effect) => placedAt(payload.cwd ?? options.cwd, effect));
    const stopped = await stoppedCall(project, placed, { ...options, run: payload.session || undefined });
    if (!stopped) return { kind: "nothing" };
    return { kind: "refuse", reason: stopped.reason, personMayAllow: stopped.decision === "needs_person" };
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    const reason = `the effect rules cannot be applied: ${error.message} (${error.hint})`;
    return { kind: "refuse", reason, personMayAllow: true };
  }
}

/** Judges effects in turn, and gives the one that stops them: a denial before one that a person may allow. */
export async function stoppedCall(
  { repo, policy }: Project,
  effects: readonly ToolEffect[],
  options: HookOptions & { run?: string },
): Promise<JudgedCall | undefined> {
  if (!policy.effects) return undefined;
  const actor = { worker: agentName(policy, options), principal: options.principal, run: options.run };
  let stopped: JudgedCall | undefined;
  for (const { effect, resource, searches } of effects) {
    const below = searches && resource ? await guardedBelow(repo, resource, policy.effects) : [];
    for (const each of [resource, ...below]) {
      const judged = await judgeToolCall({ ...actor, effect, resource: each }, { ...options, cwd: repo.root });
      if (judged.proceed) continue;
      if (judged.decision !== "needs_person") return judged;
      stopped ??= judged;
    }
  }
  return stopped;
}

function placedAt(cwd: string, { effect, resource, searches }: ToolEffect): ToolEffect {
  const isPath = resource !== undefined && !resource.startsWith("~") && effect !== "run" && effect !== "fetch";
  return { effect, resource: isPath ? resolve(cwd, resource) : resource, searches };
}

/** The project around a folder, if it has effect rules. One that has none may be as broken as it likes. */
async function ruledProject(options: HookOptions & { cwd: string }): Promise<Project | undefined> {
  try {
    const project = await openProject(options);
    return project.policy.effects && project;
  } catch (error) {
    if (error instanceof AssayError && !await mayHaveRules(options)) return undefined;
    throw error;
  }
}

async function mayHaveRules({ cwd, base }: HookOptions & { cwd: string }): Promise<boolean> {
  const repo = await openRepository(cwd).catch(() => undefined);
  if (!repo) return false;
  const commit = await resolveBase(repo, base).then(({ tip }) => tip, () => "HEAD");
  const stored = await readFileAt(repo, commit, POLICY_FILE).catch(() => undefined);
  return /"effects"\s*:/.test(stored ? decodeText(stored) : workingPolicyText(repo) ?? "");
}

/** A search reads the files below its folder. One of them stands for each pattern that the rules care about. */
async function guardedBelow(repo: Repository, location: string, effects: Effects): Promise<string[]> {
  const real = await new Folder(repo.root).locate(location);
  const folder = pathWithin(real, repo.root) ? "." : pathWithin(repo.root, real);
  if (folder === undefined) return [];
  const listing = await repo.git(["ls-files", "-zco", "--exclude-standard", "--", `:(literal)${folder}`]);
  const files = records(listing, "\0").filter((path) => path !== folder);
  const denied = effects.rules.flatMap(({ decision, resources = [] }) => decision === "deny" ? resources : []);
  const patterns = [...denied, ...effects.sensitive ?? [], ...effects.untrusted ?? [], ...SECRET_HOMES];
  const found = patterns.flatMap((pattern) => files.find((path) => touches(pattern, { kind: "path", path })) ?? []);
  return [...new Set(found)].map((path) => join(repo.root, path));
}
