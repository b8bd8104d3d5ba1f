// From the name of a module to what it rests on.

import { childOf, folderOf, foldersAbove, isWithin, relativePath, resolvePath } from "../../../host/mod.ts";
import type { Group } from "../../language.ts";
import { memoize, memoizeLatest } from "../../traces.ts";
import { type CompilerOptions, compilerOptionsAbove } from "./compiler_options.ts";
import { isScriptFile } from "./conventions.ts";
import { type DenoOptions, denoOptionsAbove } from "./deno_options.ts";
import { Files } from "./files.ts";
import { mapped } from "./mapping.ts";
import { Packages, splitName } from "./packages.ts";
import { inherited, type Project, rooted } from "./project.ts";
import { ANY, HERE, isRelative } from "./reference.ts";
import { Tools } from "./tools.ts";

const BUILT_IN = new Set(
  `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
  fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
  string_decoder timers tls tty url util v8 vm wasi worker_threads zlib`.split(/\s+/),
);
const CONVENTIONAL_ALIAS = /^(?:[@~]{1,2}|\$lib)(?=\/|$)/;
const LOOKS_FIRST_PARTY = /^(?:@{1,2}(?:\/|$)|[~#/]|\$lib\b)/;
const BUILD_FOLDER = /(?:^|\/)(?:dist|build|out|lib|esm|cjs)(?:\/|$)/;
const MAX_REMAPPINGS = 3;

/** What a name rests on. */
export interface Resolution {
  readonly targets: readonly (string | Group)[];
  /** Whether it looks first-party and names nothing. */
  readonly isUnplaced: boolean;
}

/** Resolves the names of modules. */
export class Modules {
  readonly packages: Packages;
  readonly files: Files;
  readonly tools: Tools;
  readonly compilerOptions: (folder: string) => readonly CompilerOptions[];
  readonly denoOptions: (folder: string) => readonly DenoOptions[];
  readonly #project: Project;

  constructor(project: Project) {
    this.#project = project;
    this.packages = new Packages(project);
    this.compilerOptions = compilerOptionsAbove(project, this.packages);
    this.denoOptions = denoOptionsAbove(project);
    this.files = new Files(project, this.packages, this.compilerOptions);
    this.tools = new Tools(project, this.files.at);
  }

  /** What a name stands for in a folder. */
  resolve(written: string, folder: string): Resolution {
    const isLocal = isRelative(written) || written.startsWith("/") || written.includes("!");
    return isLocal ? this.#resolveDecorated(written, folder) : this.#bareNamesIn(this.#scopeOf(folder))(written);
  }

  readonly #bareNamesIn = memoizeLatest((scope: string) =>
    memoize((name: string) => this.#resolveDecorated(name, scope))
  );

  /** A folder above in which every bare name means the same as in this one. */
  readonly #scopeOf = memoize((folder: string): string => {
    if (folder === "." || this.#project.settingsFolder(folder) === folder) return folder;
    const above = folderOf(folder);
    return this.#importMaps(folder).length === this.#importMaps(above).length ? this.#scopeOf(above) : folder;
  });

  #resolveDecorated(written: string, folder: string): Resolution {
    const exact = this.#resolve(written, folder, 0);
    if (!/[!?#%]/.test(written)) return exact;
    // Webpack's loaders come before the name, and queries after it. Both could also be part of a file's name.
    const plain = decoded(written.slice(written.lastIndexOf("!") + 1).replace(/(?<=.)[?#].*/, ""));
    return plain === written || (exact.targets.length > 0 && !exact.isUnplaced)
      ? exact
      : this.#resolve(plain, folder, 0);
  }

  /** The paths that a name may stand for in a folder, before any extension is tried. */
  paths(name: string, folder: string): string[] {
    const names = isRelative(name) ? [rooted(folder, name) ?? ""] : this.#remapped(name, folder);
    const paths = names.filter((it) => it.startsWith("/")).flatMap((it) => resolvePath(".", it) ?? []);
    return paths.length > 0 || isRelative(name) ? paths : this.#guesses(name, folder);
  }

  #resolve(name: string, folder: string, depth: number): Resolution {
    if (name.startsWith(ANY)) return { targets: [], isUnplaced: true };
    const direct = isRelative(name) ? this.#relative(name, folder) : this.#inPackages(name, folder);
    const remapped = depth < MAX_REMAPPINGS ? this.#remapped(name, folder).filter((it) => it !== name) : [];
    if (remapped.length === 0 && isRelative(name)) return direct;
    const others = remapped.map((it) =>
      it.startsWith("/") ? this.#place([resolvePath(".", it)], false) : this.#resolve(it, folder, depth + 1)
    );
    const targets = [direct, ...others].flatMap((resolution) => resolution.targets);
    if (isRelative(name)) return { targets, isUnplaced: direct.isUnplaced && others.every((it) => it.isUnplaced) };
    const fromBase = this.#bases(folder).flatMap((base) => resolvePath(base, name) ?? []);
    targets.push(...fromBase.flatMap((path) => this.#existing(path)), ...this.#mocks(name, folder));
    if (targets.length > 0 || others.some((it) => !it.isUnplaced)) return { targets, isUnplaced: direct.isUnplaced };
    return this.#guess(name, folder, remapped.length > 0);
  }

  readonly #bases = memoize((folder: string) => [
    ...new Set([
      ...this.compilerOptions(folder).flatMap(({ baseUrl }) => baseUrl ?? []),
      ...this.tools.moduleRoots(folder),
    ]),
  ]);

  /** What `paths`, import maps, a package's `imports` and aliases make of a name. */
  #remapped(name: string, folder: string): string[] {
    const maps = this.#importMaps(folder);
    const key = maps.length > 0 && isRelative(name) ? rooted(folder, name.replace(HERE, ".")) ?? name : name;
    let byMap: string[] = [];
    for (let at = 0; at < maps.length && byMap.length === 0; at++) byMap = mapped(maps[at]!, key);
    const aliased = this.tools.aliases(this.#project.settingsFolder(folder)).flatMap((alias) => alias(name));
    if (isRelative(name)) {
      return [
        ...byMap,
        ...aliased.filter((it) => it.startsWith("/") && this.#existing(it.slice(1)).length > 0),
      ];
    }
    return [...byMap, ...this.#byPaths(name, folder), ...mapped(this.packages.imports(folder), name), ...aliased];
  }

  readonly #importMaps = memoize((folder: string) =>
    this.denoOptions(folder).flatMap((options) => options.mappingsFor(folder)).filter((map) => map.length > 0)
  );

  /** Configurations further up count only if those in the nearest folder do not know the name. */
  #byPaths(name: string, folder: string): string[] {
    const found: string[] = [];
    let nearest: string | undefined;
    for (const options of this.compilerOptions(folder)) {
      if (nearest !== undefined && options.folder !== nearest) break;
      const targets = mapped(options.paths, name);
      if (targets.length > 0) nearest = options.folder;
      found.push(...targets);
    }
    return found;
  }

  #relative(name: string, folder: string): Resolution {
    const path = resolvePath(folder, name.replace(HERE, "."));
    const files = path === undefined || name.includes(ANY) || !isScriptFile(name) ? [] : this.files.at(path);
    if (files.length > 0) return { targets: files, isUnplaced: false };
    if (path !== undefined && /(?:^|\/)\.{0,2}$/.test(name) && this.files.inFolder(path).length > 0) {
      return { targets: [...this.files.inFolder(path), ...this.#place([path], true).targets], isUnplaced: false };
    }
    if (path === undefined || this.#existing(path).length > 0) return this.#place([path], false);
    const merged = this.compilerOptions(folder).flatMap(({ rootDirs }) => {
      const below = rootDirs.filter((root) => isWithin(root, path)).map((root) => relativePath(root, path));
      return below.flatMap((rest) => rootDirs.map((root) => childOf(root, rest)));
    });
    return this.#place([path, ...merged], false);
  }

  #inPackages(written: string, folder: string): Resolution {
    const specifier = written.replace(/^(?:jsr|npm):\/?(@?[^@]+)(?:@[^/]*)?/, "$1");
    const [name, subpath] = splitName(specifier);
    const isBuiltIn = BUILT_IN.has(name) && !this.packages.isDeclared(name, folder);
    const roots = isBuiltIn || /^\w+:|^\//.test(name) ? [] : this.packages.named(name, folder);
    const resolutions = roots.map((root): Resolution => {
      if (this.#project.tree.isFile(root)) return { targets: [root], isUnplaced: false };
      const paths = this.packages.exported(root, name.includes(ANY) ? `.${ANY}` : subpath).map((it) => it.slice(1));
      const { targets, isUnplaced } = this.#place(name.includes(ANY) ? [root] : paths, true);
      const all = name.includes(ANY) || isUnplaced ? [this.files.buildInputs(root)] : [];
      return { targets: [...targets, ...all, ...this.#project.manifestsIn(root)], isUnplaced: false };
    });
    return { targets: resolutions.flatMap(({ targets }) => targets), isUnplaced: false };
  }

  /** The files at any of some paths. For build output, the sources instead; if it is a package's entry, as well. */
  #place(candidates: readonly (string | undefined)[], isEntry: boolean): Resolution {
    const paths = candidates.filter((path) => path !== undefined);
    if (paths.some((path) => /(?:^|\/)node_modules\//.test(path))) {
      return { targets: paths.flatMap((path) => this.#existing(path)), isUnplaced: false };
    }
    const entries = paths.flatMap((path) => [path, ...this.packages.entries(path)]);
    const targets = paths.flatMap((path) => this.#existing(path));
    const missing = entries.filter((path) => this.#existing(path).length === 0 && !this.#project.tree.isFolder(path));
    if (targets.length > 0 && !isEntry && missing.every((path) => paths.includes(path))) {
      return { targets, isUnplaced: false };
    }
    const sources = entries.flatMap((path) => this.files.sourcesOf(path));
    const built = sources.length > 0
      ? []
      : missing.filter((path) => isEntry || !paths.includes(path) || BUILD_FOLDER.test(path));
    const all = [...targets, ...sources, ...built.map((path) => this.files.buildInputs(path))];
    return { targets: all, isUnplaced: all.length === 0 };
  }

  #existing(path: string): readonly (string | Group)[] {
    return path.includes(ANY) ? [this.files.matching(path, true) ?? []].flat() : this.files.at(path);
  }

  /** Jest puts a file under `__mocks__` in the place of a package of that name without being asked. */
  #mocks(name: string, folder: string): readonly string[] {
    return this.#mockFolders(folder).flatMap((root) =>
      this.files.at(resolvePath(root, name.replace(/^node:/, "")) ?? root)
    );
  }

  readonly #mockFolders = inherited((folder) => this.#project.subfolders(folder, ["__mocks__", "src/__mocks__"]));

  /** A name that nothing maps may still be first-party, by a framework's convention or a setting that was not read. */
  #guess(name: string, folder: string, isMapped: boolean): Resolution {
    const [packageName] = splitName(name);
    const isForeign = /^\w+:/.test(name) || BUILT_IN.has(packageName) || this.packages.isDeclared(packageName, folder);
    if (isForeign) return { targets: [], isUnplaced: false };
    const targets = this.#guesses(name, folder).flatMap((path) => this.#existing(path));
    const isSure = targets.length > 0 && (name.startsWith("/") || name.startsWith("$lib"));
    const hasAliases = this.tools.aliasing(folder).length > 0 ||
      this.compilerOptions(folder).some((it) => it.isPartial);
    // SvelteKit's own modules, such as `$app/state`, are in no manifest.
    const mayBeAlias = hasAliases && !/^\$(?:app|env|service-worker)\b/.test(name);
    return { targets, isUnplaced: !isSure && (LOOKS_FIRST_PARTY.test(name) || isMapped || mayBeAlias) };
  }

  #guesses(name: string, folder: string): string[] {
    const root = this.#project.packageRoot(folder);
    const prefix = CONVENTIONAL_ALIAS.exec(name)?.[0] ?? "";
    let bases = prefix === "$lib" ? [childOf(root, "src/lib")] : [root, childOf(root, "src")];
    if (name.startsWith("/")) bases = [folder, ...foldersAbove(folder), childOf(root, "public")];
    // `@parts/a` is a common alias of `src/parts/a`.
    return bases.flatMap((base) => resolvePath(base, name.slice(prefix.length).replace(/^[@~#]/, "")) ?? []);
  }
}

function decoded(name: string): string {
  try {
    return decodeURI(name);
  } catch {
    return name;
  }
}
