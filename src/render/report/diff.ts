// Lines of a diff as a table, and the ways to point at them.

import type { DiffLine, FileDiff } from "../../gate/mod.ts";
import type { Lines } from "../../graph/syntax/mod.ts";
import { type Content, type Html, joined, markup, preformatted } from "./html.ts";

// Limits on the diff that is shown, since a longer page is slow to open. The page says where it was cut.
const [MAX_FILE_LINES, MAX_PAGE_LINES, MAX_LINE_LENGTH] = [1000, 20_000, 500];
const CONTEXT = 1;

/** What a changed line asks of a reviewer. */
export type LineMark = NonNullable<DiffLine["holding"]> | "look";

/** Each mark's word and colour, the most pressing first. */
export const MARKS: Readonly<Record<LineMark, { word: string; tone: string }>> = {
  unheld: { word: "unheld", tone: "warn" },
  look: { word: "look", tone: "warn" },
  unjudged: { word: "not tried", tone: "wait" },
  held: { word: "held", tone: "good" },
  exempt: { word: "needs nothing", tone: "plain" },
};

/** The most pressing thing to say of a line. */
export function markOf({ holding, look }: DiffLine): LineMark | undefined {
  return look && holding !== "unheld" ? "look" : holding;
}

/** The lines that the page has room for, and ids for those that something points at. */
export class ShownDiff {
  readonly #lines = new Map<string, readonly DiffLine[]>();
  readonly #ids = new Map<DiffLine, string>();

  constructor(files: readonly FileDiff[], targets: readonly { readonly path?: string; readonly line?: number }[]) {
    let room = MAX_PAGE_LINES;
    for (const { path, hunks } of files) {
      const shown = hunks.flat().slice(0, Math.min(MAX_FILE_LINES, room));
      room -= shown.length;
      this.#lines.set(path, shown);
    }
    for (const { path = "", line = 0 } of targets) {
      const found = this.lineAt(path, line);
      if (found) this.#ids.getOrInsert(found, `line-${this.#ids.size}`);
    }
  }

  linesOf(path: string): readonly DiffLine[] {
    return this.#lines.get(path) ?? [];
  }

  /** The line that has this number now. A file that is gone has only its old lines. */
  lineAt(path: string, number: number): DiffLine | undefined {
    const lines = this.linesOf(path);
    return lines.some((line) => line.new) ? lines.find((line) => line.new === number) : lines[0];
  }

  /** Some lines, with those that they replace and a few on either side. Undefined if the page lacks any of them. */
  around(path: string, { from, to }: Lines): DiffLine[] | undefined {
    const lines = this.linesOf(path);
    const [first = -1, last = -1] = [from, to].map((number) => lines.findIndex((line) => line.new === number));
    if (first < 0 || last < 0) return undefined;
    const start = lines.findLastIndex((line, index) => index < first && line.new !== undefined) + 1;
    return lines.slice(Math.max(0, start - CONTEXT), last + 1 + CONTEXT)
      .filter((line) => line.new === undefined || (from - CONTEXT <= line.new && line.new <= to + CONTEXT));
  }

  idOf(line: DiffLine | undefined): string | undefined {
    return line && this.#ids.get(line);
  }
}

/** What goes with a line besides its text. */
export interface LineExtras {
  readonly id?: string;
  readonly remarks?: readonly (string | false)[];
  /** Code to highlight where the line has it. */
  readonly quoted?: readonly string[];
}

/** A row of a table of the class "diff". */
export function lineRow(line: DiffLine, { id, remarks = [], quoted = [] }: LineExtras): Html {
  const [kind, sign] = line.old === undefined ? ["added", "+"] : line.new === undefined ? ["removed", "−"] : [];
  const text = line.text.replace(/\r?\n$/, "");
  const said = [
    text.length > MAX_LINE_LENGTH && `${text.length - MAX_LINE_LENGTH} more characters`,
    line.masked && "this line may hold a secret",
    ...remarks,
  ].filter((remark) => remark).map((remark) => markup`<i>${remark}</i>`);
  const mark = markOf(line);
  const code = highlighted(text.slice(0, MAX_LINE_LENGTH), line.new === undefined ? [] : quoted);
  const cells = [
    mark ? markup`<td class="mark ${MARKS[mark].tone}">${MARKS[mark].word}</td>` : markup`<td class="mark"></td>`,
    [line.old, line.new, sign, [code, said]].map((cell) => markup`<td>${cell}</td>`),
  ];
  return markup`<tr class="${kind}"${id && markup` id="${id}"`}>${cells}</tr>`;
}

function highlighted(text: string, quoted: readonly string[]): Content {
  const found = quoted.find((quote) => text.includes(quote));
  return found ? joined(text.split(found).map(preformatted), markup`<mark>${found}</mark>`) : preformatted(text);
}
