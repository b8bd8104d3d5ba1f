// Reads what people write (a policy, a contract, a list of claims) against a schema, and says where it is wrong.

import { AssayError } from "../error.ts";
import { isRecord } from "../json.ts";
import type { JsonNode } from "../libraries/jsonc.ts";
import * as v from "../libraries/valibot.ts";
import { suggestion } from "../wording.ts";
import { childrenOf, jsoncTree, type KeyPath, lineAt, nodeAt, valueOf } from "./jsonc.ts";

const MAX_CHARACTERS = 16 * 2 ** 20;
const MAX_DEPTH = 64;

/** Makes the error for a mistake at a place in a document. */
export type Complain = (path: KeyPath, problem: string, hint: string) => AssayError;

/** An object that refuses unknown keys, and suggests the nearest known one. */
export function closedObject<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "never") return `unknown key\n${suggestion(String(issue.input), Object.keys(entries))}`;
    return issue.path ? "this key is missing\nadd it" : `expected an object, found ${issue.received}`;
  });
}

/** One of a few words. */
export function oneOf<const Words extends readonly string[]>(
  words: Words,
): v.PicklistSchema<Words, v.ErrorMessage<v.PicklistIssue>> {
  return v.picklist(words, (issue) => `unknown value ${issue.received}\n${suggestion(String(issue.input), words)}`);
}

/** Checks a value against a schema. In a schema's own message, a second line is the hint. */
export function conform<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  complain: Complain,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { message: plainMessage });
  if (result.success) return result.output;
  // A mistyped key also shows as a missing one, which is the less useful of the two.
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  const [problem = "", hint = "correct this value"] = issue.message.split("\n");
  throw complain(issue.path?.map(({ key }) => key as string | number) ?? [], problem, hint);
}

/** Names places in a value that has no text, such as a library call's argument. */
export function complainAbout(source: string, lineOf?: (path: KeyPath) => number): Complain {
  return (path, problem, hint) => {
    const key = path.map((part) => typeof part === "number" ? `[${part}]` : `.${part}`).join("").replace(/^\./, "");
    const place = [source, lineOf && `line ${lineOf(path)}`, key].filter(Boolean).join(", ");
    return new AssayError(`${place}: ${problem}`, hint);
  };
}

/** Parses JSON with comments and trailing commas. `complain` names lines in it. */
export function readDocument(text: string, source: string): { value: unknown; complain: Complain } {
  if (text.length > MAX_CHARACTERS) throw new AssayError(`${source} is larger than 16 MiB`, "make it smaller");
  const tree = jsoncTree(text, source);
  const complain = complainAbout(source, (path) => lineAt(text, nodeAt(tree, path).offset));
  checkShape(tree, [], complain);
  return { value: valueOf(tree), complain };
}

function checkShape(node: JsonNode, path: KeyPath, complain: Complain): void {
  if (path.length > MAX_DEPTH) throw complain(path.slice(0, 3), `nested more than ${MAX_DEPTH} deep`, "flatten it");
  const seen = new Set<string | number>();
  for (const [key, child] of childrenOf(node)) {
    // The later of two equal keys would silently win, and a reader of the diff may see only one of them.
    if (seen.has(key)) throw complain([...path, key], "this key is given twice", "keep one of them");
    seen.add(key);
    checkShape(child, [...path, key], complain);
  }
}

function plainMessage(issue: v.BaseIssue<unknown>): string {
  const found = isRecord(issue.input) ? "an object" : Array.isArray(issue.input) ? "a list" : issue.received;
  return `expected ${issue.expected ?? issue.type}, found ${found}`;
}
