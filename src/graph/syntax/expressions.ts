// Reads calls, strings and statements alike in every dialect.

import { kinds } from "./kinds.ts";
import { fieldOf, type Node, partsOf, type Syntax } from "./tree.ts";

const isEnvelope = kinds("expression_statement value_argument parenthesized_expression condition_clause");
export const isInterpolation = kinds("interpolation template_substitution string_interpolation");

/** The expression inside a statement, an argument or parentheses. */
export function unwrapped(node: Node): Node {
  const [only, second] = partsOf(node);
  return isEnvelope(node) && only !== undefined && second === undefined ? unwrapped(only) : node;
}

/** What a call calls, as written but with no blanks, `new` or `!`: "log.info". It is "" for any other node. */
export function calleeOf({ dialect: { is } }: Syntax, node: Node | undefined): string {
  if (node === undefined || !is.call(node)) return "";
  const rest = node.children.find((child) => is.arguments(child) || /block$|^annotated_lambda$/.test(child.kind));
  return node.text.slice(0, (rest?.start ?? node.end) - node.start).replace(/^new\s|\s+|!$/g, "");
}

export function argumentsOf({ dialect: { is } }: Syntax, call: Node): Node[] {
  return partsOf(call.children.find(is.arguments)).map(unwrapped);
}

/** The call of which `node` is an argument. */
export function callTaking({ dialect: { is } }: Syntax, node: Node): Node | undefined {
  const list = node.parent?.kind === "value_argument" ? node.parent.parent : node.parent;
  return is.arguments(list) && is.call(list?.parent) ? list?.parent : undefined;
}

/** A string literal in its pieces, unless it has some other form than quotes. */
export function quoted({ text }: Node): { prefix: string; quote: string; content: string } | undefined {
  const [, prefix, quote, content] = /^(\w*#*)("""|'''|["'`])([^]*)\2#*$/.exec(text) ?? [];
  return prefix === undefined || quote === undefined || content === undefined ? undefined : { prefix, quote, content };
}

export function isStatement({ dialect: { is } }: Syntax, node: Node): boolean {
  return node.kind === "expression_statement" ||
    node.kind !== "" &&
      (is.block(node.parent) && node.field !== "value" || node.field === "body" && isModifier(node.parent));
}

const isModifier = kinds("if_modifier unless_modifier");

/** The statements of a function's or a handler's body. */
export function statementsOf(syntax: Syntax, node: Node): Node[] {
  const { is } = syntax.dialect;
  const isBody = (each: Node): boolean =>
    is.block(each) || /^(function_body|do_block|annotated_lambda)$/.test(each.kind);
  const body = fieldOf(node, "body") ?? partsOf(node).find(isBody);
  if (body === undefined) return isBody(node) ? partsOf(node) : [];
  if (!isBody(body)) return [body];
  const parts = partsOf(body);
  return parts.length === 1 && parts.some(isBody) ? statementsOf(syntax, body) : parts;
}

/** What a branch or a loop tests. */
export function conditionOf({ dialect: { is }, language }: Syntax, node: Node): Node | undefined {
  if (!is.branch(node) && !is.loop(node)) return undefined;
  // Python's `a if condition else b` names none of its parts.
  const isInfix = language === "python" && node.kind === "conditional_expression";
  const condition = isInfix ? partsOf(node)[1] : fieldOf(node, "condition");
  return condition && condition.kind !== "" && condition.kind !== "empty_statement" ? unwrapped(condition) : undefined;
}
