// Finds the effect rules that are in force. They are the base's, like the rest of the policy.

import type { Project, ProjectOptions } from "../../gate/io/mod.ts";
import { openProject, workingPolicyText } from "../../gate/io/project.ts";
import { parsePolicy } from "../../gate/policy/parse.ts";
import { POLICY_FILE } from "../../gate/policy/policy.ts";
import { openRepository, readFileAt, type Repository, resolveBase } from "../../host/git/mod.ts";
import { AssayError, decodeText, isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";

/** As much of a project as judging a call takes. */
export type Rules = Pick<Project, "repo" | "policy">;

/**
 * Opens a project for its rules. Those that only deny are found in a project that cannot be opened too, such as a
 * shallow clone, so that an agent can go on to mend it.
 */
export async function openRules(options: ProjectOptions): Promise<Rules> {
  try {
    return await openProject(options);
  } catch (error) {
    const nearest = error instanceof AssayError ? await nearestPolicy(options) : undefined;
    const document = nearest && tryJsonc(nearest.text);
    if (!nearest || !isRecord(document) || !isRecord(document.effects) || document.effects.mode !== "deny-only") {
      throw error;
    }
    const { effects, identities } = document;
    return { repo: nearest.repo, policy: parsePolicy(JSON.stringify({ effects, identities })) };
  }
}

/** Like `openRules`, but undefined where there are none. Such a project may be as broken as it likes. */
export async function rulesIfAny(options: ProjectOptions): Promise<Rules | undefined> {
  try {
    const rules = await openRules(options);
    return rules.policy.effects && rules;
  } catch (error) {
    if (error instanceof AssayError && !/"effects"\s*:/.test((await nearestPolicy(options))?.text ?? "")) {
      return undefined;
    }
    throw error;
  }
}

/** The base's policy, else the last commit's, else the working tree's. */
async function nearestPolicy(
  { cwd = ".", base }: ProjectOptions,
): Promise<{ repo: Repository; text: string } | undefined> {
  const repo = await openRepository(cwd).catch(() => undefined);
  if (!repo) return undefined;
  const commit = await resolveBase(repo, base).then(({ tip }) => tip, () => "HEAD");
  const stored = await readFileAt(repo, commit, POLICY_FILE).catch(() => undefined);
  return { repo, text: stored ? decodeText(stored) : workingPolicyText(repo) ?? "" };
}
