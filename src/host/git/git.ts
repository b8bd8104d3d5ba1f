// Starts git so that it writes nothing, runs no program that a repository's configuration names, and unless it is told
// that it may, fetches nothing.

import { AssayError } from "../error.ts";
import { spawn, type SpawnOptions } from "../io/mod.ts";
import { decodeOutput } from "./output.ts";

/** Where git runs. */
export interface GitPlace {
  readonly root: string;
  /** Variables that pin git to this repository, where the ones that it would inherit point elsewhere. */
  readonly gitEnv: Readonly<Record<string, string>>;
  /** Whether git may fetch the content that a partial clone lacks. */
  readonly mayFetch?: boolean;
}

/** What one run of git is given beyond its arguments. */
export interface GitOptions {
  readonly stdin?: string | Uint8Array;
}

/** How a run of git ended. */
export interface GitResult {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

const SETTINGS = [
  "core.fsmonitor=",
  "core.hooksPath=/dev/null",
  "core.longpaths=true", // On Windows, a path in a scratch copy is longer than the same one in the checkout.
  "core.untrackedCache=false",
  "core.useReplaceRefs=false",
  "i18n.logOutputEncoding=UTF-8",
  "log.follow=false",
  "log.showSignature=false",
].flatMap((setting) => ["-c", setting]);

const ENVIRONMENT: Record<string, string> = {
  GIT_GLOB_PATHSPECS: "0",
  GIT_GRAFT_FILE: "",
  GIT_ICASE_PATHSPECS: "0",
  GIT_LITERAL_PATHSPECS: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

const OFFLINE: Record<string, string> = {
  GIT_ALLOW_PROTOCOL: "none", // Stops lazy fetches in a git that is too old for GIT_NO_LAZY_FETCH.
  GIT_NO_LAZY_FETCH: "1",
};

/** Starts git, for a caller that reads its output as it comes. */
export function spawnGit(place: GitPlace, args: readonly string[], { stdin }: GitOptions = {}): Deno.ChildProcess {
  return start({
    args: ["--no-pager", ...SETTINGS, ...args],
    cwd: place.root,
    env: { ...ENVIRONMENT, ...!place.mayFetch && OFFLINE, ...place.gitEnv },
    input: stdin,
  });
}

/** Runs git to its end, whatever its exit code. */
export async function tryGit(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<GitResult> {
  const { code, stdout, stderr } = await spawnGit(place, args, options).output();
  return { code, stdout: decodeOutput(stdout), stderr: decodeOutput(stderr) };
}

/** Runs git and returns what it printed. Throws if it fails. */
export async function runGit(place: GitPlace, args: readonly string[], options?: GitOptions): Promise<string> {
  const { code, stdout, stderr } = await tryGit(place, args, options);
  if (code !== 0) throw gitFailure(args, stderr);
  return stdout;
}

/** Runs a git command that answers "no" with exit code 1. Then the result is undefined. */
export async function askGit(place: GitPlace, args: readonly string[]): Promise<string | undefined> {
  const { code, stdout, stderr } = await tryGit(place, args);
  if (code !== 0 && code !== 1) throw gitFailure(args, stderr);
  return code === 0 ? stdout : undefined;
}

/** The error for a run of git that failed. */
export function gitFailure(args: readonly string[], stderr: string): AssayError {
  if (/promisor|lazy fetch/.test(stderr)) return missingContent("an object");
  const lines = stderr.trim().split("\n");
  const reason = (lines.find((line) => /^(fatal|error): /.test(line)) ?? lines[0])?.replace(/^(fatal|error): /, "");
  return new AssayError(
    `git ${args.find((arg) => !/^-|=/.test(arg))} failed: ${reason || "it gave no reason"}`,
    "run `git status` and `git fsck` to see what is wrong with the repository",
  );
}

/** The error for content that git knows of and does not have. */
export function missingContent(what: string): AssayError {
  return new AssayError(
    `Cannot read ${what}: this clone is partial or damaged`,
    "`assay ci` fetches what it needs; else clone without --filter, or run `git fetch --refetch --no-filter`; `git fsck` finds damage",
  );
}

function start(options: SpawnOptions): Deno.ChildProcess {
  try {
    return spawn("git", options);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) {
      throw new AssayError("Cannot run git", "install git, and make sure that it is on the PATH", { cause: error });
    }
    // Under --allow-run=git, Deno refuses to pass on variables such as LD_PRELOAD. Assay may not read the environment,
    // but Deno's error names them.
    const named = error instanceof Deno.errors.NotCapable ? error.message.match(/\b(DY)?LD_\w+/g) ?? [] : [];
    const blanks = named.filter((name) => options.env?.[name] === undefined).map((name) => [name, ""]);
    if (blanks.length === 0) throw error;
    return start({ ...options, env: { ...options.env, ...Object.fromEntries(blanks) } });
  }
}
