// An agent moves about: into a submodule, or out of the repository. Its project stays the one that it was started on.

import { projectRootAround } from "../../facts/io/mod.ts";
import { POLICY_FILE } from "../../gate/policy/policy.ts";
import { statOf } from "../../host/disk/mod.ts";
import { grantedVariable } from "../../host/io/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";

/** Where an agent's project may be, the likeliest first. Codex names no workspace, and starts its hooks there. */
export function foldersToTry(cwd = ".", workspaces: readonly string[] = []): string[] {
  const named = ["CLAUDE_PROJECT_DIR", "CURSOR_PROJECT_DIR"].flatMap((name) => grantedVariable(name) ?? []);
  return [...new Set([cwd, ...workspaces, ...named, "."])];
}

/** The first of these folders that lies in a project with a policy. Failing that, the first. */
export function projectFolder(folders: readonly string[]): string {
  const hasPolicy = (folder: string): boolean => {
    const root = statOf(resolve(folder)) && projectRootAround(resolve(folder));
    return root !== undefined && statOf(join(root, POLICY_FILE)) !== undefined;
  };
  return folders.find(hasPolicy) ?? folders[0]!;
}
