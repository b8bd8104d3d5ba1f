import { withGrammars } from "../../../src/gate/io/mod.ts";
import { changeBetween, parsePolicy, placesInChange } from "../../../src/gate/mod.ts";
import { snapshotOf } from "../../../src/snapshot/mod.ts";

type Texts = Record<string, string | null>;

/** A change under review by evidence. `edits` are laid over the base, and null removes a file. */
export function changeOf(base: Texts, edits: Texts, policy = {}) {
  const snapshot = (files: Texts) =>
    snapshotOf(
      Object.fromEntries(Object.entries(files).flatMap(([path, text]) => text === null ? [] : [[path, text]])),
    );
  const parsed = parsePolicy(JSON.stringify({ review: "evidence", ...policy }));
  return withGrammars(changeBetween(parsed, snapshot(base), snapshot({ ...base, ...edits })));
}

/** Each place as "reason path:lines". */
export function addresses(look) {
  return look.map(({ reason, path, from, to }) => `${reason} ${path}:${from}${to > from ? `-${to}` : ""}`);
}

/** Where a change sends a person, whatever any run shows. */
export async function sentTo(base: Texts, edits: Texts, policy = {}) {
  return addresses(placesInChange(await changeOf(base, edits, policy)));
}
