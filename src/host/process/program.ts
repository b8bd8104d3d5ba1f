import { AssayError } from "../error.ts";
import { delimiter, resolve } from "../libraries/os_path.ts";

/** Environment variables by name. */
export type Environment = Readonly<Record<string, string>>;

/** A program and its arguments, in the form in which the system starts it. */
export interface Launch {
  readonly program: string;
  readonly args: string[];
  readonly windowsRawArguments?: boolean;
}

/** Whether this is Windows. */
export const IS_WINDOWS: boolean = Deno.build.os === "windows";

/** The file that a command's first word names. Throws if there is none that can be run. */
export function findProgram(name: string, cwd: string, env: Environment): string {
  const isPath = name.includes("/") || (IS_WINDOWS && name.includes("\\"));
  const folders = isPath ? [cwd] : (variable(env, "PATH") ?? "").split(delimiter).filter(Boolean);
  const files = folders
    .flatMap((folder) => spellingsOf(name, env).map((spelling) => resolve(cwd, folder, spelling)))
    .map((path) => ({ path, info: statOf(path) }))
    .filter(({ info }) => info?.isFile);
  const runnable = files.find(({ info }) => IS_WINDOWS || (info?.mode ?? 0) & 0o111);
  if (runnable) return runnable.path;
  if (files[0]) throw new AssayError(`Cannot run "${name}": it is not executable`, `run \`chmod +x ${files[0].path}\``);
  throw new AssayError(
    `Cannot run "${name}": ${isPath ? "there is no such file" : "it is not installed, or not on PATH"}`,
    /\s/.test(name)
      ? "no shell is involved: give the program and each argument as a word of its own"
      : `install ${name} and the project's dependencies, or correct the command`,
  );
}

/** How to start a program. Only a shell can join two streams or start a batch file, and it expands nothing. */
export function launchOf(program: string, args: readonly string[], joinStreams: boolean, windows = IS_WINDOWS): Launch {
  const isBatch = windows && /\.(cmd|bat)$/i.test(program);
  if (!isBatch && !joinStreams) return { program, args: [...args] };
  if (!windows) return { program: "/bin/sh", args: ["-c", 'exec "$0" "$@" 2>&1', program, ...args] };
  // A batch file hands its arguments on with %*, so cmd.exe reads them a second time.
  const words = args.map(quoteArgument).map(escapeForCmd).map((word) => isBatch ? escapeForCmd(word) : word);
  const line = [escapeForCmd(program), ...words, ...joinStreams ? ["2>&1"] : []].join(" ");
  return { program: "cmd.exe", args: ["/d", "/s", "/c", `"${line}"`], windowsRawArguments: true };
}

/** What is at a path, links followed. Undefined if there is nothing that can be reached. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
  }
}

function variable(env: Environment, name: string): string | undefined {
  return IS_WINDOWS ? Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] : env[name];
}

function spellingsOf(name: string, env: Environment): string[] {
  if (!IS_WINDOWS) return [name];
  const extensions = (variable(env, "PATHEXT") ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";").filter(Boolean);
  if (extensions.some((extension) => name.toLowerCase().endsWith(extension))) return [name];
  return extensions.map((extension) => name + extension);
}

/** The quoting that Microsoft's C runtime undoes: backslashes are special only before a quote. */
function quoteArgument(word: string): string {
  return `"${word.replace(/(\\*)("|$)/g, (_, slashes, quote) => slashes + slashes + (quote && '\\"'))}"`;
}

function escapeForCmd(word: string): string {
  return word.replace(/[()%!^"<>&|;,= ]/g, "^$&");
}
