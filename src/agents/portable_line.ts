import { commandLine } from "../host/mod.ts";

const BARE = /^[\w./:=+-][\w./:=+@-]*$/;
/** One shell or another acts on these, even between double quotes. */
const LIVE = /["$`%\\]/;

/** A line that sh, cmd.exe and PowerShell all split into these words. A word with a live character is quoted for sh. */
export function portableLine(words: readonly string[]): string {
  return words.map((word, at) => {
    if (BARE.test(word)) return word;
    if (LIVE.test(word)) return commandLine([word]);
    // PowerShell prints a line that opens with a quote, and does not run it.
    return at === 0 ? `${word[0]}"${word.slice(1)}"` : `"${word}"`;
  }).join(" ");
}
