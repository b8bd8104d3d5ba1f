// Which files make up each crate, found by following `mod` and `include!` from its root.

import { folderOf, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import type { Package, Target } from "./cargo.ts";
import type { Include, ModuleDeclaration, RustScan } from "./scan.ts";

/** A target with its files. */
export interface Crate extends Target {
  readonly owner: Package;
  readonly files: ReadonlySet<string>;
  /** The modules under `#[cfg(test)]`, which the crate's users never see. */
  readonly testFiles: ReadonlySet<string>;
}

/** Follows a target's modules. `placed` is told the files that each declaration leads to. */
export function crateOf(
  tree: Tree<RustScan>,
  owner: Package,
  target: Target,
  placed: Map<ModuleDeclaration, readonly string[]>,
): Crate {
  const files = new Set<string>();
  const testFiles = new Set<string>();
  const queue = [{ file: target.root, ownsFolder: true, testOnly: false }];
  for (const { file, ownsFolder, testOnly } of queue) {
    if (files.has(file) || (testOnly && testFiles.has(file))) continue;
    (testOnly ? testFiles : files).add(file);
    const scan = tree.scans.get(file);
    for (const declaration of scan?.modules ?? []) {
      const found = moduleFiles(tree, file, ownsFolder, declaration);
      placed.set(declaration, [...new Set([...placed.get(declaration) ?? [], ...found])]);
      for (const next of found) {
        const owns = nameOf(next) === "mod.rs" || nameOf(next) !== `${declaration.name}.rs` ||
          declaration.paths.length > 0;
        queue.push({ file: next, ownsFolder: owns, testOnly: testOnly || declaration.testOnly });
      }
    }
    for (const include of scan?.includes ?? []) {
      const next = include.isCode ? includedFile(tree, file, owner.folder, include) : undefined;
      if (next) queue.push({ file: next, ownsFolder: true, testOnly });
    }
  }
  return { ...target, owner, files, testFiles };
}

/** The files that `mod name;` may stand for. A root, a `mod.rs` and a file named by `#[path]` own their folder. */
export function moduleFiles(tree: Tree, file: string, ownsFolder: boolean, declaration: ModuleDeclaration): string[] {
  const { name, within, paths } = declaration;
  const existing = (folder: string, names: readonly string[]): string[] =>
    names.flatMap((at) => resolvePath(folder, [...within, at].join("/").replace(/\\+/g, "/")) ?? []).filter((at) =>
      tree.isFile(at)
    );
  const beside = folderOf(file);
  const home = ownsFolder ? beside : file.replace(/\.rs$/, "");
  const usual = [`${name}.rs`, `${name}/mod.rs`];
  const found = [...existing(within.length > 0 ? home : beside, paths), ...existing(home, usual)];
  // A `#[path]` on an inline module starts from the file's own folder.
  return found.length > 0 || within.length === 0 ? found : existing(beside, [...paths, ...usual]);
}

/** The file that an include macro reads, if it is there. */
export function includedFile(tree: Tree, file: string, home: string, { name, from }: Include): string | undefined {
  const target = resolvePath(from === "package" ? home : folderOf(file), name);
  return target !== undefined && tree.isFile(target) ? target : undefined;
}
