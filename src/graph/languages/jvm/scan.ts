import { nameOf, sortedSet } from "../../../host/mod.ts";
import type { Scan } from "../../language.ts";
import { blindSpotFinder } from "../blind_spots.ts";
import {
  BLOCK_COMMENT,
  chainAt,
  depthChange,
  DOUBLE_QUOTED,
  lexer,
  LINE_COMMENT,
  NESTED_COMMENT,
  reads,
  SINGLE_QUOTED,
  type Span,
  type Token,
  tokenAt,
} from "../lexer.ts";
import { firstMentions, type Mention, pathLiterals } from "../mentions.ts";
import { declarationsOf, supertypesOf } from "./declarations.ts";

/** What one Java or Kotlin file says. */
export interface JvmScan extends Scan {
  readonly package: string;
  /** Its top-level names, with Kotlin's file class, and `*` for an operator. */
  readonly declares: readonly string[];
  /** A wildcard ends in `.*`. */
  readonly imports: readonly Mention[];
  /** Every word that may name something in a package. */
  readonly words: readonly string[];
  /** Dotted names in code, and strings that look like one. */
  readonly qualified: readonly Mention[];
  readonly annotations: readonly string[];
  readonly supertypes: readonly string[];
  readonly literals: readonly Mention[];
  /** Whether it loads a class whose name it works out. */
  readonly loadsByName: boolean;
  readonly loadsServices: boolean;
}

const TEXT_BLOCK: Span = { kind: "string", open: /"""/, close: '"""' };
const lexJava = lexer([LINE_COMMENT, BLOCK_COMMENT, { ...TEXT_BLOCK, escapes: true }, DOUBLE_QUOTED, SINGLE_QUOTED]);
const lexKotlin = lexer([
  LINE_COMMENT,
  NESTED_COMMENT,
  { ...TEXT_BLOCK, hole: "${" },
  { ...DOUBLE_QUOTED, hole: "${" },
  SINGLE_QUOTED,
  { kind: "word", open: /`/, close: "`", oneLine: true },
]);

const blindSpotsIn = blindSpotFinder({
  read: `FileInputStream FileReader Files.readString Files.readAllBytes Files.readAllLines Files.lines
    Files.newBufferedReader Files.newInputStream readText readLines`,
  process: "ProcessBuilder ProcessExecutor Runtime.getRuntime GradleRunner",
  browser: "WebDriver Playwright Selenide",
  native: "native external System.loadLibrary System.load Native.load",
});
const TEST_ANNOTATION = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property)$/;

/** Reads a file's package, declarations and the names that it uses. */
export function scanJvm(text: string, path: string): JvmScan | undefined {
  const isKotlin = !path.endsWith(".java");
  // Extra quotes at the end of a raw string belong to it.
  const { tokens, cutShort } = isKotlin ? lexKotlin(text.replace(/"{4,5}(?!")/g, '"""')) : lexJava(text);
  if (cutShort) return undefined;
  const { packageName, imports, body } = splitHeader(tokens);
  const annotations = sortedSet(body.flatMap((token, at) => token.text === "@" ? annotationAt(body, at + 1) : []));
  const { names, privates, hasOperator } = declarationsOf(body, isKotlin);
  const hidden = new Set(privates);
  const isOwn = ({ name }: Mention): boolean =>
    name.startsWith(`${packageName}.`) && hidden.has(name.slice(packageName.length + 1).split(".")[0] ?? "");
  return {
    exports: names,
    holdsTests: annotations.some((name) => TEST_ANNOTATION.test(name)),
    blindSpots: blindSpotsIn(body),
    package: packageName,
    declares: isKotlin ? [...names, fileClass(body, path), ...hasOperator ? ["*"] : []] : names,
    imports: imports.filter((mention) => !isOwn(mention)),
    words: wordsOf(body, isKotlin),
    qualified: firstMentions(body.flatMap((_, at) => qualifiedAt(body, at) ?? [])),
    annotations,
    supertypes: supertypesOf(body),
    literals: pathLiterals(body),
    loadsByName: body.some((_, at) => loadsByNameAt(body, at)),
    loadsServices: tokens.some(({ text }) => text === "ServiceLoader"),
  };
}

function splitHeader(tokens: readonly Token[]): { packageName: string; imports: Mention[]; body: Token[] } {
  const file = { packageName: "", imports: [] as Mention[], body: [] as Token[] };
  let depth = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokenAt(tokens, at);
    depth += depthChange(token);
    if (depth !== 0 || (token.text !== "package" && token.text !== "import")) {
      file.body.push(token);
      continue;
    }
    if (reads(tokens, at + 1, "static")) at++;
    const parts = chainAt(tokens, at + 1, ".");
    at += Math.max(0, 2 * parts.length - 1);
    if (reads(tokens, at + 1, ".", "*")) parts.push("*");
    if (token.text === "package") file.packageName = parts.join(".");
    else file.imports.push({ name: parts.join("."), line: token.line });
  }
  return file;
}

/** The simple name of the annotation after an `@`, past a target such as `@field:`. */
function annotationAt(tokens: readonly Token[], index: number): string[] {
  return chainAt(tokens, reads(tokens, index + 1, ":") ? index + 2 : index, ".").slice(-1);
}

function wordsOf(tokens: readonly Token[], isKotlin: boolean): string[] {
  // In Java, what follows a dot is a member or part of a qualified name. In Kotlin it may be an extension.
  const words = tokens.filter(({ kind }, at) => kind === "word" && (isKotlin || !reads(tokens, at - 1, ".")));
  const templated = isKotlin ? tokens.flatMap(({ value }) => value.match(/(?<=\$)\w+/g) ?? []) : [];
  return sortedSet([...words.map(({ text }) => text), ...templated]);
}

function qualifiedAt(tokens: readonly Token[], index: number): Mention | undefined {
  const { kind, value, line } = tokenAt(tokens, index);
  if (kind === "string") {
    return /^\w+\.[\w.$#\\]{1,240}$/.test(value) ? { name: value.replace(/[$#\\].*/, ""), line } : undefined;
  }
  if (kind !== "word" || reads(tokens, index - 1, ".") || !reads(tokens, index + 1, ".")) return undefined;
  return { name: chainAt(tokens, index, ".").join("."), line };
}

/** The class through which Java sees a Kotlin file's functions. */
function fileClass(tokens: readonly Token[], path: string): string {
  const named = tokens.findIndex((_, at) => reads(tokens, at, "file", ":", "JvmName", "("));
  if (named >= 0) return tokenAt(tokens, named + 4).value;
  const stem = nameOf(path).replace(/\.kts?$/, "").replace(/\W/g, "_");
  return `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}

function loadsByNameAt(tokens: readonly Token[], index: number): boolean {
  const isCall = reads(tokens, index, "forName", "(")
    ? reads(tokens, index - 2, "Class", ".") || reads(tokens, index - 2, "ClassUtils", ".")
    : reads(tokens, index - 1, ".", "loadClass", "(");
  const isLiteral = reads(tokens, index + 2, '"', ")") || reads(tokens, index + 2, '"', ",");
  return (isCall && !isLiteral) || reads(tokens, index, "Class", "::", "forName");
}
