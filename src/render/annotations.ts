// The log of a GitHub Actions step. Its runner obeys a line that starts with "::", and "##[" anywhere in a line.

import type { Mark } from "../forge/mod.ts";
import { counted } from "../host/wording.ts";
import { safe } from "./style.ts";

/** Of each severity, GitHub shows this many for one step, and drops the rest without a word. */
const MAX_ANNOTATIONS = 10;
const MAX_MESSAGE = 1000;

/** The commands that put marks on a pull request's lines. An advisory run raises no error. */
export function annotationLines(marks: readonly Mark[], advisory = false): string[] {
  const groups = Map.groupBy(marks, ({ severity }) => advisory && severity === "error" ? "warning" : severity);
  return [...groups].flatMap(([severity, all]) => {
    const shown = all.length > MAX_ANNOTATIONS ? all.slice(0, MAX_ANNOTATIONS - 1) : all;
    const rest = {
      title: "more",
      message: `and ${counted(all.length - shown.length, "more finding")}: see the summary`,
    };
    return [...shown, ...shown.length < all.length ? [rest] : []].map((mark) => annotation(severity, mark));
  });
}

/** Breaks up "##[", which starts a command. GitHub's runner skips zero-width characters within it, so this does too. */
export function defused(text: string): string {
  return text.replace(/(#[\p{C}\p{M}]*#[\p{C}\p{M}]*)\[/gu, "$1 [");
}

/** Makes whole lines of any text into ones that the runner only prints. */
export function asLogText(text: string): string {
  return defused(text).replace(/(?<=^|[\r\n])((?:(?![\r\n])[\s\p{C}\p{M}])*:[\p{C}\p{M}]*:)/gu, "|$1");
}

function annotation(
  severity: Mark["severity"],
  { title, message, path, line, endLine }: Omit<Mark, "severity">,
): string {
  const properties = Object.entries({ title: `Assay, ${title}`, file: path, line, endLine })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  return `::${severity} ${properties.join(",")}::${escaped(message.slice(0, MAX_MESSAGE).toWellFormed())}`;
}

function escaped(text: string): string {
  return defused(safe(text)).replaceAll("%", "%25");
}
