// What git knows about a checkout. The index supplies names and modes. Only filtered_files.ts believes it on content.

import { statOf } from "../../host/disk/mod.ts";
import {
  type GitEntry,
  gitFailure,
  kindOfMode,
  missingContent,
  NOT_ASSAYS_OWN,
  readBlobs,
  records,
  type Repository,
  tryGit,
} from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import type { ObjectFormat } from "./content.ts";

/** The settings that make one commit look different in two checkouts. */
export interface CheckoutSettings {
  readonly format: ObjectFormat;
  readonly autocrlf: boolean;
  /** Whether the file system's executable bit means anything. */
  readonly fileMode: boolean;
  /** Whether links are checked out as links, rather than as files that hold the target. */
  readonly symlinks: boolean;
  readonly sparse: boolean;
  /** Whether Git LFS is set up, so that `git add` would store pointers. */
  readonly lfs: boolean;
}

/** A tracked path. */
export interface IndexEntry extends GitEntry {
  /** Whether git was told that the path need not be on disk. */
  readonly skipped: boolean;
}

/** Reads a checkout's settings from git's configuration. */
export async function checkoutSettings(repo: Repository): Promise<CheckoutSettings> {
  const values = new Map<string, string>();
  for (const record of records(await repo.git(["config", "-z", "--list"]))) {
    const [key = "", value = "true"] = record.split("\n");
    values.set(key, value);
  }
  const isOn = (key: string, byDefault = "false"): boolean =>
    !/^(false|no|off|0*)$/i.test(values.get(key) ?? byDefault);
  return {
    format: values.get("extensions.objectformat") === "sha256" ? "sha256" : "sha1",
    autocrlf: isOn("core.autocrlf"),
    fileMode: isOn("core.filemode", "true") && Deno.build.os !== "windows",
    symlinks: isOn("core.symlinks", "true"),
    sparse: isOn("core.sparsecheckout"),
    lfs: isOn("filter.lfs.clean") || isOn("filter.lfs.process"),
  };
}

/** The project's tracked paths. Of a path in conflict, this is our side. */
export async function trackedEntries(repo: Repository, pathspec = NOT_ASSAYS_OWN): Promise<Map<string, IndexEntry>> {
  const entries = new Map<string, IndexEntry>();
  for (const record of records(await repo.git(["ls-files", "-z", "--stage", "-t", ...pathspec]))) {
    // "TAG MODE ID STAGE\tPATH"
    const tab = record.indexOf("\t");
    const path = record.slice(tab + 1);
    if (record[tab - 1] === "3" && entries.has(path)) continue;
    const kind = kindOfMode(record.slice(2, 8));
    entries.set(path, { kind, objectId: record.slice(9, tab - 2), skipped: record[0] === "S" });
  }
  return entries;
}

/** The content of the files below a folder that a sparse checkout leaves out. */
export async function filesLeftOut(repo: Repository, folder: string): Promise<Map<string, Uint8Array>> {
  if (!statOf(join(repo.gitDir, "info", "sparse-checkout"))) return new Map();
  const skipped = [...await trackedEntries(repo, ["--", folder])].filter(([, { skipped }]) => skipped);
  const blobs = await readBlobs(repo, skipped.map(([, { objectId }]) => objectId));
  return new Map(skipped.map(([path], at) => {
    if (!blobs[at]) throw missingContent(path);
    return [path, blobs[at]];
  }));
}

/** For those of these paths that git ignores, the rule that says so, as "FILE:LINE:PATTERN". */
export async function ignoreRulesOf(repo: Repository, paths: readonly string[]): Promise<Map<string, string>> {
  const rules = new Map<string, string>();
  if (paths.length === 0) return rules;
  const args = ["check-ignore", "-z", "--verbose", "--stdin"];
  const { code, stdout, stderr } = await tryGit(repo, args, { stdin: paths.join("\0") });
  if (code > 1) throw gitFailure(args, stderr);
  const fields = records(stdout);
  for (let at = 0; at < fields.length; at += 4) {
    const [file, line, pattern = "", path = ""] = fields.slice(at, at + 4);
    if (!pattern.startsWith("!")) rules.set(path, `${file}:${line}:${pattern}`);
  }
  return rules;
}

/** The project's tracked paths, or the others that git does not ignore, or both. A repository inside it is one path. */
export async function listedPaths(repo: Repository, which: readonly ("--cached" | "--others")[]): Promise<string[]> {
  const listing = await repo.git(["ls-files", "-z", ...which, "--exclude-standard", ...NOT_ASSAYS_OWN]);
  return records(listing).map((path) => path.replace(/\/$/, ""));
}
