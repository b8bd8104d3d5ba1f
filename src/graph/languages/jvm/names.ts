import type { Group, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import { isTestSource, type Modules } from "./modules.ts";
import type { JvmScan } from "./scan.ts";

/** Where a file is, as far as that decides which names it can see. */
export interface Viewpoint {
  readonly module: string;
  readonly seesTests: boolean;
}

const PLATFORM = /^(java|javax|jakarta|kotlin|kotlinx|android|androidx|sun|jdk)\./;

/** Finds the files that declare a name, across source roots and modules. */
export class Names {
  readonly #packages = new Map<string, Map<string, string[]>>();
  /** For each module, the package that all of its packages are in. */
  readonly #stems = new Map<string, string[]>();

  constructor(readonly tree: Tree<JvmScan>, readonly modules: Modules) {
    for (const [path, scan] of tree.scans) {
      if (path.endsWith(".gradle.kts")) continue;
      this.#declare(path, scan.package, scan.declares);
      if (scan.package !== "") this.#narrowStem(modules.of(path), scan.package.split("."));
    }
  }

  /** What declares a simple name in a package. */
  inPackage(packageName: string, name: string, from: Viewpoint): string | Group | undefined {
    const files = this.#packages.get(packageName)?.get(name);
    if (!files) return undefined;
    const { all, shipped, byModule } = this.#sorted(files);
    const visible = from.seesTests ? all : shipped;
    if (visible.length <= 1) return visible[0];
    // Kotlin's overloads and `actual`s add to each other. A Java class in the same module hides the rest.
    const own = byModule.get(from.module) ?? [];
    if (own.length === 1 && own[0]?.endsWith(".java") && !isTestSource(own[0])) return own[0];
    return groupOf(
      `the declarations of ${packageName}.${name}${from.seesTests ? ", tests included" : ""}`,
      () => visible,
    );
  }

  /** What declares the top-level part of a name such as `acme.cart.Cart.Line`. */
  qualified(name: string, from: Viewpoint): (string | Group)[] {
    const parts = name.split(".");
    const find = (packageName: string, part: string): string | Group | undefined =>
      // A name that is written out in full is meant, even in a folder that looks like a test's.
      this.inPackage(packageName, part, from) ?? this.inPackage(packageName, part, { ...from, seesTests: true });
    return parts.flatMap((part, at) => at === 0 ? [] : find(parts.slice(0, at).join("."), part) ?? []);
  }

  isPackage(name: string): boolean {
    return this.#packages.has(name);
  }

  /** Whether a name lies in or below one of the project's packages. */
  looksFirstParty(name: string, module: string): boolean {
    if (PLATFORM.test(name)) return false;
    const parts = name.split(".");
    const stem = this.#stems.get(module) ?? [];
    const isSpecific = stem.length > 1 || (stem.length === 1 && !/^(com|org|net|dev|\w\w)$/.test(stem.join()));
    if (isSpecific && stem.every((part, at) => parts[at] === part)) return true;
    return parts.some((_, at) => at > 0 && this.isPackage(parts.slice(0, at).join(".")));
  }

  readonly #sorted = memoize((all: string[]) => ({
    all,
    shipped: all.filter((file) => !isTestSource(file)),
    byModule: Map.groupBy(all, (file) => this.modules.of(file)),
  }));

  #declare(path: string, packageName: string, names: readonly string[]): void {
    const declared = this.#packages.getOrInsertComputed(packageName, () => new Map<string, string[]>());
    for (const name of new Set(names)) declared.getOrInsert(name, []).push(path);
  }

  #narrowStem(module: string, parts: string[]): void {
    const stem = this.#stems.getOrInsert(module, parts);
    const differs = stem.findIndex((part, at) => parts[at] !== part);
    if (differs >= 0) this.#stems.set(module, stem.slice(0, differs));
  }
}
