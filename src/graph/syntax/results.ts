// Finds a function's results, and a value of the same type to put in their place.

import { statementsOf } from "./expressions.ts";
import { above, fieldOf, type Node, partsOf, type Syntax } from "./tree.ts";

const ZEROS: readonly (readonly [type: RegExp, zero: string])[] = [
  [/^(number|u?int\d*|size_t|long|short|byte|rune|Int|Long|[iu](\d+|size)|float(32|64)?|double)$/, "0"],
  [/^(Double|f32|f64)$/, "0.0"],
  [/^(&?str|string|std::string)$/, '""'],
  [/^Option</, "None"],
];

/** Whether a function returns the value of this expression. */
export function isResult(syntax: Syntax, node: Node): boolean {
  const { is, implicitResult } = syntax.dialect;
  if (is.return(node.parent)) return partsOf(node.parent).at(-1) === node && node.field !== "label";
  if (node.kind === "" || is.block(node) || is.return(node) || is.branch(node) || is.loop(node)) return false;
  if (node.parent?.kind === "function_body") return partsOf(node.parent).includes(node);
  if (is.function(node.parent)) return node.field === "body" && node.kind !== "function_body";
  const owner = node.parent?.parent;
  return implicitResult && owner !== undefined && is.function(owner) && !node.text.endsWith(";") &&
    !is.assignment(node) && !/^(rescue|ensure|else)$/.test(node.kind) && statementsOf(syntax, owner).at(-1) === node;
}

/** What to return in place of a result, and whether its type is known to be right. */
export function otherResult(syntax: Syntax, result: Node): { value: string; typed: boolean } {
  const { is, words } = syntax.dialect;
  const owner = above(result, is.function);
  const declared = fieldOf(owner, "result", "return_type", "type") ??
    partsOf(owner).find(({ kind }) => kind === "user_type");
  if (syntax.language === "go" && declared !== undefined) return { value: goZeros(declared), typed: true };
  const isPointer = fieldOf(owner, "declarator")?.kind === "pointer_declarator";
  const type = isPointer ? "" : declared?.text.replace(/^:\s*/, "") ?? "";
  if (/^bool(ean)?$/i.test(type)) return { value: words.false, typed: true };
  const zero = type === "String" && syntax.language !== "rust" ? '""' : ZEROS.find(([name]) => name.test(type))?.[1];
  return { value: zero ?? words.nothing, typed: zero !== undefined || syntax.language === "rust" };
}

function goZeros(declared: Node): string {
  const types = declared.kind !== "parameter_list" ? [declared.text] : partsOf(declared).flatMap((each) => {
    const names = each.children.filter(({ field }) => field === "name");
    return Array<string>(Math.max(1, names.length)).fill(fieldOf(each, "type")?.text ?? "");
  });
  return types.map((type) => {
    if (/^(\*|\[\]|map\[|func\b|chan\b|interface\b|(error|any)$)/.test(type)) return "nil";
    return type === "bool"
      ? "false"
      : ZEROS.find(([name]) => name.test(type))?.[1] ?? `*new(${type.replace(/\s*\n\s*/g, " ")})`;
  }).join(", ");
}
