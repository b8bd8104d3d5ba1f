// Questions about single places in JavaScript text.

/** A comment. One that is left open runs to the end. */
export const COMMENT: RegExp = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

const IN_DOUBLE_QUOTES = /[^"\\\n\r]*/y;
const IN_SINGLE_QUOTES = /[^'\\\n\r]*/y;
const AFTER_WORD: ReadonlyMap<string, Expectation> = new Map([
  ..."return typeof instanceof in new delete void throw case do else default".split(" ").map((it) =>
    [it, "operand"] as const
  ),
  // These may also be the names of variables.
  ..."of yield await".split(" ").map((it) => [it, "either"] as const),
]);
const LONGEST_LOOK = 400;

/** What may come next: an operand such as a regular expression, an operator such as division, or either. */
export type Expectation = "operand" | "operator" | "either";

/** The match of a sticky or global pattern from an offset on. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The offset after that match, or 0. It allocates nothing. */
export function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

/** Whether a character may be part of a name. */
export function isNamePart(code: number): boolean {
  const lower = code | 32;
  if (code < 128) return (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 36;
  return code > 160 && !isSpace(code);
}

/** Whether a character is white space. */
export function isSpace(code: number): boolean {
  return code <= 32 || (code >= 160 && /\s/.test(String.fromCharCode(code)));
}

/** Where the name that ends before an offset starts. */
export function nameStart(text: string, end: number): number {
  let start = end;
  while (start > 0 && isNamePart(text.charCodeAt(start - 1))) start--;
  return start;
}

/** The offset after a quoted string, or -1 if its line ends first. */
export function stringEnd(text: string, start: number): number {
  const plain = text[start] === '"' ? IN_DOUBLE_QUOTES : IN_SINGLE_QUOTES;
  let at = endOf(plain, text, start + 1);
  while (text[at] === "\\") at = endOf(plain, text, at + (text.startsWith("\r\n", at + 1) ? 3 : 2)) || text.length;
  return at > start && text[at] === text[start] ? at + 1 : -1;
}

/** The offset after a regular expression's closing slash, or -1 if its line ends first. */
export function regexEnd(text: string, start: number): number {
  let inClass = false;
  for (let at = start + 1; at < text.length; at++) {
    const character = text[at];
    if (character === "\n" || character === "\r") break;
    if (character === "\\") at++;
    else if (character === "[") inClass = true;
    else if (character === "]") inClass = false;
    else if (character === "/" && !inClass) return at + 1;
  }
  return -1;
}

/** What may follow the token whose last character is at an offset. */
export function expectationAfter(text: string, last: number): Expectation {
  switch (text[last]) {
    case undefined:
      return "operand";
    case ")":
      return afterParenthesis(text, last);
    case "}":
      return "either";
    case ">":
      return text[last - 1] === "=" ? "operand" : "either";
    case "+":
    case "-":
      return text[last - 1] === text[last] ? "operator" : "operand";
    case "!": // TypeScript's `value! / 2`
      return /[\w$)\]]/.test(text[last - 1] ?? "") ? "either" : "operand";
    case "]":
    case '"':
    case "'":
    case "`":
    case ".":
      return "operator";
  }
  const start = nameStart(text, last + 1);
  if (start > last) return "operand";
  if (text[start - 1] === "." || text[start - 1] === "#") return "operator";
  return AFTER_WORD.get(text.slice(start, last + 1)) ?? "operator";
}

/** A statement may follow `if (…)`. Quotes and comments on the way back can hide the opening parenthesis. */
function afterParenthesis(text: string, last: number): Expectation {
  let depth = 0;
  for (let at = last; at >= 0 && at > last - LONGEST_LOOK; at--) {
    const character = text[at]!;
    if ("\"'`\\".includes(character) || (character === "/" && /[/*]/.test(text[at - 1] ?? ""))) break;
    if (character === ")") depth++;
    if (character !== "(" || --depth > 0) continue;
    return /(?:\b(?:if|while|for|with|await)|\/)\s*$/.test(text.slice(Math.max(0, at - 40), at))
      ? "either"
      : "operator";
  }
  return "either";
}
