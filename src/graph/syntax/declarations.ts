// Lists what a file imports, declares and defines.

import { calleeOf } from "./expressions.ts";
import { kinds } from "./kinds.ts";
import { fieldOf, type Lines, linesOf, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

/** An import, a declaration with no code to run, or a named function, class or constant. */
export interface Declaration extends Lines {
  readonly kind: "import" | "declaration" | "definition";
  /** The names that it binds. */
  readonly names: readonly string[];
  readonly decorated: boolean;
}

const isName = ({ kind, children }: Node): boolean =>
  children.length === 0 && /identifier(_pattern)?$|^constant$|_variable$/.test(kind);
const isGroup = kinds(`variable_declarator variable_declaration const_spec var_spec var_spec_list type_spec type_alias
  lexical_declaration function_signature`);
const isPattern = kinds("object_pattern array_pattern pattern_list tuple_pattern left_assignment_list");
const isImportList = kinds(`import_clause named_imports namespace_import import_require_clause import_spec_list use_list
  export_clause`);

/** The declarations at the top level, and in classes and modules, in the order of the text. */
export function declarationsIn(syntax: Syntax): Declaration[] {
  const { is } = syntax.dialect;
  const within = (scope: Node | undefined): Declaration[] =>
    partsOf(scope).flatMap((outer) => {
      if (is.scope(outer)) return within(outer);
      const node = innermost(syntax, outer);
      const kind = kindOf(syntax, node);
      if (kind === undefined) return [];
      const decorators = decoratorsOf(syntax, node);
      const from = Math.min(outer.from, decorators[0]?.from ?? Infinity);
      const names = kind === "import" && !is.binding(node) ? importedBy(syntax, node) : namesOf(node);
      const members = is.class(node) ? within(fieldOf(node, "body") ?? partsOf(node).find(is.scope)) : [];
      return [{ ...linesOf(outer), from, kind, names, decorated: decorators.length > 0 }, ...members];
    });
  return within(syntax.root);
}

/** The decorators, annotations or attributes of a definition, whether the grammar puts them in it or before it. */
export function decoratorsOf({ dialect: { is } }: Syntax, node: Node): Node[] {
  const siblings = partsOf(node.parent);
  const earlier = siblings.slice(0, siblings.indexOf(node));
  const inside = node.children.flatMap((child) => child.kind === "modifiers" ? child.children : [child]);
  return [...earlier.slice(earlier.findLastIndex((each) => !is.decorator(each)) + 1), ...inside.filter(is.decorator)];
}

/** Whether a statement only imports, with a keyword or with `require`. */
export function isImport(syntax: Syntax, node: Node): boolean {
  const { is } = syntax.dialect;
  if (is.import(node)) return true;
  if (node.kind === "export_statement") return fieldOf(node, "source") !== undefined;
  if (node.kind === "mod_item") return fieldOf(node, "body") === undefined;
  const requires = (value: Node | undefined): boolean => {
    if (value?.kind === "member_expression") return requires(fieldOf(value, "object"));
    return /^require(_relative)?$|^require\(["']debug["']\)$/.test(calleeOf(syntax, value));
  };
  if (!syntax.dialect.dynamic) return false;
  return is.binding(node)
    ? partsOf(node).every((part) => requires(fieldOf(part, "value"))) && partsOf(node).length > 0
    : requires(node);
}

function innermost(syntax: Syntax, node: Node): Node {
  const inner = syntax.dialect.is.wrapper(node) && !isImport(syntax, node) ? partsOf(node).at(-1) : undefined;
  return inner === undefined ? node : innermost(syntax, inner);
}

function kindOf(syntax: Syntax, node: Node): Declaration["kind"] | undefined {
  const { is } = syntax.dialect;
  if (isImport(syntax, node)) return "import";
  if (is.declaration(node)) return "declaration";
  if (is.function(node)) {
    const hasBody = fieldOf(node, "body") ?? partsOf(node).find(({ kind }) => /body$|block$/.test(kind));
    return hasBody || syntax.language === "ruby" ? "definition" : "declaration";
  }
  if (syntax.language === "c" || syntax.language === "cpp") {
    const hasCode = nodesIn(node).some((each) => is.function(each) || /^(default_)?value$/.test(each.field ?? ""));
    if ((is.class(node) || is.binding(node)) && !hasCode) return "declaration";
  }
  if (is.class(node) || is.binding(node)) return "definition";
  if (!is.assignment(node) || /^\S+\s*[-+*/|&]=/.test(node.text)) return undefined;
  const [target, value] = [fieldOf(node, "left"), fieldOf(node, "right")];
  const bindsName = target !== undefined && (isName(target) || isPattern(target));
  return bindsName || is.function(value) || is.class(value) ? "definition" : undefined;
}

/** The names that a declaration binds. For `res.send = …` that is "send". */
export function namesOf(node: Node): string[] {
  if (isName(node)) return [node.text];
  if (isPattern(node)) return nodesIn(node, ({ field }) => field !== "key").filter(isName).map(({ text }) => text);
  for (const field of ["name", "declarator", "left", "property", "attribute"]) {
    const named = node.children.filter((child) => child.field === field && child.kind !== "");
    if (named.length > 0) return named.flatMap(namesOf);
  }
  const groups = partsOf(node).filter(isGroup);
  if (groups.length > 0) return groups.flatMap(namesOf);
  const type = node.kind === "impl_item" ? fieldOf(node, "type") : undefined;
  return (type ? nodesIn(type) : partsOf(node)).filter(isName).slice(0, 1).map(({ text }) => text);
}

function importedBy(syntax: Syntax, node: Node): string[] {
  if (isName(node)) return [node.text];
  const alias = fieldOf(node, "alias", "list");
  if (alias !== undefined) return importedBy(syntax, alias);
  if (node.kind === "import_spec") {
    const path = fieldOf(node, "path")?.text.slice(1, -1).replace(/[./]v\d+$/, "");
    return [fieldOf(node, "name")?.text ?? path?.split("/").at(-1) ?? ""];
  }
  // Python's `import a.b` binds `a`.
  if (node.kind === "dotted_name") return partsOf(node).slice(0, 1).map(({ text }) => text);
  if (syntax.dialect.is.call(node) || /package|wildcard/.test(node.kind) || /\.\*;?$/.test(node.text)) return [];
  const parts = partsOf(node).filter(({ field }) => field !== "source" && field !== "module_name");
  const listsAll = isImportList(node) || syntax.dialect.is.import(node) && syntax.language !== "kotlin";
  return (listsAll ? parts : parts.slice(-1)).flatMap((part) => importedBy(syntax, part));
}
