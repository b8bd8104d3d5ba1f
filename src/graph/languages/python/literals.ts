// Reads Python's strings, for those that may name a file or a module.

import type { Mention } from "../mentions.ts";

const DOTTED = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*[.:][A-Za-z_][\w.]*(\(\))?$/;
/** The fixed start of a dotted name whose rest is filled in, or added on. */
const DOTTED_START = /^((?:[A-Za-z_]\w*\.)+\w*)(?:\{|%[s(]|$)/;
const PATH = /^[\p{L}\d_.@+/*?{}%-][\p{L}\d_.@+ /*?{}%-]*$/u;
/** Entries of a dictionary that hold only words. Tests are full of them, and none can be a path or a module. */
const DULL_ENTRIES = /(?:"[\w -]+": (?:(?:"[\w -]+"|True|False)(?=[,}]))?(?:[ ,{}[\]]|\n(?= )){0,200}){1,100}/y;
const JOINER = /^\s*[,/]\s*[rfRF]?$/;
const MAX_LITERAL = 240;
const MAX_JOINED = 12;

/** The strings of one file. `mention` gives a name the line of the string that is being read. */
export class Literals {
  readonly dotted: Mention[] = [];
  readonly paths: Mention[] = [];
  /** Modules that are run or loaded by name, as in `python -m app`. */
  readonly modules: Mention[] = [];
  /** The latest strings, while only commas or slashes part them. */
  readonly #run = { parts: [] as string[], end: 0 };

  constructor(readonly text: string, readonly mention: (name: string) => Mention) {}

  /** Reads the string that opens at an offset. Returns the offset after it, or -1 if the text ends in it. */
  read(opening: number): number {
    const { text } = this;
    DULL_ENTRIES.lastIndex = opening;
    if (DULL_ENTRIES.test(text)) {
      this.#run.parts = [];
      return DULL_ENTRIES.lastIndex;
    }
    const quote = text[opening]!;
    const close = text[opening + 1] === quote && text[opening + 2] === quote ? quote.repeat(3) : quote;
    const start = opening + close.length;
    const end = endOfString(text, start, close);
    if (end >= text.length) return close === quote ? start : -1;
    if (end - start <= MAX_LITERAL) this.#literal(text.slice(start, end), opening);
    return this.#run.end = text[end] === quote ? end + close.length : end;
  }

  #literal(value: string, opening: number): void {
    const gap = opening - this.#run.end <= 40 ? this.text.slice(this.#run.end, opening) : "";
    if (!JOINER.test(gap) || this.#run.parts.length >= MAX_JOINED) this.#run.parts = [];
    const isModule = this.#run.parts.at(-1) === "-m" || this.text.endsWith(".from_object(", opening);
    const run = isModule ? value : value.includes(" -m ") && / -m +([\w.]+)/.exec(value)?.[1];
    if (run) this.modules.push(this.mention(run));
    if (value.includes(".")) this.#dottedStart(value, opening);
    if (!PATH.test(value)) {
      this.#run.parts = [];
      if (DOTTED.test(value)) this.dotted.push(this.mention(value));
      return;
    }
    const isJoined = this.#run.parts.push(value) > 1;
    if (value.includes(".") && DOTTED.test(value)) this.dotted.push(this.mention(value));
    if (/[./]/.test(value)) this.#path(value);
    else if (this.#followsFolder(opening) && !this.#leadsToFile(opening + value.length + 2)) this.#path(`${value}/`);
    if (isJoined && (value.includes(".") || gap.includes("/"))) this.#path(this.#run.parts.join("/"));
  }

  #dottedStart(value: string, opening: number): void {
    const start = DOTTED_START.exec(value)?.[1];
    const end = opening + value.length + 2;
    if (start && (start !== value || /^\s*\+/.test(this.text.slice(end, end + 8)))) {
      this.dotted.push(this.mention(`${start}*`));
    }
  }

  /** Whether a bare word is joined onto a path, as in `HERE / "prompts"`. */
  #followsFolder(opening: number): boolean {
    const before = this.text.slice(Math.max(0, opening - 16), opening);
    return /(\/ ?|(Path|joinpath|listdir|open)\(|(__file__\)*|[A-Z_]{3}|_dir|_path), )$/.test(before);
  }

  /** Whether literals go on to name one file, as in `"data" / "rates.csv"`. */
  #leadsToFile(end: number): boolean {
    return /^( ?[,/] ?["'][\w-]+["']){0,8} ?[,/] ?["'][\w-]+\.[\w.]+["']/.test(this.text.slice(end, end + MAX_LITERAL));
  }

  #path(literal: string): void {
    // What comes before the first slash of f"{here}/data.json" is some folder above.
    this.paths.push(this.mention(literal.replace(/^(\{[\w.]*\}|%s)\//, "")));
  }
}

/** A one-line string that is left open ends with its line, as where an f-string's field goes on to the next. */
function endOfString(text: string, start: number, close: string): number {
  let at = start;
  for (; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === "\n" ? close.length === 1 : character === close[0] && text.startsWith(close, at)) break;
  }
  return at;
}
