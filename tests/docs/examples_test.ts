// Runs each page's `assay` commands and TypeScript, in order, in a sample project that has the files they name.

import * as assay from "../../mod.ts";
import { grantsOfCall } from "../../src/cli/call_grants.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";
import { blocksOf, commandsOf, PAGES } from "./pages.ts";

const DENO_RUN = ["run", "--quiet", "--no-config", "--no-lock", "--no-prompt"];
const SCRIPT = "export const clamp = (n: number) => Math.max(0, n);\n";
const TABLE = "item,total\nnails,3\n";

const FILES = {
  "package.json": '{ "name": "shop" }',
  "schema.json": '{ "properties": { "email": {} } }',
  "claims.json": '[{ "kind": "bytes_at", "offset": 0, "observe": true, "length": 1 }]',
  "bench.txt": "Parse  12 ns/op\n",
  "app.exe": Uint8Array.fromHex("4d5a9000"),
  // The suite for engines has real ones. Here, the claims about them must be well formed.
  "app": "",
  "libsum.so": "",
  "user.bin": Uint8Array.fromHex("1a050a03416461"),
  "old.ts": SCRIPT,
  "new.ts": SCRIPT,
  "src/ui/view.ts": "",
  "src/db/session.ts": "",
  "src/cart/cart.ts": "",
  "src/flask/json/tag.py": "",
  "reports/2024-01.csv": TABLE,
  "orders/PO-001.txt": "nails",
  "opened.txt": "PO-001.txt",
  "sales.csv": TABLE,
  "costs.json": '[{ "total": 1 }]',
  "summary.md": "# Summary\n",
};

/** The shop with a change under way, and everybody whom the manual names. */
async function sample(blocks) {
  const shown = (key) => blocks.find(({ kind, text }) => kind === "jsonc" && text.includes(`"${key}"`))?.text ?? "{}";
  const repo = await shop({
    files: { ...FILES, "contract.json": shown("goal"), "admission.json": shown("otherwise") },
  });
  await assay.removeKey("owner", repo.as());
  const roles = { ada: "human", rev: "reviewer", bot: "runner" };
  for (const [name, role] of Object.entries(roles)) {
    if (!blocks.some(({ text }) => text.includes(`key add ${name}`))) {
      await assay.addKey(name, { ...repo.as(), roles: [role] });
    }
  }
  await repo.merge();
  await repo.git("update-ref", "refs/remotes/origin/main", "main");
  await repo.append(MAIL);
  await Deno.writeTextFile(join(repo.scratch, "reviews.json"), "[]");
  return repo;
}

/** The id that stands in for one in the manual. */
async function newestId(repo) {
  const texts = await Promise.all((await repo.ledgerFiles()).map((path) => repo.read(path)));
  const entries = texts.map((text) => JSON.parse(text.split("\n")[0]));
  return entries.sort((a, b) => a.at.localeCompare(b.at)).at(-1).id;
}

/** Runs a line with the permissions that the npm package gives it. Deno's own shell is the same on every system. */
async function runLine(repo, line) {
  const [id] = / [0-9a-f]{6,8}$/.exec(line) ?? [];
  const grants = grantsOfCall(line.split(" ").slice(1));
  const real = (id ? line.replace(id, ` ${await newestId(repo)}`) : line).replaceAll("/tmp/", "../")
    .replace(/^assay /, `deno ${[...DENO_RUN, ...grants].join(" ")} '${join(PROJECT, "cli.ts")}' `);
  const { code, stdout, stderr } = await repo.run([Deno.execPath(), "task", "--quiet", "--eval", real]);
  return { code, output: `$ ${line}\n${stdout}${stderr}` };
}

/** These pages tell one story, and each command in them must end as they say. */
const TUTORIAL = ["docs/getting-started.md", "docs/keys.md"];

Deno.test("the first pages can be followed from the first line to the last", async () => {
  await using repo = await TempRepo.committed({
    "deno.json": "{}",
    "sum.js": "export const sum = (a, b) => a + b;\n",
    "sum_test.js": 'import { sum } from "./sum.js";\nDeno.test("adds", () => void sum(1, 2));\n',
  });
  const [setUp, ...rest] = TUTORIAL.flatMap((path) => blocksOf(PAGES.get(path))).filter(({ kind }) => kind === "sh");
  const follow = async ({ text }) => {
    for (const { command, exit } of commandsOf(text)) {
      const { code, output } = await runLine(repo, command);
      assert.equal(code, exit || 0, output);
    }
  };
  await follow(setUp);
  await repo.git("switch", "-qc", "work");
  await repo.append("sum.js");
  for (const block of rest) await follow(block);
});

for (const [path, page] of PAGES) {
  const blocks = blocksOf(page);
  const lines = blocks.filter(({ kind }) => kind === "sh").flatMap(({ text }) => commandsOf(text))
    .map(({ command }) => command).filter((command) => command.startsWith("assay "));
  if (lines.length > 0 && !TUTORIAL.includes(path)) {
    Deno.test(`the commands of ${path} run`, async () => {
      await using repo = await sample(blocks);
      await repo.prove({ out: join(repo.scratch, "entries") });
      await repo.prove();
      if (path === "docs/facts.md") {
        await assay.recordFacts(JSON.parse(FILES["claims.json"]), { ...repo.as(), file: "app.exe" });
      }
      for (const line of lines) {
        const { code, output } = await runLine(repo, line);
        assert.ok(code < 3, output);
        assert.doesNotMatch(output, /unknown (kind|parameter)|^error:/m);
      }
    });
  }

  const scripts = blocks.filter(({ kind }) => kind === "ts");
  if (scripts.length === 0) continue;
  Deno.test(`the TypeScript of ${path} runs`, async () => {
    await using repo = await sample(blocks);
    const script = join(repo.scratch, "example.ts");
    for (const { text } of scripts) {
      await Deno.writeTextFile(script, text.replace("@assay/cli", import.meta.resolve("../../mod.ts")));
      const { code, stdout, stderr } = await repo.run([Deno.execPath(), ...DENO_RUN, "-A", script]);
      assert.equal(code, 0, stdout + stderr);
      assert.notEqual(stdout, "");
    }
  });
}
