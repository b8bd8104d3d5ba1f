// Compares what was expected with what was really opened.

import { listed } from "../../host/mod.ts";
import type { Unclear } from "./request_end.ts";

/** One thing that must be read, and the files that could be it. */
export interface ExpectedItem {
  readonly label: string;
  readonly candidates: readonly string[];
}

/** What must be read, or why that cannot be told. It never comes from the worker. */
export type ExpectedSet = Unclear | {
  /** What the items are, in the plural: "2024 monthly reports". */
  readonly title: string;
  /** Where an absent item was looked for: "in this folder". */
  readonly where: string;
  readonly items: readonly ExpectedItem[];
  /** Files that are there and match no item. */
  readonly unmatched: readonly string[];
};

/** What is known of one file. `changed` means that it was read, but not as it is now. */
export type SourceState = "read" | "unopened" | "changed" | "removed" | "unreadable" | "not_permitted" | "excluded";

/** What became of an item. `unlisted` is one that was not found in a listing that was cut short. */
export type ItemStatus = SourceState | "absent" | "ambiguous" | "unlisted";

/** What the harness saw. */
export interface Sightings {
  stateOf(path: string): SourceState;
  /** Whether the admission rules want a person to look at a file. */
  needsReview?(path: string): boolean;
  /** Why the listing may lack files, if it may. */
  readonly cutShort?: string;
}

/** One expected item, and what became of it. */
export interface CoveredItem {
  readonly label: string;
  readonly status: ItemStatus;
  readonly files: readonly string[];
}

/** How much of an expected set was read. */
export interface Coverage {
  /** Whether there was an expected set, all of it was read, and the listing was whole. */
  readonly complete: boolean;
  /** False if no expected set could be derived. */
  readonly checked: boolean;
  readonly required: number;
  readonly read: number;
  readonly summary: string;
  readonly items: readonly CoveredItem[];
  /** Files that are there and match no item. They earn nothing. */
  readonly unmatched: readonly string[];
  /** Files that were credited, and that the admission rules want a person to look at. */
  readonly toReview: readonly string[];
  /** Entries of a list of opened files that name no file and no item. */
  readonly notFound?: readonly string[];
  readonly cutShort?: string;
}

const GAP_WORDS: Readonly<Record<Exclude<ItemStatus, "read" | "absent">, string>> = {
  unopened: "not opened",
  changed: "changed since read",
  removed: "removed",
  ambiguous: "more than one candidate",
  unreadable: "unreadable or empty",
  not_permitted: "not permitted",
  excluded: "excluded",
  unlisted: "not seen",
};
const MOST_NAMED = 12;

/** The expected set that is just these files, such as a module's cone or a change's files. */
export function expectFiles(title: string, paths: readonly string[], absent: readonly string[] = []): ExpectedSet {
  const items = [
    ...paths.map((path) => ({ label: path, candidates: [path] })),
    ...absent.map((label) => ({ label, candidates: [] })),
  ];
  return { title, where: "in the project", items, unmatched: [] };
}

/** Judges each expected item. Linear in the number of items and files. */
export function judgeCoverage(expected: ExpectedSet, seen: Sightings): Coverage {
  if ("unclear" in expected) return nothingChecked(expected.unclear, seen);
  if (expected.items.length === 0) return nothingChecked(`there are no ${expected.title}`, seen);
  const items = expected.items.map((item) => judgeItem(item, seen));
  const byStatus = Map.groupBy(items, ({ status }) => status);
  const read = byStatus.get("read") ?? [];
  const gaps = Object.entries({ absent: `not ${expected.where}`, ...GAP_WORDS }).flatMap(([status, words]) => {
    const labels = byStatus.get(status as ItemStatus)?.map(({ label }) => label);
    return labels ? [`${words}: ${listed(labels, MOST_NAMED)}`] : [];
  });
  if (seen.cutShort) gaps.push(`listing cut short: ${seen.cutShort}`);
  return {
    complete: gaps.length === 0,
    checked: true,
    required: items.length,
    read: read.length,
    summary: `${read.length} of ${items.length} ${expected.title}${gaps.length > 0 ? ` — ${gaps.join("; ")}` : ""}`,
    items,
    unmatched: expected.unmatched.filter((path) => seen.stateOf(path) !== "removed"),
    toReview: read.flatMap(({ files }) => files).filter((path) => seen.needsReview?.(path)),
    cutShort: seen.cutShort,
  };
}

function judgeItem({ label, candidates }: ExpectedItem, seen: Sightings): CoveredItem {
  const states = candidates.map((path) => ({ path, state: seen.stateOf(path) }));
  // A file that is gone, or that a rule has excluded, does not make an item with one usable file ambiguous.
  const usable = states.filter(({ state }) => state !== "removed" && state !== "excluded");
  if (usable.length > 0) {
    return { label, status: usable.length > 1 ? "ambiguous" : usable[0]!.state, files: usable.map(({ path }) => path) };
  }
  if (states.some(({ state }) => state === "excluded")) return { label, status: "excluded", files: candidates };
  if (seen.cutShort) return { label, status: "unlisted", files: [] };
  return { label, status: states.length > 0 ? "removed" : "absent", files: candidates };
}

function nothingChecked(reason: string, { cutShort }: Sightings): Coverage {
  const summary = `Nothing was checked: ${reason}${cutShort ? `; listing cut short: ${cutShort}` : ""}`;
  return {
    complete: false,
    checked: false,
    required: 0,
    read: 0,
    summary,
    items: [],
    unmatched: [],
    toReview: [],
    cutShort,
  };
}
