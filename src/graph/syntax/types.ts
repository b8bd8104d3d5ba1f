// Finds what is only a type: in TypeScript, and in the signature of a Python function with no decorator.

import { kinds } from "./kinds.ts";
import { above, fieldOf, hasToken, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

const isCast = kinds("as_expression satisfies_expression non_null_expression type_assertion");
const isMember = kinds("method_definition public_field_definition");
const isModifier = kinds("accessibility_modifier override_modifier");
const isLink = kinds("import_statement export_statement import_specifier export_specifier");
const isSignature = kinds("function_definition typed_parameter typed_default_parameter");

/** The expression to which a TypeScript cast applies, or the node itself if it is no cast. */
export function uncast(syntax: Syntax, node: Node): Node {
  const inner = isTypeScript(syntax) && isCast(node)
    ? partsOf(node).at(node.kind === "type_assertion" ? -1 : 0)
    : undefined;
  return inner ?? node;
}

/** Whether the program does the same without this node. */
export function isTypeOnly(syntax: Syntax, node: Node): boolean {
  if (syntax.language === "python") return isAnnotation(node);
  if (!isTypeScript(syntax)) return false;
  const { is } = syntax.dialect;
  if (isLink(node)) {
    const declared = fieldOf(node, "declaration");
    // The grammar is not shown the `type` of `export type *`, so only the text has it.
    if (node.text.startsWith("export type *")) return true;
    return hasToken(node, "type") || declared !== undefined && isTypeOnly(syntax, declared);
  }
  // The members of a `declare const enum` are copied into the code that uses them.
  if (is.declaration(node)) return !nodesIn(node).some((each) => each.kind === "enum_declaration");
  if (is.type(node)) {
    // Decorators can read the types of their class's members at run time.
    const owner = above(node, is.class);
    return owner === undefined || !hasDecorators(owner.parent?.kind === "export_statement" ? owner.parent : owner);
  }
  if (node.kind === "class_heritage") return partsOf(node).every((part) => isTypeOnly(syntax, part));
  if (isMember(node.parent)) return isModifier(node) || node.kind === "" && /^(readonly|[?!])$/.test(node.text);
  return node.kind === "" && node.text === "?" && node.parent?.kind === "optional_parameter";
}

function isTypeScript({ language }: Syntax): boolean {
  return language === "typescript" || language === "tsx";
}

function hasDecorators(node: Node): boolean {
  return node.text.includes("@") && nodesIn(node).some((each) => each.kind === "decorator");
}

function isAnnotation(node: Node): boolean {
  if (!isSignature(node.parent)) return false;
  const type = fieldOf(node.parent, "type", "return_type");
  const mark = node.parent?.kind === "function_definition" ? "->" : ":";
  if (type === undefined || node !== type && node.text !== mark) return false;
  const owner = above(node, (each) => each.kind === "function_definition");
  // Python evaluates annotations, so a call in one runs.
  return owner?.parent?.kind !== "decorated_definition" &&
    !nodesIn(type).some((each) => each.kind === "call" || each.kind === "named_expression");
}
