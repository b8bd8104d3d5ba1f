// The packages in the project, who can see them, and what their manifests export.

import { parseYaml } from "../../../host/libraries/yaml.ts";
import {
  childOf,
  folderOf,
  globMatcher,
  isRecord,
  isWithin,
  nameOf,
  relativePath,
  resolvePath,
} from "../../../host/mod.ts";
import { memoize, once } from "../../traces.ts";
import { MANIFESTS } from "./conventions.ts";
import { mapped, type Mapping, mappingsOf, stringsIn } from "./mapping.ts";
import { fieldsOf, inherited, type Project, rooted } from "./project.ts";
import { ANY } from "./reference.ts";

const ENTRY_FIELDS = [
  "main",
  "module",
  "types",
  "typings",
  "source",
  "browser",
  "svelte",
  "react-native",
  "style",
  "sass",
];
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

type Declaration = readonly [name: string, range: string, folder: string];

/** Splits `@scope/name/a/b` into the package's name and the rest, as `./a/b` or `.`. */
export function splitName(specifier: string): [name: string, subpath: string] {
  const name = /^(?:@[^/]*\/)?[^/]*/.exec(specifier)![0];
  return [name, `.${specifier.slice(name.length)}`];
}

/** The packages of a project, each known by its folder. */
export class Packages {
  readonly #project: Project;
  /** The folders of the packages that have a name. */
  readonly #namesakes: (name: string) => readonly string[];

  constructor(project: Project) {
    this.#project = project;
    this.#namesakes = project.tree.question("packages named", (name) => this.#byName().get(name) ?? []);
  }

  /** The packages of the project that a name stands for in a folder. A computed name may stand for several. */
  named(name: string, folder: string): readonly string[] {
    const { manifestsAbove, json } = this.#project;
    if (name.includes(ANY)) {
      const prefix = name.slice(0, name.indexOf(ANY));
      const known = new Set([...this.#byName().keys(), ...this.#declared(folder).map(([declared]) => declared)]);
      return [...known].filter((it) => it.startsWith(prefix) && !it.includes(ANY)).flatMap((it) =>
        this.named(it, folder)
      );
    }
    const [, range = "", declaredIn = "."] = this.#declaration(name, folder) ?? [];
    const linked = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.\.?\/))(.*)/.exec(range)?.[1];
    if (linked !== undefined) return [resolvePath(declaredIn, linked) ?? []].flat();
    const vendored = this.vendors(folder).map((it) => `${it}/${name}`).find(this.#project.tree.isFolder);
    if (vendored !== undefined && !name.startsWith(".")) return [vendored];
    const real = /^(?:workspace|npm|jsr):(@?[^@]+)@/.exec(range)?.[1] ?? name;
    const own = manifestsAbove(folder).find((manifest) => json(manifest).name === real);
    if (own !== undefined && (own === manifestsAbove(folder)[0] || range === "")) return [folderOf(own)];
    const namesakes = this.#namesakes(real);
    const members = namesakes.filter((root) => this.#workspaces(folder).some((holds) => holds(root)));
    // With no workspace to say otherwise, only a version from a registry speaks against a package of the same name.
    return members.length > 0 || /^[\^~<>=\d]|^(?:npm|jsr|catalog):/.test(range) ? members : namesakes;
  }

  /** Whether a manifest above a folder lists a package as a dependency. */
  isDeclared(name: string, folder: string): boolean {
    return this.#declaration(name, folder) !== undefined;
  }

  /** The packages of the project that a package lists as dependencies. */
  readonly localDependencies: (root: string) => readonly string[] = memoize((root) =>
    this.#declaredIn(root).flatMap(([name]) => this.named(name, root))
  );

  /** The paths, in rooted form, that a package offers under a subpath. They need not exist. */
  exported(root: string, subpath: string): string[] {
    const exported = mapped(this.#exports(root), subpath);
    if (exported.length > 0) return exported;
    const redirected = mapped(this.#typesVersions(root), subpath.slice(2));
    return [...redirected, rooted(root, subpath) ?? []].flat();
  }

  /** The paths that a folder's `package.json` gives for the folder itself. They need not exist. */
  entries(folder: string): string[] {
    const manifest = this.#project.packageJson(folder);
    const written = ENTRY_FIELDS.map((field) => manifest[field]).filter((entry) => typeof entry === "string");
    return written.flatMap((entry) => resolvePath(folder, entry) ?? []).filter((entry) => entry !== folder);
  }

  /** The `imports` of the nearest `package.json`, and the packages that its `browser` field replaces. */
  readonly imports: (folder: string) => readonly Mapping[] = memoize((folder) => {
    const path = this.#project.manifestsAbove(folder).find((manifest) => nameOf(manifest) === "package.json");
    if (path === undefined) return [];
    if (folderOf(path) !== folder) return this.imports(folderOf(path));
    const { imports, browser } = this.#project.json(path);
    const place = (target: string): string | undefined => target.startsWith(".") ? rooted(folder, target) : target;
    return [...mappingsOf(imports, place), ...mappingsOf(browser, place)];
  });

  /** What a package's `browser` field puts in the place of its own files, by their paths less the extension. */
  readonly replacements: (root: string) => ReadonlyMap<string, string> = memoize((root) => {
    const entries = Object.entries(fieldsOf(this.#project.packageJson(root).browser));
    return new Map(entries.flatMap(([from, to]) => {
      const [old, replacement] = [resolvePath(root, from), typeof to === "string" && resolvePath(root, to)];
      return old && replacement ? [[old.replace(/\.\w+$/, ""), replacement] as const] : [];
    }));
  });

  readonly #exports = memoize((root: string): Mapping[] =>
    this.#project.manifestsIn(root).flatMap((manifest) => {
      const { exports } = this.#project.json(manifest);
      if (exports === undefined) return [];
      const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
      return mappingsOf(hasSubpaths ? exports : { ".": exports }, (target) => rooted(root, target));
    })
  );

  readonly #typesVersions = memoize((root: string): Mapping[] => {
    const versions = Object.values(fieldsOf(this.#project.packageJson(root).typesVersions));
    return versions.flatMap((paths) => mappingsOf(paths, (target) => rooted(root, target)));
  });

  readonly #byName = once(() => {
    const byName = new Map<string, string[]>();
    for (const manifest of MANIFESTS.flatMap((name) => this.#project.tree.filesNamed(name))) {
      const { name } = this.#project.json(manifest);
      if (typeof name !== "string" || /(?:^|\/)node_modules\//.test(manifest)) continue;
      const roots = byName.getOrInsert(name, []);
      if (!roots.includes(folderOf(manifest))) roots.push(folderOf(manifest));
    }
    return byName;
  });

  readonly #declaredIn = memoize((folder: string): Declaration[] => {
    const manifest = this.#project.packageJson(folder);
    const entries = DEPENDENCY_FIELDS.flatMap((field) => Object.entries(fieldsOf(manifest[field])));
    return entries.map(([name, range]) => [name, typeof range === "string" ? range : "", folder]);
  });

  /** The `node_modules` folders that are committed. */
  readonly vendors: (folder: string) => readonly string[] = inherited((folder) =>
    this.#project.subfolders(folder, ["node_modules"])
  );

  readonly #declared = inherited(this.#declaredIn);

  /** The nearest declaration of a dependency. An override counts if it points into the project. */
  #declaration(name: string, folder: string): Declaration | undefined {
    for (const declarations of this.#declarations(folder)) if (declarations.has(name)) return declarations.get(name);
  }

  /** Each folder's are a map of their own, which the packages below share. */
  readonly #declarations = memoize((folder: string): readonly ReadonlyMap<string, Declaration>[] => {
    const root = this.#project.packageRoot(folder);
    return root === folder ? [...this.#overrides(root), ...this.#dependencies(root)] : this.#declarations(root);
  });

  readonly #dependencies = inherited((folder) => byName(this.#declaredIn(folder)));

  readonly #overrides = inherited((folder) => {
    const { overrides, resolutions, pnpm } = this.#project.packageJson(folder);
    return byName(
      [overrides, resolutions, fieldsOf(pnpm).overrides, this.#pnpmWorkspace(folder).overrides]
        .flatMap((ranges) => Object.entries(fieldsOf(ranges)))
        .filter(([, range]) => typeof range === "string" && /^(?:file|link|portal|workspace):/.test(range))
        .map(([name, range]) => [name, String(range), folder] as const),
    );
  });

  /** For each workspace around a folder, whether a package is a member. */
  readonly #workspaces = inherited((folder): ((root: string) => boolean)[] => {
    const { json, manifestsIn } = this.#project;
    const listed = manifestsIn(folder).map(json).map((it) => [it.workspaces, it.workspace, it.links, it.patch]);
    const globs = stringsIn([
      listed,
      this.#pnpmWorkspace(folder).packages,
      json(childOf(folder, "lerna.json")).packages,
    ]);
    const rush = stringsIn(json(childOf(folder, "rush.json")).projects);
    if (globs.length + rush.length === 0) return [];
    const matches = globMatcher([...globs, ...rush].map((glob) => glob.replace(/\/+$/, "")));
    const outside = globs.filter((glob) => glob.startsWith("..")).map((glob) => resolvePath(folder, glob));
    const isInside = (root: string): boolean => isWithin(folder, root) && matches(relativePath(folder, root));
    return [memoize((root: string) => root === folder || outside.includes(root) || isInside(root))];
  });

  readonly #pnpmWorkspace = memoize((folder: string) => {
    const text = this.#project.text(childOf(folder, "pnpm-workspace.yaml"));
    try {
      return fieldsOf(text && parseYaml(text));
    } catch {
      return { packages: ["**"] };
    }
  });
}

/** The first declaration of each name, as a list of one map, or of none. */
function byName(declarations: readonly Declaration[]): Map<string, Declaration>[] {
  return declarations.length === 0 ? [] : [new Map(declarations.toReversed().map((it) => [it[0], it]))];
}
