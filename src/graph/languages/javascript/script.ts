// Finds what a script imports, mentions, exports and declares.

import { nameOf } from "../../../host/mod.ts";
import type { BlindSpot } from "../../language.ts";
import { namedReadsIn } from "../named_reads.ts";
import { endOf, matchAt, nameStart } from "./characters.ts";
import { Declarations } from "./declarations.ts";
import type { Findings } from "./findings.ts";
import { lex, type Listener, stopsAt } from "./lexer.ts";
import { Mentions } from "./mentions.ts";
import { mayHoldNames, namesInComment } from "./pragmas.ts";
import { ANY, type ReferenceKind } from "./reference.ts";

const READS = "(?:read[dD]ir|readFile|readTextFile|createReadStream|walk|fork|importScripts)(?:Sync)?";
const WORDS = String.raw`\b(?:import|from|exports?|_?_?require|createRequire|declare|__dirname|join|resolve|URL|` +
  `jest|vi|mock|Command|spawn(?:Sync)?|dlopen|cy|${READS})`;
const STOPS = { plain: stopsAt(WORDS, false), jsx: stopsAt(WORDS, true) };
const IS_READ = new RegExp(`^${READS}$`);
const SPECIFIER = / ?(?:"[^"\\\n]*"|'[^'\\\n]*')/y;
const MOCK = new RegExp(
  String.raw`\s*\.\s*(?:(?:do|un|doUn|set|unstable_)?[mM]ock(?:Module)?|(?:require|import)(?:Actual|Mock)|module|` +
    String.raw`(?:create|gen)MockFromModule)\s*(?:<[^\n]{0,200}?>)?(?=\((?!\s*import\b))`,
  "y",
);
const GLOB = /\.meta\s*\.glob(?:Eager)?\s*(?:<[^]{0,300}?>)?(?=\()/y;
const PARAMETERS = /\(\s*[\w$]+\??\s*:|\([\w$, ]{0,100}\) ?\{/y;
const ASSIGNED = /(?<=([\w$]+) ?= ?(?:\/\*[^*]{0,40}\*\/\s*)?(?:\w+\.)?)/y;
const PROSE_ENDING = /["'*}]\.(?:mdx?|markdown)["'`]/;
const MAX_REQUIRE_NAMES = 8;

/** Scans a script, or the script that starts at `offset` in a component. */
export function scanScript(text: string, path: string, findings: Findings, offset = 0): void {
  const jsx = !/\.(?:[cm]?ts|svelte)$/.test(path);
  const first = new ScriptScanner(text, path, findings, offset);
  lex(text, jsx ? STOPS.jsx : STOPS.plain, first);
  first.mentions.finish();
  if (first.requireNames.size === 0) return;

  const names = [...first.requireNames].slice(0, MAX_REQUIRE_NAMES);
  if (names.length < first.requireNames.size) findings.refer("module", ANY, offset);
  lex(text, stopsAt(names.map(RegExp.escape).join("|"), jsx), first);
}

class ScriptScanner implements Listener {
  readonly mentions: Mentions;
  /** The other names that `require` is given. Their calls take a second pass. */
  readonly requireNames = new Set<string>();
  readonly #declarations: Declarations;
  readonly #text: string;
  readonly #findings: Findings;
  readonly #offset: number;
  readonly #readsJsDoc: boolean;
  #namesProse?: boolean;
  #isNamedRead?: ReturnType<typeof namedReadsIn>;

  constructor(text: string, path: string, findings: Findings, offset: number) {
    this.mentions = new Mentions(text, nameOf(path), (kind, name, at) => this.#refer(kind, name, at));
    this.#declarations = new Declarations(text, findings);
    this.#text = text;
    this.#findings = findings;
    this.#offset = offset;
    this.#readsJsDoc = !/\.[cm]?ts$/.test(path);
  }

  string(start: number, end: number): void {
    const isSpecifier = this.#text.endsWith("from ", start) || this.#text.endsWith("import ", start);
    if (!isSpecifier) this.mentions.string(start, end);
  }

  template(start: number): void {
    this.mentions.template(start);
  }

  comment(start: number, end: number): void {
    // Most of a library's text can be JSDoc, and in TypeScript only a comment at the top may hold a pragma.
    if (this.#text[start + 1] === "*" && !this.#readsJsDoc && end - start > 200) return;
    const comment = this.#text.slice(start, end);
    if (!mayHoldNames(comment)) return;
    for (const [kind, name, at] of namesInComment(comment, this.#readsJsDoc)) this.#refer(kind, name, start + at);
  }

  word(start: number, end: number, previous: number): void {
    const word = this.#text.slice(start, end);
    const isMember = this.#text[previous] === "." && this.#text[previous - 1] !== ".";
    const owner = isMember ? this.#text.slice(nameStart(this.#text, previous), previous) : undefined;
    if (this.#text[previous] === "#" || (owner === undefined && this.#keyword(word, start, end))) return;
    switch (word) {
      case "import": // A member is never followed by a string, but a line that was cut short at a dot may be.
        return this.#staticImport(end);
      case "exports":
        if (owner === undefined || owner === "module") this.#declarations.exports(end);
        return;
      case "jest":
      case "vi":
      case "mock":
        return this.#call("mock", this.#after(MOCK, end));
      case "join":
      case "resolve":
      case "URL":
        if (this.#buildsPath(word, owner, end)) this.mentions.built(start);
        return;
      case "Command":
      case "spawn":
      case "spawnSync":
        return owner === "Deno" || owner === "Bun" ? this.#loseSight("process", start) : undefined;
      case "dlopen":
        return this.#loseSight("native", start);
      case "cy":
        return this.#after(/\s*\.(?:visit|request)\(/y, end) ? this.#loseSight("browser", start) : undefined;
      case "createRequire":
        return this.#createRequire(start, end);
    }
    if (IS_READ.test(word)) this.#read(word, end);
    else if (/^_*require$/.test(word) || this.requireNames.has(word)) this.#require(start, end, owner);
  }

  /** Returns whether the word was one of those that mean nothing after a dot. */
  #keyword(word: string, start: number, end: number): boolean {
    if (word === "from") this.#staticImport(end);
    else if (word === "import") this.#import(start, end);
    else if (word === "export") this.#declarations.export(end);
    else if (word === "__dirname") this.mentions.built(start);
    else if (word === "declare") this.#refer("optional", this.#declarations.declare(end)?.replace(/.*\*.*/, ""), end);
    else return false;
    return true;
  }

  #refer(kind: ReferenceKind, name: string | undefined, at: number): void {
    if (name) this.#findings.refer(kind, name, this.#offset + at);
  }

  #loseSight(kind: BlindSpot["kind"], at: number): void {
    this.#findings.loseSight(kind, this.#offset + at);
  }

  /** The offset after a pattern that matches here, or 0. */
  #after(pattern: RegExp, at: number): number {
    return endOf(pattern, this.#text, at);
  }

  #staticImport(end: number): void {
    const plainEnd = this.#after(SPECIFIER, end);
    if (!plainEnd && !this.#after(/\s*["'/]/y, end)) return;
    const start = end + (this.#text[end] === " " ? 2 : 1);
    const name = plainEnd ? this.#text.slice(start, plainEnd - 1) : this.mentions.read(end, (it) => it.literal());
    if (name !== undefined) this.#declarations.moduleSyntax(end);
    this.#refer("module", name, end);
  }

  #import(start: number, end: number): void {
    if (this.#after(/ [{*\w]/y, end)) {
      if (this.#after(/ [\w$]+ ?=/y, end)) this.#declarations.moduleSyntax(end);
      return;
    }
    if (this.#text[end] !== ".") {
      this.#staticImport(end);
      return this.#call("module", end);
    }
    if (this.#after(/\.meta\.(?:dir|url|filename)/y, end)) return this.mentions.built(start);
    if (this.#after(/\.meta\.vitest\b/y, end)) this.#findings.holdsTests = true;
    this.#call("module", this.#after(/\.(?:defer|source)\b/y, end));
    this.#call("optional", this.#after(/\.meta\.resolve\b/y, end));
    this.#context(this.#after(/\.meta\.webpackContext\b/y, end));
    this.#glob(this.#after(GLOB, end));
  }

  #require(start: number, end: number, owner: string | undefined): void {
    if (owner !== undefined && !/^(?:module|main|parent|globalThis|global|window)$/.test(owner)) return;
    if (this.#text[end] === "(") return this.#call("module", end);
    this.#call("module", this.#after(/(?:\?\.|<[^\n]{0,100}?>)?/y, end));
    this.#call("optional", this.#after(/\s*\.resolve\b/y, end));
    this.#context(this.#after(/\s*\.context\b/y, end));
    if (this.#after(/[;\r\n]/y, end)) this.#nameRequire(start);
    if (this.#after(/(?<=\.(?:map|forEach)\([\w$]+)\)/y, end)) this.#refer("module", ANY, end);
  }

  #createRequire(start: number, end: number): void {
    if (this.#text[end] !== "(") return;
    this.#nameRequire(start);
    const after = this.mentions.read(end + 1, (reader) => {
      reader.items(")");
      return reader.offset;
    });
    this.#require(start, after, undefined);
  }

  #nameRequire(start: number): void {
    const name = matchAt(ASSIGNED, this.#text, start)?.[1];
    if (name !== undefined && !/^_{0,2}require$/.test(name)) this.requireNames.add(name);
  }

  /** The first argument of the call that starts at an offset. Undefined if it is a definition, or no call. */
  #argument(at: number): string | undefined {
    if (!at || !this.#after(/\s*[(/]/y, at) || this.#after(PARAMETERS, at)) return undefined;
    const variable = matchAt(/\(\s*(?:\/\*[^*]{0,80}\*\/\s*)?([\w$]+)\s*[,)]/y, this.#text, at)?.[1];
    const value = this.mentions.read(at, (reader) => reader.take("(") && !reader.take(")") ? reader.item() : undefined);
    return value === ANY && variable ? this.mentions.constant(variable) : value;
  }

  #call(kind: ReferenceKind, at: number): void {
    this.#refer(kind, this.#argument(at), at);
  }

  #context(at: number): void {
    const folder = this.#argument(at);
    if (folder !== undefined) this.#refer("module", `${folder}/${ANY}`, at);
  }

  #glob(at: number): void {
    if (!at) return;
    const { globs, options } = this.mentions.read(at, (reader) => {
      reader.take("(");
      const globs = reader.take("[") ? reader.items("]") : [reader.item()];
      const start = reader.offset;
      reader.items(")");
      return { globs: globs.join("\n"), options: this.#text.slice(start, reader.offset) };
    });
    if (globs.includes(ANY) || /\bbase\b/.test(options)) this.#refer("module", ANY, at);
    else this.#refer("glob", globs, at);
  }

  /** In `readdir("pages")`, even a bare word is a path. */
  #read(word: string, end: number): void {
    const isComputed = /read/i.test(word) && this.#after(/\((?!\s*(?:"[^"\n]*"|'[^'\n]*')\s*[,)])/y, end);
    const isBlind = isComputed && !(this.#isNamedRead ??= namedReadsIn(this.#text))(end - word.length, end);
    if (isBlind) this.#loseSight("read", end);
    if (isBlind && (this.#namesProse ??= PROSE_ENDING.test(this.#text))) this.#loseSight("prose", end);
    this.#refer("path", matchAt(/\(\s*["']([\w.-]{1,100})["']\s*[,)]/y, this.#text, end)?.[1], end);
  }

  #buildsPath(word: string, owner: string | undefined, end: number): boolean {
    if (this.#text[end] !== "(") return false;
    if (owner !== undefined) return /path|posix|win32/i.test(owner);
    if (word === "URL") return !this.#after(/\(["'`]\w+:/y, end);
    // A promise's `resolve("done")` is no path.
    return word !== "resolve" || !this.#after(/\((?:["']\w*["']|[\w$]*)\)/y, end);
  }
}
