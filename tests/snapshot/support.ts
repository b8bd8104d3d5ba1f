import { AssayError } from "../../src/host/error.ts";
import { snapshotCommit, snapshotPair } from "../../src/snapshot/io/commit_tree.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { differingPaths } from "../../src/snapshot/snapshot.ts";
import { snapshotWorkingTree } from "../../src/snapshot/io/working_tree.ts";
import { assert } from "../support/deps.ts";
import type { TempRepo } from "../support/temp_repo.ts";

export function open(repo: TempRepo, folder = ".") {
  return openRepository(repo.path(folder));
}

export async function working(repo: TempRepo, folder = ".") {
  return snapshotWorkingTree(await open(repo, folder));
}

/** The paths that differ from a commit. On the way, checks the fast path against reading every blob. */
export async function changed(repo: TempRepo, commit = "HEAD", folder = ".") {
  const opened = await open(repo, folder);
  const [{ before, after }, slow] = await Promise.all([snapshotPair(opened, commit), snapshotCommit(opened, commit)]);
  assert.deepEqual([...before.files], [...slow.files]);
  for (const path of slow.files.keys()) assert.deepEqual(before.read(path), slow.read(path), path);
  return differingPaths(before, after);
}

export function refuses(action: Promise<unknown>, message: RegExp, hint: RegExp) {
  return assert.rejects(action, (error) => {
    assert.ok(error instanceof AssayError, String(error));
    assert.match(error.message, message);
    assert.match(error.hint, hint);
    return true;
  });
}

export async function shell(repo: TempRepo, script: string) {
  const { code, stderr } = await repo.run(["sh", "-ec", script]);
  assert.equal(code, 0, stderr);
}
