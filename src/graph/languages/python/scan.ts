// Leaps from one comment, string or keyword to the next. Nothing between them bears on the graph.

import type { Scan } from "../../language.ts";
import { BlindSpots, kindsOf, PROSE_ENDING } from "../blind_spots.ts";
import { firstMentions, type Mention } from "../mentions.ts";
import { namedReadsIn } from "../named_reads.ts";
import { installedApps } from "./installed_apps.ts";
import { Literals } from "./literals.ts";
import { loadedName } from "./loaders.ts";

/** `import name`, or `from name import members`. A relative name keeps its dots. */
export interface Import extends Mention {
  readonly members?: readonly string[];
}

/** What a Python file says about others. */
export interface PythonScan extends Scan {
  readonly imports: readonly Import[];
  /** Modules that are loaded by name. A final `*` stands for a computed rest. */
  readonly loads: readonly Mention[];
  /** Strings that could name a module or something in one, as `mock.patch` takes them. They too may end in `*`. */
  readonly dotted: readonly Mention[];
  /** Strings that could name a file or folder. */
  readonly paths: readonly Mention[];
  /** The literal part of each folder that is put on `sys.path`. */
  readonly searched: readonly Mention[];
  /** The first line that asks for installed entry points. */
  readonly entryPoints?: number;
}

const LOADERS = "import_module|__import__|import_string|importorskip|run_module|iter_modules|walk_packages|" +
  "spec_from_file_location|SourceFileLoader|run_path|autodiscover_tasks|autodiscover_modules";
const TELLING_IMPORTS = kindsOf({
  process: "subprocess pexpect sh plumbum scripttest",
  browser: "playwright selenium splinter",
  native: "ctypes cffi",
});
const TELLING_WORDS = kindsOf({
  read: "open read_text read_bytes listdir",
  process: `os.system os.popen os.execv os.execvp create_subprocess_exec create_subprocess_shell script_runner
    pytester.run`,
});
/** Code that knows where it is, and never looks further up, reads what lies in its own folder. */
const LOOKS_UP = /\.parent\.parent|\.parents\b|dirname\([\w.]*(?:dirname|abspath\([\w.]*dirname)|pardir|["']\.\.["'/]/;
const LANDMARK = new RegExp(
  [
    /[#"']/.source,
    `\\b(?:from|import|${LOADERS}|(?:iter_)?entry_points|sys\\.path|syspath_prepend|addsitedir)\\b`,
    /\b(?:pytest_plugins|(?:[A-Z]{1,20}_){1,3}APPS|__all__)\b/.source,
    `\\b(?:${[...TELLING_WORDS.keys()].map((word) => word.replace(".", "\\.")).join("|")})\\b`,
    /\n(?=[A-Za-z\u00c0-\uffff])/.source,
  ].join("|"),
  "g",
);
const FROM = /((?:[ \t.\w\u00c0-\uffff]|\\\n){1,400}?)\bimport\b/y;
const IMPORTED = /(?:[ \t]|\\\n)*(?:\((?:[^)#]+|#.*)*|(?:[^\n;#\\"']+|\\\n)*)/y;
const DEFINITION = /(?:(?:async +)?def|class|type) +([\p{L}][\p{L}\d_]*)|(\p{L}[\p{L}\d_]*) *(?:=(?!=)|: *\w)/uy;
const KEYWORD = /^(else|try|finally|except|lambda)$/;
const LIST = /[^=\n]{0,80}=[ \t]*(\[[^\]]{0,20000}|\([^)]{0,20000}|.{0,400})/y;
const MAX_ARGUMENTS = 240;

/** Undefined if the text ends inside a string. */
export function scanPython(text: string, path: string): PythonScan | undefined {
  return new Scanner(text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text, path.endsWith("__init__.py")).scan();
}

class Scanner {
  readonly #exports = new Set<string>();
  readonly #imports: Import[] = [];
  readonly #loads: Mention[] = [];
  readonly #literals: Literals;
  readonly #searched: Mention[] = [];
  readonly #blindSpots = new BlindSpots();
  #entryPoints: number | undefined;
  #apps: Mention[] | undefined;
  #isNamedRead?: ReturnType<typeof namedReadsIn>;
  #listEnd = 0;
  #at = 0;
  #line = 0;
  #lineEnd = -1;

  constructor(readonly text: string, readonly isPackage: boolean) {
    this.#literals = new Literals(text, (name) => this.#mention(name));
  }

  scan(): PythonScan | undefined {
    this.#definition();
    for (let found = this.#match(LANDMARK); found; found = this.#match(LANDMARK)) {
      const [word] = found;
      this.#at = found.index + word.length;
      if (word === '"' || word === "'") {
        this.#at = this.#literals.read(found.index);
        if (this.#at < 0) return undefined;
      } else if (word === "\n") this.#definition();
      else if (word === "#") this.#at = endOfLine(this.text, this.#at);
      else this.#keyword(word);
    }
    return this.#findings();
  }

  #findings(): PythonScan {
    const { dotted, paths, modules } = this.#literals;
    const prose = paths.find(({ name }) => PROSE_ENDING.test(name));
    if (prose) this.#blindSpots.note("prose", prose.line);
    for (const { name, line } of this.#imports) {
      const top = name.split(".", 1)[0]!;
      this.#blindSpots.note(TELLING_IMPORTS.get(top), line);
      if (top === "lazy_loader") this.#loads.push({ name: ".*", line });
      if (top === "stevedore") this.#entryPoints ??= line;
    }
    const staysHome = (): boolean => this.text.includes("__file__") && !LOOKS_UP.test(this.text);
    return {
      exports: [...this.#exports],
      blindSpots: this.#blindSpots.found.filter(({ kind }) => kind !== "read" || !staysHome()),
      imports: this.#imports,
      loads: firstMentions([...this.#loads, ...this.#apps ?? [], ...modules]),
      dotted: firstMentions(dotted),
      paths: firstMentions(paths),
      searched: firstMentions(this.#searched),
      ...this.#entryPoints && { entryPoints: this.#entryPoints },
    };
  }

  #match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.text);
  }

  #mention(name: string): Mention {
    for (; this.#lineEnd < this.#at; this.#line++) this.#lineEnd = endOfLine(this.text, this.#lineEnd + 1);
    return { name, line: this.#line };
  }

  #definition(): void {
    const found = this.#match(DEFINITION);
    const name = found?.[1] ?? found?.[2];
    if (name && !KEYWORD.test(name)) this.#exports.add(name);
  }

  #keyword(word: string): void {
    if (word === "from") return this.#from();
    if (word === "import") {
      const { line } = this.#mention("");
      for (const [name] of this.#importedNames()) this.#imports.push({ name, line });
    } else if (TELLING_WORDS.has(word)) {
      const kind = TELLING_WORDS.get(word);
      const isComputed = this.#match(/\((?!\s*(?:"[^"\n]*"|'[^'\n]*')\s*[,)])/y);
      const isBlind = (): boolean => !(this.#isNamedRead ??= namedReadsIn(this.text))(this.#at - word.length, this.#at);
      if (kind !== "read" || (isComputed && isBlind())) this.#blindSpots.note(kind, this.#mention("").line);
    } else if (word === "__all__") {
      for (const name of this.#listed()) this.#exports.add(name);
    } else if (word === "pytest_plugins") {
      for (const name of this.#listed()) this.#loads.push(this.#mention(name));
    } else if (word.endsWith("_APPS")) {
      this.#apps ??= installedApps(this.text).map((name) => this.#mention(name));
    } else if (word.endsWith("entry_points")) {
      if (this.text[this.#at] === "(") this.#entryPoints ??= this.#mention("").line;
    } else if (word === "sys.path" || word === "syspath_prepend" || word === "addsitedir") {
      this.#searchPath();
    } else if (this.text[this.#at] === "(" && !this.text.endsWith("def ", this.#at - word.length)) {
      this.#loads.push(this.#mention(loadedName(word, this.#ahead().slice(1))));
    } else if (this.#match(/ as /y)) this.#loads.push(this.#mention("*"));
  }

  #from(): void {
    const found = this.#match(FROM);
    if (!found) return;
    const isTopLevel = (this.text[this.#at - "from".length - 1] ?? "\n") === "\n";
    const mention = this.#mention(found[1]!.replace(/[\s\\]/g, ""));
    this.#at += found[0].length;
    const names = this.#importedNames();
    this.#imports.push({ ...mention, members: names.map(([name]) => name) });
    for (const [name, alias] of names) {
      const isReexport = alias === name || (this.isPackage && isTopLevel);
      if (isReexport && /^[^_*]/.test(alias ?? name)) this.#exports.add(alias ?? name);
      // Calls to a loader under another name cannot be followed.
      if (name === "import_module" && alias) this.#loads.push({ name: "*", line: mention.line });
    }
  }

  #importedNames(): [name: string, alias?: string][] {
    const [list] = this.#match(IMPORTED)!;
    this.#at += list.length;
    return list.replace(/#.*|[(\\]/g, " ").split(",").flatMap((item) => {
      const words = item.trim().split(/\s+/);
      const alias = words.at(-2) === "as" ? words.splice(-2)[1] : undefined;
      return words[0] ? [[words.join(""), alias]] : [];
    });
  }

  /** The strings in the list that is being assigned. */
  #listed(): string[] {
    const found = this.#at < this.#listEnd ? null : this.#match(LIST);
    if (!found) return [];
    this.#listEnd = this.#at + found[0].length;
    return literalsIn(found[1]!.replace(/#.*/g, "")).flatMap((names) => names.match(/[\w.]+/g) ?? []);
  }

  #searchPath(): void {
    const [edit] =
      /^(\.(insert|append|extend))?\((.|\n(?=[ \t)]))*|^\s*(\[.{0,9}\]\s*)?\+?=(?!=).*/.exec(this.#ahead()) ?? [];
    if (edit === undefined) return;
    const parts = literalsIn(edit.split(/\)\n(?!\s*\))/)[0]!);
    for (const name of new Set([parts.join("/"), ...parts])) this.#searched.push(this.#mention(name));
  }

  #ahead(): string {
    return this.text.slice(this.#at, this.#at + MAX_ARGUMENTS);
  }
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function literalsIn(code: string): string[] {
  return [...code.matchAll(/["']([^"'\n]*)["']/g)].map((found) => found[1]!);
}
