import { linesAt } from "../disk/stat.ts";
import { AssayError } from "../error.ts";
import { join, resolve } from "../libraries/os_path.ts";
import { childOf, foldersAbove } from "../path.ts";
import { askGit } from "./git.ts";
import { records } from "./output.ts";
import { defaultBase, namedBase, type NamedCommit, resolveCommit } from "./refs.ts";
import { PROJECT_FILE, type Repository } from "./repository.ts";
import { cutsIn, shallowEnds, UNSHALLOW_HINT } from "./shallow.ts";

export { resolveCommit };

/** What a change is measured against. All but `ref` are commit ids. */
export interface Base {
  readonly ref: string;
  /** Where the policy comes from. */
  readonly tip: string;
  /** Where the diff is taken from. */
  readonly mergeBase: string;
  readonly head: string;
}

/** Finds the base of the change at `head`. Without a ref it is the remote's default branch, else main or master. */
export async function resolveBase(repo: Repository, ref?: string, head = "HEAD"): Promise<Base> {
  const naming = ref === undefined ? defaultBase(repo) : namedBase(repo, ref);
  // With no commits the base is missing too, but the lack of commits is the more useful error.
  const [headCommit] = await Promise.all([resolveCommit(repo, head), naming.catch(() => {})]);
  if (headCommit === undefined) throw missingHead(head);
  const base = await naming;
  // While a merge waits to be committed, the working tree already holds what the other side brings.
  const merging = head === "HEAD" ? linesAt(join(repo.gitDir, "MERGE_HEAD")).filter(isObjectId) : [];
  const [mergeBase] = await Promise.all([findMergeBase(repo, base, [headCommit, ...merging]), checkRoot(repo, base)]);
  return { ...base, mergeBase, head: headCommit };
}

function isObjectId(text: string): boolean {
  return /^[0-9a-f]{40,64}$/.test(text);
}

function missingHead(head: string): AssayError {
  if (head !== "HEAD") return new AssayError(`Cannot find the commit "${head}"`, "check the name, or run `git fetch`");
  return new AssayError("This branch has no commits yet", "make the first one: `git add -A && git commit`");
}

async function findMergeBase(repo: Repository, { ref, tip }: NamedCommit, heads: string[]): Promise<string> {
  if (heads.includes(tip)) return tip;
  const found = (await askGit(repo, ["merge-base", tip, ...heads]))?.trim();
  if (found === undefined && shallowEnds(repo).size === 0) {
    throw new AssayError(
      `This branch shares no history with "${ref}"`,
      "name the branch that it came from with --base",
    );
  }
  if (found !== undefined) {
    // If one commit is an ancestor of the other, history that the clone lacks cannot hold a better merge base.
    if (found === tip || heads.every((head) => head === found)) return found;
    if ((await cutsIn(repo, [tip, ...heads, `^${found}`])).length === 0) return found;
  }
  throw new AssayError(`Cannot find a merge base with "${ref}": this clone is shallow`, UNSHALLOW_HINT);
}

/** A change must not choose its own project, and with it its own policy, by adding, moving or removing assay.json. */
async function checkRoot(repo: Repository, { ref, tip }: NamedCommit): Promise<void> {
  if (repo.startPrefix === "") return;
  const candidates = [...foldersAbove(repo.startPrefix + PROJECT_FILE)].map((folder) => childOf(folder, PROJECT_FILE));
  const args = ["--literal-pathspecs", "ls-tree", "-z", "--full-tree", "--name-only", tip, "--", ...candidates];
  const present = records(await repo.git(args));
  const nearest = candidates.find((path) => present.includes(path));
  if (nearest === undefined || nearest === repo.prefix + PROJECT_FILE) return;
  const top = resolve(repo.root, repo.prefix.replace(/[^/]+/g, ".."));
  throw new AssayError(
    `"${ref}" has this project's policy at ${nearest}, and this change has it at ${repo.prefix}${PROJECT_FILE}`,
    nearest.length < (repo.prefix + PROJECT_FILE).length
      ? `until that is merged, judge it as part of the outer project: -C ${resolve(top, nearest, "..")}`
      : `put ${nearest} back, or judge the change as part of the outer project: -C ${repo.root}`,
  );
}
