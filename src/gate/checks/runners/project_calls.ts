// How a project starts its own tools, by its Makefile, its CI, tox and nox.

import { childOf, isRecord, memoize, nameOf, once, resolvePath, simpleCommands, unquoted } from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import { noxScripts, toxScripts } from "../automation/python_tasks.ts";
import { recipeLines } from "../automation/recipes.ts";
import { type Script, type Step, UNKNOWN } from "../automation/script.ts";
import { ciScripts } from "../automation/workflows.ts";
import type { Listing } from "../selection/listing.ts";
import { valueAt } from "../selection/manifest.ts";
import type { Package } from "./package.ts";
import { type Invocation, invocationsIn } from "./scripts.ts";

/** One start of a tool. Its arguments and variables are those that are the same on every run. */
export interface Call extends Pick<Invocation, "program" | "args" | "env">, Pick<Script, "source" | "isRoutine"> {
  readonly folder: string;
  /** The options of the Python interpreter that starts it, such as `-W error`. */
  readonly interpreterFlags: readonly string[];
  /** The commands that its script has run before it in the same folder, as they are written. */
  readonly earlier: readonly (readonly string[])[];
}

const MAKE_TARGETS = ["test", "lint", "check", "vet", "typecheck", "mypy"];
/** Variables that are for CI itself, for installing or for looks, or that may hold a credential. */
const NOT_FOR_A_CHECK =
  /^(CI|PATH|HOME|(GITHUB|GH|GIT|CI|PIP|UV|POETRY|NPM|YARN|PNPM|TOX|COVERAGE|CODECOV|COVERALLS|SCCACHE|RUSTUP)_?.*|.*(COLORS?|VERSION|TOKEN|PASSWORD|CACHE(_DIR)?|_HOME)|CARGO_(?!PROFILE).*|RUSTC_WRAPPER|GO(PATH|BIN|PROXY|TOOLCHAIN|OS|ARCH))$/;
const LAUNCHER = /^((uv|poetry|pdm|pipenv|hatch|rye|coverage) run|uvx|xvfb-run)( |$)/;
/** The options of those launchers, and of Python, whose value is the next word. */
const VALUED = /^(-[WXp]|--(with|group|only-group|extra|python|package|source|rcfile|omit|include|context|from))$/;

const known = new WeakMap<Listing, (folder: string) => Call[]>();

/** All that the project's automation starts in a package's folder: the Makefile's calls, then CI's, tox's and nox's. */
export function callsIn({ folder, listing }: Package): Call[] {
  return known.getOrInsertComputed(listing, () => {
    const inCi = once(() => ciScripts(listing).flatMap((script) => callsOf(script, listing)));
    return memoize((at: string) => {
      const read = (scripts: Script[]): Call[] => scripts.flatMap((script) => callsOf(script, listing));
      const tasks = [...toxScripts(at, listing), ...noxScripts(at, listing)];
      return [...read(makeScripts(at, listing)), ...inCi(), ...read(tasks)].filter((call) => call.folder === at);
    });
  })(folder);
}

/** How the project starts a linter, if it does so without changing files. CI has the last word on what must pass. */
export function linterCall(pkg: Package, starts: RegExp): Call | undefined {
  const calls = callsIn(pkg).filter(({ program, args }) =>
    starts.test([program, ...args].join(" ")) &&
    !args.some((word) => /^--(fix(-only)?|diff|exit-zero|watch|version|install-types)$/.test(word))
  );
  return calls.find(({ source }) => source !== "make") ?? calls[0];
}

function makeScripts(folder: string, listing: Listing): Script[] {
  const makefile = listing.text(childOf(folder, "Makefile"));
  return MAKE_TARGETS.map((target) => ({
    source: "make",
    isRoutine: target === "test",
    steps: recipeLines(makefile, [target]).map((text) => ({ text, folder, env: exportedBy(makefile) })),
  }));
}

function exportedBy(makefile: string): Record<string, string> {
  return Object.fromEntries(makefile.matchAll(/^export +(\w+) *[:?]*= *(\S*)\s*$/gm).map((match) => match.slice(1)));
}

function callsOf({ source, isRoutine, steps }: Script, listing: Listing): Call[] {
  const commands = steps.flatMap((step) => commandsOf(step, listing));
  return commands.flatMap(({ text, folder, env }, at) => {
    const earlier = commands.slice(0, at).filter((other) => other.folder === folder && !/[$`<>*]/.test(other.text))
      .map((other) => simpleCommands(other.text).flat().map(unquoted));
    const scripts = valueAt(tryJsonc(listing.text(childOf(folder, "package.json"))), "scripts");
    const named = Object.entries(isRecord(scripts) ? scripts : {}).map(([name, line]) => [name, `${line}`]);
    return invocationsIn(text, Object.fromEntries(named)).map((invocation): Call => {
      const variables = Object.entries({ ...env, ...invocation.env })
        .filter(([name, value]) => !NOT_FOR_A_CHECK.test(name) && !/[$`]|^[/~]/.test(value));
      const started = unlaunched([invocation.program, ...fixed(invocation.args)]);
      return { ...started, env: Object.fromEntries(variables), source, isRoutine, folder, earlier };
    });
  });
}

/** A step's simple commands, each with the folder and the variables that the shell has by then. */
function commandsOf(step: Step, listing: Listing, followsMake = true): Step[] {
  let { folder, env } = step;
  return simpleCommands(step.text.replace(/\\\r?\n/g, " ").replace(/^\s*#.*/gm, "")).flatMap((tokens) => {
    const [program, ...args] = tokens.map(unquoted);
    const assigned = Object.fromEntries(args.filter((word) => /^\w+=/.test(word)).map((word) => word.split(/=(.*)/s)));
    if (program === "cd") folder = resolvePath(folder, args[0] ?? "..") ?? UNKNOWN;
    if (program === "export") env = { ...env, ...assigned };
    const isMake = followsMake && program === "make" && args.every((word) => /^\w[\w-]*$/.test(word));
    const recipe = isMake ? recipeLines(listing.text(childOf(folder, "Makefile")), args) : [];
    const inner = recipe.flatMap((text) => commandsOf({ text, folder, env }, listing, false));
    return [...inner, { text: tokens.join(" "), folder, env }];
  });
}

/** The arguments before any redirection or comment, less those that hold a variable, and the flags that take those. */
function fixed(args: readonly string[]): string[] {
  const end = args.findIndex((word) => /^(\d?[<>]|#)/.test(word));
  const varies = (word = ""): boolean => /\$[\w({$]|`/.test(word);
  return args.slice(0, end < 0 ? undefined : end).filter((word, at) =>
    !varies(word) && !(/^-[^=]+$/.test(word) && varies(args[at + 1]) && !args[at + 1]?.startsWith("-"))
  );
}

/** What `uv run`, `coverage run`, `python -m` and their like start. */
export function unlaunched(words: readonly string[]): Pick<Call, "program" | "args" | "interpreterFlags"> {
  const [program = "", ...args] = words;
  const name = /(^|\/)(bin|Scripts)\/[^/.]+$/.test(program) ? nameOf(program) : program;
  const launcher = LAUNCHER.exec([name, ...args].join(" "))?.[1];
  const isPython = /^(python|pypy)[\d.]*$/.test(name);
  if (!launcher && !isPython) return { program: name.replace(/^\.\//, ""), args, interpreterFlags: [] };
  const rest = words.slice(launcher?.split(" ").length ?? 1);
  const takesValue = (word = ""): boolean => VALUED.test(word) && !(word === "-p" && launcher === "coverage run");
  const at = rest.findIndex((word, index) => !word.startsWith("-") && !takesValue(rest[index - 1]));
  if (at < 0) return { program: name, args, interpreterFlags: [] };
  const inner = unlaunched(rest.slice(at));
  const isKept = (word: string, index: number): boolean => /^-([WX].*|bb?)$/.test(word) || takesValue(rest[index - 1]);
  return {
    ...inner,
    interpreterFlags: [...isPython ? rest.slice(0, at).filter(isKept) : [], ...inner.interpreterFlags],
  };
}
