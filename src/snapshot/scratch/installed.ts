// Chooses what a scratch copy takes along beside the snapshot: installed dependencies, and what was generated or built.
// All of it is copied. Through a link, a run could write to the user's tree, and a package import the user's code.

import { entryAt } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { childOf, folderOf, foldersAbove, nameOf } from "../../host/mod.ts";
import type { Item, Link } from "./files.ts";

const NEVER_NEEDED = /(^|\/)(\.git|\.assay|\.gradle|\.[tn]ox|\.(pytest|mypy|ruff)_cache|node_modules\/\.(cache|vite))$/;
/** Cargo builds test programs and incremental state again anyway, and they are most of its folder. */
const REBUILT_BY_CARGO = [
  /^(doc|tmp|package|nextest)$/,
  /(^|\/)(debug|release)\/(incremental|examples|deps\/([^/.]+|[^/]+\.(exe|pdb|dSYM|o)))$/,
];
const CARGO_MARK = ".rustc_info.json";
const DEPENDENCY_MARKS = ["pyvenv.cfg", "conda-meta", CARGO_MARK];
/** Beyond this, a folder that holds no dependencies is taken for data, and is left behind whole. */
const MOST_OTHER_BYTES = 2 ** 30;
const BYTES_PER_FILE = 4096;

/** Everything worth copying at and below these paths of a checkout. */
export function itemsToBring(top: string, paths: readonly string[]): Item[] {
  const given = new Set(paths);
  const outermost = [...given].filter((path) => !foldersAbove(path).some((folder) => given.has(folder)));
  return outermost.flatMap((path) => withinBudget(walk(top, path, false)));
}

/** What lies beside a project that is below the top of its checkout, and beside each folder above it. */
export function surroundingsOf(top: string, project: string): string[] {
  const way = new Set([project, ...foldersAbove(project)]);
  return [...foldersAbove(project)].flatMap((folder) => pathsIn(top, folder)).filter((path) => !way.has(path));
}

/** Links to what lies beside the checkout, which a manifest may name as a dependency: `../library`. */
export function linksToNeighbours(top: string): Link[] {
  return pathsIn(top, "..").map((path) => ({ path, target: join(top, path) }));
}

/** Everything worth copying at and below a path, whatever its size. */
export function itemsBelow(top: string, path: string): Item[] {
  return [...walk(top, path, false)];
}

type Found = Item & { readonly isDependency: boolean };

function withinBudget(found: Iterable<Found>): Item[] {
  const items: Item[] = [];
  let bytes = 0;
  for (const item of found) {
    if (!item.isDependency) bytes += item.info.size + BYTES_PER_FILE;
    if (bytes > MOST_OTHER_BYTES) return [];
    items.push(item);
  }
  return items;
}

function* walk(top: string, path: string, inDependency: boolean): Generator<Found> {
  const info = visibleEntry(join(top, path));
  if (!info || NEVER_NEEDED.test(path) || isRebuiltByCargo(top, path)) return;
  const searches = info.isDirectory && !inDependency;
  if (searches && isTiedToCheckout(top, path)) return;
  const isDependency = inDependency || (searches && holdsDependencies(top, path));
  yield { path, info, isDependency };
  if (!info.isDirectory) return;
  for (const child of pathsIn(top, path)) yield* walk(top, child, isDependency);
}

function isRebuiltByCargo(top: string, path: string): boolean {
  const [, target, inside = ""] = /^((?:.*?\/)?target)\/(.+)/.exec(path) ?? [];
  return !!target && REBUILT_BY_CARGO.some((pattern) => pattern.test(inside)) && holds(top, target, [CARGO_MARK]);
}

/** Whether a folder is one of installed or compiled dependencies. */
export function holdsDependencies(top: string, folder: string): boolean {
  return /(^|\/)(node_modules|vendor|vendor\/bundle|\.yarn)$/.test(folder) || holds(top, folder, DEPENDENCY_MARKS);
}

/**
 * Whether a folder would run the user's code in place of the copy's. Maven and Gradle keep the classes of tests that
 * the copy lacks, and their dependencies are elsewhere. CMake and Meson build from the absolute path they were given.
 */
function isTiedToCheckout(top: string, folder: string): boolean {
  const name = nameOf(folder);
  if (name === "__pycache__") return true;
  if (name === "target" && holds(top, folderOf(folder), ["pom.xml"])) return true;
  if (name === "build" && holds(top, folderOf(folder), ["build.gradle", "build.gradle.kts"])) return true;
  return holds(top, folder, ["CMakeCache.txt", "meson-private"]) || isWorktree(top, folder);
}

function isWorktree(top: string, folder: string): boolean {
  const pointer = join(top, folder, ".git");
  return visibleEntry(pointer)?.isFile === true && /[\\/]worktrees[\\/][^\\/]+$/.test(Deno.readTextFileSync(pointer));
}

function holds(top: string, folder: string, names: readonly string[]): boolean {
  return names.some((name) => visibleEntry(join(top, folder, name)));
}

function pathsIn(top: string, folder: string): string[] {
  try {
    return [...Deno.readDirSync(join(top, folder))].map(({ name }) => childOf(folder, name));
  } catch (error) {
    if (error instanceof Deno.errors.PermissionDenied || error instanceof Deno.errors.NotFound) return [];
    throw error;
  }
}

/** A folder that belongs to another user, such as a container's volume, holds nothing that a test could read. */
function visibleEntry(path: string): Deno.FileInfo | undefined {
  try {
    return entryAt(path);
  } catch (error) {
    if (!(error instanceof Deno.errors.PermissionDenied)) throw error;
  }
}
