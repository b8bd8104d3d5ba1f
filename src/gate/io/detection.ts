import { entryAt } from "../../host/disk/mod.ts";
import { readFileAt, type Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { listed } from "../../host/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import { detectChecks, type Detection } from "../checks/mod.ts";
import { parsePolicy } from "../policy/parse.ts";
import { POLICY_FILE } from "../policy/policy.ts";
import { type Project, workingPolicyText } from "./project.ts";

/** The checks that a snapshot appears to have, with what is installed in the checkout. */
export function detectIn({ root }: Repository, snapshot: Snapshot): Detection {
  return detectChecks(snapshot, { exists: (path) => entryAt(join(root, path)) !== undefined, os: Deno.build.os });
}

/** Gives a project with no assay.json the checks that its base appears to have, under review by evidence. */
export async function withDetectedPolicy(project: Project): Promise<Project> {
  const { repo, base } = project;
  if (workingPolicyText(repo) !== undefined || await readFileAt(repo, base.tip, POLICY_FILE)) return project;
  const { checks, notes } = detectIn(repo, await snapshotCommit(repo, base.tip));
  const names = Object.keys(checks);
  const used = names.length > 0
    ? `the checks detected on ${base.ref} are used (${listed(names, 8)})`
    : `no check was detected on ${base.ref}`;
  return {
    ...project,
    isDetected: true,
    policy: parsePolicy(JSON.stringify({ review: "evidence", checks })),
    notes: [`there is no ${POLICY_FILE}, so ${used} and nobody can approve: \`assay init\` writes one`, ...notes],
  };
}
