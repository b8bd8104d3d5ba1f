// Judges tool calls as they are made, and keeps each run's record of them.

import { Folder, pathWithin } from "../../facts/io/mod.ts";
import { Log } from "../../gate/io/log.ts";
import type { ProjectOptions } from "../../gate/io/mod.ts";
import { openProject } from "../../gate/io/project.ts";
import { EXPOSURES } from "../../gate/policy/effects.ts";
import { openRepository, type Repository } from "../../host/git/mod.ts";
import { resolve, sep } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, resolvePath } from "../../host/mod.ts";
import { type Actor, judgeActs, NO_RULES, type Permit, PERMIT_DECISIONS } from "../permits/judge.ts";
import { addressOf, commandsOf, type Resource } from "../permits/resource.ts";

/** What a tool is about to do. */
export interface ToolCall extends Actor {
  /** `read`, `fetch`, `write`, `run`, `send` or `destroy`. Anything else, such as a tool's name, is an unknown capability. */
  readonly effect: string;
  /** A path from `cwd`, `env:NAME`, a URL, a mail address or a shell line. If it is left out, it could be anything. */
  readonly resource?: string;
  /** The id of the run, such as an agent's session. The rule of two weighs a call with the earlier ones of its run. */
  readonly run?: string;
}

/** A call, and what was decided. */
export interface JudgedCall extends Permit {
  readonly call: ToolCall;
}

const judgedSchema = v.looseObject({
  decision: v.picklist(PERMIT_DECISIONS),
  proceed: v.boolean(),
  dryRun: v.boolean(),
  reason: v.string(),
  exposures: v.array(v.object({ exposure: v.picklist(EXPOSURES), from: v.string() })),
  call: v.looseObject({ effect: v.string() }),
});

/** Judges a call against the base's effect rules and the rule of two, and records the decision. */
export async function judgeToolCall(call: ToolCall, options: ProjectOptions = {}): Promise<JudgedCall> {
  const { repo, policy } = await openProject(options);
  const { effect, run } = call;
  const acts = (await resourcesOf(call, repo.root, resolve(options.cwd ?? "."))).map((resource) => ({
    effect,
    resource,
  }));
  const log = logOf(repo, run);
  return log.append(() => {
    // The harness does not report a person's answer, so a call that a person was asked about counts as made.
    const made = run === undefined ? [] : log.lines().filter((earlier) => !wasStopped(earlier));
    return { ...judgeActs(acts, call, policy.effects ?? NO_RULES, made.flatMap(({ exposures }) => exposures)), call };
  });
}

/** The calls of a run that were judged in this checkout, in order. With no id, those that named no run. */
export async function judgedCalls(run?: string, { cwd = "." }: { cwd?: string } = {}): Promise<JudgedCall[]> {
  return logOf(await openRepository(cwd), run).lines();
}

/** Why each stopped call of a run was stopped. */
export function refusalsIn(repo: Repository, run: string): string[] {
  const calls = logOf(repo, run).lines();
  if (calls.length === 0) throw new AssayError(`No call of the run "${run}" was judged here`, "check its id");
  return calls.filter(wasStopped).map(({ reason }) => reason);
}

function wasStopped({ proceed, decision }: Permit): boolean {
  return !proceed && decision !== "needs_person";
}

function logOf(repo: Repository, run = ""): Log<JudgedCall> {
  return new Log<JudgedCall>(repo, "runs", run, judgedSchema);
}

async function resourcesOf({ effect, resource }: ToolCall, root: string, cwd: string): Promise<Resource[]> {
  if (!resource) return [{ kind: "any" }];
  if (effect === "run") return commandsOf(resource);
  if (effect === "fetch" || effect === "send") return [addressOf(resource)];
  if (resource.startsWith("env:")) return [{ kind: "variable", name: resource.slice("env:".length) }];
  const [, home, below] = /^(~[\w.-]*)(?:[/\\](.*))?$/s.exec(resource) ?? [];
  if (home) {
    const path = resolvePath(".", below?.replaceAll("\\", "/") ?? ".");
    return [path === undefined ? { kind: "any" } : { kind: "path", path: path === "." ? home : `${home}/${path}` }];
  }
  return (await spellingsOf(resource, root, cwd)).map((path) => ({ kind: "path", path }));
}

/** A path as rules see it: where its links lead, and also as it was written if that is in the project. */
async function spellingsOf(path: string, root: string, cwd: string): Promise<string[]> {
  const real = await new Folder(cwd).locate(path);
  const written = pathWithin(root, resolve(cwd, path));
  return [...new Set([ruledPath(root, real), ...written ? [written] : []])];
}

/** A location from the project's root, or absolute if it lies outside. */
export function ruledPath(root: string, location: string): string {
  return pathWithin(root, location) ?? location.replaceAll(sep, "/");
}
