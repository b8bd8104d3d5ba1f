// Works out as much of a name or path as can be known without running the code.

import { COMMENT, endOf, nameStart, stringEnd } from "./characters.ts";
import { ANY, HERE } from "./reference.ts";

// Looking no further than this keeps a scan linear. What lies beyond counts as computed.
const WINDOW = 1000;
const MAX_DEPTH = 16;
const CLOSERS = new Set(",)]}");
const TRIVIA = new RegExp(String.raw`(?:\s+|${COMMENT.source})*`, "y");
const NAME = /(?:new\s+)?[\w$]+(?:\s*\??\.\s*[\w$]+)*/y;
const HARMLESS_SUFFIX = /(?:!(?!=)|\s*\.(?:href|pathname|toString\(\))|\s+as\s+[\w$]+)*/y;
const JOINS = /^(?:(?:[\w$.]*(?:path|posix|win32)[\w$]*)\.)?(?:join|resolve)$/i;
const PASSES_ON = /(?:^|\.)(?:fileURLToPath|pathToFileURL|fromFileUrl|toFileUrl|normalize(?:Path)?|realpathSync)$/;
const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|u\{([\da-f]{1,5})\}|\r?\n|([^]))/gi;

/** The names that stand for places in one file. */
export class Places {
  /** The variables that are known to hold a path. */
  readonly variables: Map<string, string> = new Map();

  constructor(readonly fileName: string) {}

  /** The value of a name such as `__dirname`. */
  get(name: string): string | undefined {
    const variable = this.variables.get(name);
    if (variable !== undefined) return variable;
    if (/^(?:__dirname|import\.meta\.dir(?:name)?)$/.test(name)) return HERE;
    return /^(?:__filename|import\.meta\.(?:filename|url))$/.test(name) ? `${HERE}/${this.fileName}` : undefined;
  }
}

/** Reads expressions from an offset on. In the values that it returns, `ANY` stands for each unknown part. */
export class ExpressionReader {
  /** The offsets of the strings and names that went into the values. */
  readonly understood: number[] = [];
  readonly #text: string;
  readonly #start: number;
  readonly #places: Places;
  #at = 0;
  #depth = 0;

  constructor(text: string, start: number, places: Places) {
    this.#text = text.slice(start, start + WINDOW);
    this.#start = start;
    this.#places = places;
  }

  /** How far it has read. */
  get offset(): number {
    return this.#start + this.#at;
  }

  /** The next character of code, or "". */
  peek(): string {
    const next = this.#text[this.#at] ?? "";
    if (next > " " && next !== "/" && next < "\x80") return next;
    this.#at = endOf(TRIVIA, this.#text, this.#at) || this.#at;
    return this.#text[this.#at] ?? "";
  }

  /** Moves past a character if it is next. */
  take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.#at++;
    return true;
  }

  /** Reads operands joined by `+`, whatever follows them. */
  sum(): string {
    let value = this.#operand();
    while (this.take("+")) value += this.#operand();
    return value.slice(0, WINDOW);
  }

  /** Reads up to a comma or closing bracket. */
  item(): string {
    const known = this.understood.length;
    const value = this.#depth++ < MAX_DEPTH ? this.sum() : ANY;
    this.#depth--;
    if (CLOSERS.has(this.peek())) return value;
    this.#skipItem();
    return this.#unknown(known);
  }

  /** Reads items up to and including a closing bracket. */
  items(closing: string): string[] {
    const values: string[] = [];
    while (!this.take(closing)) {
      values.push(this.item());
      if (!this.take(",") && this.peek() !== closing) return [...values, ANY];
    }
    return values;
  }

  /** Reads a quoted string or a template. Undefined if none is next. */
  literal(): string | undefined {
    const quote = this.peek();
    const start = this.#at;
    if (quote === "`") return this.#template();
    const end = quote === '"' || quote === "'" ? stringEnd(this.#text, start) : -1;
    if (end < 0) return undefined;
    this.understood.push(this.offset);
    this.#at = end;
    return unescaped(this.#text.slice(start + 1, end - 1));
  }

  #template(): string {
    this.understood.push(this.offset);
    this.#at++;
    let value = "";
    while (true) {
      value += unescaped(this.#match(/(?:[^`\\$]|\\[^]|\$(?!\{))*/y));
      if (this.#match(/`/y)) return value;
      if (!this.#match(/\$\{/y)) return value + ANY;
      value += this.item();
      if (!this.take("}")) return value + ANY;
    }
  }

  #operand(): string {
    const known = this.understood.length;
    let value = this.literal() ?? this.#named();
    this.#match(HARMLESS_SUFFIX);
    while (/[.([]/.test(this.peek())) {
      if (!this.#match(/\.+\s*[\w$]*/y)) this.items(this.#text[this.#at++] === "(" ? ")" : "]");
      value = ANY;
      if (this.#depth >= MAX_DEPTH) break;
    }
    return value === ANY ? this.#unknown(known) : value;
  }

  #named(): string {
    const start = this.offset;
    const written = this.#match(NAME);
    if (written === "" && this.peek() !== "(") return ANY;
    const name = written.replace(/^new\s+|[\s?]/g, "");
    // The scanner stops at the first word of `import.meta.url`, and at the last of `path.join`.
    this.understood.push(start, start + nameStart(written, written.length));
    if (this.take("(")) return called(name, this.items(")"));
    return this.#places.get(name) ?? ANY;
  }

  #unknown(known: number): string {
    this.understood.length = known;
    return ANY;
  }

  #skipItem(): void {
    let depth = 0;
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      if (depth === 0 && CLOSERS.has(next)) return;
      if ("([{".includes(next)) depth++;
      else if (")]}".includes(next)) depth--;
      this.#at = Math.max(this.#at + 1, "\"'`".includes(next) ? stringEnd(this.#text, this.#at) : 0);
    }
  }

  #match(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#text)) return "";
    return this.#text.slice(this.#at, this.#at = pattern.lastIndex);
  }
}

function called(name: string, values: string[]): string {
  const [first = ANY, second] = values;
  if (name === "" || PASSES_ON.test(name)) return values.length === 1 ? first : ANY;
  if (name === "process.cwd" || name === "Deno.cwd") return ".";
  if (name === "require.resolve" || name === "import.meta.resolve") {
    return first.startsWith(".") ? `${HERE}/${first}` : first;
  }
  if (JOINS.test(name)) return values.slice(Math.max(0, values.findLastIndex(isAnchored))).join("/");
  if (/(?:^|\.)dirname$/.test(name)) return isAnchored(first) ? `${first}/..` : ANY;
  if (name !== "URL" || second === undefined || !isAnchored(second) || /^\w+:/.test(first)) return ANY;
  return second.endsWith("/") ? second + first : `${second}/../${first}`;
}

function isAnchored(value: string): boolean {
  return value.startsWith(HERE);
}

function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, byte?: string, unit?: string, point?: string, plain?: string) => {
    const digits = byte ?? unit ?? point;
    return digits ? String.fromCodePoint(parseInt(digits, 16)) : plain ?? "";
  });
}
