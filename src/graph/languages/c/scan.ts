import { sortedSet } from "../../../host/mod.ts";
import type { Scan } from "../../language.ts";
import { blindSpotFinder } from "../blind_spots.ts";
import {
  BLOCK_COMMENT,
  DOUBLE_QUOTED,
  type Lexed,
  lexer,
  LINE_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Token,
  tokenAt,
} from "../lexer.ts";
import { type Mention, pathLiterals } from "../mentions.ts";
import { Outline } from "./outline.ts";

/** An `#include`, or another directive that reads a file. A computed one has the macro's name. */
export interface Include extends Mention {
  readonly form: "quoted" | "angled" | "computed";
}

/** What one C, C++ or assembly file says. */
export interface CScan extends Scan {
  readonly includes: readonly Include[];
  /** The macros that stand for a header's name. */
  readonly headerMacros: readonly (readonly [macro: string, header: string])[];
  /** What it defines for the linker. A method is `Class::name`. */
  readonly defines: readonly string[];
  /** What it calls or declares, and the classes whose bodies it holds. */
  readonly needs: readonly string[];
  readonly classes: readonly string[];
  /** Whether it may define more than can be seen, as through a macro. */
  readonly isOpaque: boolean;
  readonly literals: readonly Mention[];
}

const lex = lexer([
  LINE_COMMENT,
  BLOCK_COMMENT,
  {
    kind: "string",
    open: /(?:u8|[uUL])?R"[^\s()\\"]{0,16}\(/,
    close: (opening) => `)${opening.slice(opening.indexOf('"') + 1, -1)}"`,
  },
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
]);

const blindSpotsIn = blindSpotFinder({
  read: "fopen ifstream opendir",
  process: "system popen execl execlp execv execvp execve posix_spawn posix_spawnp CreateProcessA CreateProcessW",
  native: "dlopen LoadLibraryA LoadLibraryW",
});
const INCLUDES = new Set(["include", "include_next", "import", "embed"]);
const TEST_MACRO = /^(TEST(_[FP]|_CASE\w*)?|TYPED_TEST|SCENARIO|START_TEST|BOOST_\w+_TEST_CASE)$/;

/** Reads a file's includes, and the symbols that it defines and needs. Every branch of an `#if` counts. */
export function scanC(text: string, path: string): CScan | undefined {
  const lexed = lex(text);
  if (lexed.cutShort) return undefined;
  const outline = new Outline();
  const includes: Include[] = [];
  const headerMacros: [string, string][] = [];
  const code: Token[] = [];
  for (const line of logicalLines(lexed)) {
    const directive = reads(line, 0, "#") ? tokenAt(line, 1).text : undefined;
    const include = includeIn(line, directive);
    if (include) includes.push(include);
    else if (directive === undefined || directive === "define") { for (const token of line) code.push(token); }
    const header = directive === "define" ? headerAt(line, 3) : undefined;
    if (header) headerMacros.push([tokenAt(line, 2).text, header.name]);
    if (directive !== undefined) outline.branch(directive);
    else if (!include) { for (const token of line) outline.take(token); }
  }
  const isAssembly = /\.s$/i.test(path);
  const defines = isAssembly ? labelsOf(code) : outline.defines;
  const words = isAssembly ? code.map(({ text }) => text.replace(/^[$_]/, "")) : calledIn(code);
  const names = sortedSet([...defines, ...outline.declares, ...outline.classes]);
  return {
    blindSpots: blindSpotsIn(code),
    exports: names.filter((name) => /^\w+$/.test(name)),
    holdsTests: /\.c\w*$/.test(path) && code.some(({ text, column }) => column === 0 && TEST_MACRO.test(text)),
    includes,
    headerMacros,
    defines: sortedSet(defines),
    needs: sortedSet([...words, ...outline.declares, ...outline.classes]),
    classes: sortedSet(outline.classes),
    isOpaque: isAssembly || outline.isOpaque,
    literals: pathLiterals(code),
  };
}

/** The tokens of each line. A backslash joins a line to the next, as does a comment or string that spans them. */
function* logicalLines({ tokens, comments }: Lexed): Generator<Token[]> {
  const joined = new Set<number>();
  for (const { line, value } of [...tokens, ...comments]) {
    if (value.includes("\n")) value.split("\n").slice(1).forEach((_, offset) => joined.add(line + offset));
  }
  let line: Token[] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.text === "\\") joined.add(token.line);
    else line.push(token);
    const next = tokenAt(tokens, at + 1).line;
    let end = token.line;
    while (end < next && joined.has(end)) end++;
    if (end === next) continue;
    yield line;
    line = [];
  }
}

function includeIn(tokens: readonly Token[], directive: string | undefined): Include | undefined {
  const { line, text } = tokenAt(tokens, 0);
  if (directive !== undefined && INCLUDES.has(directive)) {
    const header = headerAt(tokens, 2) ?? { name: tokenAt(tokens, 2).text, form: "computed" };
    // The next header of that name is never the one beside it.
    return { ...header, line, ...directive === "include_next" && header.form === "quoted" && { form: "angled" } };
  }
  const isAssembler = text === "." && /^(include|incbin)$/.test(tokenAt(tokens, 1).text);
  const header = isAssembler || text === "import" ? headerAt(tokens, isAssembler ? 2 : 1) : undefined;
  return header && { ...header, line };
}

function headerAt(tokens: readonly Token[], index: number): Omit<Include, "line"> | undefined {
  const { kind, text, value } = tokenAt(tokens, index);
  if (kind === "string") return { name: value.replace(/\\+/g, "/"), form: "quoted" };
  const end = text === "<" ? tokens.findIndex((token) => token.text === ">") : -1;
  return end < 0 ? undefined : { name: tokens.slice(index + 1, end).map(({ text }) => text).join(""), form: "angled" };
}

function calledIn(tokens: readonly Token[]): string[] {
  const isCall = (at: number): boolean => reads(tokens, at + 1, "(") && !/^(\.|->)$/.test(tokenAt(tokens, at - 1).text);
  const calls = tokens.filter(({ kind }, at) => kind === "word" && isCall(at)).map(({ text }) => text);
  // An `extern` may also stand inside a function or a macro.
  let inExtern = false;
  for (const [at, { kind, text }] of tokens.entries()) {
    if (inExtern && kind === "word" && /^[;,[]$/.test(tokenAt(tokens, at + 1).text)) calls.push(text);
    inExtern = text === "extern" || (inExtern && !/^[;{(]$/.test(text));
  }
  return calls;
}

function labelsOf(tokens: readonly Token[]): string[] {
  const isGlobal = (at: number): boolean =>
    /^globa?l$/.test(tokenAt(tokens, at - 1).text) ||
    (reads(tokens, at - 1, "(") && /ENTRY|FUNC/.test(tokenAt(tokens, at - 2).text));
  return tokens.filter((_, at) => isGlobal(at)).flatMap(({ text }) => [text, text.replace(/^_/, "")]);
}
