import { join } from "../../../src/host/libraries/os_path.ts";
import type { Check } from "../../../src/gate/policy/check.ts";
import { observeIn } from "../../prove/run_support.ts";
import { inCopyOf, stampsBelow } from "../../snapshot/scratch_support.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";

const PNPM = ["npx", "--yes", "pnpm@10.34.10"];

async function setUp(repo: TempRepo, ...commands: string[][]) {
  for (const argv of commands) {
    const { code, stdout, stderr } = await repo.run(argv);
    assert.equal(code, 0, `${argv.join(" ")}: ${stdout}${stderr}`);
  }
}

/** What a command prints in a copy of HEAD. The user's tree must not change. */
async function printedAtHead(repo: TempRepo, run: string[], check: Partial<Check> = {}) {
  const before = stampsBelow(repo.root);
  const { output } = await inCopyOf(repo, "all", (scratch) => observeIn(repo, run, check, scratch));
  assert.deepEqual(stampsBelow(repo.root), before);
  return output.tail;
}

for (const [manager, install, range] of [["npm", ["npm"], "*"], ["pnpm", PNPM, "workspace:*"]] as const) {
  Deno.test(`in a ${manager} workspace, sibling packages and their programs are the copy's`, async () => {
    const manifest = (name: string, rest = {}) => JSON.stringify({ name, version: "1.0.0", ...rest });
    await using repo = await TempRepo.committed({
      ".gitignore": "node_modules",
      "package.json": manifest("top", { workspaces: ["packages/*"] }),
      "pnpm-workspace.yaml": "packages: ['packages/*']",
      "packages/lib/package.json": manifest("shop-lib", { bin: { "shop-tool": "tool.js" } }),
      "packages/lib/index.js": 'module.exports = "old";',
      "packages/lib/tool.js": '#!/usr/bin/env node\nconsole.log(require("./index.js"));',
      "packages/app/package.json": manifest("app", { dependencies: { "shop-lib": range, "is-number": "7.0.0" } }),
      "packages/app/test.js": `require("fs").appendFileSync(require.resolve("is-number"), "// patched");
        console.log(require("shop-lib"), require("is-number")(1));`,
    });
    await setUp(repo, ["chmod", "+x", "packages/lib/tool.js"], [...install, "install"]);
    await repo.commit();
    await repo.replace("packages/lib/index.js", "old", "new");
    const check = { cwd: "packages/app" };
    assert.equal((await observeIn(repo, ["shop-tool"], check)).output.tail, "new");
    assert.equal(await printedAtHead(repo, ["node", "test.js"], check), "old true");
    assert.equal(await printedAtHead(repo, ["shop-tool"], check), "old");
  });
}

// setuptools installs a source folder with a .pth file, and a package at the top with an import hook.
for (const [way, folder] of [["a .pth file", "src/shop"], ["an import hook", "shop"]]) {
  Deno.test(`a Python package that is installed through ${way} is the copy's, wherever the environment is`, async () => {
    await using repo = await TempRepo.committed({
      ".gitignore": ".venv\n*.egg-info",
      "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\nscripts = { shop-tool = "shop:main" }',
      [`${folder}/__init__.py`]: `import importlib.util
def main(): print("old", importlib.util.find_spec("shop.added") is not None)`,
      "tests/show.py": "import shop; shop.main()",
    });
    const outside = join(repo.scratch, "environment");
    await setUp(repo, ["python3", "-m", "venv", outside], ["python3", "-m", "venv", "--without-pip", ".venv"]);
    for (const venv of [repo.path(".venv"), outside]) {
      await setUp(repo, [join(outside, "bin/pip"), "--python", venv, "install", "-qe", "."]);
    }
    await repo.replace(`${folder}/__init__.py`, "old", "new");
    await repo.write(`${folder}/added.py`, "");
    const check = { cwd: "tests" };
    assert.equal((await observeIn(repo, ["python3", "show.py"], check)).output.tail, "new True");
    for (const run of [["python3", "show.py"], ["python3", "-I", "show.py"], ["shop-tool"]]) {
      assert.equal(await printedAtHead(repo, run, check), "old False", run.join(" "));
    }
    for (const env of [undefined, { PYTHONPATH: "helpers" }]) {
      assert.equal(await printedAtHead(repo, [join(outside, "bin/python"), "show.py"], { ...check, env }), "old False");
    }
  });
}

Deno.test("cargo builds the copy's crate again, and not its dependencies", async () => {
  await using repo = await TempRepo.create({
    ".gitignore": "target",
    "Cargo.toml": '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n[dependencies]\nlibc = "0.2"',
    "src/main.rs": 'fn main() { println!("old"); }',
  });
  await setUp(repo, ["cargo", "generate-lockfile"]);
  await repo.commit();
  await repo.replace("src/main.rs", "old", "new");
  await setUp(repo, ["cargo", "build", "--target-dir", "target"]);
  const printed = await printedAtHead(repo, ["cargo", "run"]);
  assert.match(printed, /Compiling shop[^]*^old$/m);
  assert.doesNotMatch(printed, /Compiling libc/);
});
