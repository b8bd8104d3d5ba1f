import { checkFacts } from "../../mod.ts";
import { folderWith } from "../facts/support.ts";
import { assert } from "../support/deps.ts";
import { pe } from "./assemble.ts";
import { claimFlags } from "./support.ts";

const FUNCTION = { kind: "functions_equiv", candidate: "(x) => x", cases: [{ args: [1], expected: 1 }] };
const OPTIONAL = [
  { kind: "instructions", symbol: "answer", expected: ["mov", "ret"] },
  { kind: "emulate_result", symbol: "answer", expected: { eax: 42 } },
  { kind: "behavior_equiv", symbol: "answer", expression: "42" },
  { kind: "prove_equiv", a: "x + x", b: "2 * x" },
];
const FILES = {
  "app.dll": pe(64),
  "assay.json": JSON.stringify({
    engines: { own: { run: [Deno.execPath(), "eval", "Deno.writeTextFileSync('ran', '')"], kinds: ["own"] } },
  }),
};

const detailsIn = (stdout: string): string[] =>
  JSON.parse(stdout).results.map(({ detail }: { detail: string }) => detail);

Deno.test("the library starts no program unless its caller asks", async () => {
  await using folder = await folderWith(FILES);
  const { results } = await checkFacts([...OPTIONAL, FUNCTION, { kind: "own" }], { cwd: folder.root, file: "app.dll" });
  for (const { detail } of results) assert.match(detail, /no program may be started from here: run `assay check`/);
  assert.equal([...Deno.readDirSync(folder.root)].length, 2);
});

Deno.test("with read permission alone binaries are judged, and engines give the line to run", async () => {
  await using folder = await folderWith(FILES);
  const claims = claimFlags({ kind: "import_present", name: "puts" }, ...OPTIONAL, FUNCTION, { kind: "own" });
  const { code, stdout } = await folder.cli(["check", "app.dll", ...claims, "--json"], { grants: ["--allow-read"] });
  assert.equal(code, 1);
  assert.deepEqual(detailsIn(stdout).map((detail) => detail.replace(/python3?/, "python")), [
    "it imports puts from MSVCRT.dll",
    "this needs Capstone: grant --allow-run=cstool",
    "this needs Unicorn: grant --allow-run=python",
    "this needs Unicorn: grant --allow-run=python",
    "this needs Z3: grant --allow-run=z3",
    "this needs a second Deno: grant --allow-run=deno",
    "this needs the engine own: grant --allow-env --allow-run",
  ]);
  assert.match(JSON.parse(stdout).next, /^deno run .*--allow-run \S+cli\.ts check app\.dll --claim /);
});

Deno.test("the grant that is asked for is enough", async () => {
  await using folder = await folderWith({});
  const { code, stdout } = await folder.cli(["check", ...claimFlags(FUNCTION)], {
    grants: ["--allow-read", "--allow-run=deno"],
  });
  assert.equal(code, 0, stdout);
});

Deno.test("a missing engine is inconclusive and says how to get it, and the project cannot supply it", async () => {
  await using folder = await folderWith({ ...FILES, "node_modules/.bin/z3": "#!/bin/sh\necho unsat 4.0" });
  if (Deno.build.os !== "windows") await Deno.chmod(folder.path("node_modules/.bin/z3"), 0o755);
  for (const grants of [["-A"], ["--allow-read", "--allow-run"]]) {
    const args = ["check", "app.dll", ...claimFlags(...OPTIONAL), "--json"];
    const { code, stdout } = await folder.cli(args, { grants, env: { PATH: folder.scratch } });
    assert.equal(code, 1);
    assert.deepEqual(detailsIn(stdout).map((detail) => /`\w+ install ([\w-]+)`/.exec(detail)?.[1]), [
      "capstone-tool",
      "unicorn",
      "unicorn",
      "z3",
    ]);
  }
});
