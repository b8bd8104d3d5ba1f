import { mayBeTest } from "../../graph/mod.ts";
import { once } from "../../host/mod.ts";
import type { FileFinder } from "./file_finder.ts";

const SCRIPT = /\.([cm]?[jt]sx?|bats)$/;
const DECLARATION = /\b(?:describe|suite|context|it|test|step)(?:\.\w+)?[\s(]+(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/g;

/** For a report that names no file: finds the one test file that spells out all of a test's titles. */
export function titleFinder(files: FileFinder): (titles: readonly string[]) => string | undefined {
  const declaring = once(() => {
    const index = new Map<string, Set<string>>();
    for (const path of files.listing.paths.filter((path) => SCRIPT.test(path) && mayBeTest(path))) {
      for (const [, , title = ""] of files.listing.text(path).matchAll(DECLARATION)) {
        index.getOrInsert(title.replace(/\\(.)/g, "$1"), new Set()).add(path);
      }
    }
    return index;
  });
  return (titles) => {
    // An inner title that occurs in no file was computed at run time, so it does not help to find the test's file.
    const [outer = new Set<string>(), ...inner] = titles.map((title) => declaring().get(title));
    return files.only([...outer].filter((path) => inner.every((paths) => paths?.has(path) ?? true)));
  };
}
