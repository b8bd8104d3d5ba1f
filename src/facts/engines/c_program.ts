// Writes the C program that calls a function on each input. The compiler converts the arguments' types.

import { encodeText, isRecord, type Json } from "../../host/mod.ts";
import type { SourceFunction } from "../engine.ts";
import type { FactEngine } from "../fact.ts";
import { Inconclusive } from "../kind.ts";
import { shown } from "../shown.ts";
import printers from "./scripts/c_printers.h" with { type: "text" };

const NOT_CODE = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:\\\r?\n|.)*/gm;
const DEFINITION = /\b(?!(?:if|for|while|switch|main)\b)(\w+)\s*\(([^(){};]*)\)\s*\{/g;

/** The source of a program that prints what `callsIn` reads. */
export function cProgram(
  { source, name }: SourceFunction,
  inputs: readonly (readonly Json[])[],
  marker: string,
  engine: FactEngine,
): string {
  const defined = new Map(source.replace(NOT_CODE, " ").matchAll(DEFINITION).map(([, name, list]) => [name!, list!]));
  const chosen = name ?? (defined.size === 1 ? [...defined.keys()][0]! : "");
  const parameters = defined.get(chosen)?.trim();
  if (parameters === undefined) {
    const choice = `has the functions ${[...defined.keys()].join(", ")}: choose one with "name"`;
    throw new Inconclusive(
      name === undefined && defined.size > 0 ? choice : `has no function ${chosen}`.trim(),
      engine,
    );
  }
  const arity = parameters === "" || parameters === "void" ? 0 : parameters.split(",").length;
  return [
    "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>",
    `#define main assay_unused_main\n#line 1 "source"\n${source}\n\n#undef main`,
    `#line 1 "caller"\n#define ASSAY_MARKER "${marker}"\n${printers}`,
    `int main(void) {\n  assay_start("${chosen}", ${arity});`,
    ...inputs.map((input) => `  ASSAY_REPORT(${chosen}(${input.map((value) => literal(value, engine)).join(", ")}));`),
    "  return 0;\n}\n",
  ].join("\n");
}

function literal(value: Json, engine: FactEngine): string {
  const digits = isRecord(value) ? value.$int : Number.isSafeInteger(value) && String(value);
  if (typeof digits === "string" && /^-?\d+$/.test(digits)) {
    return digits.startsWith("-") ? `(long long)-${digits.slice(1)}ULL` : `${digits}ULL`;
  }
  if (typeof value === "number") return value.toExponential();
  if (typeof value === "boolean") return String(value);
  if (typeof value === "string") return `(char[]){${[...new Int8Array(encodeText(value)), 0].join(",")}}`;
  throw new Inconclusive(`is C, and so takes only numbers, booleans and strings, not ${shown(value)}`, engine);
}
