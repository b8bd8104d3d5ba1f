// What stands on a file's lines.

import { isDocstring } from "./comments.ts";
import { isInterpolation, quoted } from "./expressions.ts";
import { isComment, type Lines, type Node, nodesIn, type Syntax } from "./tree.ts";

/** The lines that hold anything but blanks and comments. A docstring is a comment. */
export function codeLines(syntax: Syntax): Set<number> {
  const isProse = (node: Node): boolean => isComment(node) || isDocstring(syntax, node);
  let [code, end] = ["", 0];
  for (const node of nodesIn(syntax.root, ({ parent }) => parent === undefined || !isProse(parent)).filter(isProse)) {
    code += syntax.text.slice(end, node.start) + node.text.replace(/[^\n]/g, "");
    end = node.end;
  }
  const lines = (code + syntax.text.slice(end)).split("\n");
  return new Set(lines.flatMap((line, index) => line.trim() === "" ? [] : [index + 1]));
}

/** The identifiers, and the contents of string and number literals, on some lines. */
export function wordsOn(syntax: Syntax, { from, to }: Lines): { names: Set<string>; literals: Set<string> } {
  const { is } = syntax.dialect;
  const [names, literals] = [new Set<string>(), new Set<string>()];
  const nodes = nodesIn(syntax.root, (node) => node.from <= to && node.to >= from && !isDocstring(syntax, node));
  for (const node of nodes) {
    if (/identifier(_pattern)?$|^constant$|_variable$|_symbol$/.test(node.kind) && node.children.length === 0) {
      names.add(node.text.replace(/^:/, ""));
    } else if (is.number(node)) literals.add(node.text);
    else if (is.string(node) && !node.children.some(isInterpolation)) literals.add(quoted(node)?.content ?? node.text);
    else if (is.string(node.parent) && /content|fragment/.test(node.kind)) literals.add(node.text);
  }
  return { names, literals };
}
