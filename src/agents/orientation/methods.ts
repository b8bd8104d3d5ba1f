// Finds where methods are defined, by the look of the text around a name. That needs no grammar, and is an estimate.

import { anyOf } from "../../graph/mod.ts";

/** A method, and the line that defines it. */
export interface Method {
  readonly name: string;
  readonly line: number;
}

/** How much of the text on each side of a name is looked at. */
const [BEFORE, AFTER] = [200, 600];

const PARAMETERS = /(?:<[^()]*>)?\((?:[^()]|\([^()]*\))*\)/.source;

/** A keyword says so in Python, Ruby, Rust and Kotlin, and a receiver in Go. */
const KEYWORD = anyOf(/^\s+[\w ()]*\b(?:def|fn|fun) +(?:<.*> *)?(?:\w+\.)?$/, /^func \([^()]*\) *$/);
/** In JavaScript, Java and C++, there are only modifiers and types before the name, and a body after it. */
const MODIFIERS = /^(?:\s+(?!.*\b(?:new|return|else|function)\b)[\w\s<>[\],.?*&@#:]*|.*\w::~?)$/;
const BODY = new RegExp(`^${PARAMETERS}(?:\\s*:[^;={}]+|[\\w\\s,.]*)\\{`);
/** A function that is given to a member: `res.send = function`, `send: (body) =>`, or a field `send: Send = () =>`. */
const MEMBER = /^(?:\s*(?:[\w$]+\.)+|\s+(?:(?:public|private|protected|static|readonly) )*#?)$/;
const FUNCTION = new RegExp(`^(?:(?::[^=;\\n]+)? *=|:) *(?:async +)?(?:function\\b|${PARAMETERS}(?::[^;=]+)?\\s*=>)`);
const STATEMENTS = /^(?:if|for|while|switch|catch|with|when|try|function|synchronized)$/;

/** The methods of a source file whose names hold a folded word. */
export function methodsIn(text: string, word: string): Method[] {
  const spelled = new RegExp([...word].map(RegExp.escape).join("_*"), "i");
  if (!spelled.test(text)) return [];
  const found: Method[] = [];
  let [line, counted] = [1, 0];
  for (const { 0: name, index } of text.matchAll(/[\p{L}\p{N}_$]+/gu)) {
    if (!spelled.test(name) || STATEMENTS.test(name)) continue;
    const before = text.slice(Math.max(0, index - BEFORE), index).split("\n").at(-1)!;
    if (!defines(before, text.slice(index + name.length, index + name.length + AFTER))) continue;
    line += text.slice(counted, index).split("\n").length - 1;
    counted = index;
    found.push({ name, line });
  }
  return found;
}

function defines(before: string, after: string): boolean {
  if (KEYWORD.test(before)) return !after.startsWith(".");
  const isCalledOn = /(?:\.|^\s*\* .*|\b(?:if|for|range|switch|while|match) .*)$/.test(before);
  return (!isCalledOn && MODIFIERS.test(before) && BODY.test(after)) || (MEMBER.test(before) && FUNCTION.test(after));
}
