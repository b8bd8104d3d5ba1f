// Text for a terminal. Paths, test names and reasons are untrusted, so their control characters are made harmless.

/** Ways to set text off. Without colour, each leaves it as it is. */
export type Style = Readonly<Record<"bold" | "dim" | "good" | "bad" | "warn", (text: string) => string>>;

const same = (text: string): string => text;
const paint = (on: number, off: number) => (text: string): string => `\x1b[${on}m${text}\x1b[${off}m`;

/** For pipes, files and NO_COLOR. */
export const PLAIN: Style = { bold: same, dim: same, good: same, bad: same, warn: same };
/** For a terminal. */
export const COLOURED: Style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  good: paint(32, 39),
  bad: paint(31, 39),
  warn: paint(33, 39),
};

/** Makes any text one harmless line: what would move the cursor or turn the text around is spelled out. */
export function safe(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) => {
    return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** A cell of a table: text, or text with the way to set it off. */
export type Cell = string | readonly [text: string, paint: (text: string) => string];

/** A wider cell pushes the rest of its own row along, and leaves the other rows alone. */
const MAX_COLUMN = 44;

/** Lays out rows in columns, indented by two spaces. Every cell is made safe. */
export function table(rows: readonly (readonly Cell[])[]): string[] {
  const cells = rows.map((row) =>
    row.map((cell) =>
      typeof cell === "string" ? { text: safe(cell), paint: same } : { text: safe(cell[0]), paint: cell[1] }
    )
  );
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach(({ text }, column) =>
      widths[column] = Math.max(widths[column] ?? 0, text.length > MAX_COLUMN ? 0 : text.length)
    );
  }
  return cells.map((row) => {
    const padded = row.map(({ text, paint }, column) =>
      paint(text) + " ".repeat(Math.max(0, (widths[column] ?? 0) - text.length))
    );
    return `  ${padded.join("  ")}`.trimEnd();
  });
}

/** Joins groups of lines with a blank line between them. Empty groups are left out. */
export function paragraphs(...groups: readonly (string | readonly string[] | false | undefined)[]): string {
  return groups.map((group) => [group || []].flat().join("\n")).filter((text) => text !== "").join("\n\n");
}

/** The lines for things that were assumed or not checked. */
export function noteLines(notes: readonly string[], style: Style): string[] {
  return notes.map((note) => style.dim(`note: ${safe(note)}`));
}

/** The closing line: what to do now. */
export function nextLine(step: string, style: Style): string {
  return `${style.bold("next:")} ${safe(step)}`;
}

/** The first lines of a long list, and one that says how many more there are. */
export function cutShort(lines: readonly string[], most: number): string[] {
  return lines.length <= most
    ? [...lines]
    : [...lines.slice(0, most), `  … and ${lines.length - most} more (see --json)`];
}
