// The scanner against TypeScript's own parser, and against input that no parser would take.

import ts from "npm:typescript@5.9.3";
import { importedNames } from "../../../bench/oracles/typescript.ts";
import { sortedSet } from "../../../src/host/collections.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { javascript } from "../../../src/graph/languages/javascript/mod.ts";
import { assert, fc } from "../../support/deps.ts";
import { PROJECT } from "../../support/temp_repo.ts";

const SEEDED = { seed: 3, numRuns: 400 };

const parsed = (text: string, path: string) =>
  sortedSet(importedNames(ts.createSourceFile(path, text, ts.ScriptTarget.Latest)));

const scanned = (text: string, path: string) =>
  sortedSet(javascript.scan(text, path)!.references.filter(({ kind }) => kind === "module").map(({ name }) => name));

/** Each `@` becomes a name of its own. */
const IMPORTS = [
  `import a from "@";`,
  `import'@';`,
  `import{a}from"@";`,
  `import type { A, from } from /* "no" */ '@';`,
  `import * as a\n  from\n  "@" with { type: "json" };`,
  `export * as a from "@";`,
  `import a = require("@");`,
  `type A = typeof import("@");`,
  `const a = { ...require ( '@' ) };`,
  "await import(`@`);",
  'const a = `${{ a: `${require("@")}` }.a}`;',
  `const a = b / require("@") / 2;`,
];

/** Code that has one reading, and no import. */
const DECOYS = [
  `// import a from "no" \``,
  `/* require("no") ' */`,
  `const a = "import 'no'; \\" // /*";`,
  `const a = 'a\\\nrequire("no")';`,
  'const a = `import "no" \\` \\${ $ {`;',
  "const a = /[/\"'`]\\/*/g;",
  `function a() { return /'/.test(b) }`,
  `const a = (b + c) / 2 /* ' */, d = e[0] / 2, f = g++ / 2, h = i.return / 2; // "`,
  `const a = () => /* c */ /"/;`,
  `const a = b < c && d > e, f = g << h;`,
  `const a = <T,>(b: T) => b, c = <T extends B>(d: T) => d;`,
  `type A = <T>(b: T) => T;`,
  `const é = 1, a = é / 2; // '`,
];

const JSX = [
  `const a = <p>It's import "no" // \` </p>;`,
  `const a = <><b c='"' d="\\" {...e} />{f.map((g) => <i key={g}>{/* ' */}"</i>)}</>;`,
  `const a = <A<B> c={require("@")} /* ' */ />;`,
  `const a = b ? <c.d>(it's)</c.d> : <e\n// '\n/>;`,
];

/** Code whose reading takes a parser. */
const AMBIGUOUS = [
  "if (a) /`/.test(b);",
  "if (a === ')') /[/*]/.test(b);",
  "{}\n/`/.test(b);",
  "const a = {} / 2, b = '/`';",
  "const a = b! / 2, c = `/`;",
  "const a = b as C<D> / 2, e = '/*';",
  "const of = 1, a = of / 2, b = `/`;",
  "if (a) <p>`</p>;",
];

function programs(statements: string[]) {
  return fc.array(fc.constantFrom(...statements), { maxLength: 12 }).map((chosen) =>
    chosen.map((statement, index) => statement.replace("@", `m${index}`)).join("\n")
  );
}

Deno.test("the scanner finds just what TypeScript's parser finds", async () => {
  for (
    const [path, statements] of [["a.ts", [...IMPORTS, ...DECOYS]], ["a.tsx", [...IMPORTS, ...DECOYS, ...JSX]]] as const
  ) {
    const agree = (text: string) => assert.deepEqual(scanned(text, path), parsed(text, path));
    await fc.assert(fc.property(programs([...statements]), agree), SEEDED);
  }
});

Deno.test("ambiguous code hides nothing that the parser finds", async () => {
  const hidesNothing = (text: string) =>
    assert.deepEqual(parsed(text, "a.tsx").filter((name) => !scanned(text, "a.tsx").includes(name)), []);
  await fc.assert(fc.property(programs([...IMPORTS, ...AMBIGUOUS]), hidesNothing), SEEDED);
  for (const trap of AMBIGUOUS) hidesNothing(`${trap}\nrequire("a");\n${trap}\n/* */`);
});

Deno.test("the scanner agrees with the parser on its own source", () => {
  const folder = join(PROJECT, "src", "graph", "languages", "javascript");
  for (const { name } of Deno.readDirSync(folder)) {
    const text = Deno.readTextFileSync(join(folder, name));
    assert.deepEqual(scanned(text, name), parsed(text, name), name);
  }
});

const FRAGMENTS = [
  ..."\"'`/\\{}()[]<>*\n ,.=+$a",
  ..."${ /* // </ /> import( require( join( export declare from __dirname <script> <style> url( ---".split(" "),
  "export const ",
  "module.exports = {",
  "declare global {",
  "import.meta.glob(",
];

Deno.test("no jumble of tokens makes a scan throw or hides an import on the next line", async () => {
  const jumbles = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 40 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(jumbles, (text) => {
      for (const path of ["a.ts", "a.jsx"]) assert.ok(scanned(`${text}\n;import "last";`, path).includes("last"));
      for (const path of ["a.vue", "a.astro"]) assert.ok(javascript.scan(text, path)!.exports.includes("default"));
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

Deno.test("deep nesting and long runs overflow no stack, and hide nothing", () => {
  for (const fragment of ["`${", "<a>{", "join(", "require(", "(", "a.", '\\"']) {
    assert.ok(scanned(`a = require(${fragment.repeat(20_000)}\nimport "last";`, "a.jsx").includes("last"), fragment);
  }
});
