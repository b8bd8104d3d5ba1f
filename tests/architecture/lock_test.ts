// deno.lock pins all that Assay loads, for any registry. `deno task lock` writes it.

import { MCP_SDK } from "../../src/host/libraries/mcp.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { TREE_SITTER } from "../../src/host/libraries/tree_sitter_parts.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";
import { SOURCES } from "./sources.ts";

const text = await Deno.readTextFile(join(PROJECT, "deno.lock"));
const lock = JSON.parse(text);

Deno.test("the lockfile names no host, and has a hash for each package", () => {
  assert.doesNotMatch(text, /:\/\/|"tarball"/);
  assert.ok(Object.keys(lock.npm).length > 0);
  for (const [name, { integrity }] of Object.entries(lock.npm)) assert.match(integrity, /^sha512-[\w+/]{86}==$/, name);
});

Deno.test("the lockfile has each library of the product, the MCP SDK and the grammars too, and none of them brings the compiler", () => {
  const imported = [...SOURCES.values()].flatMap(({ imports }) => imports.map(({ to }) => to));
  for (
    const specifier of [
      MCP_SDK,
      ...Object.values(TREE_SITTER),
      ...imported.flatMap((to) => /^npm:@?[^@]+@[^/]+/.exec(to) ?? []),
    ]
  ) {
    assert.ok(specifier in lock.specifiers, `${specifier}: run \`deno task lock\``);
    assert.doesNotMatch(lock.specifiers[specifier], /typescript/, specifier);
  }
});

Deno.test("the release refuses a library that is not in the lockfile, and does not add it", async () => {
  const { ["npm:leven@4.1.0"]: _, ...specifiers } = lock.specifiers;
  await using repo = await TempRepo.committed({
    "deno.json": await Deno.readTextFile(join(PROJECT, "deno.json")),
    "deno.lock": JSON.stringify({ ...lock, specifiers }),
    "release/stage.ts": 'import "npm:leven@4.1.0";',
  });
  const { code, stderr } = await repo.run([Deno.execPath(), "task", "release"]);
  assert.match(`${code} ${stderr}`, /^1 .*lockfile is out of date/s);
  assert.equal(await repo.git("status", "--porcelain"), "");
});
