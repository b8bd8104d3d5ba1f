import { linesAt, statOf } from "../disk/stat.ts";
import { AssayError } from "../error.ts";
import { dirname, join, relative, resolve, sep } from "../libraries/os_path.ts";
import { gitFailure, type GitOptions, type GitPlace, runGit, tryGit } from "./git.ts";
import { records } from "./output.ts";

/** The file that marks a project's root. */
export const PROJECT_FILE = "assay.json";

/** A project in a git work tree. */
export interface Repository extends GitPlace {
  /** The project's root, absolute: the nearest folder with an assay.json, else the top of the work tree. */
  readonly root: string;
  /** The way from the top of the work tree to the root: "" or, for example, "services/api/". */
  readonly prefix: string;
  /** The way from the top of the work tree to the folder that the project was opened from, written like `prefix`. */
  readonly startPrefix: string;
  /** Git's folder for this work tree, absolute. */
  readonly gitDir: string;
  /** Git's folder for what all linked work trees share, absolute. */
  readonly commonDir: string;
  /** Runs a git command that only reads, in the root, and returns what it printed. Throws if it fails. */
  git(args: readonly string[], options?: GitOptions): Promise<string>;
}

/** Finds the project that a folder belongs to. */
export async function openRepository(cwd: string): Promise<Repository> {
  const start = realFolder(cwd);
  let root: string | undefined;
  for (let top = start;; top = dirname(top)) {
    if (root === undefined && statOf(join(top, PROJECT_FILE))) root = top;
    const pinned = repositoryAt(top, root, start);
    if (pinned) return await isFoundByGit(pinned, top) ? withEnvironment(pinned, {}) : pinned;
    if (top !== dirname(top)) continue;
    throw new AssayError(`${start} is not in a git repository`, "run `git init`, or name a repository with -C");
  }
}

/** The repository whose work tree starts at exactly this folder, if there is one. */
export function repositoryAt(top: string, root = top, start = root): Repository | undefined {
  const gitDir = gitDirOf(top);
  if (gitDir === undefined) return undefined;
  const prefixOf = (folder: string): string => folder === top ? "" : `${relative(top, folder).replaceAll(sep, "/")}/`;
  const commonDir = resolve(gitDir, linesAt(join(gitDir, "commondir"))[0] ?? ".");
  return withEnvironment(
    { root, prefix: prefixOf(root), startPrefix: prefixOf(start), gitDir, commonDir },
    { GIT_DIR: gitDir, GIT_WORK_TREE: top, GIT_INDEX_FILE: join(gitDir, "index") },
  );
}

/** The same repository, in which git fetches from the remote whatever a partial clone lacks. */
export function withFetching(repo: Repository): Repository {
  return withEnvironment({ ...repo, mayFetch: true }, repo.gitEnv);
}

function withEnvironment(folders: Omit<Repository, "git" | "gitEnv">, gitEnv: GitPlace["gitEnv"]): Repository {
  const place = { ...folders, gitEnv };
  return { ...place, git: (args, options) => runGit(place, args, options) };
}

function gitDirOf(top: string): string | undefined {
  const dotGit = join(top, ".git");
  const pointer = linesAt(dotGit)[0]?.match(/^gitdir: (.+)/)?.[1];
  const gitDir = pointer === undefined ? dotGit : resolve(top, pointer);
  if (statOf(join(gitDir, "HEAD"))) return Deno.realPathSync(gitDir);
  if (pointer === undefined) return undefined;
  throw new AssayError(
    `${dotGit} points to ${gitDir}, where there is no repository`,
    "run `git worktree repair` or `git submodule update --init`, or remove the folder",
  );
}

/** Whether git finds the same repository by itself. In a hook it may not, as GIT_DIR and its like are set. */
async function isFoundByGit({ root, gitDir }: Repository, top: string): Promise<boolean> {
  const args = ["rev-parse", "--absolute-git-dir", "--show-toplevel", "--git-path", "index"];
  const { stdout, stderr } = await tryGit({ root, gitEnv: {} }, args);
  if (/dubious ownership|unsafe repository/.test(stderr)) {
    throw new AssayError(
      `Git does not trust ${top}, which belongs to another user`,
      `if you do, run \`git config --global --add safe.directory ${top}\``,
    );
  }
  if (stderr.includes("bad config")) throw gitFailure(args, stderr);
  const found = records(stdout, "\n").map((path) => resolve(root, path));
  return found.join("\n") === [gitDir, top, join(gitDir, "index")].join("\n");
}

function realFolder(path: string): string {
  try {
    const real = Deno.realPathSync(path);
    if (Deno.statSync(real).isDirectory) return real;
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
  }
  throw new AssayError(`${path} is not a folder that can be opened`, "check the path");
}
