import { codeLines, declarationsIn, flagsIn, testsIn, wordsOn } from "../../../src/graph/syntax/mod.ts";
import { assert } from "../../support/deps.ts";
import { checkRows, inFunction, parsed } from "./support.ts";

type Row = [ending: string, text: string, found: string];

Deno.test("declarations have their lines and names", () =>
  checkRows<Row>([
    ["js", "var {a, b: c} = require('a')\nres.send = function () {}\nf()", "1-1 import a,c; 2-2 definition send"],
    [
      "ts",
      "import a, {b as c} from 'a'\nimport * as d from 'd'\nexport {e} from 'e'",
      "1-1 import a,c; 2-2 import d; 3-3 import e",
    ],
    ["ts", "export type A = 1\nexport const f = () =>\n1", "1-1 declaration A; 2-3 definition f"],
    ["ts", "class A {\n@d\nb() {}\n}", "1-4 definition A; 2-3 @definition b"],
    ["py", "import a.b, c as d\nfrom e import f, g as h\nA = 1", "1-1 import a,d; 2-2 import f,h; 3-3 definition A"],
    ["py", "class A:\n  @d\n  def b(self):\n    c = 1", "1-4 definition A; 2-4 @definition b"],
    [
      "go",
      'package p\nimport (a "b"; "c/d/v2")\ntype T int\nconst A, B = 1, 2\nfunc (T) F() {}\n',
      "1-1 import ; 2-2 import a,d; 3-3 declaration T; 4-4 definition A,B; 5-5 definition F",
    ],
    [
      "rs",
      "use a::{b, c::d as e};\n#[derive(A)]\nstruct S;\nimpl S {\nfn f() {}\n}",
      "1-1 import b,e; 2-3 @declaration S; 4-6 definition S; 5-5 definition f",
    ],
    [
      "java",
      "import a.B;\ninterface A {\nint C = 1;\nvoid f();\n}",
      "1-1 import B; 2-5 definition A; 3-3 definition C; 4-4 declaration f",
    ],
    [
      "kt",
      "import a.B\nclass A {\nval c = 1\n@D fun f() = 1\n}\n",
      "1-1 import B; 2-5 definition A; 3-3 definition c; 4-4 @definition f",
    ],
    [
      "rb",
      "require 'a'\nmodule A\nB = 1\ndef self.f; end\nend",
      "1-1 import ; 2-5 definition A; 3-3 definition B; 4-4 definition f",
    ],
    [
      "c",
      "#include <a.h>\nint f(int);\nint *g() { return 0; }\n#define A 1\n",
      "1-1 import ; 2-2 declaration f; 3-3 definition g; 4-4 definition A",
    ],
    ["cpp", "namespace n {\nint A::f() { return 1; }\n}", "1-3 definition n; 2-2 definition f"],
  ], async ([ending, text]) =>
    declarationsIn(await parsed(ending, text))
      .map(({ from, to, kind, names, decorated }) => `${from}-${to} ${decorated ? "@" : ""}${kind} ${names}`).join(
        "; ",
      )));

Deno.test("tests have their lines, title, assertions and the end of their body", () =>
  checkRows<Row>([
    ["js", "describe('s', () => {\nit('a', () => {\nexpect(a).toBe(1)\nb()\n})\n})", "2-5 a [3] 4"],
    [
      "js",
      "it.each([1])('a %d', (a) => {\nrequest(a)\n.expect(200)\n})\ntest(`${a}`, () => a.should.be.ok)",
      "1-4 ? [2] 3; 5-5 ? [5] 5",
    ],
    ["ts", "Deno.test({ name: 'a', fn() {\nassertEquals(1, 1)\n} })", "1-3 a [2] 2"],
    [
      "py",
      "class TestA:\n  @mark\n  def test_a(self):\n    with pytest.raises(E):\n      a()\n    assert b\ndef helper(): pass",
      "2-6 test_a [4,6] 6",
    ],
    [
      "go",
      'package p\nfunc TestA(t *testing.T) {\nif a {\nt.Errorf("a")\n}\nassert.True(t, b)\n}\nfunc TestMain(m *M) {}\n',
      "2-7 TestA [4,6] 6",
    ],
    ["rs", "mod tests {\n#[tokio::test]\nfn a() {\nassert_eq!(1, 1);\n}\nfn b() {}\n}", "2-5 a [4] 4"],
    ["java", "class A {\n@Test\nvoid a() {\nassertThat(a).isTrue();\n}\n}", "2-5 a [4] 4"],
    ["kt", "class A {\n@Test\nfun `a b`() {\nassertEquals(1, a)\n}\n}\n", "2-5 a b [4] 4"],
    ["kt", 'fun f() {\ntest("a") {\na shouldBe 1\n}\n}\n', "2-4 a [3] 3"],
    [
      "rb",
      "describe A do\nit 'a' do\nexpect(a).to eq 1\nend\nend\ndef test_b\nassert_equal 1, b\nend",
      "2-4 a [3] 3; 6-8 test_b [7] 7",
    ],
    ["cpp", "TEST(A, B) {\nEXPECT_EQ(1, a);\n}", "1-3 A.B [2] 2"],
  ], async ([ending, text]) =>
    testsIn(await parsed(ending, text)).map(({ from, to, title, assertions, bodyEnd }) =>
      `${from}-${to} ${title ?? "?"} [${
        assertions.map((lines) => lines.from)
      }] ${bodyEnd}`
    ).join("; ")));

Deno.test("flags are found in code and comments, and not in strings", () =>
  checkRows<Row>(
    [
      ["ts", "// @ts-ignore\ntry { a('// @ts-ignore') } catch { /* no */ }", "suppression empty-catch"],
      ["js", "if (process.env.NODE_ENV === 'test') throw new Error('not implemented')", "under-test stub"],
      ["js", "try { a() } catch (e) { b(e) } if (c === 'test') d()", ""],
      ["py", "try: a()  # pragma: no cover\nexcept E: pass\nraise NotImplementedError", "suppression empty-catch stub"],
      ["py", "if 'pytest' in sys.modules: a()", "under-test"],
      ["py", "@abstractmethod\ndef g(): raise NotImplementedError", ""],
      ["go", '//go:noinline\nif testing.Testing() { panic("TODO") } //nolint', "directive under-test stub suppression"],
      ["rs", "#[allow(unused)]\nlet a = if cfg!(test) { todo!() };", "suppression under-test stub"],
      ["java", '@SuppressWarnings("a") int a; try { b(); } catch (E e) {}', "suppression empty-catch"],
      ["kt", "try { a() } catch (e: E) {}\nTODO()", "empty-catch stub"],
      ["rb", "a if Rails.env.test? # rubocop:disable A\nrescue E", "under-test suppression empty-catch"],
      ["cpp", "try { a(); } catch (...) {} // NOLINT", "empty-catch suppression"],
    ],
    async ([ending, body]) => flagsIn(await parsed(ending, inFunction(ending, body))).map(({ kind }) => kind).join(" "),
  ));

Deno.test("lines of code, and the words on them, leave comments out", async () => {
  const syntax = await parsed("py", '"""Doc\n"""\n\n# a\nb.c = f("d", 1)  # e\ng = """\n# h\n"""\n');
  assert.deepEqual([...codeLines(syntax)], [5, 6, 7, 8]);
  assert.deepEqual(wordsOn(syntax, { from: 1, to: 5 }), { names: new Set("bcf"), literals: new Set("d1") });
});
