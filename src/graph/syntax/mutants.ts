// Ways to break a line.

import { isDocstring } from "./comments.ts";
import { isImport } from "./declarations.ts";
import { calleeOf, callTaking, conditionOf, isStatement, quoted, unwrapped } from "./expressions.ts";
import { isLogging, isWording } from "./remarks.ts";
import { isResult, otherResult } from "./results.ts";
import { above, fieldOf, isComment, type Node, nodesIn, oneLine, partsOf, type Syntax } from "./tree.ts";
import { uncast } from "./types.ts";

/** An edit of the text from `start` to `end` that should make a test fail. It keeps the number of lines. */
export interface Mutant {
  readonly line: number;
  readonly start: number;
  readonly end: number;
  readonly replacement: string;
  /** Lower for those that tell more. */
  readonly rank: number;
  /** The old and the new code, short and on one line. `becomes` is "" for a dropped statement. */
  readonly was: string;
  readonly becomes: string;
}

/** A mutant tells most when only an assertion can notice it, and least when running it is enough to crash. */
const RANK = { boundary: 0, value: 1, branch: 2, result: 3, statement: 4, mayCrash: 5, likelyCrash: 6 };

const BOUNDARIES = new Map(Object.entries({ "<": "<=", "<=": "<", ">": ">=", ">=": ">" }));
const OPPOSITES = bothWays({ "==": "!=", "===": "!==", "<": ">=", ">": "<=", is: "is not", in: "not in" });
const CONNECTIVES = bothWays({ "&&": "||", and: "or" });
const ARITHMETIC = new Map([
  ...bothWays({ "+": "-", "+=": "-=", "++": "--", "<<": ">>", "&": "|" }),
  ...Object.entries({ "*": "+", "/": "*", "//": "*", "%": "*", "**": "*", "*=": "+=", "/=": "*=" }),
]);
const TRUTHS = bothWays({ true: "false", True: "False" });

/** Names of numbers that change how fast a program runs, and not what it does. */
const TUNING = /timeout|sleep|capacity|cache_?size|buf(fer)?_?size|maxsize|stacklevel|lru_cache|\b(Grow|reserve)$/i;
const NULL = /^(null|nil|None|undefined|NULL|nullptr)$/;
const SHOWN_LENGTH = 60;

/** The ways to break the code that starts on a line, the most telling first. Code that needs no test has none. */
export function mutantsAt(syntax: Syntax, line: number): Mutant[] {
  const nodes = nodesIn(syntax.root, (node) => node.from <= line && line <= node.to && !needsNoTest(syntax, node));
  const mutants = nodes.flatMap((node) => MUTATORS.flatMap((mutator) => mutator(syntax, node)))
    .filter((mutant) => mutant.line === line && mutant.replacement !== syntax.text.slice(mutant.start, mutant.end))
    .sort((a, b) => a.rank - b.rank || a.start - b.start);
  const same = (a: Mutant, b: Mutant): boolean => a.start === b.start && a.replacement === b.replacement;
  return mutants.filter((mutant, index) => mutants.findIndex((other) => same(mutant, other)) === index);
}

function needsNoTest(syntax: Syntax, node: Node): boolean {
  const { is } = syntax.dialect;
  const isCastTo = node.parent !== undefined && ![node, node.parent].includes(uncast(syntax, node.parent));
  return isComment(node) || isDocstring(syntax, node) || is.declaration(node) || is.type(node) || isCastTo ||
    isImport(syntax, node) || isLogging(syntax, node) || isWording(syntax, node) ||
    /^(\w+\.)?TYPE_CHECKING$/.test(conditionOf(syntax, node)?.text ?? "") ||
    node.kind === "expression_statement" && is.string(unwrapped(node)) && syntax.language !== "rust";
}

const MUTATORS = [
  changeOperator,
  dropNegation,
  forceCondition,
  changeConstant,
  changeString,
  replaceResult,
  dropStatement,
];

function changeOperator(syntax: Syntax, operator: Node): Mutant[] {
  const { is, raisesOnTypes } = syntax.dialect;
  const whole = operator.parent;
  if (operator.kind !== "" || whole === undefined) return [];
  if (!is.binary(whole) && !is.assignment(whole) && whole.kind !== "update_expression") return [];
  const swap = (table: ReadonlyMap<string, string>, rank: number): Mutant[] => {
    const other = table.get(operator.text);
    return other === undefined ? [] : [edit(operator, other, rank, whole)];
  };
  const operands = partsOf(whole);
  // An operator that guards against a missing value is there to prevent a crash.
  const [left, right] = operands.map(({ text }) => text);
  const guards = nodesIn(whole).some(({ text }) => NULL.test(text)) || right?.includes(`${left}.`);
  // One more turn of a loop often reads past the end of a list.
  const endsLoop = is.loop(
    above(whole, (each) => !is.binary(each) && !/^(parenthesized_expression|\w+_clause)$/.test(each.kind)),
  );
  const joinsText = nodesIn(whole, (each) => each === whole || is.binary(each) || is.string(each)).some(is.string);
  const mayNotBeNumbers = raisesOnTypes && !operands.some(is.number) && !/^[-*]=?$/.test(operator.text);
  const counts = /^(\+\+|--)$/.test(operator.text) ||
    operands.some(({ text }) => text === "1") && above(whole, is.index);
  return [
    ...swap(BOUNDARIES, endsLoop ? RANK.mayCrash : RANK.boundary),
    ...swap(CONNECTIVES, guards ? RANK.mayCrash : RANK.value),
    ...joinsText ? [] : swap(ARITHMETIC, mayNotBeNumbers || counts ? RANK.mayCrash : RANK.value),
    ...syntax.language !== "python" && /^i[ns]$/.test(operator.text)
      ? []
      : swap(OPPOSITES, guards ? RANK.mayCrash : RANK.result),
  ];
}

function dropNegation(_: Syntax, node: Node): Mutant[] {
  const [operator, operand] = node.children;
  if (!/^(unary|not_operator)/.test(node.kind) || operand === undefined || !/^(!|not)$/.test(operator?.text ?? "")) {
    return [];
  }
  return operand.from === node.from && operand.to === node.to ? [edit(node, operand.text, RANK.result)] : [];
}

function forceCondition(syntax: Syntax, node: Node): Mutant[] {
  const { is, words } = syntax.dialect;
  const condition = conditionOf(syntax, node);
  if (condition === undefined || /^let_|declaration|clause/.test(condition.kind) || TRUTHS.has(condition.text)) {
    return [];
  }
  // The condition stays in the text, so that the names in it are still used.
  const force = (value: string, connective: string, rank: number): Mutant => ({
    ...edit(condition, `${value} ${connective} (${condition.text})`, rank),
    becomes: value,
  });
  const never = force(words.false, words.and, RANK.branch);
  return is.loop(node) ? [never] : [never, force(words.true, words.or, RANK.statement)];
}

function changeConstant(syntax: Syntax, node: Node): Mutant[] {
  const { is } = syntax.dialect;
  const opposite = node.children.length === 0 && !is.string(node.parent) ? TRUTHS.get(node.text) : undefined;
  if (opposite !== undefined && !/property|field/.test(node.kind)) {
    return [edit(node, opposite, RANK.value, contextOf(syntax, node))];
  }
  const [, digits, rest] = is.number(node) && /^(0x[\da-f_]+|0o[0-7_]+|0b[01_]+|\d[\d_]*)(.*)$/i.exec(node.text) || [];
  if (digits === undefined || isTuning(syntax, node)) return [];
  const next = BigInt(digits.replaceAll("_", "")) + 1n;
  const isIndex = is.index(node.parent) || is.index(node.parent?.parent);
  const written = /^0[xob]/i.test(digits) ? `0x${next.toString(16)}` : `${next}`;
  const separator = digits.endsWith("_") ? "_" : "";
  return [edit(node, `${written}${separator}${rest}`, isIndex ? RANK.mayCrash : RANK.value, contextOf(syntax, node))];
}

function isTuning(syntax: Syntax, number: Node): boolean {
  let value = number;
  while (
    value.parent &&
    (syntax.dialect.is.binary(value.parent) ||
      /_(list|element)$/.test(value.parent.kind) && value.parent.children.length === 1)
  ) {
    if (value.parent.children.some(({ text }) => OPPOSITES.has(text))) return false;
    value = value.parent;
  }
  const call = callTaking(syntax, value);
  if (calleeOf(syntax, call) === "make") {
    return partsOf(value.parent).indexOf(value) === 2 || /^make\(map/.test(call?.text ?? "");
  }
  return TUNING.test(call ? calleeOf(syntax, call) : partsOf(value.parent).find((each) => each !== value)?.text ?? "");
}

function changeString(syntax: Syntax, node: Node): Mutant[] {
  const { is } = syntax.dialect;
  const pieces = is.string(node) ? quoted(node) : undefined;
  if (pieces === undefined || node.parent?.kind === "linkage_specification") return [];
  const at = pieces.prefix.length + pieces.quote.length;
  if (syntax.language === "cpp" && node.kind === "raw_string_literal") return [];
  // A key, or an argument such as the name of an encoding, is often looked up, and a wrong one throws.
  const isKey = node.field === "key" || node.parent?.field === "key" || is.index(node.parent);
  const isArgument = callTaking(syntax, node) !== undefined || node.parent?.kind === "keyword_argument";
  // A sentence that is handed to a call is mostly a message for people, and what the call does matters more.
  const isMessage = isArgument && /^\S+ \S+ \S/.test(pieces.content);
  const isName = isArgument && !pieces.content.includes(" ");
  const rank = isKey ? RANK.likelyCrash : isName || isMessage ? RANK.mayCrash : RANK.branch;
  return [edit(node, `${node.text.slice(0, at)}XX${node.text.slice(at)}`, rank)];
}

function replaceResult(syntax: Syntax, node: Node): Mutant[] {
  if (!isResult(syntax, node) || NULL.test(node.text) || hasHeredoc(node)) return [];
  const { value, typed } = otherResult(syntax, node);
  if (oneLine(node.text) === value || TRUTHS.has(node.text)) return [];
  const rank = typed ? RANK.result : RANK.mayCrash;
  if (syntax.language === "go" && node.parent !== undefined) {
    // Go refuses unused names, so the old statement stays, out of reach.
    const mutant = edit(node.parent, `if true { return ${value} }; ${node.parent.text}`, rank);
    return [{ ...mutant, becomes: shown(`return ${value}`) }];
  }
  const breaks = breaksIn(node);
  const replacement = breaks === "" ? value : `(${value}${breaks})`;
  return [{ ...edit(node, replacement, rank), becomes: value }];
}

function dropStatement(syntax: Syntax, node: Node): Mutant[] {
  const { is, words } = syntax.dialect;
  if (!isStatement(syntax, node) || isResult(syntax, node) || hasHeredoc(node)) return [];
  const inner = unwrapped(node);
  const leavesEarly = is.return(inner) && partsOf(inner).length === 0 && !is.function(node.parent?.parent);
  const acts = is.call(inner) || is.assignment(inner) || is.effect(inner) || is.throw(inner) || is.jump(inner);
  const value = fieldOf(inner, "right");
  const onlyDeclares = is.assignment(inner) && (value ? is.function(value) : fieldOf(inner, "type") !== undefined);
  if (!acts && !leavesEarly || onlyDeclares) return [];
  // Without an assignment, whatever reads the name later finds nothing there.
  const defines = is.assignment(inner) && inner.children.some(({ text }) => text === "=") && syntax.dialect.dynamic;
  const replacement = syntax.language === "go" ? `if false { ${node.text} }` : words.pass + breaksIn(node);
  return [{ ...edit(node, replacement, defines ? RANK.likelyCrash : RANK.statement), becomes: "" }];
}

/** Replaces a node, and describes that by the text of `context`, which holds the node. */
function edit(node: Node, replacement: string, rank: number, context: Node = node): Mutant {
  const { start, end } = node;
  const fits = oneLine(context.text).length <= SHOWN_LENGTH;
  const [before, after] = [context.text.slice(0, start - context.start), context.text.slice(end - context.start)];
  const lead = fits || before.length <= SHOWN_LENGTH / 2
    ? before
    : `…${oneLine(`${before}x`).slice(-SHOWN_LENGTH / 2, -1)}`;
  const [was, becomes] = [shown(lead + node.text + after), shown(lead + replacement + after)];
  return { line: node.from, start, end, replacement, rank, was, becomes };
}

/** A constant alone says little, so it is shown with the code around it, where that is on its line. */
function contextOf({ dialect: { is } }: Syntax, node: Node): Node {
  const context = above(node, (each) => each.text !== node.text && !is.arguments(each));
  return context !== undefined && context.from === context.to && !is.block(context) ? context : node;
}

function shown(code: string): string {
  const text = oneLine(code);
  return text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH - 1)}…` : text;
}

function breaksIn(node: Node): string {
  return node.text.match(/\r?\n/g)?.join("") ?? "";
}

/** The body of a Ruby heredoc lies outside the expression that opens it. */
function hasHeredoc(node: Node): boolean {
  return node.text.includes("<<") && nodesIn(node).some(({ kind }) => kind === "heredoc_beginning") ||
    node.kind === "heredoc_body";
}

function bothWays(pairs: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(pairs).flatMap(([a, b]) => [[a, b], [b, a]]));
}
