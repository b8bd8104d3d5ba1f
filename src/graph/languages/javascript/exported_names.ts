// The names that one `export` statement, or one assignment to CommonJS's `exports`, offers.

import { COMMENT, matchAt } from "./characters.ts";

const WINDOW = 20_000;
const NAME = String.raw`[\p{ID_Continue}$]+`;
const DECLARATION = new RegExp(
  String.raw`\s+(?:(default)\b|(?:(?:declare|abstract|async)\s+)*` +
    String
      .raw`(?:function\b\s*(?:\*\s*)?|(?:class|interface|type|(?:const\s+)?enum|namespace|module|import)\s+)(${NAME}))`,
  "uy",
);
const VARIABLES = /\s+(?:declare\s+)?(?:const|let|var)\b/y;
const LIST = /\s*(?:type\s*)?\{([^{}]*)\}/y;
const NAMESPACE = new RegExp(String.raw`\s*(?:type\s*)?\*\s*as\s+["']?(${NAME})`, "uy");
const MEMBER = new RegExp(
  String.raw`(?:\.(${NAME})|\[["']([^"'\n]{1,200})["']\])\s*=(?!=)|,\s*["'](${NAME})["']`,
  "uy",
);
const TOKEN = new RegExp(String.raw`//.*|/\*[^]*?(?:\*/|$)|(["'\x60])(?:\\[^]|(?!\1)[^\\])*\1?|${NAME}|=>|\S`, "gu");
const IS_NAME = new RegExp(`^${NAME}$`, "u");

/** Names, and how far the text was read for them. */
export interface Exported {
  readonly names: string[];
  readonly end: number;
}

/** What the `export` that ends at an offset offers. */
export function esmExports(text: string, at: number): Exported {
  const match = (pattern: RegExp): RegExpExecArray | null => matchAt(pattern, text, at);
  const single = match(DECLARATION) ?? match(NAMESPACE);
  if (single) return { names: [single[1] ?? single[2]!], end: at };
  if (match(VARIABLES)) return variables(text, VARIABLES.lastIndex);
  if (match(/\s*=(?!=)/y)) return { names: ["default"], end: at };
  const items = match(LIST)?.[1]?.replace(COMMENT, "").split(",") ?? [];
  const names = items.map((item) => item.trim().split(/\s+/).at(-1)!.replace(/^["']|["']$/g, ""));
  return { names: names.filter(Boolean), end: at };
}

/** What the use of `exports` that ends at an offset offers. */
export function commonJsExports(text: string, at: number): Exported {
  const member = matchAt(MEMBER, text, at)?.slice(1).find(Boolean);
  if (member) return { names: member === "__esModule" ? [] : [member], end: at };
  const whole = matchAt(/\s*=(?!=)\s*(\{)?/y, text, at);
  if (whole?.[1]) return keys(text, at + whole[0].length);
  return { names: whole ? ["default"] : [], end: at };
}

/** The tokens from an offset on, each with its depth in brackets. */
function* tokens(text: string, start: number): Generator<{ token: string; depth: number; at: number }> {
  let depth = 0;
  for (const { 0: token, index } of text.slice(start, start + WINDOW).matchAll(TOKEN)) {
    if (/^\/[/*]/.test(token)) continue;
    if (")]}".includes(token)) depth--;
    yield { token, depth, at: start + index };
    if ("([{".includes(token)) depth++;
  }
}

/** The keys of an object literal whose brace has just opened. */
function keys(text: string, start: number): Exported {
  const names: string[] = [];
  let [before, end] = [",", start];
  for (const { token, depth, at } of tokens(text, start)) {
    end = at;
    if (depth < 0) break;
    if (depth > 0) continue;
    const name = token.replace(/^["']|["']$/g, "");
    const isModifier = /^(?:async|get|set)$/.test(token) && matchAt(/\s+[\w$*]/y, text, at + token.length);
    if (before === "," && (isModifier || token === "*")) continue;
    if (before === "," && (name !== token || IS_NAME.test(name))) names.push(name);
    before = token;
  }
  return { names, end };
}

/** The names in `a = 1, b = 2` or `{ a, b: c } = d`. */
function variables(text: string, start: number): Exported {
  // Most statements declare one name, and reading through its value would be most of a scan's work.
  const only = matchAt(/\s*([\w$]+)\s*(?::|=(?:[^,\n]*|.*[^,\s])\r?\n(?!\s*,))/y, text.slice(start, start + 200), 0);
  if (only && !/=.*,\s*[\w$]+\s*=[^>=]/.test(only[0])) return { names: [only[1]!], end: start };
  const names: string[] = [];
  let [before, end, inValue] = [",", start, false];
  for (const { token, depth, at } of tokens(text, start)) {
    end = at;
    if (depth < 0 || (depth === 0 && /^(?:;|export|import|const|let|var)$/.test(token))) break;
    if (depth === 0 && (token === "=" || token === ":")) inValue = true;
    else if (depth === 0 && token === ",") inValue = false;
    const follows = depth === 0 ? /\s*(?:[=:;,]|$)/y : /\s*[=,}\]]/y;
    if (!inValue && before !== "=" && IS_NAME.test(token) && matchAt(follows, text, at + token.length)) {
      names.push(token);
    }
    before = token;
  }
  return { names, end };
}
