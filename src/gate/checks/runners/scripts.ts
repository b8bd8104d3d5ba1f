// Reads the one-line shell scripts of package.json and deno.json, as far as a list of simple commands can say them.

import { nameOf, simpleCommands, unquoted } from "../../../host/mod.ts";

/** One simple command. */
export interface Invocation {
  readonly program: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** The words before the program, such as `c8 --100`. */
  readonly wrapper: readonly string[];
  /** Whether it needs a shell for a variable, a substitution, a redirection or a change of folder. */
  readonly needsShell: boolean;
}

/** How to read a runner's arguments. */
export interface ArgumentRules {
  /** The flags whose value may be the next argument. */
  readonly valued: string;
  /** The flags to leave out, with their values. */
  readonly dropped: string;
}

/** A runner's arguments, sorted. */
export interface Arguments {
  /** The flags that were kept, as written. */
  readonly flags: string[];
  readonly places: string[];
  /** The values of some flags, kept or not. */
  valuesOf(...names: readonly string[]): string[];
}

const PACKAGE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];
/** Programs that start another one and, for our purpose, add nothing. */
const WRAPPERS = ["cross-env", "env", "npx", "bunx", "nyc", "c8"];
const WRAPPED = ["mocha", "_mocha", "jest", "vitest", "node", "tsx", "tsc", "eslint", ...PACKAGE_MANAGERS];

/** The commands that a script runs, with those of the scripts that it calls. */
export function invocationsOf(
  name: string,
  scripts: Readonly<Record<string, string>>,
  seen = new Set<string>(),
): Invocation[] {
  if (seen.has(name) || !Object.hasOwn(scripts, name)) return [];
  return invocationsIn(scripts[name] ?? "", scripts, seen.add(name));
}

/** The commands that a line of shell runs, with those of the scripts that it calls. */
export function invocationsIn(
  line: string,
  scripts: Readonly<Record<string, string>>,
  seen = new Set<string>(),
): Invocation[] {
  let moved = false;
  return simpleCommands(line).map(invocationOf).flatMap((command) => {
    moved ||= command.program === "cd";
    const called = calledScripts(command, Object.keys(scripts));
    if (moved || called.length === 0) return [{ ...direct(command), needsShell: command.needsShell || moved }];
    const extra = command.args.includes("--") ? command.args.slice(command.args.indexOf("--") + 1) : [];
    return called.flatMap((script) => invocationsOf(script, scripts, seen))
      .map((inner) => ({
        ...inner,
        args: [...inner.args, ...extra],
        env: { ...command.env, ...inner.env },
        wrapper: [...command.wrapper, ...inner.wrapper],
      }));
  });
}

/** `yarn jest` and `pnpm jest` start the program of that name, if no script has it. */
function direct(command: Invocation): Invocation {
  const [program = "", ...args] = command.args.slice(Number(command.args[0] === "run"));
  const isLaunched = /^(yarn|pnpm)$/.test(command.program) && WRAPPED.includes(program);
  return isLaunched ? { ...command, program, args, wrapper: [...command.wrapper, command.program] } : command;
}

/** The words of a text that is quoted as for a shell. */
export function shellWords(text: string): string[] {
  return simpleCommands(text).flat().map(unquoted);
}

function invocationOf(tokens: readonly string[]): Invocation {
  const words = tokens.map(unquoted);
  const programs = words.map((word) => nameOf(word).replace(/\.[cm]?js$/, ""));
  const isAssignment = (word: string): boolean => /^\w+=/.test(word);
  let at = Math.max(0, words.findIndex((word) => !isAssignment(word)));
  const isExec = PACKAGE_MANAGERS.includes(programs[at] ?? "") && words[at + 1] === "exec";
  if (isExec || WRAPPERS.includes(programs[at] ?? "")) {
    const inner = programs.findIndex((program, index) => index > at && WRAPPED.includes(program));
    at = inner < 0 ? at : inner;
  }
  const env = Object.fromEntries(words.slice(0, at).filter(isAssignment).map((word) => word.split(/=(.*)/s)));
  const needsShell = tokens.some((token) => /[$`]|^\d?[<>]|^\(/.test(token.replace(/'[^']*'/g, "")));
  // `node --flag node_modules/jest/bin/jest.js` is how Node's flags are given to a runner.
  const script = words.findIndex((word, index) => index > at && /node_modules\/.*\b(jest|_?mocha)(\.js)?$/.test(word));
  if (programs[at] === "node" && script > 0) {
    if (script > at + 1) env.NODE_OPTIONS = words.slice(at + 1, script).join(" ");
    at = script;
  }
  const program = /node_modules\//.test(words[at] ?? "") ? programs[at] : words[at];
  return { program: program ?? "", args: words.slice(at + 1), env, wrapper: words.slice(0, at), needsShell };
}

function calledScripts({ program, args }: Invocation, names: readonly string[]): string[] {
  const words = args.filter((word) => !word.startsWith("-"));
  if (["run-s", "run-p", "npm-run-all"].includes(program)) {
    const matches = (name: string, word: string): boolean =>
      word.endsWith("*") ? name.startsWith(word.replace(/\*+$/, "")) : name === word;
    return words.flatMap((word) => names.filter((name) => matches(name, word)));
  }
  const isElsewhere = args.some((word) => /^(-r|-w|-F|-C|--(recursive|filter|workspaces?|prefix|cwd))(=|$)/.test(word));
  const isNamed = ["run", "run-script", "task"].includes(words[0] ?? "");
  const calls = program === "deno" ? words[0] === "task" : PACKAGE_MANAGERS.includes(program);
  const called = program === "node" && args[0] === "--run" ? words[0] : calls && !isElsewhere && words[Number(isNamed)];
  return names.filter((name) => name === called);
}

/** Tells a runner's flags from the places that it is to look in. */
export function readArguments(args: readonly string[], rules: ArgumentRules): Arguments {
  const [valued, dropped] = [rules.valued.split(/\s+/), rules.dropped.split(/\s+/)];
  const flags: string[] = [];
  const places: string[] = [];
  const values: [name: string, value: string][] = [];
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? "";
    if (word === "--") continue;
    if (!word.startsWith("-")) {
      places.push(word);
      continue;
    }
    const [name = "", inline] = word.split(/=(.*)/s);
    const next = args[at + 1] ?? "-";
    const takesNext = inline === undefined && !next.startsWith("-") &&
      (valued.includes(name) || /^(\d+|true|false)$/.test(next));
    if (takesNext) at++;
    values.push([name, takesNext ? next : inline ?? ""]);
    if (!dropped.includes(name.replace(/\..*/, ""))) flags.push(...takesNext ? [word, next] : [word]);
  }
  const valuesOf = (...names: readonly string[]): string[] =>
    values.filter(([name]) => names.includes(name)).map(([, value]) => value);
  return { flags, places, valuesOf };
}
