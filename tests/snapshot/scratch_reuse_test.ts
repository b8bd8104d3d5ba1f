import { snapshotPair } from "../../src/snapshot/io/commit_tree.ts";
import { ScratchCopy } from "../../src/snapshot/scratch/copy.ts";
import { differingPaths } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { open, shell } from "./support.ts";

/** A copy that is not made yet, and two trees for it: the working tree and HEAD. */
async function copyOf(temp: TempRepo) {
  const [repo, commit] = [await open(temp), await temp.git("rev-parse", "HEAD")];
  const { before, after } = await snapshotPair(repo, commit);
  return Object.assign(new ScratchCopy(repo), {
    working: { snapshot: after, commit, fromCommit: new Set<string>() },
    committed: { snapshot: before, commit, fromCommit: new Set(differingPaths(before, after)) },
    sh: async (root: string, line: string) => (await temp.run(["sh", "-ec", `cd '${root}'; ${line}`])).stdout,
  });
}

Deno.test("one copy holds one tree after another, and keeps its dependencies but not what was built", async () => {
  await using repo = await TempRepo.committed({ ".gitignore": "node_modules\nout\n", a: "old", gone: "old" });
  await repo.writeAll({ a: "new", "added/b": "new", "node_modules/x": "" });
  await repo.remove("gone");
  await using copy = await copyOf(repo);
  const { root } = await copy.hold(copy.working);
  await copy.sh(root, "echo once > node_modules/x; mkdir out; echo built > out/a");
  await copy.hold(copy.working);
  assert.equal(await copy.sh(root, "cat out/a"), "built\n");
  await copy.hold(copy.committed);
  assert.equal(await copy.sh(root, "ls; cat a node_modules/x"), "a\ngone\nnode_modules\noldonce\n");
  await copy.hold(copy.working);
  assert.equal(await copy.sh(root, "ls; cat a"), "a\nadded\nnode_modules\nnew");
});

Deno.test("Python's bytecode goes with a change of its source, since it may not tell two versions apart", async () => {
  await using repo = await TempRepo.committed({ ".gitignore": "__pycache__\n", "shop/a.py": "1", "tests/a.py": "" });
  await repo.write("shop/a.py", "2");
  await using copy = await copyOf(repo);
  const { root } = await copy.hold(copy.working);
  const kept = ["shop/__pycache__/b.cpython-311.pyc", "tests/__pycache__/a.cpython-311.pyc"];
  const stale = ["shop/__pycache__/a.cpython-311.pyc", "shop/__pycache__/a.cpython-311-pytest-9.0.2.pyc"];
  await copy.sh(root, `mkdir shop/__pycache__ tests/__pycache__; touch ${[...kept, ...stale].join(" ")}`);
  await copy.hold(copy.committed);
  assert.equal(await copy.sh(root, "ls */__pycache__/*"), `${kept.join("\n")}\n`);
});

Deno.test("modes, links, folders and line endings come back after a run, and nothing is written through a link", async () => {
  const files = { ".gitattributes": "*.txt text\n", "dos.txt": "a\r\n", "run.sh": "", "lib/a": "1", file: "plain" };
  await using repo = await TempRepo.create(files);
  await shell(repo, "chmod +x run.sh; ln -s run.sh link; mkdir ../outside; echo mine > ../outside/a");
  await repo.commit();
  await using copy = await copyOf(repo);
  const { root } = await copy.hold(copy.working);
  await copy.sh(root, "chmod -x run.sh; rm -r link file dos.txt lib; touch link; mkdir file; touch file/inside");
  await Deno.symlink(`${repo.scratch}/outside`, `${root}/lib`);
  assert.deepEqual(
    differingPaths(copy.working.snapshot, await copy.snapshot()),
    ["dos.txt", "file", "file/inside", "lib", "lib/a", "link", "run.sh"],
  );
  await copy.hold(copy.working);
  assert.equal(await copy.sh(root, "git diff HEAD; git ls-files --others; cat dos.txt"), "a\r\n");
  assert.equal(await repo.read("../outside/a"), "mine\n");
});

Deno.test("the copy holds the snapshot, whatever was saved since", async () => {
  await using repo = await TempRepo.committed({ text: "1", binary: new Uint8Array([0, 49]) });
  await repo.write("text", "2");
  await using copy = await copyOf(repo);
  await repo.writeAll({ text: "3", binary: "3" });
  assert.equal(await copy.sh((await copy.hold(copy.working)).root, "cat text binary"), "2\x001");
});

Deno.test("tests can ask git for history, and what they commit or tag stays in the copy", async () => {
  await using origin = await TempRepo.committed({ a: "1" });
  await shell(origin, "git commit -qm second --allow-empty; git tag -am one v1; git commit -qm third --allow-empty");
  const repo = await origin.clone("--depth=2");
  const state = async () => [await repo.git("for-each-ref"), await repo.git("count-objects", "-v")];
  const before = await state();
  await using copy = await copyOf(repo);
  const { root } = await copy.hold(copy.working);
  const asked = "git log --format=%s; git describe --abbrev=0; git branch --show-current; git status -s; git remote";
  assert.equal(await copy.sh(root, asked), "third\nsecond\nv1\nmain\n");
  assert.equal(await copy.sh(root, "echo 2 > a; git commit -qam 4; git tag v2; git gc -q; git tag"), "v1\nv2\n");
  assert.deepEqual(await state(), before);
});

Deno.test("a dependency beside the checkout is found from the copy, and outlives it", async () => {
  await using repo = await TempRepo.committed({ a: "1" });
  await repo.write("../library/b", "2");
  {
    await using copy = await copyOf(repo);
    assert.equal(await copy.sh((await copy.hold(copy.working)).root, "cat ../library/b"), "2");
  }
  assert.equal(await repo.read("../library/b"), "2");
});

Deno.test("a copy whose files cannot be removed is left behind, and a new one holds the next tree", async () => {
  await using repo = await TempRepo.committed({ a: "old" });
  await repo.write("a", "new");
  const copy = await copyOf(repo);
  const roots = [(await copy.hold(copy.working)).root];
  // No file on Linux resists root, so the refusal that Windows gives for an open file is put in.
  const { remove } = Deno;
  Deno.remove = () => Promise.reject(new Deno.errors.Busy("in use"));
  try {
    roots.push((await copy.hold(copy.committed)).root);
    await copy[Symbol.asyncDispose]();
  } finally {
    Deno.remove = remove;
  }
  assert.deepEqual(roots.map((root) => Deno.readTextFileSync(`${root}/a`)), ["new", "old"]);
  for (const root of roots) await remove(await Deno.realPath(`${root}/../..`), { recursive: true });
});
