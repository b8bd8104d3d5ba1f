// What a change adds that silences a check, or that passes one without doing the work.

import { type Flag, flagsIn } from "../../graph/syntax/mod.ts";
import type { Change } from "../change/change.ts";
import { type Edit, editOf, hunkAdding, hunkRemoving, lineNow } from "../change/edits.ts";
import { kindOf } from "../change/file_kind.ts";
import { isGenerated } from "../change/generated.ts";
import { inlineTestLines } from "../change/inline_tests.ts";
import { isAmong, type Version } from "../change/versions.ts";
import type { Look } from "./look.ts";

const DOES: Readonly<Record<Flag["kind"], string>> = {
  "suppression": "silences a check",
  "directive": "instructs a compiler or another tool",
  "under-test": "asks whether the code is under test",
  "empty-catch": "catches an error and does nothing",
  "stub": "stands in for code that is not written",
};

/** A flag, with what tells it from others of the same text. */
interface Sighting extends Flag {
  readonly path: string;
  /** The same in both versions for a flag that stayed, even if its line was edited. */
  readonly site: string;
  /** The same for a flag that moved together with its line. */
  readonly line: string;
}

/** The flags that a change adds. One that stayed in place, or moved with its line, is not added. */
export function flaggedPlaces(change: Change): Look[] {
  const files = change.impact.changedFiles.flatMap((path) => {
    const isRead = ["product", "test"].includes(kindOf(change, path)) && !isGenerated(change.before.snapshot, path);
    const edit = isRead ? editOf(change, path) : undefined;
    return edit ? [sightingsIn(path, edit)] : [];
  });
  const elsewhere = unpaired(files.flatMap(({ was }) => was), files.flatMap(({ now }) => now), "site");
  return unpaired(elsewhere.was, elsewhere.now, "line").now.filter((flag) => matters(change, flag)).map((
    { path, from, to, kind, text },
  ) => ({ reason: "flagged", path, from, to, detail: `\`${text}\` ${DOES[kind]}`, flag: kind }));
}

function sightingsIn(path: string, edit: Edit): Record<"was" | "now", Sighting[]> {
  const sight = (version: Version, siteOf: (line: number) => string): Sighting[] => {
    const syntax = version.syntax();
    return (syntax ? flagsIn(syntax) : []).map((flag) => ({
      ...flag,
      path,
      site: `${path} ${siteOf(flag.from)} ${flag.text}`,
      line: `${version.lines[flag.from - 1]?.trim()} ${flag.text}`,
    }));
  };
  const siteIn = (hunk: Edit["hunks"][number] | undefined, line: number): string =>
    hunk ? `hunk ${hunk.newStart}` : `line ${line}`;
  return {
    was: sight(edit.was, (line) => siteIn(hunkRemoving(edit, line), lineNow(edit, line))),
    now: sight(edit.now, (line) => siteIn(hunkAdding(edit, line), line)),
  };
}

/** What is left of two lists once each old flag has been paired with one new flag that agrees in a key. */
function unpaired(was: Sighting[], now: Sighting[], key: "site" | "line"): Record<"was" | "now", Sighting[]> {
  const waiting = Map.groupBy(was, (flag) => flag[key]);
  const added = now.filter((flag) => waiting.get(flag[key])?.pop() === undefined);
  return { was: [...waiting.values()].flat(), now: added };
}

/** Stubs and empty catches are the tools of a test, and `@ts-expect-error` is how one asserts a type. */
function matters(change: Change, { path, from, kind, text }: Sighting): boolean {
  const inTests = kindOf(change, path) === "test" ||
    isAmong(from, inlineTestLines(path, editOf(change, path)!.now.lines.join("")));
  return !inTests || kind === "directive" || (kind === "suppression" && !text.includes("@ts-expect-error"));
}
