import { encodeText } from "../../src/host/text.ts";
import { snapshotCommit } from "../../src/snapshot/io/commit_tree.ts";
import { MAX_SCANNED_SIZE } from "../../src/snapshot/scannable.ts";
import { assert, fc } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { changed, open, refuses, shell, working } from "./support.ts";

Deno.test("one commit gives the same hashes in every checkout", async () => {
  await using repo = await TempRepo.committed({
    lf: "a\nb\n",
    crlf: "a\r\n",
    mixed: "a\r\nb\n",
    "mixed.bat": "a\r\nb\n",
  });
  await repo.writeAll({
    ".gitattributes": "*.bat eol=crlf\n*.id ident\n*.ps1 text working-tree-encoding=UTF-16LE-BOM eol=crlf\n",
    "run.bat": "a\n",
    "a.id": "$Id$\n",
    "a.ps1": new Uint8Array([0xff, 0xfe, 0xe9, 0, 13, 0, 10, 0]),
    "dir/binary": "\0\r\n",
  });
  await shell(repo, "echo x > run; chmod +x run; ln -s dir/binary link; git add . ':!mixed.bat'; git commit -qm more");
  const expected = [...(await snapshotCommit(await open(repo), "HEAD")).files];
  for (const setting of ["autocrlf=true", "autocrlf=input", "eol=crlf", "symlinks=false"]) {
    assert.deepEqual([...(await working(await repo.clone("-c", `core.${setting}`))).files], expected, setting);
  }
  await shell(repo, "git config core.fileMode false; chmod +x lf; chmod -x run; git checkout -q --detach");
  assert.deepEqual([...(await working(repo)).files], expected);
});

Deno.test("an edited or new file is hashed as `git add` would store it, under any line-ending rule", async () => {
  const rules = [
    "",
    "text",
    "-text",
    "text=auto",
    "eol=crlf",
    "text=auto eol=lf",
    "binary",
    "crlf",
    "crlf=input",
    "ident",
  ];
  const pieces = fc.constantFrom("word", "\n", "\r\n", "\r\n", "\r\n", "\r", "\0", "\x01", "\x1a", "$Id: 1 $");
  const contents = fc.array(pieces, { maxLength: 4 }).map((parts) => parts.join(""));
  const cases = await fc.sample(fc.tuple(fc.option(contents, { freq: 3 }), contents), { seed: 1, numRuns: 300 });
  const nameOf = (index: number) => `${index}.${index % rules.length}`;
  for (const autocrlf of ["false", "true"]) {
    const old = cases.flatMap(([was], index) => was === null ? [] : [[nameOf(index), `old ${was}`]]);
    await using repo = await TempRepo.committed(Object.fromEntries(old));
    await repo.git("config", "core.autocrlf", autocrlf);
    await repo.write(".gitattributes", rules.map((rule, index) => `*.${index} ${rule}\n`).join(""));
    await repo.writeAll(Object.fromEntries(cases.map(([, now], index) => [nameOf(index), now])));
    const uncommitted = await working(repo);
    await repo.commit();
    assert.deepEqual([...uncommitted.files], [...(await snapshotCommit(await open(repo), "HEAD")).files]);
  }
});

Deno.test("a change of line endings that git would commit, or has, is a change", async () => {
  await using repo = await TempRepo.committed({ "run.sh": "a\n" });
  await repo.write("run.sh", "a\r\n");
  assert.deepEqual(await changed(repo), ["run.sh"]);
  await repo.commit();
  assert.deepEqual(await changed(await repo.clone("-c", "core.autocrlf=true"), "HEAD~1"), ["run.sh"]);
});

Deno.test("a huge text file is the same in a CRLF checkout", async () => {
  await using repo = await TempRepo.committed({ "bundle.js": `${"a".repeat(MAX_SCANNED_SIZE)}\n` });
  assert.deepEqual(await changed(await repo.clone("-c", "core.autocrlf=true")), []);
});

Deno.test("a sparse checkout holds the files that it left out, and sees edits to any that are there", async () => {
  await using repo = await TempRepo.committed({ "in/a": "1", "in/b": "1", "out/a": "1", "out/b": "1" });
  await repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
  assert.deepEqual(await changed(repo), []);
  await repo.write("out/a", "2");
  await repo.remove("in/b");
  assert.deepEqual(await changed(repo), ["in/b", "out/a"]);
});

Deno.test("a file in Git LFS is the same as a pointer and as content, and an edit to it is seen", async () => {
  const sha256 = new Uint8Array(await crypto.subtle.digest("SHA-256", encodeText("weights"))).toHex();
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256}\nsize 7\n`;
  await using repo = await TempRepo.committed({ ".gitattributes": "*.bin filter=lfs -text\n", "a.bin": pointer });
  await repo.write("a.bin", "weights");
  assert.deepEqual(await changed(repo), []);
  await repo.git("config", "filter.lfs.clean", "git-lfs clean -- %f");
  await repo.writeAll({ "a.bin": "Weights", "new.bin": "weights", "pointer.bin": pointer });
  assert.deepEqual(await changed(repo), ["a.bin", "new.bin", "pointer.bin"]);
  assert.deepEqual(["new.bin", "pointer.bin"].map((await working(repo)).read), [pointer, pointer].map(encodeText));
});

Deno.test("a repository that names its objects by SHA-256 works the same", async () => {
  await using repo = await TempRepo.create({ a: "1\r\n", b: "1" });
  await shell(repo, "rm -rf .git; git init -qb main --object-format=sha256; git add .; git commit -qm 1");
  await repo.git("config", "core.autocrlf", "true");
  await repo.write("b", "2");
  assert.deepEqual(await changed(repo), ["b"]);
});

Deno.test("a linked work tree has its own snapshot, and is no part of the one that it lies in", async () => {
  await using repo = await TempRepo.committed({ a: "1" });
  await repo.git("worktree", "add", "-q", "trees/agent");
  await repo.write("trees/agent/a", "2");
  assert.deepEqual(await changed(repo), []);
  assert.deepEqual(await changed(repo, "HEAD", "trees/agent"), ["a"]);
});

Deno.test("a submodule changes when it moves, and with each edit inside it", async () => {
  await using library = await TempRepo.committed({ a: "1" });
  await using repo = await TempRepo.committed({ b: "1" });
  await repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "lib");
  await repo.git("config", "submodule.lib.ignore", "all");
  await repo.commit();
  assert.deepEqual(await changed(repo), []);
  const steps = ["true", "echo 2 > a", "echo 3 > a", "echo 1 > new", "git add .; git commit -qm moved", "rm a"];
  const states = new Set();
  for (const step of steps) {
    await shell(repo, `cd lib; ${step}`);
    states.add((await working(repo)).files.get("lib")?.hash);
  }
  assert.equal(states.size, steps.length);
});

Deno.test("a submodule that is not initialised is unchanged until something is put in its folder", async () => {
  await using repo = await TempRepo.committed({ a: "1" });
  await shell(repo, "git init -q lib; git -C lib commit -qm 1 --allow-empty");
  assert.deepEqual(await changed(repo), ["lib"]);
  const uncommitted = await working(repo);
  await repo.commit();
  const clone = await repo.clone();
  assert.deepEqual([...(await working(clone)).files], [...uncommitted.files]);
  await clone.write("lib/deep/a", "1");
  assert.deepEqual(await changed(clone), ["lib"]);
});

Deno.test("a partial clone that lacks a blob of the base is told so, and nothing is fetched", async () => {
  await using repo = await TempRepo.committed({ a: "1" });
  await shell(repo, "git config uploadpack.allowFilter true; echo 2 > a; git commit -qam 2");
  const clone = await repo.clone("--no-checkout", "--filter=blob:none");
  const objects = await clone.git("count-objects", "-v");
  await refuses(changed(clone, "HEAD~1"), /partial/, /--filter/);
  assert.equal(await clone.git("count-objects", "-v"), objects);
});
