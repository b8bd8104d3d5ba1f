// What Cargo's manifests say: each package's targets, and the packages of this project that it depends on.

import { parseToml } from "../../../host/libraries/toml.ts";
import { childOf, folderOf, foldersAbove, isRecord, isWithin, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";

type Table = Record<string, unknown>;

/** One crate of a package. */
export interface Target {
  readonly kind: "lib" | "bin" | "test" | "example" | "bench" | "build";
  readonly root: string;
}

/** A dependency on a package of this project. */
export interface Requirement {
  readonly kind: keyof typeof SECTIONS;
  /** As code spells it. */
  readonly name: string;
  readonly folder: string;
}

/** A folder with a `Cargo.toml`. */
export interface Package {
  readonly folder: string;
  /** Whether its manifest parses. If not, nothing is known of what it uses. */
  readonly isReadable: boolean;
  readonly targets: readonly Target[];
  readonly requirements: readonly Requirement[];
  /** The settings that apply to it from folders that are not above its files. */
  readonly settings: readonly string[];
}

const SECTIONS = {
  normal: ["dependencies"],
  dev: ["dev-dependencies", "dev_dependencies"],
  build: ["build-dependencies", "build_dependencies"],
} as const;
const TARGET_FOLDERS = { bin: "src/bin", test: "tests", example: "examples", bench: "benches" } as const;
const SETTINGS = [".cargo/config.toml", ".cargo/config", ".config/nextest.toml"];

/** Reads the package in a folder, once. */
export function packageReader(tree: Tree): (folder: string) => Package {
  const read = memoize((file: string) => tryToml(tree.text(file)));
  const manifestIn = (folder: string): Table => read(childOf(folder, "Cargo.toml")) ?? {};

  function workspaceOf(folder: string): string {
    const named = pathFrom(folder, table(manifestIn(folder).package).workspace);
    return named ?? [folder, ...foldersAbove(folder)].find((above) => manifestIn(above).workspace) ?? folder;
  }

  return memoize((folder: string): Package => {
    const manifest = manifestIn(folder);
    const workspace = workspaceOf(folder);
    const settings = [folder, ...foldersAbove(folder)].flatMap((above) => SETTINGS.map((name) => childOf(above, name)));
    const patches = [
      ...patchesIn(workspace, manifestIn(workspace)),
      ...settings.flatMap((file) => patchesIn(folderOf(folderOf(file)), read(file) ?? {})),
    ];
    const shared = { folder: workspace, dependencies: table(table(manifestIn(workspace).workspace).dependencies) };
    const lockfile = isWithin(workspace, folder) ? [] : [childOf(workspace, "Cargo.lock")];
    return {
      folder,
      isReadable: [folder, workspace].every((at) => read(childOf(at, "Cargo.toml")) !== undefined),
      targets: targetsOf(tree, folder, manifest),
      requirements: [...requirementsOf(folder, manifest, shared, patches)],
      settings: [...settings, childOf(workspace, "Cargo.toml"), ...lockfile].filter((file) => tree.isFile(file)),
    };
  });
}

/** The name by which other crates know a package's library, where its manifest sets one. */
export function libraryName(tree: Tree, folder: string): string | undefined {
  const { name } = table(tryToml(tree.text(childOf(folder, "Cargo.toml")))?.lib);
  return typeof name === "string" ? name : undefined;
}

function* requirementsOf(
  folder: string,
  manifest: Table,
  shared: { folder: string; dependencies: Table },
  patches: readonly string[],
): Generator<Requirement> {
  const platforms = [manifest, ...Object.values(table(manifest.target)).map(table)];
  for (const kind of ["normal", "dev", "build"] as const) {
    const entries = platforms.flatMap((at) => SECTIONS[kind].flatMap((section) => Object.entries(table(at[section]))));
    for (const [key, entry] of entries) {
      const local = table(entry).workspace
        ? pathFrom(shared.folder, table(shared.dependencies[key]).path)
        : pathFrom(folder, table(entry).path);
      // A crate from a registry may itself use any crate that is patched.
      for (const found of local ? [local] : patches) yield { kind, name: key.replaceAll("-", "_"), folder: found };
    }
  }
}

/** The folders that stand in for published crates: by `[patch]`, `[replace]` or a `paths` override. */
function patchesIn(folder: string, settings: Table): string[] {
  const sources = [...Object.values(table(settings.patch)), settings.replace];
  const paths = sources.flatMap((source) => Object.values(table(source))).map((entry) => table(entry).path);
  return [...paths, ...list(settings.paths)].flatMap((path) => pathFrom(folder, path) ?? []);
}

function targetsOf(tree: Tree, folder: string, manifest: Table): Target[] {
  const { build } = table(manifest.package);
  const roots: [Target["kind"], unknown][] = [
    ["lib", table(manifest.lib).path ?? "src/lib.rs"],
    ["build", build === true ? "build.rs" : build ?? "build.rs"],
    ["bin", "src/main.rs"],
  ];
  const targets = roots.map(([kind, path]) => ({ kind, root: pathFrom(folder, path) ?? "" }));
  for (const kind of ["bin", "test", "example", "bench"] as const) {
    const declared = list(manifest[kind]).flatMap((entry) => pathFrom(folder, table(entry).path) ?? []);
    const home = childOf(folder, TARGET_FOLDERS[kind]);
    const found = tree.filesUnder(home).filter((file) => /^([^/]+\/main|[^/]+)\.rs$/.test(file.slice(home.length + 1)));
    for (const root of [...declared, ...found]) targets.push({ kind, root });
  }
  const firstByRoot = new Map<string, Target>();
  for (const target of targets) firstByRoot.getOrInsert(target.root, target);
  return [...firstByRoot.values()].filter(({ root }) => tree.isFile(root));
}

function pathFrom(folder: string, path: unknown): string | undefined {
  return typeof path === "string" ? resolvePath(folder, path.replaceAll("\\", "/")) : undefined;
}

function tryToml(text: string | undefined): Table | undefined {
  try {
    return text === undefined ? undefined : parseToml(text);
  } catch {
    return undefined;
  }
}

function table(value: unknown): Table {
  return isRecord(value) ? value : {};
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
