// The small pieces that every section of the page is made of.

import type { ChangeReport } from "../../gate/commands/report.ts";
import { ROW_STATUSES, type RowStatus } from "../../gate/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { type Content, type Html, joined, markup } from "./html.ts";

/** Which colour a word gets. The word is always shown too. */
export type Tone = "good" | "wait" | "warn" | "bad" | "plain";

const TONES: Readonly<Record<Exclude<Tone, "plain">, readonly string[]>> = {
  good: ["ok", "accepted", "accept", "passed", "fresh", "replay-agrees"],
  wait: ["unreviewed", "attested"],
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
  ],
  bad: ["failed", "refuted", "refute", "escalated", "escalate", "replay-disagrees"],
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
    const [id, text] = [this.idOf(name), markup`<code>${this.shown(name)}</code>`];
    return id ? markup`<a href="#${id}">${text}</a>` : text;
  }
}

/** All that can be linked to. */
export type Links = Readonly<Record<"modules" | "files" | "claims", Anchors>>;

/** Numbers what a report holds. */
export function linksOf({ modules, files, claims }: ChangeReport): Links {
  return {
    modules: new Anchors("module", modules.map(({ name }) => name), moduleLabel),
    files: new Anchors("file", files.map(({ path }) => path)),
    claims: new Anchors("claim", claims.map(({ id }) => id), shortId),
  };
}

/** A lone dot is too easy to miss. */
export function moduleLabel(name: string): string {
  return name === "." ? ". (root)" : name;
}
