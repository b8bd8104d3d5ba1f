// Turns what runners are configured with into the globs that a policy takes.

import { isWithin, resolvePath } from "../../../host/mod.ts";
import type { Package } from "./package.ts";

/** The extensions of JavaScript and TypeScript, as a glob. */
export const SCRIPT_EXTENSIONS = "{js,jsx,ts,tsx,mjs,cjs,mts,cts}";

/** A glob that matches one path. */
export function literalGlob(path: string): string {
  return path.replace(/[*?[\]{}\\]/g, "\\$&");
}

/** Globs that start in a folder, as seen from above it. */
export function globsIn(folder: string, globs: readonly string[]): string[] {
  const prefix = folder === "." ? "" : `${literalGlob(folder)}/`;
  return [...new Set(globs)].map((glob) => glob.replace(/^(!?)(\.\/)?/, (_, not: string) => not + prefix));
}

/** A glob that takes out all below a folder. */
export function excluding(folder: string): string {
  return `!${literalGlob(folder)}/**`;
}

/** Respells the extended globs of JavaScript's tools, such as `*.@(js|ts)` and `?(x)`, with braces. */
export function plainGlob(glob: string): string {
  const braces = (_: string, sign: string, choices: string): string => {
    const list = [...sign === "?" ? [""] : [], ...choices.split("|")];
    return list.length === 1 ? choices : `{${list.join(",")}}`;
  };
  return glob.replace(/^(!?)(\.|<rootDir>)\//, "$1").replace(/([?+@]?)\(([^()]*)\)/g, braces);
}

/** The tests that a runner finds when it is given files, globs and folders. `inFolder` is what it looks for in those. */
export function testsAt(pkg: Package, places: readonly string[], inFolder: readonly string[]): string[] {
  return places.flatMap((place) => {
    const path = resolvePath(".", plainGlob(place));
    if (path === undefined) return [];
    if (!pkg.listing.isFolder(pkg.at(path).folder) && !/(^|\/)\*\*$/.test(path)) return [path];
    const folder = path.replace(/(^|\/)\*\*$|^\.$/, "");
    return inFolder.map((glob) => folder === "" ? glob : glob.replace(/^!?/, (not) => `${not}${folder}/`));
  });
}

/** Globs that take out files, globs and folders. */
export function testsNotAt(pkg: Package, places: readonly string[]): string[] {
  const present = places.filter((place) => /[*?[{]/.test(place) || pkg.has(place));
  return testsAt(pkg, present, ["**"]).map((glob) => `!${glob}`);
}

/** The part of a runner's tests that lies in some folders. Filters that are not folders narrow nothing. */
export function narrowedTo(pkg: Package, filters: readonly string[], tests: readonly string[]): string[] {
  if (filters.length === 0 || !filters.every((place) => pkg.has(place))) return [...tests];
  const anywhere = tests.filter((glob) => glob.startsWith("**/"));
  const folders = filters.map((place) => resolvePath(".", place) ?? ".");
  const inside = tests.filter((glob) => glob.startsWith("!") || folders.some((folder) => isWithin(folder, glob)));
  const narrowed = [...testsAt(pkg, filters, anywhere), ...inside];
  return narrowed.some((glob) => !glob.startsWith("!")) ? narrowed : [...tests];
}
