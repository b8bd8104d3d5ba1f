// Tells a read of a file that the code names from one whose path is computed. Each read answers for itself: that code
// names one file says nothing of what its other reads open.

import { once } from "../traces.ts";

/** A string that ends in a whole file name, and to which nothing is added. */
const FILE_NAME = /["'`/][\w@.-]*\w\.[A-Za-z]\w*["'`](?!\s*[+%])/;
const ASSIGNMENT = /\b(\w+)[ \t]*(?::[^=\n]{0,40})?[+/]?=(?![=>])(?=([^\n;]{0,200}))/g;
/** Where a name gets a value that no assignment shows: as a parameter, in a loop, or as one of several. */
const BINDING =
  /\b(?:def|function|func|fun|fn|for|lambda)\b[^\n]{0,200}|^[^\n]{0,200}=>|^[ \t]*\w+(?:, ?\w+){1,9} ?:?=/gm;
const REACH = 200;

/** Makes a test of whether the call whose name stands between two offsets is given a path that ends in a file's name. */
export function namedReadsIn(text: string): (start: number, end: number) => boolean {
  const namedVariables = once(() => {
    const [named, others] = [new Set<string>(), new Set(text.match(BINDING)?.join(" ").match(/\w+/g))];
    for (const [, name = "", value = ""] of text.matchAll(ASSIGNMENT)) {
      (FILE_NAME.test(value) ? named : others).add(name);
    }
    return named.difference(others);
  });
  return (start, end) => {
    if (text[end] !== "(") return false;
    const argument = firstArgument(text.slice(end + 1, end + REACH)).trim();
    // With no path among its arguments, a method reads what it is called on.
    const path = /^(\w+=.*)?$/.test(argument) ? receiver(text.slice(Math.max(0, start - REACH), start)) : argument;
    return FILE_NAME.test(path) || namedVariables().has(path.replace(/^&/, ""));
  };
}

function firstArgument(text: string): string {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/[()[\]{},]/g)) {
    if (depth === 0 && ",)".includes(mark)) return text.slice(0, index);
    depth += Number("([{".includes(mark)) - Number(")]}".includes(mark));
  }
  return text;
}

/** The variable before a method's dot, or else the end of the expression there. */
function receiver(before: string): string {
  return /(?:(?<![\w.])\w+|["'][^"'\n]*["']\)+)(?=\.$)/.exec(before)?.[0] ?? "";
}
