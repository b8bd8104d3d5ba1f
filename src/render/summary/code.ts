// Quoted code and output, as lines of fixed width.

import type { DiffLine, Excerpt } from "../../gate/mod.ts";
import { clipped, counted } from "../../host/mod.ts";
import { safe } from "../style.ts";

const MAX_WIDTH = 200;

/** "+", "-", or a space for a line that stayed. */
export function signOf(line: DiffLine): "+" | "-" | " " {
  return line.old === undefined ? "+" : line.new === undefined ? "-" : " ";
}

/** Each line as a diff has it, with its number now, and without the indentation that all share. */
export function excerptLines({ lines, more }: Excerpt): string[] {
  const texts = lines.map(({ text }) => printable(text));
  const indent = Math.min(...texts.filter((text) => text !== "").map((text) => text.search(/[^ ]/)));
  const width = Math.max(0, ...lines.map((line) => String(line.new ?? "").length));
  return [
    ...lines.map((line, index) =>
      `${signOf(line)} ${String(line.new ?? "").padStart(width)} │ ${texts[index]!.slice(indent)}`.trimEnd()
    ),
    ...more > 0 ? [`  … and ${counted(more, "more line")}`] : [],
  ];
}

/** The first lines of a fault's message. */
export function messageLines(message: string, most: number): string[] {
  const lines = message.split(/\r?\n/).map(printable).filter((line) => line !== "")
    .map((line) => clipped(line, MAX_WIDTH));
  return lines.length > most ? [...lines.slice(0, most), `… and ${counted(lines.length - most, "more line")}`] : lines;
}

function printable(line: string): string {
  return safe(line.replaceAll("\t", "    ")).trimEnd();
}
