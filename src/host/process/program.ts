import { AssayError } from "../error.ts";
import { delimiter, resolve } from "../libraries/os_path.ts";

/** Environment variables by name. */
export type Environment = Readonly<Record<string, string>>;

/** Whether this is Windows. */
export const IS_WINDOWS: boolean = Deno.build.os === "windows";

/** The file that a command's first word names. Throws if there is none that can be run. */
export function findProgram(name: string, cwd: string, env: Environment, windows = IS_WINDOWS): string {
  const isPath = name.includes("/") || (windows && name.includes("\\"));
  const folders = isPath ? [cwd] : (variable(env, "PATH", windows) ?? "").split(delimiter).filter(Boolean);
  const inFolders = (spellings: readonly string[]): string[] =>
    folders.flatMap((folder) => spellings.map((spelling) => resolve(cwd, folder, spelling)));
  // One policy serves every system, and outside a virtual environment many have only `python3`.
  const paths = windows
    ? inFolders(spellingsOnWindows(name, env))
    : [...inFolders([name]), ...inFolders(name === "python" ? ["python3"] : [])];
  const files = paths.map((path) => ({ path, info: targetAt(path) })).filter(({ info }) => info?.isFile);
  const runnable = files.find(({ info }) => windows || (info?.mode ?? 0) & 0o111);
  if (runnable) return runnable.path;
  if (files[0]) throw new AssayError(`Cannot run "${name}": it is not executable`, `run \`chmod +x ${files[0].path}\``);
  throw new AssayError(
    `Cannot run "${name}": ${isPath ? "there is no such file" : "it is not installed, or not on PATH"}`,
    /\s/.test(name)
      ? "no shell is involved: give the program and each argument as a word of its own"
      : `install ${name} and the project's dependencies, or correct the command`,
  );
}

/** What is at a path, links followed. Undefined if there is nothing that can be reached. */
export function targetAt(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotCapable) throw error;
  }
}

function variable(env: Environment, name: string, windows: boolean): string | undefined {
  return windows ? Object.entries(env).findLast(([key]) => key.toUpperCase() === name)?.[1] : env[name];
}

/**
 * A virtual environment on Windows has `Scripts` for `bin`, and no `python3`. All spellings are tried in one folder
 * before the next, since further down PATH there is a `python3` that only opens the Microsoft Store.
 */
function spellingsOnWindows(name: string, env: Environment): string[] {
  const extensions = (variable(env, "PATHEXT", true) ?? ".COM;.EXE;.BAT;.CMD").toLowerCase().split(";").filter(Boolean);
  if (extensions.some((extension) => name.toLowerCase().endsWith(extension))) return [name];
  const inVirtualenv = name.replace(/(?<=^|\/)python3$/, "python").replace(/\/bin(?=\/[^/]+$)/, "/Scripts");
  return [...new Set([name, inVirtualenv])].flatMap((stem) => extensions.map((extension) => stem + extension));
}
