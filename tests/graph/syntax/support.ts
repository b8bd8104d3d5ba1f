import type { Syntax } from "../../../src/graph/syntax/mod.ts";
import { parserFor } from "../../../src/graph/syntax/io/load.ts";
import { assert } from "../../support/deps.ts";

/** Parses a snippet as a file with this ending. */
export async function parsed(ending: string, text: string): Promise<Syntax> {
  const path = `file.${ending}`;
  const syntax = (await parserFor([path]))(path, text);
  assert.ok(syntax, `does not parse as ${ending}:\n${text}`);
  return syntax;
}

/** Puts statements into a function, so that they start on line 2. */
export function inFunction(ending: string, body: string): string {
  const around: Record<string, string> = {
    py: `def f():\n  ${body.replaceAll("\n", "\n  ")}\n`,
    go: `package p; func f() int {\n${body}\n}\n`,
    rs: `fn f() -> u8 {\n${body}\n}\n`,
    java: `class A { int f() {\n${body}\n} }\n`,
    kt: `fun f(): Int {\n${body}\n}\n`,
    rb: `def f\n${body}\nend\n`,
    c: `int f() {\n${body}\n}\n`,
    cpp: `int f() {\n${body}\n}\n`,
  };
  return around[ending] ?? `function f() {\n${body}\n}\n`;
}

/** Fails with every row whose last cell is not what `actual` gives for it. */
export async function checkRows<Row extends readonly unknown[]>(
  rows: readonly Row[],
  actual: (row: Row) => Promise<unknown>,
): Promise<void> {
  const wrong: string[] = [];
  for (const row of rows) {
    const got = JSON.stringify(await actual(row).catch(String));
    if (got !== JSON.stringify(row.at(-1))) wrong.push(`${JSON.stringify(row)} gave ${got}`);
  }
  assert.ok(wrong.length === 0, wrong.join("\n"));
}
