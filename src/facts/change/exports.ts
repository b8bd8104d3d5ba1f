// Whether the change takes away a name that others could import.

import { type Change, changedExports } from "../../gate/mod.ts";
import { type Graph, isForTests } from "../../graph/mod.ts";
import { decodeText, listed, treeMatcher } from "../../host/mod.ts";
import { doubt, type Seen } from "./view.ts";

/** The ways in which a file passes on names that it does not spell out. */
export const PASSES_ON =
  /\bexport\s+(?:type\s+)?\*\s*from\b|^from\s+\S+\s+import\s+\*|\bpub\s+use\s[^;]{1,500}\*|\bexports\s*=\s*require\b|^def __getattr__\b/m;

/** Compares the names that the changed files export, or those of them that match `globs`, with the base's. */
export function exportsKept(change: Change, globs: readonly string[] | undefined): Seen {
  const { before, after, impact } = change;
  const isWatched = globs ? treeMatcher(globs) : () => true;
  if (globs && !before.snapshot.files.keys().some(isWatched)) {
    return doubt(`no file of the base matches ${listed(globs)}`, "means");
  }
  const removed = changedExports(change).filter(({ change, path }) => change === "removed" && isWatched(path));
  if (removed.length > 0) {
    return { holds: false, detail: `it removes ${listed(removed.map(({ name, path }) => `${name} from ${path}`))}` };
  }
  const code = impact.changedFiles.filter((path) =>
    isWatched(path) && before.snapshot.files.has(path) && before.languageOf(path) && !isForTests(before, path)
  );
  const [unsure] = code.flatMap((path) => uncertaintyAbout(path, before, after) ?? []);
  return unsure ?? { holds: true, detail: "it removes no exported name" };
}

function uncertaintyAbout(path: string, before: Graph, after: Graph): Seen | undefined {
  if ([before, after].some(({ unscanned }) => unscanned.includes(path))) {
    return doubt(`Assay cannot read the exports of ${path}`, "means");
  }
  const offered = new Set(after.snapshot.files.has(path) ? after.exportsOf(path) : []);
  const moved = before.exportsOf(path).filter((name) => !offered.has(name));
  // Go imports a folder. Elsewhere an import names the file, so a name that moves may be lost to its users.
  if (moved.length > 0 && !path.endsWith(".go")) {
    return doubt(`${listed(moved)} left ${path}, though its module still has that name`);
  }
  const kept = new Set(wildcardsIn(after, path));
  const lost = wildcardsIn(before, path).find((line) => !kept.has(line));
  return lost === undefined
    ? undefined
    : doubt(`${path} no longer has \`${lost}\`, whose names Assay cannot list`, "means");
}

function wildcardsIn({ snapshot }: Graph, path: string): string[] {
  const lines = decodeText(snapshot.read(path) ?? new Uint8Array()).split("\n");
  return lines.filter((line) => PASSES_ON.test(line)).map((line) => line.trim());
}
