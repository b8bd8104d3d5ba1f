import { decodeText, encodeText } from "../../src/host/text.ts";
import { hashFile } from "../../src/snapshot/hashing/blake3.ts";
import { snapshotPair } from "../../src/snapshot/io/commit_tree.ts";
import { MAX_SCANNED_SIZE } from "../../src/snapshot/scannable.ts";
import { differingPaths, overlay, snapshotOf } from "../../src/snapshot/snapshot.ts";
import { MAX_HELD_SIZE } from "../../src/snapshot/io/working_files.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { changed, open, shell, working } from "./support.ts";

Deno.test("an overlay takes the named paths, absent ones too, from the other snapshot", () => {
  const onto = snapshotOf({ kept: "1", gone: "1", edited: "1" });
  const mixed = overlay(onto, snapshotOf({ kept: "2", edited: "2", added: "2" }), ["gone", "edited", "added"]);
  assert.deepEqual([...mixed.files], [...snapshotOf({ added: "2", edited: "2", kept: "1" }).files]);
  assert.deepEqual(["kept", "edited", "gone"].map(mixed.read), [encodeText("1"), encodeText("2"), undefined]);
  assert.deepEqual(differingPaths(onto, mixed), ["added", "edited", "gone"]);
});

Deno.test("a snapshot holds tracked and untracked files, but not ignored ones or .assay", async () => {
  await using repo = await TempRepo.committed({ ".gitignore": "*.log\n", "z.ts": "z", ".assay/ledger/a": "" });
  await repo.writeAll({ "a/new.ts": "new", "x.log": "", "forced.log": "", ".assay/b": "" });
  await repo.git("add", "-f", "forced.log");
  const snapshot = await working(repo);
  assert.deepEqual([...snapshot.files.keys()], [".gitignore", "a/new.ts", "forced.log", "z.ts"]);
  assert.deepEqual(snapshot.files.get("z.ts"), { kind: "file", hash: hashFile(encodeText("z")) });
  assert.deepEqual(await changed(repo), ["a/new.ts", "forced.log"]);
});

Deno.test("a repository with no commits has a snapshot", async () => {
  await using repo = await TempRepo.create({ a: "1" });
  assert.deepEqual([...(await working(repo)).files], [...snapshotOf({ a: "1" }).files]);
});

Deno.test("edits, removals, modes, links, and swaps of files and folders are all changes", async () => {
  await using repo = await TempRepo.committed({
    edit: "1",
    gone: "1",
    mode: "1",
    link: "same",
    file: "1",
    "dir/a": "1",
  });
  await shell(repo, "echo 2 > edit; rm -r gone link file dir; chmod +x mode; ln -s same link; echo > dir");
  await repo.write("file/a", "1");
  const expected = ["dir", "dir/a", "edit", "file", "file/a", "gone", "link", "mode"];
  assert.deepEqual(await changed(repo), expected);
  await repo.commit();
  assert.deepEqual(await changed(repo, "HEAD~1"), expected);
  assert.deepEqual(await changed(repo), []);
});

Deno.test("an edit is seen though size, time stamp or a flag in the index hides it from git", async () => {
  await using repo = await TempRepo.create({ assumed: "1", removed: "1", skipped: "1", stamped: "1" });
  await Deno.utime(repo.path("stamped"), 1e9, 1e9);
  await repo.git("config", "core.trustctime", "false");
  await repo.commit();
  await repo.git("update-index", "--assume-unchanged", "assumed");
  await repo.git("update-index", "--skip-worktree", "skipped", "removed");
  await repo.writeAll({ assumed: "2", skipped: "2", stamped: "2" });
  await repo.remove("removed");
  await Deno.utime(repo.path("stamped"), 1e9, 1e9);
  assert.equal(await repo.git("status", "--porcelain"), "");
  assert.deepEqual(await changed(repo), ["assumed", "removed", "skipped", "stamped"]);
});

Deno.test("binary and huge files are hashed but not offered for scanning, while UTF-16 is", async () => {
  const huge = new Uint8Array(MAX_SCANNED_SIZE + 1).fill(97);
  const files = { binary: new Uint8Array([1, 0, 0, 0]), huge, wide: new Uint8Array([0xff, 0xfe, 97, 0]) };
  await using repo = await TempRepo.committed(files);
  const snapshot = await working(repo);
  assert.deepEqual([...snapshot.files], [...snapshotOf(files).files]);
  assert.deepEqual(Object.keys(files).map(snapshot.read), [undefined, undefined, files.wide]);
  assert.deepEqual(await changed(repo), []);
});

Deno.test("unchanged files of any size cost no blob: the base is derived from the working tree", async () => {
  const sizes = [0, 100, 100_000, 5_000_000, MAX_SCANNED_SIZE + 1];
  await using repo = await TempRepo.committed(Object.fromEntries(sizes.map((size) => [size, new Uint8Array(size)])));
  for (const id of (await repo.git("rev-parse", ...sizes.map((size) => `HEAD:${size}`))).split("\n")) {
    await repo.remove(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  }
  const { before, after } = await snapshotPair(await open(repo), "HEAD");
  assert.equal(before.files.size, sizes.length);
  assert.deepEqual(differingPaths(before, after), []);
});

Deno.test("any file name will do", async () => {
  const names = [
    "-rf",
    " a b ",
    "tab\t",
    "new\nline",
    '"q"',
    "back\\slash",
    "*",
    ":(top)x",
    "é😀",
    "\uFEFFa",
    "__proto__",
  ];
  await using repo = await TempRepo.committed(Object.fromEntries(names.map((name) => [name, name])));
  assert.deepEqual([...(await working(repo)).files.keys()], names.toSorted());
  for (const name of names) await repo.append(name);
  assert.deepEqual(await changed(repo), names.toSorted());
});

Deno.test("names that are not UTF-8 stay apart, and edits to their files are seen", async () => {
  await using repo = await TempRepo.create({ "p/assay.json": "" });
  const names = `a="p/$(printf 'caf\\351')"; b="p/$(printf 'caf\\350')"; c="p/$(printf 'd\\377/"é')"`;
  await shell(repo, `${names}; mkdir "\${c%/*}"; echo 1 > "$a"; echo 2 > "$b"; echo 3 > "$c"`);
  await repo.commit();
  assert.deepEqual(await changed(repo, "HEAD", "p"), []);
  assert.equal(decodeText((await working(repo, "p")).read("caf\uFFFDe9")!), "1\n");
  await shell(repo, `${names}; echo 4 > "$a"; rm "$b"; mkfifo "$b"`);
  assert.deepEqual(await changed(repo, "HEAD", "p"), ["caf\uFFFDe8", "caf\uFFFDe9"]);
});

Deno.test("no link is followed, be it a file or a folder, and a pipe is not opened", async () => {
  await using repo = await TempRepo.committed({ "dir/deep/a": "1", file: "1", pipe: "1" });
  await shell(repo, "mv dir file ..; ln -s ../dir dir; ln -s ../file file; rm pipe; mkfifo pipe other-pipe");
  const snapshot = await working(repo);
  assert.deepEqual([...snapshot.files], [
    ["dir", { kind: "link", hash: hashFile(encodeText("../dir")) }],
    ["file", { kind: "link", hash: hashFile(encodeText("../file")) }],
  ]);
});

Deno.test("a file in conflict is hashed as it is on disk", async () => {
  await using repo = await TempRepo.committed({ a: "1\n", b: "1\n" });
  await shell(repo, "git checkout -qb side; echo 2 > a; git commit -qam 2; git checkout -q main");
  await shell(repo, "echo 3 > a; git commit -qam 3; ! git merge side");
  assert.deepEqual(await changed(repo), ["a"]);
  assert.match(decodeText((await working(repo)).read("a")!), /^<<<<<<< /);
});

Deno.test("a project below the git root sees its own files only, from any of its folders", async () => {
  await using repo = await TempRepo.committed({ out: "1", "p/[q]/assay.json": "{}", "p/[q]/src/a": "1" });
  await repo.writeAll({ out: "2", new: "2", "p/[q]/src/a": "2", "p/[q]/b": "2", "p/[q]/.assay/c": "2" });
  assert.deepEqual(await changed(repo, "HEAD", "p/[q]/src"), ["b", "src/a"]);
});

Deno.test("a project that the commit does not have yet is all new", async () => {
  await using repo = await TempRepo.committed({ out: "1" });
  await repo.write("p/assay.json", "{}");
  assert.deepEqual(await changed(repo, "HEAD", "p"), ["assay.json"]);
});

Deno.test("text that is too much to hold is read again, and never as other bytes than were hashed", async () => {
  const large = "x".repeat(MAX_HELD_SIZE / 2);
  await using repo = await TempRepo.committed({ "a.txt": large, "b.txt": large, "edited.txt": "", "kept.txt": "kept" });
  await repo.write("edited.txt", "edited");
  const snapshot = await working(repo);
  assert.equal(decodeText(snapshot.read("kept.txt")!), "kept");

  await repo.writeAll({ "a.txt": "later", "edited.txt": "later", "kept.txt": "later" });
  assert.deepEqual([snapshot.read("a.txt")!.length, decodeText(snapshot.read("edited.txt")!)], [
    large.length,
    "edited",
  ]);
  assert.throws(() => snapshot.read("kept.txt"), { name: "AssayError", message: /kept.txt changed/ });
});
