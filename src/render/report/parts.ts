// The small pieces that every section of the page is made of.

import type { ChangeReport } from "../../gate/commands/report.ts";
import { ROW_STATUSES, type RowStatus } from "../../gate/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import type { Outline } from "../summary/outline.ts";
import { ShownDiff } from "./diff.ts";
import { type Content, type Html, joined, markup } from "./html.ts";

/** Which colour a word gets. The word is always shown too. */
export type Tone = "good" | "wait" | "warn" | "bad" | "plain";

const TONES: Readonly<Record<Exclude<Tone, "plain">, readonly string[]>> = {
  good: ["ok", "accepted", "accept", "passed", "fresh", "replay-agrees", "held", "added", "met"],
  wait: ["unreviewed", "attested", "edited", "bumped"],
  warn: [
    "weak",
    "stale",
    "partly stale",
    "missing",
    "countered",
    "counter",
    "contested",
    "contest",
    "flaky",
    "skipped",
    "open",
  ],
  bad: ["failed", "refuted", "refute", "escalated", "escalate", "replay-disagrees", "removed", "broken"],
};

/** The colour of a status, a move or a test's outcome. */
export function toneOf(word: string | null): Tone {
  return (["good", "wait", "warn", "bad"] as const).find((tone) => TONES[tone].includes(word ?? "")) ?? "plain";
}

/** What stands for the status of a module that has no row. */
export const NOTHING_OWED = "owes nothing";

/** A word on its colour. */
export function badge(word: string | null): Html {
  return markup`<span class="badge ${toneOf(word)}">${word ?? NOTHING_OWED}</span>`;
}

/** Higher is worse. */
export function severity(status: RowStatus | null): number {
  return status === null ? -1 : ROW_STATUSES.indexOf(status);
}

/** A line that expands to show details. A link to `id` expands it too, because browsers reveal a link's target. */
export function fold(summary: Content, body: Content, { id, open }: { id?: string; open?: boolean } = {}): Html {
  return markup`<details${open && markup` open`}><summary>${summary}</summary>
    <div class="body"${id && markup` id="${id}"`}>${body}</div></details>`;
}

/** The first few of a list, and the rest behind a click. */
export function someOf(items: readonly Content[], most: number): Content {
  const rest = items.slice(most);
  if (rest.length < 2) return joined(items, ", ");
  const more = markup`<details class="more"><summary>and ${rest.length} more</summary>${joined(rest, ", ")}</details>`;
  return [joined(items.slice(0, most), ", "), more];
}

/** A titled part of the page. */
export function section(id: string, title: string, aside: Content, body: Content): Html {
  return markup`<section id="${id}"><h2>${title} <small>${aside}</small></h2>${body}</section>`;
}

/** The ids of the things of one kind on the page. They are numbered, since a name may hold anything. */
export class Anchors {
  readonly #ids: ReadonlyMap<string, string>;

  constructor(kind: string, names: readonly string[], readonly shown: (name: string) => string = (name) => name) {
    this.#ids = new Map(names.map((name, index) => [name, `${kind}-${index}`]));
  }

  idOf(name: string): string | undefined {
    return this.#ids.get(name);
  }

  /** The name, as a link if the page has that thing. */
  link(name: string): Html {
    return linkTo(this.idOf(name), this.shown(name));
  }
}

/** All that can be linked to. */
export interface Links extends Readonly<Record<"modules" | "files" | "claims", Anchors>> {
  readonly diff: ShownDiff;
  /** A label that leads to a line of the diff, or else to its file. */
  line(label: string, path: string, line: number | undefined): Html;
}

/** Numbers what a report holds. */
export function linksOf(report: ChangeReport, { places, held, tests, faults, lesserFaults }: Outline): Links {
  const starts = [...places, ...held].map(({ path, spans }) => ({ path, line: spans[0]?.from }));
  const diff = new ShownDiff(report.files, [...starts, ...tests, ...faults, ...lesserFaults]);
  const files = new Anchors("file", report.files.map(({ path }) => path));
  return {
    modules: new Anchors("module", report.modules.map(({ name }) => name), moduleLabel),
    files,
    claims: new Anchors("claim", report.claims.map(({ id }) => id), shortId),
    diff,
    line: (label, path, line = 0) => linkTo(diff.idOf(diff.lineAt(path, line)) ?? files.idOf(path), label),
  };
}

function linkTo(id: string | undefined, label: string): Html {
  const text = markup`<code>${label}</code>`;
  return id ? markup`<a href="#${id}">${text}</a>` : text;
}

/** A lone dot is too easy to miss. */
export function moduleLabel(name: string): string {
  return name === "." ? ". (root)" : name;
}
