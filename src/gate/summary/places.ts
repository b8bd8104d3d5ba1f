// Gathers what lies at one place, and quotes its code.

import type { Lines } from "../../graph/syntax/mod.ts";
import { clipped } from "../../host/mod.ts";
import { isChanged, type PlacedLine, unplaced } from "../change/file_diffs.ts";
import { isAmong } from "../change/versions.ts";
import type { Look, LookReason } from "../look/look.ts";
import type { Excerpt, Place } from "./summary.ts";

/** These are about a file, however many of its parts changed. */
const OF_A_FILE: readonly LookReason[] = ["rule", "policy"];
const [MAX_LINES, MAX_LINE_LENGTH] = [8, 200];

/** The places, in the order of `look`, without their code. */
export function placesOf(look: readonly Look[]): Place[] {
  const keyOf = ({ reason, path, from, to }: Look): string =>
    `${reason} ${OF_A_FILE.includes(reason) ? "" : `${from}-${to}`} ${path}`;
  return [...Map.groupBy(look, keyOf).values()].map((group) => ({
    reason: group[0]!.reason,
    path: group[0]!.path,
    spans: [...new Map(group.map(({ from, to }) => [`${from}-${to}`, { from, to }])).values()],
    details: [...new Set(group.map(({ detail }) => detail))],
  }));
}

/** The lines of a whole diff that lie in these spans. If they are too many, the new ones come before the old. */
export function excerptOf(lines: readonly PlacedLine[], spans: readonly Lines[]): Excerpt {
  const within = lines.filter(({ at }) => isAmong(at, spans));
  const present = within.filter((line) => line.new !== undefined);
  const wanted = within.length <= MAX_LINES || !present.some(isChanged) ? within : present;
  const shown = wanted.slice(0, MAX_LINES).map(unplaced).map((line) => {
    const text = line.text.replace(/\r?\n$/, "");
    return {
      ...line,
      text: clipped(text, MAX_LINE_LENGTH),
    };
  });
  return { lines: shown, more: within.length - shown.length };
}
