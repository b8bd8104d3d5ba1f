import type { ObservedUses } from "../../graph/mod.ts";
import { readIfPresent, refuseLink } from "../../host/disk/mod.ts";
import { type Base, openRepository, readFileAt, type Repository, resolveBase } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { decodeText } from "../../host/mod.ts";
import { OBSERVED_FILE, parseObserved } from "../policy/observed.ts";
import { parsePolicy } from "../policy/parse.ts";
import { type Policy, POLICY_FILE } from "../policy/policy.ts";

/** Where to work, and what to compare with. */
export interface ProjectOptions {
  /** Any folder of the project. By default, the current one. */
  readonly cwd?: string;
  /** The branch that the change is meant for. By default the remote's default branch, else main or master. */
  readonly base?: string;
}

/** A repository, its base, and the policy that judges changes against that base. */
export interface Project {
  readonly repo: Repository;
  readonly base: Base;
  readonly policy: Policy;
  /** Where the policy came from, if not from the base. */
  readonly notes: readonly string[];
  /** Set if there is no assay.json, and the policy's checks are those that were detected. */
  readonly isDetected?: true;
}

/** Opens a project. The policy is the base's, so that a change cannot judge itself. */
export async function openProject({ cwd = ".", base: ref }: ProjectOptions = {}): Promise<Project> {
  const repo = await openRepository(cwd);
  return projectAt(repo, await resolveBase(repo, ref));
}

/** The project in a repository whose base is known. */
export async function projectAt(repo: Repository, base: Base): Promise<Project> {
  const [project, observed] = await Promise.all([unobservedProjectAt(repo, base), observedAt(repo, base)]);
  const { policy } = project;
  return observed.length > 0 ? { ...project, policy: { ...policy, graph: { ...policy.graph, observed } } } : project;
}

/** The base's observed uses. The working tree's file is parsed too, for the same reason as its policy. */
async function observedAt(repo: Repository, base: Base): Promise<readonly ObservedUses[]> {
  const stored = await readFileAt(repo, base.tip, OBSERVED_FILE);
  const [committed, working] = [stored && decodeText(stored), workingText(repo, OBSERVED_FILE)];
  if (working !== undefined && working !== committed) parseObserved(working);
  return committed === undefined ? [] : parseObserved(committed, `${OBSERVED_FILE} on ${base.ref}`).uses;
}

/** Like `projectAt`, for graphs that have no observed edges. */
export async function unobservedProjectAt(repo: Repository, base: Base): Promise<Project> {
  const stored = await readFileAt(repo, base.tip, POLICY_FILE);
  const committed = stored && decodeText(stored);
  const working = workingPolicyText(repo);
  // The working tree's policy is parsed even when the base's decides: merged, a broken one would stop every change.
  const proposed = working !== undefined && working !== committed ? parsePolicy(working) : undefined;
  if (committed !== undefined) {
    const source = working === committed ? POLICY_FILE : `${POLICY_FILE} on ${base.ref}`;
    return { repo, base, policy: parsePolicy(committed, source), notes: [] };
  }
  if (proposed) {
    return {
      repo,
      base,
      policy: proposed,
      notes: [`${base.ref} has no ${POLICY_FILE} yet, so the working tree's is used`],
    };
  }
  return { repo, base, policy: parsePolicy("{}"), notes: [`there is no ${POLICY_FILE}: \`assay init\` writes one`] };
}

/** The text of the working tree's policy, if it has one. */
export function workingPolicyText(repo: Repository): string | undefined {
  return workingText(repo, POLICY_FILE);
}

/** The text of one of Assay's files at the root of the working tree, if it is there. */
export function workingText({ root }: Repository, name: string): string | undefined {
  const path = join(root, name);
  refuseLink(path);
  const bytes = readIfPresent(path);
  return bytes && decodeText(bytes);
}
