import { sortedSet } from "../../../host/mod.ts";
import type { Scan } from "../../language.ts";
import { blindSpotFinder } from "../blind_spots.ts";
import {
  type Comment,
  depthChange,
  DOUBLE_QUOTED,
  lexer,
  LINE_COMMENT,
  NESTED_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Token,
  tokenAt,
} from "../lexer.ts";
import { type Mention, pathLiterals } from "../mentions.ts";

/** A `mod name;` whose body is in another file. */
export interface ModuleDeclaration extends Mention {
  /** The folders of the inline modules around it. */
  readonly within: readonly string[];
  /** What `#[path]` says, under any configuration. */
  readonly paths: readonly string[];
  /** Whether it is compiled only for the crate's own tests. */
  readonly testOnly: boolean;
}

/** An `include!`, `include_str!` or `include_bytes!`. Its name is empty if it is computed. */
export interface Include extends Mention {
  readonly from: "file" | "package";
  readonly isCode: boolean;
}

/** What one Rust file says. */
export interface RustScan extends Scan {
  readonly modules: readonly ModuleDeclaration[];
  readonly includes: readonly Include[];
  /** The words that may name a crate, in code and in doc tests. */
  readonly roots: readonly string[];
  readonly literals: readonly Mention[];
  /** Whether some of its own code is compiled only for tests. */
  readonly hasTestCode: boolean;
  /** Whether its documentation, and so any doc test, comes from another file. */
  readonly includesDocs: boolean;
}

const lex = lexer([
  LINE_COMMENT,
  NESTED_COMMENT,
  { kind: "string", open: /[bc]?r#{0,255}"/, close: (opening) => `"${opening.replace(/[^#]/g, "")}` },
  { ...DOUBLE_QUOTED, oneLine: false },
  // Any other quote starts a lifetime or a label.
  { ...SINGLE_QUOTED, open: /'(?=\\|[^']'|[\ud800-\udbff].')/ },
]);

const blindSpotsIn = blindSpotFinder({
  read: "File.open fs.read fs.read_to_string fs.read_dir sqlx.migrate sqlx.test embed_migrations Template RustEmbed",
  process: "Command.new cargo_bin cargo_bin_cmd trycmd",
  native: "libloading",
});
const ITEMS = new Set(["fn", "struct", "enum", "union", "trait", "type", "const", "static", "mod"]);
const QUALIFIERS = new Set(["async", "unsafe", "extern", "mut", '"']);
const TEST_ATTRIBUTE = /^(\w+::)*(\w*test|test_\w+|quickcheck|bench)(\(|$)/;
const TEST_ONLY = /^cfg\((all\()?test[,)]/;
const MAX_ARGUMENT_TOKENS = 64;
const MAX_NESTING = 32;

/** Reads a Rust file's modules, includes, tests and public items. */
export function scanRust(text: string): RustScan | undefined {
  const { tokens, comments, cutShort } = lex(text);
  if (cutShort) return undefined;
  const { modules, hasTests, hasTestCode } = outline(tokens);
  const examples = docTests(comments);
  const includesDocs = tokens.some((_, at) => reads(tokens, at, "doc", "=", "include_str"));
  return {
    exports: sortedSet(tokens.flatMap((_, at) => publicItemAt(tokens, at) ?? [])),
    holdsTests: hasTests || includesDocs || examples.length > 0,
    blindSpots: blindSpotsIn(tokens),
    modules,
    includes: tokens.flatMap((_, at) => includeAt(tokens, at) ?? []),
    roots: sortedSet([...rootsOf(tokens), ...examples.flatMap((line) => line.match(/\w+/g) ?? [])]),
    literals: pathLiterals(tokens),
    hasTestCode: hasTests || hasTestCode,
    includesDocs,
  };
}

interface Attribute {
  readonly text: string;
  readonly paths: readonly string[];
  readonly end: number;
}

function outline(tokens: readonly Token[]): { modules: ModuleDeclaration[]; hasTests: boolean; hasTestCode: boolean } {
  const found = { modules: [] as ModuleDeclaration[], hasTests: false, hasTestCode: false };
  const inline: { folder: string; testOnly: boolean; depth: number }[] = [];
  let attributes: Attribute[] = [];
  let depth = 0;
  for (let at = 0; at < tokens.length; at++) {
    const { text, line } = tokenAt(tokens, at);
    if (reads(tokens, at, "#", "[")) {
      const attribute = attributeAt(tokens, at + 1);
      attributes.push(attribute);
      found.hasTests ||= TEST_ATTRIBUTE.test(attribute.text);
      at = attribute.end;
    }
    if (text !== ";" && text !== "{" && text !== "}") continue;

    const name = moduleNameBefore(tokens, at);
    const paths = attributes.flatMap(({ paths }) => paths);
    const testOnly = attributes.some(({ text }) => TEST_ONLY.test(text)) || inline.at(-1)?.testOnly === true;
    if (name && text === ";") {
      found.modules.push({
        name,
        line,
        paths,
        testOnly,
        within: inline.map(({ folder }) => folder),
      });
    } else found.hasTestCode ||= attributes.some(({ text }) => /^cfg.*\btest\b/.test(text));
    if (name && text === "{" && inline.length < MAX_NESTING) inline.push({ folder: paths[0] ?? name, testOnly, depth });
    depth += depthChange(tokenAt(tokens, at));
    if (text === "}" && inline.at(-1)?.depth === depth) inline.pop();
    attributes = [];
  }
  return found;
}

function moduleNameBefore(tokens: readonly Token[], index: number): string | undefined {
  const { kind, text } = tokenAt(tokens, index - 1);
  const declared = reads(tokens, index - 2, "mod") || reads(tokens, index - 4, "mod", "r", "#");
  // What a macro declares is found as a file that no crate declares.
  return declared && kind === "word" && !text.startsWith("$") ? text : undefined;
}

function attributeAt(tokens: readonly Token[], open: number): Attribute {
  const inside = bracketed(tokens, open, Infinity);
  const paths = inside.filter((_, at) => reads(inside, at - 2, "path", "=", '"')).map(({ value }) => value);
  return { text: inside.map(({ text }) => text).join(""), paths, end: open + inside.length + 1 };
}

function bracketed(tokens: readonly Token[], open: number, most: number): Token[] {
  let end = open;
  for (let depth = 0; end < tokens.length && end - open <= most; end++) {
    depth += depthChange(tokenAt(tokens, end));
    if (depth <= 0) break;
  }
  return tokens.slice(open + 1, end);
}

function includeAt(tokens: readonly Token[], index: number): Include | undefined {
  const { text, line } = tokenAt(tokens, index);
  if (!reads(tokens, index + 1, "!") || !/^include(_str|_bytes)?$/.test(text)) return undefined;
  const argument = bracketed(tokens, index + 2, MAX_ARGUMENT_TOKENS);
  const strings = argument.filter(({ kind }) => kind === "string").map(({ value }) => value);
  // What a build script writes rests on the script, which the whole crate depends on.
  if (strings[0] === "OUT_DIR") return undefined;
  const from = strings[0] === "CARGO_MANIFEST_DIR" ? "package" : "file";
  const words = argument.filter(({ kind, text }) => kind === "word" && !/^(concat|std|core)$/.test(text));
  const isComputed = words.length > (from === "package" ? 1 : 0);
  const name = isComputed ? "" : strings.slice(from === "package" ? 1 : 0).join("");
  return { name: name.replace(/\\+/g, "/"), line, from, isCode: text === "include" };
}

function rootsOf(tokens: readonly Token[]): string[] {
  const isRoot = (at: number): boolean =>
    reads(tokens, at + 1, "::") ||
    /^(use|crate|\{|,)$/.test(tokenAt(tokens, at - 1).text) && !reads(tokens, at + 1, ":");
  return tokens.filter(({ kind }, at) => kind === "word" && isRoot(at)).map(({ text }) => text.replace("$", ""));
}

function publicItemAt(tokens: readonly Token[], index: number): string | undefined {
  if (reads(tokens, index, "macro_export", "]", "macro_rules", "!")) return tokenAt(tokens, index + 4).text;
  if (!reads(tokens, index, "pub")) return undefined;
  const next = tokens.slice(index + 1, index + 8);
  const name = next.findIndex(({ text }) => !ITEMS.has(text) && !QUALIFIERS.has(text));
  return name > 0 && tokenAt(next, name).kind === "word" ? tokenAt(next, name).text : undefined;
}

/** The lines of the examples in doc comments that rustdoc compiles: fenced as Rust, or indented. */
function docTests(comments: readonly Comment[]): string[] {
  const lines = comments.filter(({ value }) => /^[/*!]/.test(value)).flatMap(({ value }) => value.slice(1).split("\n"));
  const code: string[] = [];
  let fence: "rust" | "other" | undefined;
  lines.forEach((line, index) => {
    const info = /^[\s*]*(?:```|~~~)[`~]*(.*)/.exec(line)?.[1]?.trim();
    const isRust = /^$|rust|no_run|should_panic|compile_fail|edition|test_harness/.test(info ?? "");
    const isIndented = !fence && /^ {5}/.test(line) &&
      (lines[index - 1]?.trim() === "" || lines[index - 1] === code.at(-1));
    if (info !== undefined && fence) fence = undefined;
    else if (info !== undefined) fence = isRust ? "rust" : "other";
    else if (fence === "rust" || isIndented) code.push(line);
  });
  return code;
}
