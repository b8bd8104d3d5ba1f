// What `tsconfig.json` and `jsconfig.json` say, once all that they extend is taken in.

import { childOf, folderOf, nameOf, resolvePath, treeMatcher } from "../../../host/mod.ts";
import { memoize, once } from "../../traces.ts";
import { isCompilerConfiguration } from "./conventions.ts";
import { type Mapping, mappingsOf, stringsIn } from "./mapping.ts";
import { type Packages, splitName } from "./packages.ts";
import { fieldsOf, inherited, type Project, rooted } from "./project.ts";

const CONFIG_DIR = /^\$\{configDir\}(.*)/;

/** One configuration. Its paths are relative to the project's root. */
export interface CompilerOptions {
  readonly folder: string;
  /** The files that it extends. */
  readonly files: readonly string[];
  readonly paths: readonly Mapping[];
  readonly baseUrl?: string;
  readonly outDirs: readonly string[];
  readonly rootDir?: string;
  readonly rootDirs: readonly string[];
  readonly typeRoots: readonly string[];
  /** Names as written, which are looked up from `folder`. */
  readonly types: readonly string[];
  readonly jsxImportSource?: string;
  readonly moduleSuffixes: readonly string[];
  readonly checksJs: boolean;
  /** Whether a file of it does not parse or is generated, so that there may be `paths` beyond those known. */
  readonly isPartial: boolean;
  includes(path: string): boolean;
}

/** An option's value, and the folder of the file that set it. */
type Options = Map<string, { readonly value: unknown; readonly folder: string }>;

/** Returns the configurations in and above a folder, the nearest first, with those that they reference. */
export function compilerOptionsAbove(
  project: Project,
  packages: Packages,
): (folder: string) => readonly CompilerOptions[] {
  const aliases = memoize(aliasesOf);
  const read = memoize((path: string) => readOptions(project, packages, aliases, path));
  return inherited((folder) => {
    const own = project.configurationIn(folder).filter((path) => isCompilerConfiguration(nameOf(path)));
    // A referenced file in a folder of its own is found from there, unless its name is unusual.
    const referenced = own.flatMap((path) => stringsIn(project.json(path).references))
      .flatMap((written) => resolvePath(folder, written) ?? [])
      .filter((path) => project.tree.isFile(path) && !isCompilerConfiguration(nameOf(path)));
    return [...own, ...referenced].map(read);
  });
}

function readOptions(project: Project, packages: Packages, aliases: typeof aliasesOf, path: string): CompilerOptions {
  const [folder, files, options] = [folderOf(path), new Set<string>(), new Map() as Options];
  let isPartial = false;
  const take = (file: string): void => {
    if (files.has(file)) return;
    files.add(file);
    const { extends: bases, compilerOptions, ...scope } = project.json(file);
    isPartial ||= Object.keys(project.json(file)).length === 0 && /"\w+"/.test(project.text(file));
    for (const base of stringsIn(bases)) {
      const found = extended(project, packages, folderOf(file), base);
      isPartial ||= found.length === 0 && base.startsWith(".") && !base.includes("node_modules/");
      found.forEach(take);
    }
    for (const [name, value] of Object.entries({ ...scope, ...fieldsOf(compilerOptions) })) {
      options.set(name, { value, folder: folderOf(file) });
    }
  };
  take(path);

  const strings = (name: string): string[] => stringsIn(options.get(name)?.value);
  const places = (name: string): string[] =>
    strings(name).flatMap((it) => place(it, options.get(name)!.folder, folder) ?? []);
  const [baseUrl] = places("baseUrl");
  const paths = options.get("paths");
  const isScoped = options.has("include") || options.has("files");
  const isIncluded = once(() => treeMatcher(isScoped ? places("include") : [folder]));
  const isExcluded = once(() => treeMatcher(places("exclude")));
  const listed = new Set(places("files"));
  return {
    folder,
    files: [...files].slice(1),
    paths: paths ? aliases(paths.value)(baseUrl ?? paths.folder, folder) : [],
    isPartial,
    baseUrl,
    outDirs: [...places("outDir"), ...places("declarationDir")],
    rootDir: places("rootDir")[0],
    rootDirs: places("rootDirs"),
    typeRoots: places("typeRoots"),
    types: strings("types"),
    jsxImportSource: strings("jsxImportSource")[0],
    moduleSuffixes: strings("moduleSuffixes").filter(Boolean),
    checksJs: options.get("checkJs")?.value === true || nameOf(path).startsWith("jsconfig"),
    includes: (file) => listed.has(file) || (isIncluded()(file) && !isExcluded()(file)),
  };
}

/** Where a path in a configuration leads. It starts at `base`, or at the `user` that extends it if it says so. */
function place(written: string, base: string, user: string): string | undefined {
  const own = CONFIG_DIR.exec(written)?.[1];
  return resolvePath(own === undefined ? base : user, (own ?? written).replaceAll("\\", "/"));
}

/** The mappings of one `paths`. All the configurations that extend it share them, if they mean the same in each. */
function aliasesOf(paths: unknown): (base: string, user: string) => Mapping[] {
  const placed = (base: string, user: string): Mapping[] =>
    mappingsOf(paths, (target) => rooted(place(target, base, user) ?? "..", ""));
  return stringsIn(paths).some((target) => CONFIG_DIR.test(target)) ? placed : memoize((base) => placed(base, base));
}

/** The files that a name in `extends` stands for. */
function extended(project: Project, packages: Packages, folder: string, name: string): string[] {
  const [packageName, subpath] = splitName(name);
  const roots = name.startsWith(".") ? [] : packages.named(packageName, folder);
  const inPackage = (root: string): (string | undefined)[] => {
    const field = subpath === "." ? stringsIn(project.packageJson(root).tsconfig) : [];
    return [...field.map((written) => rooted(root, written)), ...packages.exported(root, subpath)];
  };
  const targets = name.startsWith(".") ? [rooted(folder, name)] : roots.flatMap(inPackage);
  return targets.flatMap((target) => {
    const path = target?.slice(1);
    return (path && [path, `${path}.json`, childOf(path, "tsconfig.json")].find(project.tree.isFile)) || [];
  });
}
