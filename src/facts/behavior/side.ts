// Finds a source function that a claim names or holds.

import * as v from "../../host/libraries/valibot.ts";
import { decodeText, extensionOf } from "../../host/mod.ts";
import type { Language, SourceFunction } from "../engine.ts";
import { type Context, Inconclusive, requireCodeAllowed } from "../kind.ts";
import { spelling } from "../params.ts";
import { readWhole, type Source } from "../source.ts";
import { linkImports } from "./imports.ts";

const LANGUAGES = new Map<string, Language>([
  ...["typescript", "ts", "mts", "cts"].map((name) => [name, "typescript"] as const),
  ...["javascript", "js", "mjs", "cjs"].map((name) => [name, "javascript"] as const),
  ...["python", "py"].map((name) => [name, "python"] as const),
  ["c", "c"],
]);
const PATH = /^(?!lambda )[^\n=;{}]+\.\w+$/;
const PYTHON = /^(def|lambda) /m;
const C = /^(#include\b|(static|unsigned|const|int|long|short|char|float|double|bool|\w+_t)\b[\w *]{1,200}\()/m;

/** A language by its name or its extension. */
export const language: v.GenericSchema<unknown, Language> = v.pipe(
  spelling([...LANGUAGES.keys()]),
  v.transform((name) => LANGUAGES.get(name)!),
);

/** One side of a comparison: a function, and the file that holds it unless the claim does. */
export interface Side extends SourceFunction {
  readonly file?: Source;
}

/** `given` is a path or source code. Without it, the claim's own file is meant. */
export async function sideOf(
  given: string | undefined,
  name: string | undefined,
  stated: Language | undefined,
  context: Context,
  likely: Language = "typescript",
): Promise<Side> {
  const isCode = given !== undefined && !PATH.test(given);
  const file = isCode ? undefined : await (given === undefined ? context.subject() : context.open(given));
  const source = file ? decodeText(await readWhole(file)) : given!;
  const language = file
    ? LANGUAGES.get(extensionOf(file.input.path).slice(1)) ?? stated
    : stated ?? looksLike(source) ?? likely;
  if (!language) throw new Inconclusive(`cannot tell the language of ${file?.input.path}: set "language"`);
  if (language === "python" || language === "c") {
    requireCodeAllowed(context, `${language === "c" ? "C" : "Python"} code, which no sandbox holds`);
    return { language, source, modules: [], name, file };
  }
  return { language, ...await linkImports(source, file?.input.path ?? "the source", context), name, file };
}

/** Whether one side's source is, spacing aside, a part of the other's. */
export function sharesSource(one: Side, other: Side): boolean {
  const [a, b] = [one, other].map(({ source }) => source.replace(/\s/g, ""));
  return a!.includes(b!) || b!.includes(a!);
}

function looksLike(source: string): Language | undefined {
  if (PYTHON.test(source)) return "python";
  if (C.test(source)) return "c";
  return /=>|\bfunction\b/.test(source) ? "typescript" : undefined;
}
