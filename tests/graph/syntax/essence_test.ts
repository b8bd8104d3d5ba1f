import { essenceOf } from "../../../src/graph/syntax/mod.ts";
import { parserFor } from "../../../src/graph/syntax/io/load.ts";
import { assert } from "../../support/deps.ts";
import { checkRows, inFunction, parsed } from "./support.ts";

type Row = [ending: string, before: string, after: string, differsIn: "layout" | "remarks" | "code"];

async function differsIn(ending: string, before: string, after: string): Promise<string> {
  const [a, b] = [await parsed(ending, before), await parsed(ending, after)];
  return (["layout", "remarks"] as const).find((without) => essenceOf(a, without) === essenceOf(b, without)) ?? "code";
}

Deno.test("comments, layout and types are set aside, and nothing that runs", () =>
  checkRows<Row>([
    ["js", "f('a', [1,2]) // é😀", '/** b */ f(\r\n  "a",\r\n  [1, 2,],\r\n);', "layout"],
    ["js", "\uFEFFx = a => (a + 1)", "x = (a) => a + 1;", "layout"],
    ["js", "", "// a\n", "layout"],
    ["ts", "interface A {\n  <T>(a: T): T // é😀\n  <U>(): U[]\n}\nf(1)", "interface A {}\nf(1)", "layout"],
    ["ts", "type A = {\n  (): T\n  /** b */\n  <U>(): U\n}\nf(1)", "type A = {\n  (): T\n  <U>(): U\n}\nf(2)", "code"],
    ["ts", "export type * from 'a'\nf()", "export type * as b from 'b'\nf()", "layout"],
    ["ts", "export type * from 'a'", "export * from 'a'", "code"],
    ["ts", "export type * from 'a'\nx = `a\n  <b>`", "export type * from 'a'\nx = `a\n ;<b>`", "code"],
    ["js", "x = (a + b) * c", "x = a + b * c", "code"],
    ["js", "x = (a?.b).c", "x = a?.b.c", "code"],
    ["js", "f((a, b))", "f(a, b)", "code"],
    ["js", "x = [a,]", "x = [a,,]", "code"],
    ["js", "function f() { return a }", "function f() { return\na }", "code"],
    ["js", "function f() { return a }", "function f() { return /*\n*/ a }", "code"],
    ["js", "a;\n(b)", "a\n(b)", "code"],
    ["js", "if (a) b()", "if (a); b()", "code"],
    ["js", "x = `a ${b}`", "x = `a  ${b}`", "code"],
    ["js", "x = '// a'", "x = '// b'", "code"],
    ["js", "x = / a/", "x = /a/", "code"],
    ["js", "f()", "/* @__PURE__ */ f()", "code"],
    ["jsx", "x = <a>b <c/></a>", "x = <a>b<c/></a>", "code"],
    ["jsx", "x = <a><b/> <c/></a>", "x = <a><b/>\n<c/></a>", "code"],
    ["tsx", "x = <a>\n  b\n</a>", "x = <a>\n    b\n  </a>", "layout"],
    ["ts", "function f(a, b) { return a.c }", "function f<T>(a: T, b?: 1): 2 { return (a as B).c! }", "layout"],
    ["ts", "import {a} from 'a'", "import {a, type B} from 'a'; import type C from 'c'; export type D = 1", "layout"],
    ["ts", "class A { b = 1 }", "interface I {} class A implements I { private readonly b: 1 = 1 }", "layout"],
    ["ts", "class A { constructor(a) {} }", "class A { constructor(private a) {} }", "code"],
    ["ts", "class A { constructor(a) {} }", "class A { constructor(readonly a) {} }", "code"],
    ["ts", "@D class A { constructor(a: B) {} }", "@D class A { constructor(a: C) {} }", "code"],
    ["ts", "enum A { B }", "enum A { C }", "code"],
    ["ts", "declare const enum A { B = 1 }", "declare const enum A { B = 2 }", "code"],
    ["ts", "import {A} from 'a'", "import type {A} from 'a'", "code"],
    ["ts", "f()", "// @ts-ignore\nf()", "remarks"],
    [
      "py",
      "def f(a, b=1):\n  return 'a'",
      'def f(a: A, b: B = 1,) -> C:\n    """Doc."""\n    return ("a")  # b',
      "layout",
    ],
    ["py", "from a import b, c\nx = 1 + \\\n 2", "from a import (\n  b,\n  c,\n)\nx = 1 + 2", "layout"],
    ["py", "@d\ndef f(a: A): pass", "@d\ndef f(a: B): pass", "code"],
    ["py", "class A:\n  b: int", "class A:\n  b: str", "code"],
    ["py", "if a:\n  b()\n  c()", "if a:\n  b()\nc()", "code"],
    ["py", "a()\nb()", "a()\n  b()", "code"],
    ["py", "a = b", "a =\nb", "code"],
    ["py", "if a:\n  b\nelse:\n  c", "if a:\n  b\n else:\n  c", "code"],
    ["py", "x = (1,)", "x = (1)", "code"],
    ["py", "x[1,]", "x[1]", "code"],
    ["py", "x = '{a}'", "x = f'{a}'", "code"],
    ["py", 'def f():\n  """>>> f()\n  1"""', 'def f():\n  """>>> f()\n  2"""', "code"],
    ["py", '"a"\nprint(__doc__)', '"b"\nprint(__doc__)', "code"],
    ["py", "a()", "a()  # noqa", "remarks"],
    ["go", "package p\nvar a = []int{1}", "// P.\npackage p\n\nvar a = []int{\n\t1,\n}\n", "layout"],
    ["go", "package p\nvar a = f(b)\n", "package p\nvar a = f(b\n)\n", "code"],
    ["go", "package p\n", "//go:build linux\n\npackage p\n", "code"],
    ["go", 'package p\n// int a;\nimport "C"\n', 'package p\n// int b;\nimport "C"\n', "code"],
    ["go", "package p\nfunc Example() {\n// Output: 1\n}\n", "package p\nfunc Example() {\n// Output: 2\n}\n", "code"],
    ["rs", "/// A.\nfn f(a: u8) {}", "/// B.\nfn f(\n  a: u8,\n) {\n}", "layout"],
    ["rs", "/// ```\n/// a();\n/// ```\nfn f() {}", "/// ```\n/// b();\n/// ```\nfn f() {}", "code"],
    ["rs", "fn f() { a }", "fn f() { a; }", "code"],
    ["java", "class A { int a; }", "/** A. */\nclass A {\n  int a; // a\n}", "layout"],
    ["java", "class A { // a\n}", "class A { // \\u000a int a;\n}", "code"],
    ["kt", "fun f(a: Int) { g(a); }\n", "/** F. */\nfun f(\n  a: Int,\n) {\n  g(a)\n}\n", "layout"],
    ["kt", "val a = b as C\n", "val a = b as D\n", "code"],
    ["rb", "f('a')", '# b\nf(\n  "a",\n)\n', "layout"],
    ["rb", "f('#{a}')", 'f("#{a}")', "code"],
    ["rb", "a = <<A\n b\nA\n", "a = <<A\n  b\nA\n", "code"],
    ["rb", "a\n", "# frozen_string_literal: true\na\n", "code"],
    ["c", "int f(){return 1;}", "/* F. */\nint f() {\n  return 1;\n}\n", "layout"],
    ["c", "#define A(x) x\n", "#define A (x) x\n", "code"],
    ["h", "class A { public: int a; };", "class A {\npublic:\n  int a; // a\n};", "layout"],
    ["cpp", "char a = ' ';", "char a = '\t';", "code"],
  ], ([ending, before, after]) => differsIn(ending, before, after)));

Deno.test("logging and the wording of exceptions are remarks, unless they do something", () =>
  checkRows<Row>([
    ["js", "a()", "console.warn(`a ${b}`); this.logger.info('b', c); a()", "remarks"],
    ["js", "a()", "console.warn(b++); a()", "code"],
    ["js", "a()", "catalog.info(b); a()", "code"],
    ["js", "throw new Error('a')", "throw new Error('b ' + c)", "remarks"],
    ["js", "throw new Error('a')", "throw new TypeError('a')", "code"],
    ["js", "throw redirect('/a')", "throw redirect('/b')", "code"],
    ["py", "a()", "log.info('%s', len(b))\nmetrics.increment('a')\na()", "remarks"],
    ["py", "a()", "log.info('%s', b.pop())\na()", "code"],
    ["py", "a()", "if b:\n  log.info('b')\na()", "remarks"],
    ["py", "a()", "if b():\n  log.info('b')\na()", "code"],
    ["py", "a()", "print('b')\na()", "code"],
    ["py", "return a  # type: ignore[return-value]", "return a", "remarks"],
    ["js", "// eslint-disable-next-line no-eval\na()", "a()", "remarks"],
    ["js", "/* eslint-disable no-eval @jsx h */\na()", "a()", "code"],
    ["py", "raise ValueError('a')", "raise ValueError(f'b {c}')", "remarks"],
    ["go", "", 'log.Printf("%d", a)', "remarks"],
    ["go", "", 'log.Fatal("a")', "code"],
    ["go", 'return errors.New("a")', 'return errors.New("b")', "remarks"],
    ["go", 'return fmt.Errorf("a: %w", e)', 'return fmt.Errorf("b: %w", e)', "remarks"],
    ["go", 'return fmt.Errorf("a: %w", e)', 'return fmt.Errorf("a: %v", e)', "code"],
    ["rs", 'panic!("a");', 'log::info!("{}", a); panic!("b");', "remarks"],
    ["rs", "", 'info!("{}", a.pop());', "code"],
    ["java", 'throw new AException("a");', 'LOG.debug("a"); throw new AException("b");', "remarks"],
    ["kt", 'throw AException("a")', 'logger.info("a")\nthrow AException("b")', "remarks"],
    ["rb", 'raise A, "a"', 'Rails.logger.info "a"\nraise A, "b"', "remarks"],
    ["cpp", 'throw std::runtime_error("a");', 'spdlog::info("a"); throw std::runtime_error("b");', "remarks"],
  ], ([ending, before, after]) => differsIn(ending, inFunction(ending, before), inFunction(ending, after))));

Deno.test("a file with no grammar, with an error, or nested too deeply has no syntax", async () => {
  const parse = await parserFor(["a.js", "a.lua"]);
  const texts = [["a.lua", "a = 1"], ["a.js", "f("], ["a.js", "[".repeat(5000) + "]".repeat(5000)]] as const;
  assert.deepEqual(texts.map(([path, text]) => parse(path, text)), [undefined, undefined, undefined]);
});

Deno.test("TypeScript that parses only if code is respelled does not parse", async () => {
  const parse = await parserFor(["a.ts"]);
  assert.equal(parse("a.ts", "export type * from 'a'\nx = f\n  <T>(a)"), undefined);
  assert.equal(parse("a.ts", "interface A {\n  (): T\n  <U>(): U\n}\nf("), undefined);
});
