import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { GATE_ONLY, TempRepo } from "../support/temp_repo.ts";
import { shell } from "./support.ts";

const reader = (grants = GATE_ONLY) => [
  Deno.execPath(),
  "run",
  "-q",
  ...grants,
  join(import.meta.dirname!, "read_everything.ts"),
];

Deno.test("reading runs no program that git's configuration names, writes nothing, and needs two permissions", async () => {
  await using repo = await TempRepo.committed({ ".gitattributes": "* filter=own diff=own\n", a: "1", b: "1" });
  await shell(repo, "git checkout -qb feature; echo 2 > a; git commit -qam 2; echo 3 > b");
  const signed = (await repo.git("cat-file", "commit", "HEAD")).replace(
    "\n\n",
    "\ngpgsig -----BEGIN PGP SIGNATURE-----\n -----END PGP SIGNATURE-----\n\n",
  );
  const { stdout: id } = await repo.run(["git", "hash-object", "-wt", "commit", "--stdin"], { stdin: signed });
  await repo.git("update-ref", "HEAD", id.trim());

  const marker = join(repo.scratch, "marker");
  await Deno.writeTextFile(marker, `#!/bin/sh\ntouch "${repo.path("ran")}"\n`, { mode: 0o755 });
  const programs = [
    "core.fsmonitor",
    "core.pager",
    "diff.external",
    "diff.own.textconv",
    "filter.own.clean",
    "gpg.program",
  ];
  for (const key of programs) await repo.git("config", key, marker);
  await repo.git("config", "log.showSignature", "true");
  await Deno.symlink(marker, repo.path(".git/hooks/post-index-change"));

  const listing = async () => (await repo.run(["find", ".", "-printf", "%p %s %T@\n"])).stdout;
  const before = await listing();
  const result = await repo.run(reader(), { env: { LD_LIBRARY_PATH: repo.scratch } });
  assert.deepEqual(result, { code: 0, stdout: "a b\n", stderr: "" });
  assert.equal(await listing(), before);
  await repo.git("log", "-1");
  assert.equal(await repo.read("ran"), "");
});

Deno.test("in a hook of a linked work tree, a project below the top and its submodule are read rightly", async () => {
  await using repo = await TempRepo.committed({ top: "1", "p/assay.json": "{}", "p/a": "1", "p/b": "1" });
  await shell(repo, "git init -q p/lib; cd p/lib; echo 1 > c; git add c; git commit -qm 1");
  await repo.commit();
  const hook = `#!/bin/sh\ncd p && ${reader().map((word) => `'${word}'`).join(" ")} > '${repo.path("seen")}'\n`;
  await Deno.writeTextFile(repo.path(".git/hooks/pre-commit"), hook, { mode: 0o755 });
  await shell(repo, "git worktree add -q ../linked; git clone -q p/lib ../linked/p/lib");
  await shell(repo, "cd ../linked; echo 2 > p/a; git commit -qam 2");
  assert.equal(await repo.read("seen"), "a\n");
});

Deno.test("a missing permission comes through as Deno's own error, and a missing git as a message", async () => {
  await using repo = await TempRepo.committed({ a: "1" });
  for (const grant of GATE_ONLY) assert.match((await repo.run(reader([grant]))).stderr, /NotCapable/);
  assert.match((await repo.run(reader(["-A"]), { env: { PATH: repo.scratch } })).stderr, /AssayError: Cannot run git/);
});
