import { entryAt } from "../../host/disk/mod.ts";
import { relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { childOf, folderOf } from "../../host/mod.ts";
import { isFolderAt, listFolder } from "../io/listing.ts";
import { type Admission, type AdmissionPolicy, admit, type Source } from "../reads/admission.ts";
import { withProvenance } from "../reads/provenance.ts";

/**
 * Judges files, and the files in folders. Paths, and the globs in the rules, start at `cwd`.
 *
 * @example
 * ```ts
 * import { admitFiles, parseAdmissionPolicy } from "@assay/cli/tasks";
 *
 * const policy = parseAdmissionPolicy('{ "rules": [], "otherwise": "review" }', "admission.json");
 * console.log(admitFiles(["README.md"], policy)[0]?.decision); // review
 * ```
 */
export function admitFiles(given: readonly string[], policy: AdmissionPolicy, cwd = "."): Admission[] {
  const filesIn = (folder: string, deep: boolean): string[] =>
    listFolder(resolve(cwd, folder), (path, isFolder) => !isClutter(path) && (deep || !isFolder)).paths
      .map((path) => childOf(folder, path));
  const paths = new Set(
    given.map((path) => pathFrom(cwd, path)).flatMap((path) =>
      isFolderAt(resolve(cwd, path)) ? filesIn(path, true) : [path]
    ),
  );
  // A newer sibling supersedes a file whether or not it was asked about.
  const siblings = [...new Set(paths.values().map(folderOf))].flatMap((folder) => filesIn(folder, false));
  return admitAll([...paths.union(new Set(siblings))], policy, cwd).filter(({ path }) => paths.has(path));
}

/** Judges files that are each other's only siblings. Where no date is declared, the file system's counts. */
export function admitAll(paths: readonly string[], policy: AdmissionPolicy, base: string): Admission[] {
  const sources = paths.map((path): Source => {
    const info = entryAt(resolve(base, path));
    return { path, removed: info === undefined, modified: info?.mtime?.toISOString() };
  });
  return admit(withProvenance(sources, policy), policy, Date.now());
}

/** The way from a folder to a path that starts there, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, resolve(folder, path)).replaceAll(sep, "/") || ".";
}

/** Hidden files, and what file managers, office programs and Assay leave beside documents. */
export function isClutter(path: string): boolean {
  return /(?:^|\/)(?:\.|~\$|(?:thumbs\.db|desktop\.ini|__MACOSX)$)|\.figures\.json$/i.test(path);
}
