// The project's own files that a test check's commands run: scripts, Makefiles, and whatever would stand in for its runner.

import {
  childOf,
  extensionOf,
  folderOf,
  foldersAbove,
  isRecord,
  nameOf,
  resolvePath,
  simpleCommands,
  unquoted,
} from "../host/mod.ts";
import { tryJsonc } from "../host/parsing/mod.ts";
import type { FileIndex } from "./file_index.ts";
import type { CheckCommands } from "./graph.ts";
import { includedBy, rulesFor } from "./makefile.ts";
import { words } from "./names.ts";

/** What a check calls. */
export interface Calls {
  /** The folder that the check runs in. */
  readonly cwd: string;
  readonly check: CheckCommands;
  readonly files: ReadonlySet<string>;
  /** The files that would be loaded in place of the runner, or of a part of it. */
  readonly shadows: ReadonlySet<string>;
  /** For each manifest: the text of the scripts of it that are called. */
  readonly scripts: ReadonlyMap<string, readonly string[]>;
}

const SHELLS = words("sh bash zsh dash source .");
const INTERPRETER = /^(python[\d.]*|py|node|tsx|ts-node|ruby|perl|php|pwsh|deno|bun|go|\$.*)$/;
/** Words that stand before a program, and run it. */
const LAUNCHERS = words(`
  env cross-env exec time nice timeout xvfb-run npx bunx nyc c8 uv poetry pdm pipenv hatch bundle run
  if then else elif do while ! {
`);
const SCRIPT_RUNNERS = words("npm pnpm yarn bun run-s run-p npm-run-all turbo lerna nx");
const TASK_FILES = new Map([
  ["just", "justfile Justfile .justfile"],
  ["task", "Taskfile.yml Taskfile.yaml"],
  ["rake", "Rakefile rakefile Rakefile.rb"],
  ["invoke", "tasks.py"],
]);
/** Python looks for these in the working folder before it looks at what is installed. */
const PYTHON_RUNNERS = words("pytest _pytest pluggy iniconfig unittest coverage sitecustomize usercustomize");
const PROGRAM_FOLDERS = ["node_modules/.bin", ".venv/bin", "venv/bin"];
/** A script may also run the product, to test it. So what a script runs counts only if it is named like a tool. */
const TOOLING =
  /test|spec|check|build|compile|gen|setup|prepare|script|tool|hack|(^|[\W_])(ci|run)[\W_]|^manage\.py$|w$/i;

/** Follows a check's commands through the scripts that they call. */
export function callsOf(check: CheckCommands, index: FileIndex, textOf: (path: string) => string | undefined): Calls {
  const calls = new CallFinder(check, index, textOf);
  for (const command of check.commands) calls.command(command, check.cwd, "check");
  return calls;
}

/** Where a command is written. A task is a manifest's script, or a Makefile's recipe. */
type Origin = "check" | "task" | "script";

class CallFinder implements Calls {
  readonly cwd: string;
  readonly files = new Set<string>();
  readonly shadows = new Set<string>();
  readonly scripts = new Map<string, string[]>();
  readonly #seen = new Set<string>();

  constructor(
    readonly check: CheckCommands,
    readonly index: FileIndex,
    readonly textOf: (path: string) => string | undefined,
  ) {
    this.cwd = check.cwd;
  }

  command(all: readonly string[], cwd: string, origin: Origin): void {
    const start = all.findIndex((word) => !LAUNCHERS.has(word) && !/^(\w+=|-|\d+[smh]?$)/.test(word));
    const [program, ...args] = start < 0 ? [] : all.slice(start);
    if (program === undefined || !this.#isNew(cwd, origin, program, ...args)) return;
    const name = nameOf(program);
    const operands = args.filter((word) => !word.startsWith("-"));
    const above = [cwd, ...foldersAbove(cwd)];
    this.#add(this.shadows, above, PROGRAM_FOLDERS.map((folder) => `${folder}/${name}`));
    this.#add(this.files, above, TASK_FILES.get(name)?.split(" ") ?? []);
    if (program.includes("/")) this.#run(program, cwd, origin);
    if (name === "make" || name === "gmake") this.#make(args, cwd);
    if (name === "pytest" || args.includes("-m")) this.#python(args, cwd, origin);
    if (SCRIPT_RUNNERS.has(name) || args[0] === "task" || args[0] === "--run") this.#manifestScripts(args, cwd);
    if (SHELLS.has(name) && args.some((word) => /^-[a-z]*c$/.test(word))) {
      for (const line of operands) this.#shell(line, cwd, origin);
    } else if (SHELLS.has(name) || INTERPRETER.test(name)) {
      const script = operands.find((word) => this.#find(word, cwd).length > 0);
      const namesTests = args.includes("-m") || args.includes("--test") || args[0] === "test";
      if (script && !namesTests) this.#run(script, cwd, name === "source" || name === "." ? "check" : origin);
    }
  }

  #shell(text: string, from: string, origin: Origin): void {
    let cwd = from;
    for (const tokens of simpleCommands(text.replace(/\\\r?\n/g, " ").replace(/(^|\s)#.*/g, ""))) {
      const command = tokens.map((token) => unquoted(token).replace(/^\(|\)$/g, ""));
      const folder = command[0] === "cd" ? resolvePath(cwd, command[1] ?? ".") : undefined;
      if (folder !== undefined && this.index.isFolder(folder)) cwd = folder;
      else this.command(command, cwd, origin);
    }
  }

  #run(word: string, cwd: string, origin: Origin): void {
    for (const path of this.#find(word, cwd)) {
      const isShell = /^(\.(ba|z)?sh)?$/.test(extensionOf(path));
      if (origin !== "check" && !TOOLING.test(path) && !(origin === "task" && path.endsWith("sh"))) continue;
      this.files.add(path);
      if (isShell) this.#shell(this.textOf(path) ?? "", cwd, "script");
    }
  }

  /** The files that a word may name. After a variable, as in `$(dirname $0)/env.sh`, only the end is known. */
  #find(word: string, cwd: string): string[] {
    const end = /^.*[$)}][^/]*\/(?:\.\.?\/)*(.+)$/.exec(word)?.[1];
    if (end) return this.index.filesNamed(nameOf(end)).filter((path) => `/${path}`.endsWith(`/${end}`));
    const path = word.startsWith("/") ? undefined : resolvePath(cwd, word);
    return path !== undefined && this.index.isFile(path) ? [path] : [];
  }

  #make(args: readonly string[], from: string): void {
    const [folder = "."] = valuesOf(args, "-C", "--directory");
    const named = valuesOf(args, "-f", "--file");
    const cwd = resolvePath(from, folder) ?? from;
    const names = named.length > 0 ? named : ["GNUmakefile", "makefile", "Makefile"];
    const makefiles = new Set(names.flatMap((name) => this.#find(name, cwd)));
    for (const path of makefiles) {
      this.files.add(path);
      for (const name of includedBy(this.textOf(path) ?? "")) this.#find(name, cwd).forEach((at) => makefiles.add(at));
    }
    const targets = args.filter((word) => !/^-|=|^\d+$/.test(word) && word !== folder && !named.includes(word));
    const text = [...makefiles].map(this.textOf).join("\n");
    for (const line of rulesFor(text, targets).flatMap(({ lines }) => lines)) this.#shell(line, cwd, "task");
  }

  #python(args: readonly string[], cwd: string, origin: Origin): void {
    const filesOf = (module: string): string[] => [".py", "/__init__.py", "/__main__.py"].map((end) => module + end);
    const roots = [cwd, ...this.check.pythonPath.flatMap((entry) => resolvePath(cwd, entry) ?? [])];
    this.#add(this.shadows, roots, [...PYTHON_RUNNERS].flatMap(filesOf));
    for (const module of valuesOf(args, "-m").slice(0, 1).map((name) => name.replaceAll(".", "/"))) {
      for (const path of [`${module}.py`, `${module}/__main__.py`]) this.#run(path, cwd, origin);
    }
  }

  /** Any argument may name a script. One that is run in other packages is followed in all of them. */
  #manifestScripts(args: readonly string[], cwd: string): void {
    const folder = resolvePath(cwd, valuesOf(args, "--prefix", "--dir", "--cwd", "-C")[0] ?? ".") ?? cwd;
    const spreads = args.some((word) => /^(-r|-ws?|-F|--(recursive|filter|workspaces?)(=.*)?|workspaces?)$/.test(word));
    const manifests = ["package.json", "deno.json", "deno.jsonc"].flatMap((name) =>
      spreads ? this.index.filesNamed(name) : this.#find(name, folder)
    );
    this.#add(
      this.files,
      [folder],
      [".npmrc"].filter((name) => /script/.test(this.textOf(childOf(folder, name)) ?? "")),
    );
    for (const manifest of manifests) {
      const document = tryJsonc(this.textOf(manifest) ?? "");
      const scripts = isRecord(document) ? document.scripts ?? document.tasks : undefined;
      for (const [name, script] of Object.entries(isRecord(scripts) ? scripts : {})) {
        const isCalled = (word: string): boolean =>
          word.endsWith("*")
            ? name.startsWith(word.replace(/\*+$/, ""))
            : [word, `pre${word}`, `post${word}`].includes(name);
        if (!args.some(isCalled) || !this.#isNew(manifest, name)) continue;
        this.scripts.getOrInsert(manifest, []).push(JSON.stringify([name, script]));
        const { command, dependencies = [] } = isRecord(script) ? script : { command: script };
        this.#manifestScripts([dependencies].flat().map(String), folderOf(manifest));
        this.#shell(String(command ?? ""), folderOf(manifest), "task");
      }
    }
  }

  #add(to: Set<string>, folders: readonly string[], names: readonly string[]): void {
    for (const folder of folders) for (const name of names) this.#find(name, folder).forEach((path) => to.add(path));
  }

  #isNew(...key: readonly string[]): boolean {
    return this.#seen.size < this.#seen.add(key.join("\0")).size;
  }
}

/** The values of some flags, whether they follow them or an equals sign. */
function valuesOf(args: readonly string[], ...flags: readonly string[]): string[] {
  return args.flatMap((word, at) => {
    const [flag = "", inline] = word.split(/=(.*)/s);
    return flags.includes(flag) ? inline ?? args[at + 1] ?? [] : [];
  });
}
