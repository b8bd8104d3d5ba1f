// Gives a scratch copy its repository, and has git write files into it as a checkout would, with filters applied.

import { entryAt } from "../../host/disk/mod.ts";
import {
  askGit,
  encodePath,
  type GitEntry,
  records,
  type Repository,
  repositoryAt,
  resolveCommit,
  runGit,
  treeEntries,
} from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError } from "../../host/mod.ts";
import { makeFoldersFor, type Mirror } from "./files.ts";

const MODES = { file: "100644", executable: "100755", link: "120000", submodule: "160000" } as const;

/** What git keeps in plain files that a copy needs too: where history is cut, and the user's own rules for paths. */
const COPIED_GIT_FILES = ["shallow", "info/exclude", "info/attributes"];

/**
 * Makes the copy a repository with the checkout's history, refs and index, for tests that ask git. It borrows the
 * objects, which git only ever reads, and has no remote and no hooks: nothing done in it reaches the user's.
 */
export async function startRepository({ from, to }: Mirror): Promise<void> {
  const source = repositoryAt(from);
  if (!source) return;
  const [format, refs, branch, head, index] = await Promise.all([
    source.git(["rev-parse", "--show-object-format"]),
    source.git(["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads", "refs/remotes", "refs/tags"]),
    askGit(source, ["symbolic-ref", "--quiet", "HEAD"]),
    resolveCommit(source, "HEAD"),
    source.git(["ls-files", "-z", "--stage"]),
  ]);
  const gitDir = join(to, ".git");
  const gitEnv = { GIT_DIR: gitDir, GIT_COMMON_DIR: gitDir, GIT_WORK_TREE: to, GIT_INDEX_FILE: join(gitDir, "index") };
  const copy = { root: to, gitEnv: { ...gitEnv, GIT_DEFAULT_REF_FORMAT: "files" } };
  await runGit(copy, ["init", "--quiet", "--template=", `--object-format=${format.trim()}`]);
  makeFoldersFor(gitDir, COPIED_GIT_FILES);
  await Deno.writeTextFile(join(gitDir, "objects", "info", "alternates"), `${join(source.commonDir, "objects")}\n`);
  await Deno.writeFile(join(gitDir, "packed-refs"), encodePath(refs));
  await Deno.writeTextFile(join(gitDir, "HEAD"), branch ? `ref: ${branch}` : `${head}\n`);
  for (const name of COPIED_GIT_FILES.filter((name) => entryAt(join(source.commonDir, name)))) {
    await Deno.copyFile(join(source.commonDir, name), join(gitDir, name));
  }
  await runGit(copy, ["update-index", "-z", "--index-info"], { stdin: encodePath(index) });
}

/** The ignored files and folders of a project, from the top of its checkout. */
export async function ignoredPaths(repo: Repository): Promise<string[]> {
  const args = ["ls-files", "-z", "--full-name", "--others", "--ignored", "--exclude-standard", "--directory"];
  return records(await repo.git(args)).map((path) => path.replace(/\/$/, ""));
}

/** Writes entries, by their paths in the project, through an index of its own: the repository is not touched. */
export async function checkOut(
  repo: Repository,
  mirror: Mirror,
  entries: readonly (readonly [path: string, entry: GitEntry])[],
): Promise<void> {
  if (entries.length === 0) return;
  const index = join(await Deno.makeTempDir({ dir: mirror.spare }), "index");
  const place = { ...repo, root: mirror.from, gitEnv: { ...repo.gitEnv, GIT_INDEX_FILE: index } };
  const plainIndex = ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"];
  const listing = entries.map(([path, { kind, objectId }]) =>
    encodePath(`${MODES[kind]} ${objectId}\t${repo.prefix}${path}\0`) as Uint8Array<ArrayBuffer>
  );
  await runGit(place, [...plainIndex, "update-index", "-z", "--index-info"], {
    stdin: await new Blob(listing).bytes(),
  });
  await runGit(place, [...plainIndex, "checkout-index", "--all", `--prefix=${mirror.to}/`]);
  for (const [path, { kind, objectId }] of entries) {
    if (kind === "submodule") await checkOutSubmodule(mirror, repo.prefix + path, objectId);
  }
}

async function checkOutSubmodule(mirror: Mirror, path: string, commit: string): Promise<void> {
  const inner = repositoryAt(join(mirror.from, path));
  // One that is not initialised stays an empty folder, as it is for the user.
  if (!inner) return;
  const entries = await treeEntries(inner, commit).catch((cause) => {
    const message = `Cannot make a scratch copy: the submodule ${path} lacks the commit ${commit}`;
    throw new AssayError(message, `run \`git -C ${path} fetch\``, { cause });
  });
  await checkOut(inner, { ...mirror, from: inner.root, to: join(mirror.to, path) }, [...entries]);
}
