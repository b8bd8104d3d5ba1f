// Reads each file under cases/. It has steps, then files:
//
//   -- PATH --           starts a file of the base          link PATH TARGET   a link in the base
//   -- PATH (after) --   one that the change writes         edit PATH          adds a blank line
//   stale PATH…          must be affected                   remove PATH
//   fresh PATH…          must not be                        move OLD NEW
//
// An assay.json among the files gives `inputs`, `inert`, `modules` and the checks' `tests`.

import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { type Files, link } from "./support.ts";

function* casesUnder(folder: string): Generator<string> {
  for (const { name, isDirectory } of Deno.readDirSync(folder)) {
    if (isDirectory) yield* casesUnder(join(folder, name));
    else if (name.endsWith(".txt")) yield join(folder, name);
  }
}

function readCase(text: string) {
  const [head = "", ...sections] = text.split(/^-- (.+) --\n/m);
  const files: Files = {};
  const written: Files = {};
  for (let at = 0; at < sections.length; at += 2) {
    const [, path, after] = /^(.*?)( \(after\))?$/.exec(sections[at]!)!;
    (after ? written : files)[path!] = sections[at + 1]!;
  }
  const edits: Record<string, Files[string] | null> = {};
  const expected = { stale: [] as string[], fresh: [] as string[] };
  const existing = (path: string) => files[path] ?? assert.fail(`the case has no file ${path}`);
  for (const line of head.split("\n").filter((line) => /^[^#]/.test(line))) {
    const [verb, ...words] = line.split(" ");
    const path = words.join(" ");
    if (verb === "link") files[words[0]!] = link(words[1]!);
    else if (verb === "edit") edits[path] = `${existing(path)}\n`;
    else if (verb === "remove") edits[path] = (existing(path), null);
    else if (verb === "move") Object.assign(edits, { [words[0]!]: null, [words[1]!]: existing(words[0]!) });
    else if (verb === "stale" || verb === "fresh") expected[verb].push(...words);
    else assert.fail(`unknown step: ${line}`);
  }
  return { files, edits: { ...edits, ...written }, ...expected };
}

function settingsOf(files: Files) {
  const { inputs = {}, inert = [], modules, checks = {} } = JSON.parse(String(files["assay.json"] ?? "{}"));
  const tests = Object.values<{ tests?: string[] }>(checks).map((check) => check.tests ?? []);
  return { inputs, inert, tests, modules: { cones: "file", ...modules } };
}

export function casesIn(folder: string) {
  return [...casesUnder(folder)].sort().map((file) => {
    const text = Deno.readTextFileSync(file).replaceAll("\r\n", "\n");
    const steps = readCase(text);
    const name = `${file.slice(folder.length + 1, -4)}: ${/^# (.*)/.exec(text)?.[1]}`;
    return { name, ...steps, settings: settingsOf(steps.files) };
  });
}

export const CASES = casesIn(join(import.meta.dirname!, "cases"));
