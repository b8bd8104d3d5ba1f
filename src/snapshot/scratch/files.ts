// Copies files from the user's checkout into a scratch copy of it, so that nothing in the copy leads back.

import { entryAt } from "../../host/disk/mod.ts";
import { dirname, isAbsolute, join, relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { folderOf } from "../../host/mod.ts";

/** The real, absolute paths of a git checkout's top folder and of its scratch copy. */
export interface Mirror {
  readonly from: string;
  readonly to: string;
  /** A folder outside both, which is removed with the copy. */
  readonly spare: string;
}

/** A file, folder or link in the checkout, by its path from the top with forward slashes. */
export interface Item {
  readonly path: string;
  readonly info: Deno.FileInfo;
}

/** A link to make, by its path from the top. */
export interface Link {
  readonly path: string;
  readonly target: string;
}

const AT_ONCE = 64;
/** Launchers and editable installs, in which installers write the checkout's absolute path. */
const NAMES_THE_CHECKOUT = /\/(bin|Scripts|\.bin)\/[^/]+$|\.(pth|egg-link)$|\/_\w*editable[^/]*\.py$/;
const LARGEST_LAUNCHER = 2 ** 20;

/** Where an absolute path lies in the copy. Undefined if it is outside the checkout. */
export function inCopy({ from, to }: Mirror, path: string): string | undefined {
  const way = relative(from, path);
  return way.split(sep)[0] === ".." || isAbsolute(way) ? undefined : join(to, way);
}

/** Runs an action on each item, many at a time. If one fails, those under way end first, and so can be cleared up. */
export async function inBatches<T>(items: readonly T[], action: (item: T) => Promise<void>): Promise<void> {
  for (let start = 0; start < items.length; start += AT_ONCE) {
    const results = await Promise.allSettled(items.slice(start, start + AT_ONCE).map(action));
    for (const result of results) if (result.status === "rejected") throw result.reason;
  }
}

/** Makes the folders that hold these paths. */
export function makeFoldersFor(top: string, paths: readonly string[]): void {
  for (const folder of new Set(paths.map(folderOf))) Deno.mkdirSync(join(top, folder), { recursive: true });
}

/** Copies files and folders with their times, by which build tools judge them. Returns the links, not yet made. */
export async function copyItems(mirror: Mirror, items: readonly Item[]): Promise<Link[]> {
  const paths = items.map(({ path, info }) => info.isDirectory ? `${path}/.` : path);
  makeFoldersFor(mirror.to, paths);
  await inBatches(items.filter(({ info }) => info.isFile), (item) => copyFile(mirror, item).catch(passOverUnreadable));
  return items.filter(({ info }) => info.isSymlink)
    .map(({ path }) => ({ path, target: Deno.readLinkSync(join(mirror.from, path)) }));
}

/** Makes links, where the path is still free. One that leads into the checkout leads into the copy instead. */
export function makeLinks(mirror: Mirror, links: readonly Link[]): void {
  // With every folder made first, no link is made through another.
  makeFoldersFor(mirror.to, links.map(({ path }) => path));
  for (const link of links) {
    const path = join(mirror.to, link.path);
    if (entryAt(path)) continue;
    const target = targetInCopy(mirror, link);
    if (Deno.build.os === "windows") linkOnWindows(path, target);
    else Deno.symlinkSync(target, path);
  }
}

async function copyFile(mirror: Mirror, { path, info }: Item): Promise<void> {
  const [source, copy] = [join(mirror.from, path), join(mirror.to, path)];
  if (info.size < LARGEST_LAUNCHER && NAMES_THE_CHECKOUT.test(path)) {
    const text = await Deno.readTextFile(source);
    const moved = /[\0\ufffd]/.test(text) ? text : withPathsMoved(mirror, text);
    if (moved !== text) return Deno.writeTextFile(copy, moved, { mode: info.mode ?? undefined });
  }
  await Deno.copyFile(source, copy);
  if (info.mtime) await Deno.utime(copy, info.mtime, info.mtime);
}

function withPathsMoved({ from, to }: Mirror, text: string): string {
  return text.replace(new RegExp(`(?<![\\w./-])${RegExp.escape(from)}(?![\\w.-])`, "g"), () => to);
}

/** A log may be rotated away meanwhile, and a container's volume may belong to root. No test could read such files. */
function passOverUnreadable(error: unknown): void {
  if (!(error instanceof Deno.errors.NotFound || error instanceof Deno.errors.PermissionDenied)) throw error;
}

function targetInCopy(mirror: Mirror, { path, target }: Link): string {
  const reached = resolve(mirror.from, dirname(path), target);
  const moved = inCopy(mirror, reached);
  if (moved === undefined) return inCopy(mirror, realPathOf(reached)) ?? reached;
  const staysInside = !isAbsolute(target) && resolve(mirror.to, dirname(path), target) === moved;
  return staysInside ? target : moved;
}

function realPathOf(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return path;
  }
}

/** Only junctions need no privilege. For a file, do as git does without one: write the target's name. */
function linkOnWindows(path: string, target: string): void {
  const reached = resolve(dirname(path), target);
  if (!entryAt(reached)?.isFile) return Deno.symlinkSync(reached, path, { type: "junction" });
  try {
    Deno.symlinkSync(target, path, { type: "file" });
  } catch {
    Deno.writeTextFileSync(path, target);
  }
}
