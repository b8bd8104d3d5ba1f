// Writes a tree out without what does not matter. Whatever no rule here sets aside is kept, so doubt counts as code.

import { activeComments, isDocstring } from "./comments.ts";
import { quoted } from "./expressions.ts";
import { indentOf, isWellIndented } from "./indentation.ts";
import { kinds } from "./kinds.ts";
import { isLogging, isWording } from "./remarks.ts";
import { isComment, type Node, partsOf, type Syntax } from "./tree.ts";
import { isTypeOnly, uncast } from "./types.ts";

/** Nodes whose kind depends on whether they have a type. Their tokens say all there is to say. */
const isParameter = kinds(
  "required_parameter optional_parameter typed_parameter typed_default_parameter default_parameter",
);
/** Lists of names, in which commas and parentheses say nothing. */
const isNameList = kinds("named_imports export_clause import_from_statement");
const isVerbatim = kinds("regex char_literal character_literal rune_literal");
/** Go's lists whose items end with their lines. */
const isGoLines = kinds(`source_file block statement_list field_declaration_list interface_type import_spec_list
  const_declaration var_spec_list type_declaration expression_switch_statement type_switch_statement select_statement`);
const isLoose = kinds("as_expression satisfies_expression type_assertion yield_expression yield named_expression");

/** Keywords after which the end of a line can end the statement. */
const ENDS_AT_LINE = /^(return|yield|throw|break|continue|async)$/;

/**
 * A string that two versions of a file share only if they differ in nothing but what is set aside. "layout" sets aside
 * comments, docstrings, layout and types. "remarks" also sets aside what no test should have to notice: logging,
 * metrics, the wording of exceptions, and comments that silence a checker.
 */
export function essenceOf(syntax: Syntax, without: "layout" | "remarks"): string {
  if (syntax.language === "python" && !isWellIndented(syntax)) return syntax.text;
  const active = activeComments(syntax, { suppressions: without === "layout" });
  const out: string[] = [];

  const write = (node: Node): void => {
    if (isComment(node) || isDocstring(syntax, node)) {
      if (active.has(node)) out.push(JSON.stringify(node.text.trimEnd()), placeOf(syntax, node));
      else if (!isComment(node) && partsOf(node.parent).length === 1 && node.parent?.parent) out.push("docstring");
      return;
    }
    if (isTypeOnly(syntax, node) || isOptional(syntax, node)) return;
    if (without === "remarks" && isLogging(syntax, node)) return;
    if (without === "remarks" && isWording(syntax, node)) {
      // In Go the place of %w among the verbs decides what an error wraps.
      return void out.push("wording", ...node.text.includes("%w") ? node.text.match(/%./g) ?? [] : []);
    }
    const inner = standIn(syntax, node);
    if (inner !== node) return node.children.filter((each) => each === inner || isComment(each)).forEach(write);
    if (syntax.dialect.is.string(node)) return void out.push(JSON.stringify(stringOf(syntax, node)));
    if (node.kind === "jsx_text") return void out.push(JSON.stringify(jsxText(node.text)));
    // A Go block that holds only logging must read like an empty one, which has no list of statements.
    const shown = node.kind !== "" && node.kind !== "statement_list" && !isParameter(node);
    if (shown) out.push(`(${node.kind}`);
    if (node.children.length === 0 && node.parent !== undefined || isVerbatim(node)) {
      out.push(JSON.stringify(node.text));
    } else writeChildren(node);
    if (shown) out.push(")");
  };

  const writeChildren = (node: Node): void => {
    let end = node.start;
    for (const child of node.children) {
      writeGap(node, syntax.text.slice(end, child.start));
      write(child);
      if (breaksAfter(syntax, child)) out.push("newline");
      end = child.end;
    }
    writeGap(node, syntax.text.slice(end, node.end));
  };

  // A grammar may keep tokens out of the tree, so the text between children counts too.
  const writeGap = (node: Node, gap: string): void => {
    const blank = syntax.dialect.optionalSemicolons ? /\\\r?\n|[\s;]/g : /\\\r?\n|\s/g;
    const kept = node.kind === "jsx_element" ? jsxText(gap) : gap.replace(blank, "");
    if (kept !== "") out.push(JSON.stringify(kept));
  };

  write(syntax.root);
  return out.filter((piece) => piece !== "").join(" ");
}

/** Whether a node is punctuation that a formatter may add or remove. */
function isOptional({ dialect: { is, optionalSemicolons } }: Syntax, node: Node): boolean {
  if (node.kind === "line_continuation") return true;
  if (node.kind === "empty_statement") return is.block(node.parent);
  if (node.kind !== "" || node.parent === undefined) return false;
  if (node.text.trim() === "") return !is.keepsSemicolons(node.parent);
  if (node.text === ";") return optionalSemicolons && !is.keepsSemicolons(node.parent);
  if (isNameList(node.parent)) return /^[,()]$/.test(node.text);
  if (node.text !== "," || !is.list(node.parent)) return false;
  const tokens = node.parent.children.filter((each) => !isComment(each));
  const index = tokens.indexOf(node);
  // A comma that follows no element makes a hole in a JavaScript array.
  return tokens[index - 1]?.kind !== "" && tokens.slice(index + 1).every(({ text }) => /^[)\]}]$/.test(text));
}

/** The one child that says all that a node says, or else the node. */
function standIn(syntax: Syntax, node: Node): Node {
  if (node.kind !== "parenthesized_expression" && node.kind !== "formal_parameters") {
    return uncast(syntax, node);
  }
  const [only, second] = partsOf(node);
  if (only === undefined || second !== undefined) return node;
  if (node.kind === "formal_parameters") return node.parent?.kind === "arrow_function" ? only : node;
  // `(a as T).b` is `a.b`: a plain name needs no parentheses anywhere.
  const bare = uncast(syntax, only);
  if (bare !== only && bare.kind === "identifier") return only;
  return syntax.dialect.is.ignoresParentheses(node.parent) && !isLoose(only) ? only : node;
}

function stringOf({ dialect, language }: Syntax, node: Node): string {
  const pieces = dialect.eitherQuote ? quoted(node) : undefined;
  if (pieces === undefined || pieces.quote === "`") return node.text;
  // In Ruby the quotes decide what an escape or a `#` means.
  const depends = language === "ruby" && /\\|#[{$@]/.test(pieces.content);
  return depends ? node.text : `${pieces.prefix}"${pieces.content}"`;
}

/** JSX drops the blanks around the end of a line, and keeps all others. */
function jsxText(text: string): string {
  return text.replace(/[ \t]*\r?\n[ \t\r\n]*/g, "\n");
}

/** Whether a line ends after a node where the language reads that as a semicolon, though its grammar may not. */
function breaksAfter({ language }: Syntax, node: Node): boolean {
  const inGo = language === "go" && !isGoLines(node.parent) && /[\w"'`)\]}]/.test(node.text.slice(-1));
  if (!inGo && (node.kind !== "" || !ENDS_AT_LINE.test(node.text))) return false;
  const next = node.parent?.children.find((each) => each.start >= node.end && !isComment(each));
  return next !== undefined && (inGo || next.kind !== "") && next.from > node.to && !isComment(node);
}

/** Some directives work only at the top of the file, at the start of a line, or right above their subject. */
function placeOf(syntax: Syntax, node: Node): string {
  const top = /^#!|coding[:=]/.test(node.text) ? `line ${node.from}` : "";
  const gap = /^\n?[ \t\r]*\n[ \t\r]*\n/.test(syntax.text.slice(node.end, node.end + 200)) ? "apart" : "";
  return `${top}${indentOf(syntax, node) === undefined ? "trailing" : ""}${gap}`;
}
