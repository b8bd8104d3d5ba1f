import { memoize } from "./collections.ts";
import { zeptomatch } from "./libraries/zeptomatch.ts";
import { folderOf } from "./path.ts";

/** Says whether a path belongs to a set. */
export type PathMatcher = (path: string) => boolean;

/** Matches paths against `*`, `**`, `?`, `[a-z]` and `{a,b}`. Globs that start with `!` take paths out again. */
export function globMatcher(globs: readonly string[]): PathMatcher {
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map(compile);
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map(compile);
  return (path) => wanted.some((matches) => matches(path)) && !unwanted.some((matches) => matches(path));
}

/** Compiling is slow, and most globs are plain paths. */
function compile(written: string): PathMatcher {
  const glob = written.replace(/^!?(\.\/)?/, "");
  if (/^[\w./-]*$/.test(glob)) return (path) => path === glob;
  const pattern = zeptomatch.compile(glob);
  return (path) => pattern.test(path);
}

/** Like `globMatcher`, for globs that people write in a policy: naming a folder takes in all that is below it. */
export function treeMatcher(globs: readonly string[]): PathMatcher {
  const withSubtrees = (chosen: readonly string[]): PathMatcher => {
    if (chosen.length === 0) return () => false;
    const matches = globMatcher(chosen.map((glob) => glob.replace(/^!|\/+$/g, "")));
    const holds: PathMatcher = memoize((folder) =>
      folder === "." ? chosen.includes(".") : matches(folder) || holds(folderOf(folder))
    );
    return (path) => (path !== "." && holds(folderOf(path))) || matches(path);
  };
  const wanted = withSubtrees(globs.filter((glob) => !glob.startsWith("!")));
  const unwanted = withSubtrees(globs.filter((glob) => glob.startsWith("!")));
  return (path) => wanted(path) && !unwanted(path);
}
