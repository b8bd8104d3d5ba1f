import { sortedSet } from "../../../host/mod.ts";
import { chainAt, reads, type Token, tokenAt } from "../lexer.ts";

/** The body of a class or module. */
interface Scope {
  readonly name: string;
  readonly indent: number;
  holdsConstants: boolean;
  holdsCode: boolean;
}

const MAX_NESTING = 16;
const STRUCTURE = /^(class|module|end|;)$/;
const ADDS_TO_CLASS = /^((class|module|instance)_(eval|exec)|include|prepend|extend|define_(singleton_)?method)$/;

/**
 * The constants that a file defines or adds to, and the indexes of the tokens that name them. A module that only
 * wraps others is left out. Nesting is read from indentation: a mistake shortens a name, which then matches more.
 */
export function definitionsOf(tokens: readonly Token[]): { defined: string[]; heads: Set<number> } {
  const scopes: Scope[] = [];
  const open: Scope[] = [];
  const others: string[] = [];
  const heads = new Set<number>();
  let indent = 0;

  function define(index: number, name: string): string {
    const outer = open.at(-1);
    heads.add(index);
    if (!outer || open.length >= MAX_NESTING || reads(tokens, index - 1, "::")) return name;
    outer.holdsConstants = true;
    return `${outer.name}::${name}`;
  }

  function enter(index: number): void {
    const parts = chainAt(tokens, index, "::");
    const hasSuperclass = reads(tokens, index + 2 * parts.length - 1, "<");
    const scope = { name: define(index, parts.join("::")), indent, holdsConstants: false, holdsCode: hasSuperclass };
    scopes.push(scope);
    open.push(scope);
  }

  tokens.forEach(({ text, line, column }, at) => {
    const startsLine = tokenAt(tokens, at - 1).line < line;
    if (startsLine) indent = column;
    while (startsLine && STRUCTURE.test(text) && (open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const outer = open.at(-1);
    const name = scopeNameAt(tokens, at);
    const isCode = (startsLine || reads(tokens, at - 1, ";")) && text !== "end" && text !== ";";
    if (name !== undefined) enter(name);
    else if (isAssignmentAt(tokens, at)) others.push(define(at, text));
    else if (outer && isCode) outer.holdsCode = true;
    if (isReopenedAt(tokens, at)) others.push(text);
  });
  const bodies = scopes.filter(({ holdsCode, holdsConstants }) => holdsCode || !holdsConstants);
  return { defined: sortedSet([...bodies.map(({ name }) => name), ...others]), heads };
}

/** Whether a token is a word that starts with a capital. */
export function isConstant({ text }: Token): boolean {
  return /^[A-Z]/.test(text);
}

/** The index of the name after `class` or `module`. */
function scopeNameAt(tokens: readonly Token[], index: number): number | undefined {
  const { text } = tokenAt(tokens, index);
  if ((text !== "class" && text !== "module") || reads(tokens, index - 1, ".")) return undefined;
  const name = reads(tokens, index + 1, "::") ? index + 2 : index + 1;
  return isConstant(tokenAt(tokens, name)) ? name : undefined;
}

function isAssignmentAt(tokens: readonly Token[], index: number): boolean {
  if (!isConstant(tokenAt(tokens, index)) || reads(tokens, index - 1, ".")) return false;
  if (reads(tokens, index + 1, "|", "|", "=")) return true;
  return reads(tokens, index + 1, "=") && !/^[=~>]$/.test(tokenAt(tokens, index + 2).text);
}

/** `Cart.class_eval`, `Cart.prepend Audited` and `def Cart.empty` add to a class as reopening it does. */
function isReopenedAt(tokens: readonly Token[], index: number): boolean {
  if (!isConstant(tokenAt(tokens, index)) || !reads(tokens, index + 1, ".")) return false;
  if (reads(tokens, index - 1, "def")) return true;
  return ADDS_TO_CLASS.test(tokenAt(tokens, index + 2).text) && !reads(tokens, index + 3, "?");
}
