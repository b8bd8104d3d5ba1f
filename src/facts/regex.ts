// Regular expressions in claims. RE2 never backtracks, so matching takes time linear in the text.

import { RE2JS } from "../host/libraries/re2.ts";
import * as v from "../host/libraries/valibot.ts";
import { messageOf } from "../host/mod.ts";
import { Inconclusive } from "./kind.ts";

const MAX_PATTERN = 1000;
/** A line costs up to its length times the size of the compiled pattern, and cannot be interrupted. */
const MAX_STEPS_PER_LINE = 2e7;

/** A parameter that holds a regular expression. */
export const regex: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.maxLength(MAX_PATTERN, `this is longer than ${MAX_PATTERN} characters\nsplit it into several claims`),
  v.rawCheck(({ dataset, addIssue }) => {
    try {
      if (dataset.typed && !dataset.issues) RE2JS.compile(dataset.value);
    } catch (error) {
      const problem = messageOf(error).replaceAll("\n", " ");
      addIssue({ message: `${problem}\nthe syntax is RE2's, which has no look-around and no back-references` });
    }
  }),
);

/** Whether a pattern matches both an empty line and a meaningless one, and so says nothing. */
export function matchesAnything(pattern: string): boolean {
  return ["", "\uffff"].every((line) => RE2JS.compile(pattern).test(line));
}

/** Tests lines against a pattern. */
export function lineMatcher(pattern: string): (line: string) => boolean {
  if (needsLineBreak(pattern)) throw new Inconclusive("patterns match line by line, and this one names a line break");
  const compiled = RE2JS.compile(pattern);
  const longest = Math.floor(MAX_STEPS_PER_LINE / compiled.programSize());
  return (line) => {
    if (line.length <= longest) return compiled.test(line);
    throw new Inconclusive(`a pattern of this size cannot search a line of over ${longest} characters`);
  };
}

/** What a pattern's first group takes from a line that matches, or the whole match if it has none. */
export function firstGroup(pattern: string, line: string): string {
  const matcher = RE2JS.compile(pattern).matcher(line);
  matcher.find();
  return matcher.group(Math.min(1, matcher.groupCount())) ?? "";
}

const ESCAPE_OR_CLASS = /\\[pPx]\{[^}]*\}|\\x..|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]/gs;

/** Such a pattern could never match, and so would be "absent" from a file that holds it. */
function needsLineBreak(pattern: string): boolean {
  const isBreak = (token: string): boolean => /^\[?(\\[nr]|\\0?1[25]|\\x0[ad]|\\x\{0*[ad]\})+\]?$/i.test(token);
  return /[\r\n]/.test(pattern) || (pattern.match(ESCAPE_OR_CLASS) ?? []).some(isBreak);
}

/** The runs of plain characters in a pattern. Of alternatives only one need be known, so those give none. */
export function literalsOf(pattern: string): string[] {
  const marked = pattern.replace(ESCAPE_OR_CLASS, (token) => /^\\\W$/.test(token) ? `\0${token[1]}` : "\n");
  let depth = 0;
  const groups = [{ text: "", hasChoice: false }];
  for (const [token] of marked.matchAll(/\0.|\(\?[^:)>]*[:>]|\{[\d,]+\}|./gs)) {
    if (token[0] === "(") groups[++depth] = { text: "", hasChoice: false };
    else if (token === ")" && depth > 0) groups[--depth]!.text += `\n${textOf(groups[depth + 1]!)}\n`;
    else if (token === "|") groups[depth]!.hasChoice = true;
    else if (token[0] === "\0") groups[depth]!.text += token[1];
    else groups[depth]!.text += /^[.*+?^${]/.test(token) ? "\n" : token;
  }
  return [...new Set(textOf(groups[0]!).split("\n"))];
}

function textOf(group: { text: string; hasChoice: boolean }): string {
  return group.hasChoice ? "" : group.text;
}
