// One command for a runner that the project starts in several places.

import { globMatcher, sortedSet } from "../../../host/mod.ts";
import { BUILD_WORD } from "../preparation/npm.ts";
import type { Package } from "./package.ts";
import type { Call } from "./project_calls.ts";

/** How to read a runner's arguments. Each pattern is tried on an option's name. */
export interface OptionRules {
  /** The options whose value may be the next argument, even if that looks like a place. */
  readonly valued: RegExp;
  /** Those that only report, stop early, spread the work or measure coverage. */
  readonly dropped: RegExp;
  /** Those that leave tests out. */
  readonly narrowing: RegExp;
  /** Whether an argument says where to look for tests. */
  isPlace(word: string): boolean;
}

/** What a check takes over from the project's calls of its runner. */
export interface UsualCall {
  /** Each is a flag, with its value if that is a word of its own. */
  readonly options: readonly (readonly string[])[];
  /** None if the runner is left to find the tests. */
  readonly places: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly interpreterFlags: readonly string[];
}

/**
 * Merges calls so that the result runs no less than any of them. An option or variable counts if all calls of one
 * source have it, since one that only some have is for a variant. An option that leaves tests out must be in all calls.
 */
export function usualCall(calls: readonly Call[], rules: OptionRules): UsualCall {
  const read = calls.map((call) => ({ ...call, ...sorted(call.args, rules), variables: Object.entries(call.env) }));
  const sources = [...Map.groupBy(read, ({ source }) => source).values()];
  const options = sources.flatMap((group) => {
    const shared = common(group.map(({ options }) => options));
    return shared.map((option) => ({ option, name: nameOf(option), group }));
  });
  const everywhere = common(read.map(({ options }) => options)).map(String);
  return {
    // Where two sources give one option different values, the first source stands.
    options: options.filter(({ name, group }) => options.find((other) => other.name === name)?.group === group)
      .filter(({ name, option }) => !rules.narrowing.test(name) || everywhere.includes(String(option)))
      .map(({ option }) => option),
    places: read.some(({ places }) => places.length === 0) ? [] : sortedSet(read.flatMap(({ places }) => places)),
    env: Object.fromEntries(sources.toReversed().flatMap((group) => common(group.map(({ variables }) => variables)))),
    interpreterFlags: sources.flatMap((group) => common(group.map((call) => [call.interpreterFlags])))
      .find(({ length }) => length > 0) ?? [],
  };
}

/** The variables that all calls of one source set. */
export function usualEnv(calls: readonly Call[]): UsualCall["env"] {
  return usualCall(calls, { valued: /^$/, dropped: /^/, narrowing: /^$/, isPlace: () => false }).env;
}

/** The commands with which the project generates what git ignores and its tests need, before it starts a runner. */
export function generatingSteps(pkg: Package, calls: readonly Call[], extension: string): (readonly string[])[] {
  const ignored = [pkg, ...pkg.above()].flatMap((at) => at.text(".gitignore").split(/\s+/));
  const ignoresSource = ignored.some((line) => line.endsWith(extension) && !/local_settings|^!/.test(line));
  const generates = (words: readonly string[]): boolean => {
    const line = words.join(" ");
    if (/^python[\d.]* (setup\.py build_ext|(\S*manage\.py|-m django) (compilemessages|collectstatic))\b/.test(line)) {
      return true;
    }
    const isOwn = /^(make \S+$|go generate|protoc|buf generate)/.test(line) ||
      words.slice(0, 2).some((word) => /\.(py|sh)$/.test(word) && pkg.has(word));
    return ignoresSource && isOwn && (BUILD_WORD.test(line) || /proto/.test(line));
  };
  return calls.map(({ earlier }) => earlier.filter(generates)).find(({ length }) => length > 0) ?? [];
}

/** Whether a word is a path or a glob of something in the package. */
export function isPathIn(pkg: Package, word: string): boolean {
  return word.includes("*") ? pkg.files().some(globMatcher([word])) : word !== "" && pkg.has(word);
}

function sorted(args: readonly string[], rules: OptionRules): { options: string[][]; places: string[] } {
  const options: string[][] = [];
  const places: string[] = [];
  for (const [at, word] of args.entries()) {
    const flag = /^-[^=]+$/.exec(args[at - 1] ?? "")?.[0];
    if (word.startsWith("-")) options.push([word]);
    else if (flag && flag !== "--" && (rules.valued.test(flag) || !rules.isPlace(word))) options.at(-1)?.push(word);
    else places.push(word);
  }
  return {
    options: options.filter((option) => option[0] !== "--" && !rules.dropped.test(nameOf(option))),
    places: places.every(rules.isPlace) ? places : [],
  };
}

function nameOf([flag = ""]: readonly string[]): string {
  return flag.replace(/=.*/s, "");
}

function common<Item extends readonly string[]>([first = [], ...others]: readonly (readonly Item[])[]): Item[] {
  return first.filter((item) => others.every((list) => list.some((other) => String(other) === String(item))));
}
