import { join } from "../../src/host/libraries/os_path.ts";
import { snapshotWorkingTree } from "../../src/snapshot/io/working_tree.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { inCopyOf, stampsBelow } from "./scratch_support.ts";

const read = (root: string, path: string) => Deno.readTextFileSync(join(root, path));
const names = (root: string, path: string) => [...Deno.readDirSync(join(root, path))].map(({ name }) => name).sort();
const filesAt = async (root: string) => (await snapshotWorkingTree(await openRepository(root))).files;

Deno.test("a copy has exactly the snapshot: the base's tests, the new code, modes, links and large files", async () => {
  const large = (seed: number) => new Uint8Array(2e7).fill(seed, 1);
  await using repo = await TempRepo.create({
    "code.js": "old",
    "gone.js": "",
    "t/a test.sh": "old",
    "t/removed.js": "old",
    "t/data.bin": large(1),
  });
  await Deno.chmod(repo.path("t/a test.sh"), 0o755);
  await Deno.symlink("../code.js", repo.path("t/link"));
  await repo.commit();
  await repo.writeAll({ "code.js": "new", "new.bin": large(2), "t/a test.sh": "new", "t/added.js": "" });
  await repo.write("t/data.bin", large(3));
  await Deno.chmod(repo.path("t/a test.sh"), 0o644);
  await Deno.chmod(repo.path("code.js"), 0o755);
  for (const path of ["gone.js", "t/removed.js", "t/link"]) await repo.remove(path);

  const tests = ["t/a test.sh", "t/removed.js", "t/added.js", "t/data.bin", "t/link"];
  await inCopyOf(repo, tests, async ({ root, snapshot }) => {
    assert.deepEqual(await filesAt(root), snapshot.files);
    assert.deepEqual([read(root, "t/a test.sh"), read(root, "t/link")], ["old", "new"]);
  });
  await inCopyOf(repo, "all", async ({ root, snapshot }) => assert.deepEqual(await filesAt(root), snapshot.files));
});

Deno.test("the copy is removed after an error too, with what a run made read-only", async () => {
  await using repo = await TempRepo.committed({ "d/a": "" });
  let used = "";
  const run = inCopyOf(repo, [], ({ root }) => {
    Deno.chmodSync(join(used = root, "d"), 0o500);
    throw new Error("the check broke");
  });
  await assert.rejects(run, /the check broke/);
  assert.throws(() => Deno.statSync(join(used, "../..")), Deno.errors.NotFound);
});

Deno.test("dependencies and generated files come along, and writing to them leaves the user's alone", async () => {
  const installed = ["node_modules/a/i.js", "p/node_modules/b/i.js", "vendor/bundle/g.rb", "dist/i.js", "p/x.gen"];
  await using repo = await TempRepo.committed({
    ".gitignore": "node_modules\nvendor/bundle\ndist\n*.gen",
    "p/code.js": "",
    ...Object.fromEntries(installed.map((path) => [path, path])),
  });
  await Deno.symlink("../p", repo.path("node_modules/relative"));
  await Deno.symlink(repo.path("p"), repo.path("node_modules/absolute"));
  await Deno.symlink("../../repo/p", repo.path("node_modules/roundabout"));
  const before = stampsBelow(repo.root);
  await inCopyOf(repo, ["p/code.js"], ({ root }) => {
    assert.deepEqual(installed.map((path) => read(root, path)), installed);
    const linked = ["relative", "absolute", "roundabout"].map((name) => `node_modules/${name}/code.js`);
    for (const path of linked) assert.equal(Deno.realPathSync(join(root, path)), join(root, "p/code.js"));
    for (const path of [...installed, ...linked, "node_modules/a/new"]) Deno.writeTextFileSync(join(root, path), "x");
  });
  assert.deepEqual(stampsBelow(repo.root), before);
});

Deno.test("build output that would run the user's code or tests is left behind, and cargo's libraries are not", async () => {
  await using repo = await TempRepo.committed({
    ".gitignore": "target\nbuild\n__pycache__\ndata",
    "java/pom.xml": "",
    "java/target/test-classes/AddedTest.class": "",
    "c/main.c": "",
    "c/build/CMakeCache.txt": "",
    "py/a.py": "",
    "py/__pycache__/a.pyc": "",
    "Cargo.toml": "",
    "target/.rustc_info.json": "",
    "target/debug/deps/libserde-1.rlib": "",
    "target/debug/deps/libmacros-1.so": "",
    "target/debug/deps/shop-1": "",
    "target/debug/incremental/x": "",
    "data/huge": "",
  });
  await Deno.truncate(repo.path("data/huge"), 2 ** 31);
  await inCopyOf(repo, [], ({ root, env }) => {
    assert.deepEqual(["java", "c", "py"].flatMap((folder) => names(root, folder)), ["pom.xml", "main.c", "a.py"]);
    assert.deepEqual(names(root, "target/debug"), ["deps"]);
    assert.deepEqual(names(root, "target/debug/deps"), ["libmacros-1.so", "libserde-1.rlib"]);
    assert.equal(env.CARGO_TARGET_DIR, "target");
    assert.ok(!names(root, ".").includes("data"));
  });
});

Deno.test("a file of the base wins over an ignored one at its path", async () => {
  await using repo = await TempRepo.committed({ "out/a": "base", "was_folder/b": "base" });
  await repo.git("rm", "-rq", "out", "was_folder");
  await repo.writeAll({ ".gitignore": "out\nwas_folder", "out/a": "ignored", "out/c": "ignored", "was_folder": "" });
  await inCopyOf(repo, "all", ({ root }) => {
    assert.deepEqual(["out/a", "out/c", "was_folder/b"].map((path) => read(root, path)), ["base", "ignored", "base"]);
  });
});

Deno.test("a path that would be both a link and a folder is refused", async () => {
  await using repo = await TempRepo.committed({ "t/a": "base", "elsewhere/b": "" });
  await repo.remove("t");
  await Deno.symlink(repo.path("elsewhere"), repo.path("t"));
  await assert.rejects(inCopyOf(repo, ["t/a"], () => {}), /"t" would be both a file and a folder/);
});

Deno.test("a project below the top of its checkout keeps its surroundings", async () => {
  await using repo = await TempRepo.committed({
    ".gitignore": "node_modules",
    "apps/shop/assay.json": "{}",
    "apps/shop/code.js": "old",
    "apps/shop/node_modules/own.js": "own",
    "apps/other/code.js": "other",
    "node_modules/dep.js": "dep",
  });
  await Deno.symlink("../apps/shop", repo.path("node_modules/shop"));
  await repo.write("apps/shop/code.js", "new");
  await inCopyOf(repo, "all", ({ root }) => {
    const paths = ["../../node_modules/shop/code.js", "../../node_modules/dep.js", "../other/code.js"];
    assert.deepEqual([...paths, "node_modules/own.js"].map((path) => read(root, path)), ["old", "dep", "other", "own"]);
  }, "apps/shop");
});

Deno.test("a submodule has its files as they are now, or as the commit records them", async () => {
  await using library = await TempRepo.committed({ "lib.js": "old" });
  await using repo = await TempRepo.committed({});
  await repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "sub");
  await repo.commit();
  await repo.write("sub/lib.js", "new");
  await repo.git("-C", "sub", "commit", "-qam", "newer");
  const contents = ({ root }: { root: string }) => [names(root, "sub"), read(root, "sub/lib.js")];
  assert.deepEqual(await inCopyOf(repo, [], contents), [[".git", "lib.js"], "new"]);
  assert.deepEqual(await inCopyOf(repo, ["sub"], contents), [["lib.js"], "old"]);
});

Deno.test("files come as a checkout would write them, also those that a sparse one leaves out", async () => {
  await using repo = await TempRepo.committed({ ".gitattributes": "*.bat eol=crlf", "a.bat": "a\n", "far/b": "b" });
  await repo.git("sparse-checkout", "set", "near");
  const contents = await inCopyOf(repo, ["a.bat"], ({ root }) => [read(root, "a.bat"), read(root, "far/b")]);
  assert.deepEqual(contents, ["a\r\n", "b"]);
});
