// Runs the examples in the library's documentation. A comment after `console.log(…);` is what that line must print.

import { cpSync } from "node:fs";
import manifest from "../../deno.json" with { type: "json" };
import { addKey } from "../../mod.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { EXPORTS } from "../architecture/surface.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";
import { PROJECT } from "../support/temp_repo.ts";
import { blocksOf } from "./pages.ts";

/** The commands whose function has another name. The MCP server is no function. */
const FUNCTIONS = {
  "give-up": "giveUp",
  graph: "moduleGraph",
  diff: "graphDiff",
  export: "exportClaims",
  check: "checkFacts",
  facts: "listFacts",
  note: "addNote",
  task: "verifyTask",
  coverage: "coverFolder",
  document: "checkDocument",
  admit: "admitFiles",
  permit: "permitFlags",
  key: "addKey",
};

const examplesIn = (comment: string) => blocksOf(comment.replace(/\r?\n \* ?/g, "\n")).map(({ text }) => text);

const EXAMPLES = [
  ...examplesIn(Deno.readTextFileSync(join(PROJECT, "mod.ts"))).map((text) => ({ name: "mod.ts", text })),
  ...[...EXPORTS].flatMap(([name, { jsDoc = [] }]) =>
    jsDoc.flatMap((comment) => examplesIn(comment.getText())).map((text) => ({ name, text }))
  ),
];

Deno.test("each command's function has an example that calls it", () => {
  const functions = COMMANDS.filter(({ name }) => name !== "mcp").map(({ name }) => FUNCTIONS[name] ?? name);
  const isShown = (wanted) => EXAMPLES.some(({ name, text }) => name === wanted && text.includes(`${name}(`));
  assert.deepEqual(functions.filter((name) => !isShown(name)), []);
});

Deno.test("each example prints what its comments say", async () => {
  await using repo = await shop();
  await addKey("ada", { ...repo.as(), roles: ["human"] });
  await repo.merge();
  await repo.append(MAIL);

  const folders = EXAMPLES.map(({ text }, index) => {
    const folder = join(repo.scratch, `example-${index}`);
    cpSync(repo.root, join(folder, "repo"), { recursive: true });
    cpSync(repo.home, join(folder, "keys"), { recursive: true });
    const resolve = (_, entry) => import.meta.resolve(`../../${manifest.exports[`.${entry}`]}`);
    Deno.writeTextFileSync(join(folder, "example.ts"), text.replace(/@assay\/cli([\w/]*)/, resolve));
    return folder;
  });
  const driver = join(import.meta.dirname, "run_examples.ts");
  const { code, stdout, stderr } = await repo.run([Deno.execPath(), "run", "-qA", driver, ...folders]);
  assert.equal(code, 0, stderr);

  const promised = (text) => text.match(/(?<=^console\.log\(.*\); \/\/ ).*/gm) ?? ["some comment on what it prints"];
  assert.deepEqual(
    JSON.parse(stdout).map((lines, index) => `${EXAMPLES[index].name}: ${lines.join("\n")}`),
    EXAMPLES.map(({ name, text }) => `${name}: ${promised(text).join("\n")}`),
  );
});
