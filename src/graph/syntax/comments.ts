// Tells the comments that only people read from those that a tool obeys or runs.

import { quoted } from "./expressions.ts";
import { above, fieldOf, isComment, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "m");

/** Comments that silence a linter, a type checker, a scanner or a measure of coverage. */
export const SUPPRESSION: RegExp = anyOf(
  /\b(noqa|NOQA|nosec|nolint|NOLINT\w*|NOSONAR|NOPMD|nosemgrep|noinspection|[LG]COVR?_EXCL\w+)\b|:nocov:/,
  /@ts-(ignore|expect-error|nocheck)|\$Flow(FixMe|Ignore|ExpectedError)|\bpyre-(ignore|fixme)/,
  /\b(type|pyright|ty|lint|gitleaks|coverage): ?(ignore|allow|file-ignore)|\b(pragma|PRAGMA):? ?(no ?(cover|branch|mutate)|NO ?COVER|allowlist)/,
  /\b(eslint|oxlint|tslint|pylint|rubocop|ktlint|revive|secretlint|standard|Stryker)[-: ]+(disable|skip|todo)/,
  /\b(deno-lint|deno-coverage|biome|istanbul|[cv]8|node:coverage)[- ](ignore|disable)|CHECKSTYLE[:.]|cppcheck-suppress/,
);

/** Comments that change how a file is built, run, checked or formatted. */
export const DIRECTIVE: RegExp = anyOf(
  /^#!|^\/\/(go:\w|line |export |extern )|^\/\*line |^\/\/ ?\+\w+[ :=]|^\/\/\/\s*<|^\/\/[#@] ?source\w*URL/,
  /^#.*\b(coding[:=]|frozen[_-]string[_-]literal:|shareable_constant_value:)|^# ?(typed|mypy|pyright|ruff|flake8|cython|distutils|isort|fmt|pylint|rubocop):/,
  /@(jsx\w*|flow|ts-check|ts-types|ts-self-types|deno-types|(jest|vitest)-environment|vite-ignore)\b|[#@]__\w+__|\bwebpack[A-Z]\w+:/,
  /^\/[/*]\s*(eslint[- ]|globals? \w+(:|,|\s*\*\/)|jshint |prettier-ignore|deno-fmt-ignore|clang-format o)|Code generated .* DO NOT EDIT/,
);

/** What ends a line for some compilers, though not for the grammar, and so can start code inside a comment. */
const HIDDEN_BREAK = /\r(?!\n|$)|[\u2028\u2029]|\\u+00(0[aAdD]|2[aAfF])/;

/** Whether a statement is a Python string that stands alone. */
export function isDocstring(syntax: Syntax, node: Node): boolean {
  if (syntax.language !== "python" || node.kind !== "expression_statement") return false;
  const [only, second] = node.children;
  return only?.kind === "string" && second === undefined && /^[ru]?$/i.test(quoted(only)?.prefix ?? "f");
}

/** The comments and docstrings that are more than prose: directives, examples that run, and cgo's preambles. */
export function activeComments(syntax: Syntax, { suppressions = true } = {}): Set<Node> {
  const nodes = nodesIn(syntax.root, (node) => !isComment(node.parent));
  const comments = nodes.filter(isComment);
  const readsDocstrings = nodes.some((node) => node.kind === "identifier" && node.text === "__doc__");
  const instructs = (text: string): boolean =>
    suppressions && SUPPRESSION.test(text) || DIRECTIVE.test(text.replace(SUPPRESSION, ""));
  return new Set([
    ...comments.filter(({ text }) => instructs(text) || HIDDEN_BREAK.test(text)),
    ...nodes.filter((node) => isDocstring(syntax, node) && (readsDocstrings || node.text.includes(">>>"))),
    ...syntax.language === "go" ? goCode(syntax, comments) : [],
    ...syntax.language === "rust" ? rustExamples(comments) : [],
    ...syntax.language === "python" ? scriptMetadata(comments) : [],
  ]);
}

function goCode({ root }: Syntax, comments: readonly Node[]): Node[] {
  const cgo = partsOf(root).findLast((node) => node.kind === "import_declaration" && node.text.includes('"C"'));
  const isExample = (node: Node): boolean =>
    node.kind === "function_declaration" && /^Example/.test(fieldOf(node, "name")?.text ?? "");
  return comments.filter((comment) => comment.start < (cgo?.end ?? 0) || above(comment, isExample));
}

/** Rustdoc runs what is fenced, and what is indented by four. */
function rustExamples(comments: readonly Node[]): Node[] {
  let fence: string | undefined;
  return comments.filter(({ text }) => {
    if (/^\/\*[*!]/.test(text)) return /```|~~~| {5}|\t/.test(text);
    if (!/^\/\/[/!]/.test(text)) return false;
    const mark = /```+|~~~+/.exec(text)?.[0];
    const wasOpen = fence !== undefined;
    if (fence === undefined) fence = mark;
    else if (mark?.startsWith(fence) && text.slice(3).trim() === mark) fence = undefined;
    return wasOpen || fence !== undefined || /^...( {4}| ?\t)/.test(text);
  });
}

/** A script may list its dependencies between `# /// script` and `# ///`. */
function scriptMetadata(comments: readonly Node[]): Node[] {
  const marks = comments.flatMap(({ text }, index) => text.startsWith("# ///") ? [index] : []);
  return comments.slice(marks[0] ?? 0, (marks.at(-1) ?? -1) + 1);
}
