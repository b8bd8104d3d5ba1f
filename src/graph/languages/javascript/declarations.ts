// What a script offers: its exports, and what it declares for other files to see without an import.

import { COMMENT, matchAt } from "./characters.ts";
import { commonJsExports, esmExports, type Exported } from "./exported_names.ts";
import type { Findings } from "./findings.ts";

const AMBIENT_HEADER = /\s+(?:global(?=\s*\{)|module\s*["']([^"'\n]{1,300})["'])\s*/y;
const DECLARED_NAME =
  /\b(?:var|let|const|function|class|interface|type|enum|namespace)\s+([\w$]+)|(?<![\w$])([\w$]+)\??[:(<]/g;

/** Notes one script's declarations. Each method takes the offset after its keyword. */
export class Declarations {
  readonly #text: string;
  readonly #findings: Findings;
  #exportsEnd = 0;
  #ambientEnd = 0;
  #hasNamespaces?: boolean;

  constructor(text: string, findings: Findings) {
    this.#text = text;
    this.#findings = findings;
  }

  /** An `import` or `export` makes a module of the file, unless it is in a `declare module` block. */
  moduleSyntax(at: number): void {
    if (at >= this.#ambientEnd) this.#findings.isScript = false;
  }

  export(at: number): void {
    if (at < this.#ambientEnd) return;
    const isIndented = this.#text.endsWith("\texport", at) || this.#text.endsWith("  export", at);
    if (isIndented) this.#hasNamespaces ??= /^(?:export )?(?:declare )?(?:namespace|module) \w/m.test(this.#text);
    if (isIndented && this.#hasNamespaces) return;
    this.moduleSyntax(at);
    this.#offer(esmExports, at);
  }

  exports(at: number): void {
    this.#offer(commonJsExports, at);
  }

  /** Returns the module that is declared or augmented, if any. */
  declare(at: number): string | undefined {
    const header = at >= this.#ambientEnd && matchAt(AMBIENT_HEADER, this.#text, at);
    if (!header) return undefined;
    const [{ length }, module] = header;
    if (module) this.#findings.ambientModules.add(module);
    if (this.#text[at + length] !== "{") return module;
    this.#ambientEnd = blockEnd(this.#text, at + length);
    const block = this.#text.slice(at + length, this.#ambientEnd).replace(COMMENT, "");
    for (const [, declared, member] of block.matchAll(DECLARED_NAME)) {
      this.#findings.ambientNames.add(declared ?? member!);
    }
    return module;
  }

  #offer(read: (text: string, at: number) => Exported, at: number): void {
    if (at < this.#exportsEnd) return;
    const { names, end } = read(this.#text, at);
    for (const name of names) this.#findings.exports.add(name);
    this.#exportsEnd = end;
  }
}

function blockEnd(text: string, start: number): number {
  const marks = new RegExp(String.raw`${COMMENT.source}|"[^"\n]*"?|'[^'\n]*'?|[{}]`, "g");
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === "{") depth++;
    else if (mark[0] === "}" && --depth === 0) return marks.lastIndex;
  }
  return text.length;
}
