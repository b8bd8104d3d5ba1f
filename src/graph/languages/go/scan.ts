import { sortedSet } from "../../../host/mod.ts";
import type { Scan } from "../../language.ts";
import { blindSpotFinder } from "../blind_spots.ts";
import {
  BLOCK_COMMENT,
  type Comment,
  depthChange,
  DOUBLE_QUOTED,
  lexer,
  LINE_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Token,
  tokenAt,
} from "../lexer.ts";
import { type Mention, pathLiterals } from "../mentions.ts";

/** What one Go file says. */
export interface GoScan extends Scan {
  readonly imports: readonly Mention[];
  /** The packages that `//go:linkname` ties this one to. */
  readonly linked: readonly Mention[];
  /** The patterns of `//go:embed`. */
  readonly embeds: readonly Mention[];
  /** The arguments of `//go:generate`, each without the name of its flag. */
  readonly generators: readonly Mention[];
  /** The headers that a cgo preamble includes. */
  readonly headers: readonly Mention[];
  /** The paths in `#cgo` flags. */
  readonly cgoPaths: readonly Mention[];
  readonly literals: readonly Mention[];
  /** Whether `//go:build ignore` keeps it out of its package. */
  readonly ignored: boolean;
  /** Whether it starts the `go` command, which may build any package. */
  readonly runsGo: boolean;
}

const lex = lexer([LINE_COMMENT, BLOCK_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED, {
  kind: "string",
  open: /`/,
  close: "`",
}]);
const blindSpotsIn = blindSpotFinder({
  read: "ReadFile ReadDir os.Open os.OpenFile os.DirFS ParseFiles ParseGlob filepath.Glob WalkDir http.Dir ServeFile",
  process: "exec.Command exec.CommandContext os.StartProcess testscript.Run icmd.RunCommand",
  browser: "chromedp playwright",
});
const DECLARATIONS = new Set(["func", "type", "var", "const"]);

/** Reads a Go file's imports, directives and exported names. */
export function scanGo(text: string): GoScan | undefined {
  const { tokens, comments, cutShort } = lex(text);
  if (cutShort || !reads(tokens, 0, "package")) return undefined;
  const { imports, end } = importsOf(tokens);
  const body = tokens.slice(end);
  const preamble = imports.some(({ name }) => name === "C") ? comments : [];
  const header = comments.filter(({ line }) => line < tokenAt(tokens, 0).line);
  return {
    exports: exportsOf(body),
    blindSpots: blindSpotsIn(body),
    imports,
    linked: matchesIn(comments, /^go:linkname +\S+ +((?:\S*\/)?[^\s./]+)/g),
    embeds: matchesIn(comments, /^go:embed[ \t](.*)/g).flatMap(embedPatterns),
    generators: matchesIn(comments, /^go:generate[ \t](.*)/g).flatMap(({ name, line }) =>
      (name.match(/[^\s="']+/g) ?? []).map((name) => ({ name, line }))
    ),
    headers: matchesIn(preamble, /#[ \t]*include[ \t]*["<]([^\n"<>]+)/g),
    cgoPaths: matchesIn(preamble, /(?:\$\{SRCDIR\}\/|\s-[IL] ?(?=[\w.]))([^\s"]+)/g),
    literals: pathLiterals(body),
    ignored: header.some(({ value }) => /^(go:build| \+build) ignore\s*$/.test(value)),
    runsGo: body.some(({ value }, at) =>
      value === "go" && /^(build|run|install|test)$/.test(tokenAt(body, at + 2).value)
    ),
  };
}

/** Imports come before every other declaration, and are the only strings there. */
function importsOf(tokens: readonly Token[]): { imports: Mention[]; end: number } {
  const first = tokens.findIndex(({ text }) => DECLARATIONS.has(text));
  const end = first < 0 ? tokens.length : first;
  const strings = tokens.slice(0, end).filter(({ kind }) => kind === "string");
  return { imports: strings.map(({ value, line }) => ({ name: value, line })), end };
}

function matchesIn(comments: readonly Comment[], pattern: RegExp): Mention[] {
  return comments.flatMap(({ value, line }) => [...value.matchAll(pattern)].map(([, name = ""]) => ({ name, line })));
}

function embedPatterns({ name, line }: Mention): Mention[] {
  const patterns = name.match(/"[^"]*"|`[^`]*`|\S+/g) ?? [];
  return patterns.map((pattern) => ({ name: pattern.replace(/^["`]|["`]$/g, "").replace(/^all:/, ""), line }));
}

function exportsOf(tokens: readonly Token[]): string[] {
  const names: string[] = [];
  let depth = 0;
  let inList = false;
  tokens.forEach((token, index) => {
    const before = tokenAt(tokens, index - 1);
    const declared = depth === 0 ? DECLARATIONS.has(before.text) : depth === 1 && inList && before.line < token.line;
    if (declared && /^\p{Lu}/u.test(token.text)) names.push(token.text);
    if (depth === 0) inList = token.text === "(" && before.text !== "func" && DECLARATIONS.has(before.text);
    depth += depthChange(token);
  });
  return sortedSet(names);
}
