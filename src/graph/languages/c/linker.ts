import { nameOf } from "../../../host/mod.ts";
import type { Dependency, Group, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { Headers } from "./headers.ts";
import type { CScan } from "./scan.ts";

const SOURCE = /\.(c|cc|cpp|cxx|c\+\+|C|cppm|ixx|cu|s|S|m|mm)$/;
const NOT_SHIPPED = /(^|\/)(tests?|testing|examples?|bench\w*|fuzz\w*)\//;

/** Finds the source files that a file is linked with, by the symbols that they define. */
export class Linker {
  /** The source files that define each symbol. A method counts as its class. */
  readonly #definers = new Map<string, string[]>();
  /** By header, the source files that include it and whose definitions cannot be seen. */
  readonly #unseen = new Map<string, string[]>();
  /** The same for tests that have no `main`. Only a test program that includes the header is linked with them. */
  readonly #unseenTests = new Map<string, string[]>();
  readonly #byStem: Map<string, string[]>;
  readonly #unread: string[];

  constructor(readonly tree: Tree<CScan>, readonly headers: Headers) {
    const sources = tree.paths().filter((path) => SOURCE.test(path));
    const libraries = sources.filter((path) => !tree.isTest(path) && !this.#hasMain(path));
    const classes = new Set([...tree.scans].flatMap(([, scan]) => scan.classes));
    this.#byStem = Map.groupBy(libraries, stemOf);
    this.#unread = libraries.filter((path) => !tree.scans.has(path));
    for (const path of sources) this.#addDefinitions(path, classes);
    for (const path of sources) if (!this.#hasMain(path)) this.#addIfUnseen(path);
  }

  *dependencies(path: string, scan: CScan): Generator<Dependency> {
    const isSource = SOURCE.test(path);
    const definitionOf = this.tree.isTest(path) ? this.#forTests : this.#forCode;
    const own = new Set(isSource ? scan.defines.filter((symbol) => !symbol.startsWith("module ")) : []);
    for (const symbol of scan.needs) {
      if (!own.has(symbol) && this.#definers.has(symbol)) yield { on: definitionOf(symbol), kind: "package" };
    }
    if (this.tree.isTest(path) && this.#hasMain(path)) {
      for (const header of this.#headersOf(path, scan)) yield { on: this.#testsBehind(header), kind: "assumed" };
    }
    if (isSource) return;
    const namesakes = this.#byStem.get(stemOf(path));
    if (namesakes) yield { on: groupOf(`the source files named ${stemOf(path)}`, () => namesakes), kind: "package" };
    for (const on of this.#unseen.get(path) ?? []) yield { on, kind: "assumed" };
    yield { on: groupOf("the C and C++ that could not be read", () => this.#unread), kind: "assumed" };
  }

  readonly #forTests = memoize((symbol: string) => this.#definitions(symbol, true));
  readonly #forCode = memoize((symbol: string) => this.#definitions(symbol, false));

  /** Programs are not linked with each other: their definitions count only where no library has one. */
  #definitions(symbol: string, forTest: boolean): Group {
    return groupOf(`the definitions of ${symbol}${forTest ? ", tests included" : ""}`, () => {
      const all = this.#definers.get(symbol) ?? [];
      const shipped = all.filter((file) => !this.tree.isTest(file));
      const libraries = shipped.filter((file) => !this.#hasMain(file));
      const tests = all.filter((file) => this.tree.isTest(file) && !this.#hasMain(file));
      // What one test file defines is a stub for all. What many do, such as `setUp`, is each one's own.
      const isStub = tests.length === 1 && !tests.some((file) => this.tree.scans.get(file)?.holdsTests);
      return [...libraries.length > 0 ? libraries : shipped, ...forTest || isStub ? tests : []];
    });
  }

  readonly #hasMain = memoize((path: string) => this.tree.scans.get(path)?.defines.includes("main") === true);

  #addDefinitions(path: string, classes: ReadonlySet<string>): void {
    const symbols = this.tree.scans.get(path)?.defines.map((name) => {
      const [owner = "", member = owner] = name.split("::");
      return classes.has(owner) ? owner : member;
    });
    for (const symbol of new Set(symbols)) if (symbol !== "main") this.#definers.getOrInsert(symbol, []).push(path);
  }

  #addIfUnseen(path: string): void {
    const scan = this.tree.scans.get(path);
    if (!scan || (!scan.isOpaque && scan.defines.length > 0)) return;
    const unseen = this.tree.isTest(path) ? this.#unseenTests : this.#unseen;
    for (const header of this.#headersOf(path, scan)) {
      if (!NOT_SHIPPED.test(path) || NOT_SHIPPED.test(header)) unseen.getOrInsert(header, []).push(path);
    }
  }

  #testsBehind(header: string): Group {
    return groupOf(`the tests that implement ${header}`, () => this.#unseenTests.get(header) ?? []);
  }

  #headersOf(path: string, { includes }: CScan): string[] {
    return includes.flatMap((include) => this.headers.find(path, include));
  }
}

function stemOf(path: string): string {
  return nameOf(path).replace(/\.[^.]*$/, "");
}
