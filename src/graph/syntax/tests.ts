// Finds single tests, and the statements in them that assert.

import { decoratorsOf, namesOf } from "./declarations.ts";
import { argumentsOf, calleeOf, isInterpolation, isStatement, quoted, statementsOf } from "./expressions.ts";
import { above, fieldOf, type Lines, linesOf, type Node, nodesIn, partsOf, type Syntax } from "./tree.ts";

/** One test, with its attributes or decorators. */
export interface Test extends Lines {
  /** Absent if the title is computed. */
  readonly title?: string;
  readonly assertions: readonly Lines[];
  /** The last line of the last statement of the body. */
  readonly bodyEnd: number;
}

const TEST_CALL =
  /^([xf]?it|x?test|specify|scenario|Deno\.test)(\.(only|skip|todo|ignore|concurrent|serial|sequential|fails|failing|(each|for|skipIf|runIf)\b.*))*$/s;
const SUITE_CALL = /^((RSpec|test)\.)?(describe|context|suite)\b/;
const TEST_MARK = /^(@|#\[)([\w.:]+[.:])?(Test|ParameterizedTest|RepeatedTest|TestFactory|test|rstest|test_case)\b/;
const TEST_MACRO = /^(TEST(_F|_P)?|TYPED_TEST|BOOST_AUTO_TEST_CASE)$/;
const TEST_NAME: Partial<Record<Syntax["language"], RegExp>> = {
  python: /^test/,
  ruby: /^test_/,
  go: /^(Test(?!Main$)|Fuzz|Example)(?![a-z])/,
  c: /^test_/,
  cpp: /^test_/,
};
const ASSERTION =
  /(^|[.:_])(assert|refute|expect|verify|should|must_|wont_)|^(require\.|t\.(Error|Fatal|Fail|is$|not$|true$|false$|deepEqual|equal|throws|ok$)|pytest\.(raises|warns|fail)|(self\.)?fail$|is_expected|(TEST_|BOOST_)?(ASSERT|EXPECT|REQUIRE|CHECK))/;

/** The single tests of a file, in the usual frameworks. Suites are left out, and subtests are part of their test. */
export function testsIn(syntax: Syntax): Test[] {
  const found = new Map<Node, Test>();
  for (const node of nodesIn(syntax.root)) {
    const test = testCalled(syntax, node) ?? testDefined(syntax, node);
    if (test === undefined || above(node, (each) => found.has(each))) continue;
    found.set(node, {
      from: Math.min(node.from, decoratorsOf(syntax, node)[0]?.from ?? Infinity),
      to: node.to,
      ...test.title === undefined ? {} : { title: test.title },
      assertions: assertionsIn(syntax, test.body),
      bodyEnd: statementsOf(syntax, test.body).at(-1)?.to ?? test.body.to,
    });
  }
  return [...found.values()];
}

/** The names of the groups that hold a line, as far as they are written out. */
export function suiteNamesAt(syntax: Syntax, line: number): string[] {
  return nodesIn(syntax.root, ({ from, to }) => from <= line && line <= to).filter((node) => isGroup(syntax, node))
    .flatMap((node) => {
      const [name] = syntax.dialect.is.class(node) ? [] : argumentsOf(syntax, node);
      return name ? (syntax.dialect.is.string(name) && quoted(name)?.content) || [] : namesOf(node);
    });
}

/** The groups of tests in a file: `describe` blocks and their like, and classes or modules that hold a test. */
export function suitesIn(syntax: Syntax): Lines[] {
  const tests = testsIn(syntax);
  return nodesIn(syntax.root).filter((node) => isGroup(syntax, node))
    .filter((node) => tests.some(({ from, to }) => node.from <= from && to <= node.to))
    .map((node) => ({ from: Math.min(node.from, decoratorsOf(syntax, node)[0]?.from ?? Infinity), to: node.to }));
}

function isGroup(syntax: Syntax, node: Node): boolean {
  return syntax.dialect.is.class(node) || SUITE_CALL.test(calleeOf(syntax, node));
}

interface Found {
  readonly title: string | undefined;
  readonly body: Node;
}

function testCalled(syntax: Syntax, call: Node): Found | undefined {
  const { is } = syntax.dialect;
  // Kotlin's `test("a") { … }` is a call of a call.
  const head = syntax.language === "kotlin" && is.call(call.children[0]) ? call.children[0] ?? call : call;
  const callee = calleeOf(syntax, head);
  if (!is.call(call) || !TEST_CALL.test(callee)) return undefined;
  const given = argumentsOf(syntax, head);
  const option = (name: string): Node | undefined => {
    const entry = partsOf(given.find(({ kind }) => kind === "object")).find((each) => partsOf(each)[0]?.text === name);
    return fieldOf(entry, "value") ?? entry;
  };
  const block = partsOf(call).find(({ kind }) => /block$|^annotated_lambda$/.test(kind));
  const body = block ?? given.findLast(is.function) ?? option("fn") ?? given[1];
  if (body === undefined) return undefined;
  const name = given[0]?.kind === "object" ? option("name") : given[0];
  const isFixed = name !== undefined && is.string(name) && !name.children.some(isInterpolation) &&
    !/\.(each|for)\b/.test(callee);
  return { title: isFixed ? quoted(name)?.content.replace(/\\(["'`\\])/g, "$1") : undefined, body };
}

function testDefined(syntax: Syntax, node: Node): Found | undefined {
  const { is } = syntax.dialect;
  if (!is.function(node) || above(node, is.function)) return undefined;
  const name = namesOf(node)[0]?.replaceAll("`", "") ?? "";
  if (TEST_MACRO.test(name)) {
    const words = partsOf(fieldOf(fieldOf(node, "declarator"), "parameters"));
    return { title: words.map(({ text }) => text).join("."), body: node };
  }
  const marks = decoratorsOf(syntax, node).map(({ text }) => text);
  if (marks.some((mark) => /^@(\w+\.)?fixture\b/.test(mark))) return undefined;
  const isTest = marks.some((mark) => TEST_MARK.test(mark)) || TEST_NAME[syntax.language]?.test(name);
  return isTest ? { title: name, body: node } : undefined;
}

function assertionsIn(syntax: Syntax, body: Node): Lines[] {
  const asserts = (node: Node): boolean =>
    node.kind === "assert_statement" || ASSERTION.test(calleeOf(syntax, node).replace(/\(.*\)/s, "")) ||
    /^(member|infix)_expression$/.test(node.kind) && partsOf(node).some(({ text }) => /^should([A-Z]\w*)?$/.test(text));
  const statements = new Set(
    nodesIn(body).filter(asserts).map((node) => {
      if (isStatement(syntax, node)) return node;
      const statement = above(node, (each) => each === body || isStatement(syntax, each));
      return statement === body ? node : statement ?? node;
    }),
  );
  return [...statements].map(linesOf);
}
