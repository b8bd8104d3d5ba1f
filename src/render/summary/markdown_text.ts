// Markdown's pieces. Paths, test names, code and reasons are untrusted, and are escaped so that they add no markup.

import { clipped } from "../../host/mod.ts";
import { asLogText, defused } from "../annotations.ts";
import { safe } from "../style.ts";
import { quotesIn } from "./outline.ts";

const MAX_TEXT = 500;

/** Words as they are. */
export function text(words: string): string {
  return escaped(oneLine(words.trim()));
}

/** Words, with what they quote between backticks set as code. */
export function prose(words: string): string {
  return quotesIn(oneLine(words.trim())).map((part, index) => index % 2 === 0 ? escaped(part) : code(part)).join("");
}

/** A name, a path or a command, as a link if it has an address. */
export function code(words: string, address?: string): string {
  const line = oneLine(words);
  const fence = fenceFor(line, 1);
  const span = fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
  return address ? `[${span}](${address})` : span;
}

/** Lines of code or output inside a list's item, each of them safe already. */
export function block(lines: readonly string[], language = ""): string {
  if (lines.length === 0) return "";
  const body = asLogText(lines.join("\n"));
  const fence = fenceFor(body, 3);
  return `\n${fence}${language}\n${body}\n${fence}`.replaceAll("\n", "\n  ");
}

/** As many items as fit into `room` characters, and how many more there are. */
export function list(items: readonly string[], room: number): string {
  const shown = items.map((item) => `- ${item}`).filter((line) => (room -= line.length + 1) >= 0);
  return [...shown, ...shown.length < items.length ? [`- … and ${items.length - shown.length} more`] : []].join("\n");
}

/** Forges find mentions, references and emoji after they have rendered, so those are parted by an invisible mark. */
function escaped(line: string): string {
  return line.replace(/[\\`*_~[\]<>&|$]|^[^\p{L}\p{N}\s\P{ASCII}]|(?<=^\d+)[.)]|(?<=www)\./giu, "\\$&")
    .replace(/[@#!%:](?=\S)/g, "$&&#8288;");
}

function oneLine(words: string): string {
  const line = defused(safe(words));
  return clipped(line, MAX_TEXT);
}

function fenceFor(content: string, least: number): string {
  return "`".repeat(Math.max(least, ...(content.match(/`+/g) ?? []).map(({ length }) => length + 1)));
}
