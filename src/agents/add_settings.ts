import { applyEdits, modify } from "../host/libraries/jsonc.ts";
import { AssayError, isRecord } from "../host/mod.ts";
import { jsoncTree, tryJsonc } from "../host/parsing/mod.ts";
import type { Setting } from "./settings.ts";

/** Adds to a JSON file what it lacks. Whatever it has stays, comments and layout included. */
export function addSettings(text: string, source: string, settings: readonly Setting[]): string {
  const start = text.trim() === "" ? "{}\n" : text;
  jsoncTree(start, source);
  const indent = /^[ \t]+(?=")/m.exec(start)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent.length };
  return settings.reduce((edited, { path, value, unless, within }) => {
    if (within && !within.test(JSON.stringify(valueAt(tryJsonc(edited), path.slice(0, -1), source)))) return edited;
    const present = valueAt(tryJsonc(edited), path, source);
    if (present !== undefined && (!unless || unless.test(JSON.stringify(present)))) return edited;
    if (present !== undefined && !Array.isArray(present)) throw misshapen(source, path, "a list");
    const [place, added] = present ? [[...path, -1], value] : [[...path], unless ? [value] : value];
    return applyEdits(edited, modify(edited, place, added, { formattingOptions }));
  }, start);
}

/** Adds to a text after an empty line, and with the line endings that it has. */
export function appended(text: string, addition: string): string {
  const gap = text === "" ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return text + (gap + addition).replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n");
}

function valueAt(document: unknown, path: readonly string[], source: string): unknown {
  return path.reduce((value, key, depth) => {
    if (value !== undefined && !isRecord(value)) throw misshapen(source, path.slice(0, depth), "an object");
    return value?.[key];
  }, document);
}

function misshapen(source: string, path: readonly string[], expected: string): AssayError {
  return new AssayError(`${[source, path.join(".")].filter(Boolean).join(", ")}: expected ${expected}`, "correct it");
}
