import { sortedSet } from "../../../host/mod.ts";
import type { Scan } from "../../language.ts";
import { anyOf, words } from "../../names.ts";
import { blindSpotFinder } from "../blind_spots.ts";
import { chainAt, DOUBLE_QUOTED, lexer, reads, SINGLE_QUOTED, type Token, tokenAt } from "../lexer.ts";
import { firstMentions, type Mention, pathLiterals } from "../mentions.ts";
import { argumentsAt, type Load, loadAt } from "./arguments.ts";
import { definitionsOf, isConstant } from "./definitions.ts";

/** What one Ruby file says. */
export interface RubyScan extends Scan {
  /** The constants that it defines or adds to. */
  readonly defines: readonly string[];
  readonly loads: readonly Load[];
  readonly constants: readonly Mention[];
  /** The snake_case names from which Rails would make a class's: `*` if it could be any model's. */
  readonly implied: readonly Mention[];
  /** The methods that it calls which conventions give a meaning to. */
  readonly calls: readonly string[];
  /** Whether it reaches classes without naming them: by a computed name, or all at once. */
  readonly reflects: boolean;
  readonly literals: readonly Mention[];
}

// Only Ruby can tell its regular expressions, % literals and heredocs from code. So they are read as code, and no
// string outlasts its line: a misreading then finds too much, and cannot hide the lines after it.
const lex = lexer([
  { kind: "comment", open: /(?<![^\n])=begin\b/, close: "\n=end" },
  { kind: "comment", open: /(?<![^\s;])#(?!\{)/, close: "\n", oneLine: true },
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
]);

const blindSpotsIn = blindSpotFinder({
  read: "File.read File.open File.readlines File.binread File.foreach IO.read load_file safe_load_file CSV.foreach",
  process: "` system spawn popen Open3 run_command run_command_and_stop",
  browser: "Capybara Selenium Watir",
  native: "ffi_lib dlload Fiddle.dlopen",
});
const NAMES_A_CLASS = words(`
  has_many has_one belongs_to has_and_belongs_to_many composed_of factory Fabricator helper fixtures devise_for
`);
const LISTS_CLASSES = words("descendants subclasses each_object load_tasks rake_require");
const CONVENTION = anyOf(
  /^(render\w*|validates?|authorize|policy\w*|decorate\w*)$/,
  /^(get|post|put|patch|delete|visit|for_gem\w*|push_dir)$/,
);
const CONSTANT = /(?<![\w:])(?:::)?[A-Z]\w*(?:::[A-Z]\w*){0,16}/g;

/** Reads what a Ruby file loads, defines and names. */
export function scanRuby(text: string): RubyScan {
  const { tokens, oddLines } = lex(text);
  const { defined, heads } = definitionsOf(tokens);
  const inCode = tokens.flatMap((_, at) => heads.has(at) ? [] : constantAt(tokens, at) ?? []);
  const inStrings = tokens.flatMap((token) => constantsInString(token, oddLines.has(token.line)));
  return {
    exports: defined,
    blindSpots: blindSpotsIn(tokens),
    defines: defined,
    loads: tokens.flatMap((_, at) => loadAt(tokens, at) ?? []),
    constants: firstMentions([...inCode, ...inStrings]),
    implied: firstMentions(tokens.flatMap((_, at) => impliedAt(tokens, at) ?? [])),
    calls: sortedSet(tokens.map(({ text }) => text).filter((word) => CONVENTION.test(word))),
    reflects: tokens.some((_, at) => reflectsAt(tokens, at)),
    literals: pathLiterals(tokens),
  };
}

/** The constants in a template, whose code is mixed with text. */
export function constantsIn(text: string): string[] {
  return (text.match(CONSTANT) ?? []).map((name) => name.replace(/^::/, ""));
}

function constantAt(tokens: readonly Token[], index: number): Mention | undefined {
  const token = tokenAt(tokens, index);
  const outer = tokenAt(tokens, index - 2);
  const isInner = isConstant(outer) && reads(tokens, index - 1, "::") &&
    outer.column + outer.text.length + 2 === token.column;
  if (!isConstant(token) || isInner) return undefined;
  return { name: chainAt(tokens, index, "::").filter((part) => /^[A-Z]/.test(part)).join("::"), line: token.line };
}

/** A string counts if it is a class's name, holds code, or may be code that was misread. */
function constantsInString({ value, line }: Token, isSuspect: boolean): Mention[] {
  const start = isSuspect || /^[A-Z:][\w:]*$/.test(value) ? 0 : value.indexOf("#{");
  return start < 0 ? [] : constantsIn(value.slice(start)).map((name) => ({ name, line }));
}

function impliedAt(tokens: readonly Token[], index: number): Mention | undefined {
  const { text, line } = tokenAt(tokens, index);
  if (text === "delegated_type") return { name: "*", line };
  if (!NAMES_A_CLASS.has(text)) return undefined;
  const given = argumentsAt(tokens, index + 1).filter(({ kind }) => kind !== "mark").map(({ text, value }) =>
    value || text
  );
  const name = given.includes("polymorphic") ? "*" : given[0];
  return name === undefined ? undefined : { name, line };
}

function reflectsAt(tokens: readonly Token[], index: number): boolean {
  const { text } = tokenAt(tokens, index);
  const isFixed = ({ kind, value }: Token): boolean => kind === "string" && !value.includes("#{");
  if (text === "constantize" || text === "safe_constantize") return !isFixed(tokenAt(tokens, index - 2));
  if (text === "eager_load") return reads(tokens, index + 1, "!");
  if (text !== "const_get") return LISTS_CLASSES.has(text) && reads(tokens, index - 1, ".");
  const first = index + (reads(tokens, index + 1, "(") ? 2 : 1);
  return !isFixed(tokenAt(tokens, first)) && !reads(tokens, first, ":");
}
