// The edges from code to the lockfiles above it.

import { folderOf, foldersAbove, isWithin, memoize, nameOf, once } from "../../host/mod.ts";
import type { Findings, Workbench } from "../explicit.ts";
import type { Dependency, Inherited, Language, PackageName, Scan } from "../language.ts";
import type { Layout } from "../layout.ts";
import { lockFormatOf } from "../manifests/mod.ts";
import type { Scanner } from "../scans.ts";
import { isLockfile, type Part, type Pin, type Pins } from "./pins.ts";

/** Makes code depend on its pins, or on all of a lockfile that has none to give. No content is read. */
export function addLockfileEdges({ network, layout, scanner }: Workbench, { scans }: Findings): Pins {
  const groups: Record<string, Pin> = {};
  // pnpm's own settings name packages that any project installs, which is no use of them by the root.
  const settingsByPackage = Map.groupBy(
    layout.configuration.values().filter((path) => !isLockfile(path) && nameOf(path) !== "pnpm-workspace.yaml"),
    (path) => layout.packageAt(folderOf(path)),
  );
  const lockfiles = [...layout.configuration].filter(isLockfile)
    .map((path) => new Lockfile(path, layout, scanner, groups, (root) => settingsByPackage.get(root) ?? []));
  const byFolder = Map.groupBy(lockfiles, ({ path }) => folderOf(path));
  const above = memoize((folder: string) => [folder, ...foldersAbove(folder)].flatMap((at) => byFolder.get(at) ?? []));
  for (const [path, { language }] of layout.code) {
    network.add(path, above(folderOf(path)).flatMap((lockfile) => lockfile.usedBy(path, language, scans.get(path))));
  }
  const shared = lockfiles.filter(({ manifests }) => manifests.length > 1);
  return { groups, manifests: Object.fromEntries(shared.map(({ path, manifests }) => [path, manifests])) };
}

/** One lockfile, which notes each pin that it hands out in `groups`. */
class Lockfile {
  /** Those that it may serve, if its format tells projects apart. */
  readonly manifests: readonly string[];
  readonly #projects: ReadonlySet<string>;
  readonly #isHoisted: boolean;
  readonly #isGo: boolean;
  readonly #whole: Inherited;

  constructor(
    readonly path: string,
    readonly layout: Layout,
    readonly scanner: Scanner,
    readonly groups: Record<string, Pin>,
    readonly settingsOf: (root: string) => readonly string[],
  ) {
    const isPlain = layout.index.snapshot.files.get(path)?.kind === "file";
    const format = lockFormatOf(path);
    const named = isPlain && format?.workspace ? layout.index.filesNamed(format.locks[0]!) : [];
    this.manifests = named.filter((manifest) => isWithin(folderOf(path), manifest));
    this.#projects = new Set([folderOf(path), ...this.manifests.map(folderOf)]);
    this.#isHoisted = format?.workspace?.isHoisted ?? false;
    this.#isGo = isPlain && nameOf(path).startsWith("go.");
    this.#whole = [{ on: path, kind: "config" }];
  }

  /** What a code file below it depends on. */
  usedBy(
    path: string,
    language: Language | undefined,
    scan: Pick<Scan, "blindSpots"> | undefined,
  ): (Dependency | Inherited)[] {
    if (!language || !scan) return [this.#whole];
    const isOwn = this.#servesLanguage(language);
    const runsPrograms = scan.blindSpots?.some(({ kind }) => kind === "process" || kind === "browser") ?? false;
    if (runsPrograms && (!isOwn || this.#isHoisted && this.layout.tests.has(path))) return [this.#whole];
    if (!isOwn && this.#hasOwnManifest(language)(this.layout.packageAt(folderOf(path)))) return [];
    // Go's resolver adds the whole file for code that imports another module.
    if (this.#isGo && isOwn) return [this.#noModule()];
    if (this.manifests.length < 2) return [this.#whole];

    const project = this.#projectAt(folderOf(path));
    const imported = isOwn && this.#isHoisted ? language.packagesIn?.(this.scanner.scan(path)!) ?? [] : [];
    if (imported.some(({ name }) => name === "*")) return [this.#whole];
    return [this.#declared(project), ...new Set(imported.map((name) => this.#imported(project, name, language)))];
  }

  readonly #servesLanguage = memoize((language: Language) =>
    language.isConfiguration(nameOf(this.path)) || language.isManifest(nameOf(this.path))
  );

  /** Code that has a package manager of its own does not load what another installs. */
  readonly #hasOwnManifest = memoize((language: Language) =>
    memoize((root: string) => this.layout.index.filesIn(root).some((path) => language.isManifest(nameOf(path))))
  );

  readonly #projectAt = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].find((above) => this.#projects.has(above))!
  );

  readonly #noModule = once((): Inherited => [
    this.#pin("all but the versions", { kind: "no module" }),
  ]);

  readonly #declared = memoize((project: string): Inherited => {
    const around = this.#isHoisted ? foldersAbove(project).filter((above) => this.#projects.has(above)) : [];
    return [...new Set([project, ...around])].map((folder) =>
      this.#pin(`the packages of ${shown(folder)}`, {
        kind: "project",
        folder,
        settings: this.settingsOf(folder),
      })
    );
  });

  readonly #imports = new Map<string, Dependency>();

  #imported(folder: string, { name, isLoose }: PackageName, language: Language): Dependency {
    const imported = { name, isLoose: isLoose === true && !this.#ownNames(language).has(name) };
    return this.#imports.getOrInsertComputed(
      `${imported.isLoose ? "what may provide " : ""}${name} for ${shown(folder)}`,
      (title) => this.#pin(title, { kind: "import", folder, imported }),
    );
  }

  /** The names of a language's files and folders. An import of one of these needs no package to provide it. */
  readonly #ownNames = memoize((language: Language) => {
    const paths = [...this.layout.code].filter(([, dialect]) => dialect.language === language).map(([path]) => path);
    return new Set(paths.flatMap((path) => path.replace(/\.\w+$/, "").split("/")));
  });

  #pin(title: string, part: Part): Dependency {
    const name = `${title} in ${this.path}`;
    this.groups[name] = { name, lockfile: this.path, ...part };
    return { on: { name, members: () => [this.path] }, kind: "config" };
  }
}

function shown(folder: string): string {
  return folder === "." ? "the root" : folder;
}
