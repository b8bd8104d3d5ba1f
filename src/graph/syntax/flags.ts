// Finds what a person should see when a change adds it.

import { DIRECTIVE, isDocstring, SUPPRESSION } from "./comments.ts";
import { decoratorsOf } from "./declarations.ts";
import { calleeOf, conditionOf, statementsOf } from "./expressions.ts";
import { above, isComment, type Lines, linesOf, type Node, nodesIn, oneLine, type Syntax } from "./tree.ts";

export interface Flag extends Lines {
  readonly kind: "suppression" | "directive" | "under-test" | "empty-catch" | "stub";
  /** Says nothing of the flag's position, so it stays the same when the flag moves. */
  readonly text: string;
}

const SUPPRESSING_CODE =
  /^(@(\w+\.)*(Suppress\w*|no_type_check)\b|@file:Suppress|#!?\[(allow|expect|coverage)\(|#\s*pragma\s.*(diagnostic\s+ignored|warning\s*\(\s*disable))/;
const UNDER_TEST =
  /PYTEST_\w+|JEST_WORKER_ID|\bVITEST\b|NODE_TEST_CONTEXT|import\.meta\.vitest|["'](pytest|unittest)["']\s+(not\s+)?in\b|\btesting\.Testing\(|["']test\.v["']|cfg!\((not\()?test\)|\benv\.test\?|(ENV|[eE]nv|MODE)\b.{0,20}["']test(ing)?["']|["']test(ing)?["'].{0,30}(ENV|[eE]nv)\b|\b(TESTING|UNIT_TEST\w*|UNDER_TEST)\b|sys\.(argv|modules).*["'](pytest|unittest)["']/;
const STUB = /\bNotImplemented(Error|Exception)\b|\b(not (yet )?implemented|unimplemented|todo)\b/i;
const NOTHING = /^(pass|\.\.\.|;|nil)$/;

/** The suppressions, directives, branches on being under test, empty catches and stubs of a file. */
export function flagsIn(syntax: Syntax): Flag[] {
  const nodes = nodesIn(syntax.root, (node) => !isComment(node.parent));
  return nodes.flatMap((node): Flag[] => {
    const condition = conditionOf(syntax, node) ?? (node.kind === "preproc_ifdef" ? node.children[1] : undefined);
    if (condition !== undefined && UNDER_TEST.test(condition.text)) return [flag("under-test", condition)];
    const kind = kindOf(syntax, node);
    return kind === undefined ? [] : [flag(kind, node)];
  });
}

function flag(kind: Flag["kind"], node: Node): Flag {
  // Of a long comment only the instruction counts, so that its prose can change.
  const lines = node.text.split("\n").filter((line) => SUPPRESSION.test(line) || DIRECTIVE.test(line));
  return { ...linesOf(node), kind, text: oneLine(isComment(node) && lines.length > 0 ? lines.join(" ") : node.text) };
}

function kindOf(syntax: Syntax, node: Node): Flag["kind"] | undefined {
  const { is } = syntax.dialect;
  if (isComment(node)) {
    if (SUPPRESSION.test(node.text)) return "suppression";
    return DIRECTIVE.test(node.text) && !node.text.startsWith("#!") ? "directive" : undefined;
  }
  if (is.decorator(node) || /^(inner_attribute_item|preproc_call|file_annotation)$/.test(node.kind)) {
    if (/^#\[cfg\(not\(test\)/.test(node.text)) return "under-test";
    return SUPPRESSING_CODE.test(node.text) ? "suppression" : undefined;
  }
  if (is.catch(node)) {
    const isEmpty = statementsOf(syntax, node).every((each) => NOTHING.test(each.text) || isDocstring(syntax, each));
    return isEmpty ? "empty-catch" : undefined;
  }
  const callee = calleeOf(syntax, node);
  if (callee === "TODO" || node.kind === "macro_invocation" && /^(todo|unimplemented)$/.test(callee)) return "stub";
  if (!is.throw(node) && !/^(panic|raise)$/.test(callee) || !STUB.test(node.text)) return undefined;
  const owner = above(node, is.function);
  return owner && decoratorsOf(syntax, owner).some(({ text }) => text.includes("abstract")) ? undefined : "stub";
}
