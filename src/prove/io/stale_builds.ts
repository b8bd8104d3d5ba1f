// Go and Cargo keep builds whose inputs they do not all know. This makes them build again when such an input changes.

import { listingOf } from "../../gate/checks/mod.ts";
import type { Check } from "../../gate/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { childOf, folderOf, foldersAbove, nameOf } from "../../host/mod.ts";
import { type Environment, targetAt } from "../../host/process/mod.ts";
import { hashFields, type Snapshot } from "../../snapshot/mod.ts";
import { FileFinder, type ReportContext } from "../test_reports/file_finder.ts";
import { rustTargets } from "../test_reports/rust_targets.ts";

const C_SOURCE = /\.(c|cc|cpp|cxx|m|h|hh|hpp|hxx|inc|inl|s|S)$/;
const INCLUDE = /^[\s/]*#\s*(?:include|embed)\s*["<]([^">\n]+)/gm;

/**
 * The variables that put included files into the key of Go's build cache. Go itself hashes only the files in a package's
 * own folder, and the compilers' flags.
 */
export function goCacheKeys(snapshot: Snapshot, env: Environment): Environment {
  const listing = listingOf(snapshot);
  if (listing.named("go.mod").length === 0) return {};
  const cgo = listing.paths.filter((path) => path.endsWith(".go") && /^\s*(import\s*)?"C"/m.test(listing.text(path)));
  const assembly = listing.paths.filter((path) =>
    path.endsWith(".s") && /#include\s*"[^"]*\//.test(listing.text(path))
  );
  if (cgo.length + assembly.length === 0) return {};

  // Include paths may come from anywhere, so every file with an included name counts.
  const sources = listing.paths.filter((path) => C_SOURCE.test(path));
  const readers = new Set([...cgo, ...sources]);
  for (const path of readers) {
    for (const [, name = ""] of listing.text(path).matchAll(INCLUDE)) {
      for (const included of listing.named(nameOf(name))) readers.add(included);
    }
  }
  const inputs = [...readers].filter((path) => !path.endsWith(".go")).sort();
  const key = hashFields("includes", inputs.flatMap((path) => [path, snapshot.files.get(path)!.hash])).slice(0, 16);
  const add = (name: string, flag: string): Environment => ({ [name]: `${env[name] ?? ""} ${flag}`.trim() });
  return {
    ...cgo.length > 0 && add("CGO_CPPFLAGS", `-DASSAY_INCLUDES_${key}`),
    ...assembly.length > 0 && add("GOFLAGS", `-asmflags=./...=-D=ASSAY_INCLUDES_${key}`),
  };
}

/**
 * Dates each crate's root no earlier than the project's newest data. Cargo goes by the dates of the files that the
 * compiler read, and does not know what a macro or a build script opened or listed.
 */
export async function redateCrates(check: Check, place: ReportContext): Promise<void> {
  const usesCargo = check.report === "libtest" || check.report === "nextest-json" ||
    [check.run, ...check.prepare ?? []].some(([program = ""]) => nameOf(program) === "cargo");
  if (!usesCargo) return;
  const files = new FileFinder(place);
  const { code = [], data = [] } = Object.groupBy(
    files.listing.paths,
    (path) => path.endsWith(".rs") ? "code" : "data",
  );
  // A folder's date shows that a file came or went. Saving source would move it too, so folders of source are left out.
  const folders = new Set(data.flatMap((path) => [...foldersAbove(path)])).difference(new Set(code.map(folderOf)));
  const newest = [...data, ...folders].reduce((latest, path) => Math.max(latest, changedAt(join(place.root, path))), 0);
  const roots = rustTargets(files).flatMap(({ root, packageFolder }) => [root, childOf(packageFolder, "build.rs")]);
  for (const path of new Set(roots.filter(files.listing.has).map((root) => join(place.root, root)))) {
    const { atime, mtime } = targetAt(path) ?? {};
    if (mtime && mtime.getTime() < newest) await Deno.utime(path, atime ?? mtime, new Date(newest + 1));
  }
}

/** A time that is not before a file's last change. One that is moved into place keeps its mtime, and gets a new ctime. */
function changedAt(path: string): number {
  const info = targetAt(path);
  const [mtime, ctime] = [info?.mtime?.getTime() ?? 0, info?.ctime?.getTime() ?? 0];
  // Deno rounds a ctime down to whole seconds.
  return ctime > mtime ? ctime + 1000 : mtime;
}
