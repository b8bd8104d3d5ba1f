import { sortedSet } from "../../../host/mod.ts";
import { depthChange, reads, type Token, tokenAt } from "../lexer.ts";

const JAVA_TYPES = new Set(["class", "interface", "enum", "record"]);
const KOTLIN_TYPES = new Set(["class", "interface", "object", "typealias"]);
const KOTLIN_MEMBERS = new Set(["fun", "val", "var"]);
const AFTER_NAME = new Set([":", "=", "by", "get", ";", "{", ""]);
const MAX_HEAD_TOKENS = 200;
const MAX_MODIFIERS = 5;

/** A file's top-level names. */
export interface Declarations {
  readonly names: string[];
  readonly privates: string[];
  /** Whether one is an operator, which is used without its name. */
  readonly hasOperator: boolean;
}

/** Finds the types, functions and properties that are outside all brackets. */
export function declarationsOf(tokens: readonly Token[], isKotlin: boolean): Declarations {
  const names: string[] = [];
  const privates: string[] = [];
  let hasOperator = false;
  let depth = 0;
  tokens.forEach((token, at) => {
    depth = Math.max(0, depth + depthChange(token));
    if (depth > 0 || token.kind !== "word" || isMember(tokens, at)) return;
    const name = isKotlin ? kotlinNameAt(tokens, at) : typeNameAt(tokens, at, JAVA_TYPES);
    if (name === undefined) return;
    const modifiers = modifiersBefore(tokens, at);
    if (modifiers.includes("private")) return void privates.push(name);
    names.push(name);
    hasOperator ||= modifiers.includes("operator");
  });
  return { names: sortedSet(names), privates, hasOperator };
}

/** The capitalised words in the heads of a file's classes, which take in all that they extend and implement. */
export function supertypesOf(tokens: readonly Token[]): string[] {
  const names: string[] = [];
  let inHead = false;
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    if (token.text === "{" && depth === 0) inHead = false;
    if (inHead) depth += depthChange(token);
    if (inHead && depth === 0 && /^\p{Lu}/u.test(token.text)) names.push(token.text);
    if (depth < 0) [inHead, depth] = [false, 0];
    inHead ||= (JAVA_TYPES.has(token.text) || KOTLIN_TYPES.has(token.text)) && !isMember(tokens, at);
  }
  return sortedSet(names);
}

/** As `class` is in `Cart.class` and `Cart::class`. */
function isMember(tokens: readonly Token[], index: number): boolean {
  return reads(tokens, index - 1, ".") || reads(tokens, index - 1, "::");
}

function typeNameAt(tokens: readonly Token[], index: number, keywords: ReadonlySet<string>): string | undefined {
  const name = tokenAt(tokens, index + 1);
  return keywords.has(tokenAt(tokens, index).text) && name.kind === "word" ? name.text : undefined;
}

/** A function's or property's name comes last, after its type parameters and its receiver. */
function kotlinNameAt(tokens: readonly Token[], index: number): string | undefined {
  if (!KOTLIN_MEMBERS.has(tokenAt(tokens, index).text)) return typeNameAt(tokens, index, KOTLIN_TYPES);
  if (reads(tokens, index + 1, "interface")) return undefined;
  let depth = 0;
  for (let at = index + 1; at < Math.min(tokens.length, index + MAX_HEAD_TOKENS); at++) {
    const token = tokenAt(tokens, at);
    const next = tokenAt(tokens, at + 1);
    depth += depthChange(token) + Number(token.text === "<") - Number(token.text === ">");
    const isLast = next.text === "(" || AFTER_NAME.has(next.text) || (next.kind === "word" && next.line > token.line);
    if (depth === 0 && token.kind === "word" && isLast) return token.text;
  }
}

function modifiersBefore(tokens: readonly Token[], index: number): string[] {
  const { line } = tokenAt(tokens, index);
  const before = tokens.slice(Math.max(0, index - MAX_MODIFIERS), index);
  const start = before.findLastIndex((token) =>
    token.line !== line || !/^[a-z]+$/.test(token.text) || /^(class|object|va[lr])$/.test(token.text)
  );
  return before.slice(start + 1).map(({ text }) => text);
}
