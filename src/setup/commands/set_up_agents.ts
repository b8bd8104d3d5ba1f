// Wires Assay into coding agents and git. What others have put in a file stays as it is.

import {
  addSettings,
  agentSettings,
  agentsSection,
  appended,
  CODEX_CONFIG,
  hookPattern,
  type Launch,
  prePushLine,
  SECTION_MARK,
  withCodexServer,
  withRenewedHooks,
} from "../../agents/mod.ts";
import { Folder, pathWithin } from "../../facts/io/mod.ts";
import { workingPolicyText } from "../../gate/io/mod.ts";
import { POLICY_FILE } from "../../gate/mod.ts";
import { entryAt, readIfPresent } from "../../host/disk/mod.ts";
import { askGit, openRepository, type Repository } from "../../host/git/mod.ts";
import { dirname, join, relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText, isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { editFile } from "../io/edit_file.ts";
import { type OwnCommand, ownCommand } from "../io/entry_point.ts";
import { projectVariables } from "../io/project_variables.ts";
import { addStarterRules } from "../io/starter_rules.ts";

/** What to set up. */
export interface AgentSetupOptions {
  /** Any folder of the project. By default, the current one. */
  readonly cwd?: string;
  /** The MCP server, a section in AGENTS.md, hooks for Claude Code, Codex and Cursor, and their first rules. */
  readonly agents?: boolean;
  /** Git's pre-push hook. */
  readonly hook?: boolean;
}

/** What became of one file. */
export interface SetupStep {
  /** From the project's root. */
  readonly path: string;
  readonly action: "created" | "updated" | "kept";
  /** What is left for a person to do. */
  readonly note?: string;
}

/** Adds Assay to the settings of agents and of git. Running it again changes nothing. */
export async function setUpAgents({ cwd = ".", agents, hook }: AgentSetupOptions = {}): Promise<SetupStep[]> {
  const repo = await openRepository(cwd);
  const policy = tryJsonc(workingPolicyText(repo) ?? "");
  // Rules that only deny are not worth all of an agent's calls, on a machine where Assay is not installed.
  const failClosed = isRecord(policy) && isRecord(policy.effects) && policy.effects.mode !== "deny-only";
  const launch = { ...ownCommand(repo.root), failClosed };
  return [...agents ? await addAgentFiles(repo, launch) : [], ...hook ? [await addGitHook(repo, launch)] : []];
}

async function addAgentFiles(repo: Repository, launch: Launch & OwnCommand): Promise<SetupStep[]> {
  const [{ root }, variables] = [repo, await projectVariables(repo)];
  const notes: Record<string, string | undefined> = {
    ".mcp.json": launch.note,
    ".codex/hooks.json": "Codex runs them once you have trusted them, under /hooks",
  };
  const edits: Record<string, (text: string) => string> = {
    "AGENTS.md": (text) => text.includes(SECTION_MARK) ? text : appended(text, agentsSection(launch)),
    [CODEX_CONFIG]: (text) => withCodexServer(text, launch, variables),
  };
  for (const [path, settings] of Object.entries(agentSettings(launch))) {
    edits[path] = (text) => addSettings(withRenewedHooks(text, launch), path, settings);
  }
  const steps: SetupStep[] = [];
  for (const path of Object.keys(edits).sort()) {
    try {
      const action = await editFile(await new Folder(root, root).locate(path), path, edits[path]!);
      steps.push({ path, action, ...action !== "kept" && notes[path] && { note: notes[path] } });
    } catch (error) {
      if (!(error instanceof AssayError)) throw error;
      steps.push({ path, action: "kept", note: `Assay was not added: ${error.message}` });
    }
  }
  return [...steps, ...await addRules(repo)];
}

async function addRules(repo: Repository): Promise<SetupStep[]> {
  const note = "once the base has this, an agent may not approve, sign as a person or edit its hooks";
  return await addStarterRules(repo) ? [{ path: POLICY_FILE, action: "updated", note }] : [];
}

async function addGitHook(repo: Repository, launch: Launch): Promise<SetupStep> {
  const top = resolve(repo.root, repo.prefix.replace(/[^/]+/g, ".."));
  const location = resolve(top, await hooksPath(repo) ?? join(repo.commonDir, "hooks"), "pre-push");
  const path = relative(repo.root, location).replaceAll(sep, "/");
  const line = prePushLine(launch, repo.prefix);
  const byHand = (why: string): SetupStep => ({ path, action: "kept", note: `${why}; add this line to it: ${line}` });

  if (entryAt(location)) {
    const isOurs = hookPattern("pre-push").test(decodeText(readIfPresent(location) ?? new Uint8Array()));
    return isOurs ? { path, action: "kept" } : byHand("there is a hook already");
  }
  const real = await new Folder(top).locate(location);
  if (!pathWithin(top, real) && !pathWithin(repo.commonDir, real)) return byHand("other repositories may share it");
  await Deno.mkdir(dirname(location), { recursive: true });
  await Deno.writeTextFile(location, `#!/bin/sh\nexec ${line}\n`, { mode: 0o755, createNew: true });
  return { path, action: "created" };
}

/** `core.hooksPath` as the user set it. Assay's own calls of git override it, with the scope "command". */
async function hooksPath(repo: Repository): Promise<string | undefined> {
  const lines = await askGit(repo, ["config", "--show-scope", "--type=path", "--get-all", "core.hooksPath"]);
  return [...(lines ?? "").matchAll(/^(?!command\t)\w+\t(.+)$/gm)].at(-1)?.[1];
}
