// Whatever the manual and the help name must exist.

import manifest from "../../deno.json" with { type: "json" };
import { SHARED_FLAGS } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { entryAt } from "../../src/host/disk/files.ts";
import { folderOf, resolvePath } from "../../src/host/path.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { policySchema } from "../../src/gate/policy/schema.ts";
import { assert } from "../support/deps.ts";
import { PROJECT } from "../support/temp_repo.ts";
import { blocksOf, PAGES } from "./pages.ts";

const commands = new Map(await Promise.all(COMMANDS.map(async ({ name, load }) => [name, (await load()).default])));

/** The commands and flags that a text gives to `assay`, and that it does not take. */
function unknownIn(text) {
  return [...text.matchAll(/(?:^|`|\| )assay ([a-z][\w-]*)([^`\n&;#]*)/gm)].flatMap(([, name, rest]) => {
    if (!commands.has(name)) return [name];
    const known = { ...SHARED_FLAGS, ...commands.get(name).flags, help: true };
    const flags = rest.split(" -- ")[0].match(/(?<= --)[\w-]+/g) ?? [];
    return flags.filter((flag) => !known[flag]).map((flag) => `${name} --${flag}`);
  });
}

Deno.test("every command and flag in the manual exists", () => {
  assert.deepEqual(unknownIn("`assay gaet` and `assay gate --bsae x`"), ["gaet", "gate --bsae"]);
  assert.deepEqual([...PAGES].flatMap(([path, text]) => unknownIn(text).map((name) => `${path}: ${name}`)), []);
});

Deno.test("every command has an example of itself, and is in the manual", () => {
  const manual = [...PAGES.values()].join("\n");
  for (const [name, { example }] of commands) {
    assert.ok(example.includes(`assay ${name}`), name);
    assert.deepEqual(unknownIn(example), []);
    assert.ok(new RegExp(`assay ${name}\\b`).test(manual), name);
  }
});

Deno.test("every task and program that the manual runs exists", () => {
  for (const [path, text] of PAGES) {
    for (const [, task] of text.matchAll(/deno(?:@[\d.]+)? task ([\w:]+)/g)) assert.ok(task in manifest.tasks, task);
    for (const [file] of text.matchAll(/(?<=deno run -A )[\w/]+\.ts/g)) assert.ok(entryAt(join(PROJECT, file)), path);
  }
});

Deno.test("every link leads to a file, and to a heading of it", () => {
  const anchorsOf = (page) =>
    page.match(/(?<=^#+ ).*/gm).map((title) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  const broken = [...PAGES].flatMap(([path, text]) => {
    const prose = text.replace(/^```[^]*?^```$|(?<!\[)`[^`\n]*`(?!\])/gm, "");
    return [...prose.matchAll(/(?:\]\(|^\[[^\]]+\]: )([^\s)]+)/gm)].filter(([, link]) => {
      if (link.startsWith("https:")) return false;
      const [file, anchor] = link.split("#");
      const target = file ? resolvePath(folderOf(path), file) : path;
      return !entryAt(join(PROJECT, target)) || (anchor && !anchorsOf(PAGES.get(target)).includes(anchor));
    }).map(([, link]) => `${path}: ${link}`);
  });
  assert.deepEqual(broken, []);
});

Deno.test("every policy in the manual is one, and every key of a policy is described", () => {
  const keys = Object.keys(policySchema.entries).filter((key) => key !== "$schema");
  const policies = [...PAGES.values()].flatMap(blocksOf).filter(({ kind, text }) => {
    return kind === "json" && keys.includes(Object.keys(JSON.parse(text))[0]);
  });
  assert.ok(policies.length > 5);
  for (const { text } of policies) parsePolicy(text);
  assert.deepEqual(keys.filter((key) => !PAGES.get("docs/policy.md").includes(`\`${key}\``)), []);
});
