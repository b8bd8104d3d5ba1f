// What the readers of both forges' answers share.

import * as v from "../host/libraries/valibot.ts";
import { AssayError } from "../host/mod.ts";
import { complainAbout, conform } from "../host/parsing/mod.ts";

/** What to tell somebody whose file is not what the forge returns. */
export const ANSWER_HINT = "save the API's answers unchanged, every page of them, and check that the request succeeded";

/** A commit's id in full. A name such as "HEAD" would follow the branch, and an approval must not. */
export const commitId = v.pipe(v.string(), v.regex(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "this is not a commit's full id"));

/** A time by the forge's clock, in milliseconds. */
export const instant = v.pipe(
  v.string(),
  v.regex(/^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/, "this is not a time in ISO 8601 with its zone"),
  v.transform(Date.parse),
  v.number("there is no such time"),
);

/** Checks one item of an answer. Fields that the schema does not name are passed over. */
export function readItem<Schema extends v.GenericSchema>(
  schema: Schema,
  item: unknown,
  place: string,
): v.InferOutput<Schema> {
  return conform(schema, item, (path, problem) => complainAbout(place)(path, problem, ANSWER_HINT));
}

/** The JSON objects and lists in a text, which may hold several, one after another, as pages are printed. */
export function pagesIn(text: string, source: string): unknown[] {
  const pages: unknown[] = [];
  let start = 0;
  const parseTo = (end: number): void => {
    try {
      pages.push(JSON.parse(text.slice(start, end).trim()));
    } catch {
      const line = text.slice(0, start + text.slice(start).search(/\S/)).split("\n").length;
      throw new AssayError(`${source}: what starts on line ${line} is not JSON, or is cut short`, ANSWER_HINT);
    }
    start = end;
  };
  for (let at = 0, depth = 0, quoted = false; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += Number(character === "\\");
    else if (character === "[" || character === "{") depth++;
    else if ((character === "]" || character === "}") && --depth === 0) parseTo(at + 1);
  }
  if (text.slice(start).trim() !== "") parseTo(text.length);
  // An empty file is a download that failed. Taken for "no reviews", it would hide a request for changes.
  if (pages.length === 0) throw new AssayError(`${source} is empty`, `with no reviews it holds []; ${ANSWER_HINT}`);
  return pages;
}
