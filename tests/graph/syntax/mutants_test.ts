import { essenceOf, mutantsAt } from "../../../src/graph/syntax/mod.ts";
import { assert } from "../../support/deps.ts";
import { checkRows, inFunction, parsed } from "./support.ts";

/** Statements, and the most telling mutant of their first line. */
const ROWS: [ending: string, body: string, first: string][] = [
  ["js", "if ('é😀' && cents >= 5000) a()", "cents >= 5000 → cents > 5000"],
  ["js", "return a && b", "a && b → a || b"],
  ["js", "if (a(\nb)) return", "a( b) → false"],
  ["js", "save(\na,\n)", "save( a, ) → "],
  ["js", "return {\na }", "{ a } → undefined"],
  ["js", "const timeout = 30", "none"],
  ["js", "const a = require('a')", "none"],
  ["js", "console.warn('a', 1)", "none"],
  ["ts", "const a: 1 = b as 2", "none"],
  ["ts", "const a = (): string => b", 'b → ""'],
  ["tsx", "return <a b='c'>{d ? 1 : e}</a>", "d ? 1 : e → d ? 2 : e"],
  ["py", "return 'a' + b", "'a' → 'XXa'"],
  ["py", "return {'a': b * c}", "b * c → b + c"],
  ["py", "return True", "return True → return False"],
  ["py", "return None", "none"],
  ["py", "if a is None:\n  raise ValueError('a')", "a is None → False"],
  ["py", "if a not in b:\n  c += 1", "a not in b → False"],
  ["py", "raise ValueError(\n'a')", "raise ValueError( 'a') → "],
  ["py", "if a > 1:\n  log.info('a')", "none"],
  ["py", "return a if not b else c", "not b → False"],
  ["py", "'''Doc.'''", "none"],
  ["go", "if err != nil {\nreturn 0\n}", "err != nil → false"],
  ["go", "return a", "return a → return 0"],
  ["go", "a := make([]int, n, 8)", "none"],
  ["go", "defer a.Close()\nb++", "defer a.Close() → "],
  ["rs", "a.len()", "a.len() → 0"],
  ["rs", "if let Some(a) = b { c(a); }\nreturn 0x1Fu8;", "c(a); → "],
  ["rs", "let a = b < 1.5;", "b < 1.5 → b <= 1.5"],
  ["java", "a.b(10L);\nreturn c ? d : e;", "a.b(10L) → a.b(11L)"],
  ["java", "while (a()) b--;", "a() → false"],
  ["kt", "if (a == b) c()\nreturn d", "a == b → false"],
  ["kt", "val a = true\nreturn b", "val a = true → val a = false"],
  ["kt", "return a", "a → 0"],
  ["rb", "return 1 unless a\nb(<<~A)\n c\nA\nd", "return 1 → return 2"],
  ["rb", "a.save\nb ? c : d", "a.save → "],
  ["rb", "a.total", "a.total → nil"],
  ["c", "for (i = a; i < n; i++) b(i);", "i < n → 0"],
  ["js", "return a && a.b()", "a && a.b() → undefined"],
  ["js", "a.b = function () {}", "none"],
  ["cpp", "if (a) throw b;\nreturn c;", "a → 0"],
];

Deno.test("the first mutant of a line is the one that only an assertion can notice", () =>
  checkRows(ROWS, async ([ending, body]) => {
    const [first] = mutantsAt(await parsed(ending, inFunction(ending, body)), 2);
    return first === undefined ? "none" : `${first.was} → ${first.becomes}`;
  }));

Deno.test("every mutant parses, keeps the number of lines, and changes more than remarks", async () => {
  let count = 0;
  for (const [ending, body] of ROWS) {
    for (const lineEnd of ["\n", "\r\n"]) {
      const text = inFunction(ending, body).replaceAll("\n", lineEnd);
      const syntax = await parsed(ending, text);
      for (const mutant of text.split("\n").flatMap((_, index) => mutantsAt(syntax, index + 1))) {
        const broken = text.slice(0, mutant.start) + mutant.replacement + text.slice(mutant.end);
        assert.notEqual(essenceOf(await parsed(ending, broken), "remarks"), essenceOf(syntax, "remarks"), broken);
        assert.equal(broken.split("\n").length, text.split("\n").length, broken);
        assert.equal(text.slice(0, mutant.start).split("\n").length, mutant.line, broken);
        count++;
      }
    }
  }
  assert.ok(count > 2 * ROWS.length);
});

Deno.test("a Go result is replaced by the zero of each declared type", async () => {
  const syntax = await parsed("go", "package p\nfunc f() (a, b T, c *T, d error) {\nreturn g()\n}\n");
  assert.deepEqual(mutantsAt(syntax, 3).map(({ replacement }) => replacement), [
    "if true { return *new(T), *new(T), nil, nil }; return g()",
  ]);
});
