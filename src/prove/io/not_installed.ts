import { AssayError, commandLine } from "../../host/mod.ts";

/** How a launcher says that what it was to start is missing. */
interface Launcher {
  /** Matches the command, with its program's folder and extension taken off. A group names what must be missing. */
  readonly command: RegExp;
  /** Matches the line that says so. A group names what is missing. */
  readonly complaint: RegExp;
  /** Matches the launcher's other lines. Any line beyond these shows that something did run. */
  readonly chatter?: RegExp;
  readonly exitCode?: number;
  readonly hint: string;
}

const NODE_MANAGER = /^(?:npm|npx|pnpm|yarn|bun|bunx) /;
const NODE_CHATTER = /^(?:[>$] |npm |yarn run |error (?:Command failed|: script)|info Visit |\s*(?:ELIFECYCLE|WARN)\b)/;
const SHELL_COMPLAINT = /^(?:\S*sh: (?:(?:line )?\d+: )?(\S+): (?:command )?not found|command not found: (\S+))$/;
const INSTALL_PACKAGES = "install the project's dependencies, for example with `npm ci`";

const LAUNCHERS: readonly Launcher[] = [
  {
    command: /^(?:(?:uv|poetry|pdm|pipenv) run )?(?:python|pypy|py)[\d.]* (?:-\S+ (?:[^-\s]\S* )?)*?-m (\w+)/,
    complaint: /^.*(?:python|pypy)[\w.]*: (?:Error while finding module .*)?No module named '?(\w+)'?\)?$/i,
    hint: "install the project's development dependencies, in `.venv` or in the active Python environment",
  },
  {
    command: /^python3? /,
    complaint: /^(Python) was not found; run without arguments to install from the Microsoft Store\b/,
    hint: "install it, or make a virtual environment in `.venv`",
  },
  {
    command: NODE_MANAGER,
    complaint: /^npm (?:error|ERR!) (?:npx canceled due to missing packages.*?\["(@?[^@"]+).*|canceled)$/,
    chatter: NODE_CHATTER,
    hint: INSTALL_PACKAGES,
  },
  {
    // npx asks the registry about a program that it lacks, even when it may not install it.
    command: /^(?:npx|npm exec) /,
    complaint: /^npm (?:error|ERR!) code (?:E404|ENOTFOUND|ENOTCACHED|EAI_AGAIN|ECONNREFUSED)$/,
    chatter: NODE_CHATTER,
    hint: INSTALL_PACKAGES,
  },
  { command: NODE_MANAGER, complaint: SHELL_COMPLAINT, chatter: NODE_CHATTER, exitCode: 127, hint: INSTALL_PACKAGES },
  {
    // cmd.exe has no exit code of its own for this.
    command: NODE_MANAGER,
    complaint: /^'(\S+)' is not recognized as an internal or external command,$/,
    chatter: new RegExp(`${NODE_CHATTER.source}|^operable program or batch file\\.$`),
    hint: INSTALL_PACKAGES,
  },
  // pnpm does not pass the shell's exit code on.
  { command: /^pnpm /, complaint: SHELL_COMPLAINT, chatter: NODE_CHATTER, hint: "run `pnpm install`" },
  {
    command: /^pnpm /,
    complaint: /^\s*\[?ERR_PNPM_\w+\]?\s+Command "(.+)" not found$/,
    chatter: /^(?:undefined$|Did you mean )/,
    hint: "run `pnpm install`",
  },
  {
    command: /^cargo (?:\+\S+ )?(\S+)/,
    complaint: /^error: (?:no such (?:sub)?command: `(.+)`|'cargo-([\w-]+)(?:\.exe)?' is not installed for .*)$/,
    chatter: /^(?:help: |To install|\s)/,
    hint: "install it with `cargo install` or `rustup component add`",
  },
  {
    command: /^bundle exec (\S+)/,
    complaint: /^bundler: command not found: (\S+)$/,
    chatter: /^Install missing gem executables/,
    hint: "run `bundle install`",
  },
  {
    command: /^uv run /,
    complaint: /^error: Failed to spawn: `(.+)`$/,
    chatter: /^(?:\s|Using |Creating |Installed )/,
    hint: "run `uv sync`",
  },
  {
    command: /^poetry run (\S+)/,
    complaint: /^Command not found: (\S+)$/,
    chatter: /^Creating virtualenv /,
    hint: "run `poetry install`, or activate the project's environment",
  },
  {
    command: /^(?:mvn|gradle)w? /,
    complaint: /^(?:error:|the) JAVA_HOME (?:is|environment variable is) (?:not|set to an invalid) .*$/i,
    chatter: /^(?:this environment variable|NB: |JAVA_HOME is set to|Please set the JAVA_HOME|location of your Java)/i,
    hint: "install a JDK, and set JAVA_HOME to its folder",
  },
  {
    command: /^/,
    complaint: /^(?:\/usr\/bin\/env: .?([\w.-]+).?: No such file or directory|pyenv: (\S+): command not found)$/,
    exitCode: 127,
    hint: "install it, or put it on PATH",
  },
];

/**
 * The error for a command that never started its runner, judged by all that it printed. Undefined for any other
 * failure, even one that prints the same words among others.
 */
export function notInstalled(argv: readonly string[], exitCode: number, output: string): AssayError | undefined {
  if (exitCode === 0) return undefined;
  const command = [programName(argv), ...argv.slice(1)].join(" ");
  const lines = output.split(/\r?\n/).filter((line) => line.trim() !== "");
  for (const launcher of LAUNCHERS) {
    const asked = launcher.command.exec(command);
    if (!asked || exitCode !== (launcher.exitCode ?? exitCode)) continue;
    const complaint = lines.map((line) => launcher.complaint.exec(line)).find(Boolean);
    if (!complaint || !lines.every((line) => line === complaint.input || launcher.chatter?.test(line))) continue;
    const missing = complaint.slice(1).find(Boolean);
    if (asked[1] !== undefined && asked[1] !== missing) continue;
    const start = commandLine(argv.slice(0, 3));
    return new AssayError(`Cannot run \`${start}\`: ${missing ?? "its program"} is not installed`, launcher.hint);
  }
}

/** A command's program, without its folder or the extension that Windows gives it. */
export function programName([program = ""]: readonly string[]): string {
  return program.replace(/^.*[\\/]/, "").replace(/\.(exe|cmd|bat)$/i, "");
}
