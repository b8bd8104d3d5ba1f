// Python's rules for line breaks and indentation, of which its grammar forgives many breaches.

import { kinds } from "./kinds.ts";
import { isComment, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

const isClause = kinds("elif_clause else_clause except_clause finally_clause decorator");

/** The blanks before a node, if it starts its line. */
export function indentOf({ text }: Syntax, node: Node): string | undefined {
  const before = text.slice(text.lastIndexOf("\n", node.start) + 1, node.start).replace("\uFEFF", "");
  return before.trim() === "" ? before : undefined;
}

/** Whether each line that starts outside brackets starts a statement or a clause, and is indented as one. */
export function isWellIndented(syntax: Syntax): boolean {
  const { is } = syntax.dialect;
  const tokens = nodesIn(syntax.root, (node) => !isComment(node) && !is.string(node.parent))
    .filter((node) => node.parent !== undefined && (node.children.length === 0 || is.string(node)));
  let [depth, end] = [0, 0];
  for (const token of tokens.filter(({ kind }) => kind !== "line_continuation")) {
    const gap = syntax.text.slice(end, token.start);
    const startsLine = end === 0 || gap.includes("\n") && !/^(\s*\\\r?\n)+[ \t]*$/.test(gap);
    if (depth === 0 && startsLine && indentOf(syntax, token) !== indentDue(syntax, token)) return false;
    if (token.kind === "") depth += Number("([{".includes(token.text)) - Number(")]}".includes(token.text));
    end = token.end;
  }
  return true;
}

/** The indentation of the statement or clause that starts with a node. It is undefined if none does. */
function indentDue(syntax: Syntax, node: Node): string | undefined {
  const { parent } = node;
  if (parent === undefined || parent.kind === "module") return "";
  if (syntax.dialect.is.block(parent)) return indentOf(syntax, partsOf(parent)[0] ?? node);
  const continues = isClause(node) || node.field === "definition" || parent.start === node.start;
  return continues ? indentDue(syntax, parent) : undefined;
}
