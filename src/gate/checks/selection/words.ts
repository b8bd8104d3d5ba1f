// Commands as lists of words.

import { nameOf } from "../../../host/mod.ts";

/** The place of the chosen tests in a check's command. */
export const TESTS = "{tests}";

/** What is filled in when a command runs, after its tests have been. */
export const OUTPUT_PLACEHOLDER = /\{(report|coverage)\}/;

/** The words that stand between an opening and an ending. Undefined if the command lacks either. */
export function between(
  before: readonly string[],
  after: readonly string[],
  words: readonly string[],
): string[] | undefined {
  const middle = words.slice(before.length, words.length - after.length);
  return sameWords([...before, ...middle, ...after], words) ? middle : undefined;
}

/** Whether two commands are the same. */
export function sameWords(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((word, index) => word === b[index]);
}

/** The program that a word would name, without its folder or its ending. */
export function programOf(word: string): string {
  return nameOf(word.replaceAll("\\", "/")).replace(/\.\w+$/, "");
}
