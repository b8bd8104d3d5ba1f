import { zeptomatch } from "./libraries/zeptomatch.ts";
import { foldersAbove } from "./path.ts";

/** Says whether a path belongs to a set. */
export type PathMatcher = (path: string) => boolean;

/** Matches paths against `*`, `**`, `?`, `[a-z]` and `{a,b}`. Globs that start with `!` take paths out again. */
export function globMatcher(globs: readonly string[]): PathMatcher {
  const compile = (glob: string): RegExp => zeptomatch.compile(glob.replace(/^!?(\.\/)?/, ""));
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map(compile);
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map(compile);
  return (path) => wanted.some((glob) => glob.test(path)) && !unwanted.some((glob) => glob.test(path));
}

/** Like `globMatcher`, for globs that people write in a policy: naming a folder takes in all that is below it. */
export function treeMatcher(globs: readonly string[]): PathMatcher {
  const withSubtrees = (chosen: readonly string[]): PathMatcher => {
    const matches = globMatcher(chosen.map((glob) => glob.replace(/^!|\/+$/g, "")));
    if (chosen.length === 0) return matches;
    return (path) =>
      matches(path) || foldersAbove(path).some((folder) => folder === "." ? chosen.includes(".") : matches(folder));
  };
  const wanted = withSubtrees(globs.filter((glob) => !glob.startsWith("!")));
  const unwanted = withSubtrees(globs.filter((glob) => glob.startsWith("!")));
  return (path) => wanted(path) && !unwanted(path);
}
