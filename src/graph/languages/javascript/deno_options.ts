// What `deno.json` says about names: its import map, and its compiler options.

import { childOf, folderOf, isWithin, nameOf, resolvePath } from "../../../host/mod.ts";
import { type Mapping, mappingsOf, stringsIn } from "./mapping.ts";
import { type Fields, fieldsOf, inherited, type Project, rooted } from "./project.ts";

/** One `deno.json`. */
export interface DenoOptions {
  readonly folder: string;
  /** The import map's own file, if it has one. */
  readonly files: readonly string[];
  readonly types: readonly string[];
  readonly jsxImportSource?: string;
  /** The mappings that hold for a file: those of the scopes that it is in, and the general ones. */
  mappingsFor(folder: string): readonly (readonly Mapping[])[];
}

/** Returns the options in and above a folder, the nearest first. */
export function denoOptionsAbove(project: Project): (folder: string) => readonly DenoOptions[] {
  return inherited((folder) => {
    const manifest = project.manifestsIn(folder).find((path) => nameOf(path).startsWith("deno."));
    const options = manifest === undefined ? {} : project.json(manifest);
    // `--import-map import_map.json` on a command line shows nowhere else.
    const named = stringsIn(options.importMap).flatMap((written) => resolvePath(folder, written) ?? []);
    const files = (named.length > 0 ? named : [childOf(folder, "import_map.json")]).filter(project.has);
    if (manifest === undefined && files.length === 0) return [];
    const scopes = [scopesOf(options, folder), ...files.map((path) => scopesOf(project.json(path), folderOf(path)))]
      .flat();
    const { types, jsxImportSource } = fieldsOf(options.compilerOptions);
    const mappingsFor = (from: string): Mapping[][] =>
      scopes.filter((scope) => isWithin(scope.folder, from)).map(({ mappings }) => mappings);
    return [{ folder, files, types: stringsIn(types), jsxImportSource: stringsIn(jsxImportSource)[0], mappingsFor }];
  });
}

/** The narrowest scope comes first. One that names a file is taken for its folder, beside the general mappings. */
function scopesOf({ imports, scopes }: Fields, folder: string): { folder: string; mappings: Mapping[] }[] {
  const scoped = Object.entries(fieldsOf(scopes)).flatMap(([prefix, entries]) => {
    const path = resolvePath(folder, prefix);
    if (path === undefined) return [];
    if (prefix.endsWith("/")) return [{ folder: path, mappings: importMap(entries, folder) }];
    return [{ folder: folderOf(path), mappings: [...importMap(entries, folder), ...importMap(imports, folder)] }];
  });
  scoped.sort((a, b) => b.folder.length - a.folder.length);
  return [...scoped, { folder: ".", mappings: importMap(imports, folder) }];
}

function importMap(entries: unknown, folder: string): Mapping[] {
  const place = (written: string): string | undefined => /^\.{0,2}\//.test(written) ? rooted(folder, written) : written;
  return mappingsOf(entries, place).flatMap(({ pattern, targets }) => {
    const own = { pattern: place(pattern) ?? pattern, targets };
    // `"a": "jsr:@b/c@1"` also maps `a/d`.
    const packages = pattern.endsWith("*") ? [] : targets.filter((target) => /^(?:jsr|npm):/.test(target));
    return packages.length === 0 ? [own] : [own, { pattern: `${pattern}/*`, targets: packages.map((it) => `${it}/*`) }];
  });
}
