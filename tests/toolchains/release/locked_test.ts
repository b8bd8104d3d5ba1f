// What the lockfile is for, shown with real downloads and real builds.

import { stage } from "../../../release/stage.ts";
import { filesUnder } from "../../../release/workspace.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { GATE_ONLY, PROJECT, TempRepo } from "../../support/temp_repo.ts";
import { stagedFiles } from "./staged.ts";

const CLI = join(PROJECT, "cli.ts");

Deno.test("staging twice gives the same bytes", async () => {
  await using repo = await TempRepo.committed(stagedFiles("first"));
  await stage(repo.path("second"));
  await repo.commit();
  assert.ok(filesUnder(repo.root, "first").includes("first/mod.js"));
  assert.equal(await repo.git("diff", "--stat", "HEAD:first", "HEAD:second"), "");
});

Deno.test("run from another project, Assay writes nothing there, and fetches only what the command imports", async () => {
  await using repo = await TempRepo.committed({ "deno.json": "{}", "package.json": "{}", "a.js": "" });
  const env = { DENO_DIR: join(repo.scratch, "deno") };
  const fetched = async (...args: string[]) => {
    const { code, stderr } = await repo.run([Deno.execPath(), "run", "-A", CLI, ...args], { env });
    assert.equal(code, 0, stderr);
    return filesUnder(env.DENO_DIR, "npm").filter((path) => path.endsWith("/package.json")).join("\n");
  };
  const forGate = await fetched("gate");
  assert.match(forGate, /\/valibot\//);
  assert.doesNotMatch(forGate, /\/(@modelcontextprotocol|[\w-]*tree-sitter[\w-]*|typescript|rolldown|fast-check)\//);
  assert.match(await fetched("mcp"), /\/@modelcontextprotocol\/server\//);
  assert.equal(await repo.git("status", "--porcelain", "--ignored"), "");
});

Deno.test("a frozen run fetches the grammars that it needs, and does not warn of their build scripts", async () => {
  await using repo = await TempRepo.committed({
    "assay.json": '{ "review": "evidence" }',
    "calc/a.c": "int a;\n",
    "calc/a.kt": "val a = 1\n",
    "calc/a.py": "a = 1\n",
  });
  for (const [path, comment] of [["a.c", "//"], ["a.kt", "//"], ["a.py", "#"]]) {
    await repo.append(`calc/${path}`, `${comment} a\n`);
  }
  const { stdout, stderr } = await repo.run([Deno.execPath(), "run", "--frozen", ...GATE_ONLY, CLI, "gate", "--json"], {
    env: { DENO_DIR: join(repo.scratch, "deno") },
  });
  assert.match(stderr, /Download .*tree-sitter-kotlin/);
  assert.doesNotMatch(stderr, /warning|error/i);
  assert.deepEqual(JSON.parse(stdout).rows.map(({ predicate }) => predicate), ["no-secrets"]);
});

Deno.test("a library whose bytes differ from the lockfile's hash is refused", async () => {
  const lock = JSON.parse(await Deno.readTextFile(join(PROJECT, "deno.lock")));
  const keyOf = (name: string) => Object.keys(lock.npm).find((key) => key.startsWith(`${name}@`))!;
  lock.npm[keyOf("grammex")].integrity = lock.npm[keyOf("zeptomatch")].integrity;
  await using repo = await TempRepo.committed({ "other.lock": JSON.stringify(lock) });
  const { code, stderr } = await repo.run(
    [Deno.execPath(), "run", "-qA", `--lock=${repo.path("other.lock")}`, CLI, "gate"],
    { env: { DENO_DIR: join(repo.scratch, "deno") } },
  );
  assert.match(`${code} ${stderr}`, /^3 .*grammex.*checksum/is);
});
