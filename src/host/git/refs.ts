import { AssayError } from "../error.ts";
import { suggestion } from "../wording.ts";
import { tryGit } from "./git.ts";
import { records } from "./output.ts";
import type { Repository } from "./repository.ts";

/** A ref as people would write it, and the commit that it names. */
export interface NamedCommit {
  readonly ref: string;
  readonly tip: string;
}

interface Ref {
  readonly name: string;
  /** The ref that a symbolic one stands for, else its own name. */
  readonly target: string;
  readonly commit: string;
}

const USUAL_BASES = ["main", "master"].flatMap((name) => [`refs/remotes/origin/${name}`, `refs/heads/${name}`]);
const DEFAULT_BASES = [
  /^refs\/remotes\/origin\/HEAD$/,
  /^refs\/remotes\/[^/]+\/HEAD$/,
  /^refs\/remotes\/origin\/main$/,
  /^refs\/remotes\/origin\/master$/,
  /^refs\/heads\/main$/,
  /^refs\/heads\/master$/,
];

/** The id of the commit that a ref or revision names. Undefined if there is none. */
export async function resolveCommit(repo: Repository, ref: string): Promise<string | undefined> {
  if (/^[-^]|\0/.test(ref)) return undefined;
  const { code, stdout } = await tryGit(repo, ["rev-parse", "--verify", "--quiet", `${ref}^{commit}`]);
  return code === 0 ? stdout.trim() : undefined;
}

/** The remote's default branch, else `main` or `master`. Tags play no part. */
export async function defaultBase(repo: Repository): Promise<NamedCommit> {
  const refs = await listRefs(repo, ["refs/remotes/*/HEAD", ...USUAL_BASES]);
  const [best] = DEFAULT_BASES.flatMap((pattern) => refs.filter(({ name }) => pattern.test(name)));
  if (best) return { ref: shortName(best.target), tip: best.commit };
  throw new AssayError(
    "Cannot tell which branch is the base: there is no remote default branch, main or master",
    "name it with --base; if it has not been fetched, run `git fetch origin`",
  );
}

/**
 * Refuses a default base that is the checked-out commit, where a `main` or `master` is another. A clone's default
 * branch is whichever its source had checked out, so the change may have become its own base.
 */
export async function refuseOwnBase(repo: Repository, base: NamedCommit, head: string): Promise<void> {
  if (base.tip !== head) return;
  const branchOf = (ref: string): string => shortName(ref).replace(/^origin\//, "");
  const rival = (await listRefs(repo, USUAL_BASES)).findLast(({ name, commit }) =>
    USUAL_BASES.includes(name) && commit !== head && branchOf(name) !== branchOf(base.ref)
  );
  if (!rival) return;
  const other = shortName(rival.name);
  throw new AssayError(
    `Cannot tell which branch is the base: the default, "${base.ref}", is the commit to judge, and "${other}" differs`,
    `name it, as in --base ${other}`,
  );
}

/** The commit that a ref names. Refuses a name that could mean two commits: git would let a pushed tag win. */
export async function namedBase(repo: Repository, ref: string): Promise<NamedCommit> {
  const [tip, rivals] = await Promise.all([resolveCommit(repo, ref), meaningsOf(repo, ref)]);
  if (new Set(rivals.map(({ commit }) => commit)).size > 1) {
    const names = rivals.map(({ name }) => name);
    throw new AssayError(
      `The base "${ref}" is ambiguous: it could be ${names.join(" or ")}`,
      `write it in full, as in --base ${names.findLast((name) => !name.startsWith("refs/tags/"))}`,
    );
  }
  if (tip !== undefined) return { ref, tip };
  const known = (await listRefs(repo, ["refs/heads", "refs/remotes"])).map(({ target }) => shortName(target));
  const guess = known.includes(`origin/${ref}`) ? `did you mean "origin/${ref}"?` : suggestion(ref, new Set(known));
  throw new AssayError(`Cannot find the base "${ref}"`, `run \`git fetch\` if it is not here yet; else ${guess}`);
}

async function meaningsOf(repo: Repository, revision: string): Promise<Ref[]> {
  const name = revision.replace(/([~^\0]|@\{).*/s, "");
  const [tag, remoteBranch] = [`refs/tags/${name}`, `refs/remotes/origin/${name}`];
  const names = [tag, `refs/heads/${name}`, `refs/remotes/${name}`, remoteBranch];
  const found = (await listRefs(repo, names)).filter((ref) => names.includes(ref.name));
  // A local branch may differ from the remote's branch of that name, so that is allowed. A tag of that name is not.
  return found.some((ref) => ref.name === tag) ? found : found.filter((ref) => ref.name !== remoteBranch);
}

async function listRefs(repo: Repository, patterns: readonly string[]): Promise<Ref[]> {
  const format = "--format=%(refname) %(symref) %(objectname) %(*objectname)";
  return records(await repo.git(["for-each-ref", format, ...patterns]), "\n").map((line) => {
    const [name = "", target, object = "", peeled] = line.split(" ");
    return { name, target: target || name, commit: peeled || object };
  });
}

function shortName(name: string): string {
  return name.replace(/^refs\/(heads|remotes)\//, "");
}
