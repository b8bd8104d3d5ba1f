import { foldersAbove, memoize, resolvePath } from "../../host/mod.ts";
import { type ConeHash, coneHashes } from "../../snapshot/mod.ts";
import type { PackageName } from "../language.ts";
import type { Installation, Installed } from "../manifests/mod.ts";

/** An installation in which each package has a hash that covers all that it needs, at any remove. */
export class Workspace {
  readonly #packages: readonly Installed[];
  readonly #needs: readonly (readonly number[])[];
  readonly #coneOf: (node: number) => ConeHash;
  readonly #projects = new Map<string, number>();
  readonly #byName = new Map<string, number[]>();
  readonly #common: readonly string[];

  /** Throws if the installation has no project, or does not hold together. */
  constructor({ packages, common }: Installation, readonly isHoisted: boolean) {
    const nodes = new Map(packages.map(({ id }, node) => [id, node]));
    this.#packages = packages;
    this.#needs = packages.map(({ needs }) => needs.map((id) => nodes.get(id) ?? -1));
    packages.forEach(({ folder, names }, node) => {
      const path = folder === undefined ? undefined : resolvePath(".", folder);
      if (path !== undefined) this.#projects.set(path, node);
      else for (const name of names) this.#byName.getOrInsert(spelling(name), []).push(node);
    });
    if (this.#projects.size === 0 || nodes.size < packages.length) {
      throw new SyntaxError("Cannot tell which projects this lockfile serves");
    }
    const contents = packages.map(({ names, record }) => ({ path: names[0]!, hash: JSON.stringify(record) }));
    this.#coneOf = coneHashes(contents, (node) => this.#needs[node]!);

    const used = new Set(this.#projects.values());
    for (const node of used) for (const next of this.#needs[node]!) used.add(next);
    // Nothing says who uses a package that no project leads to, so all do.
    const forAll = [...packages.keys()].filter((node) => !used.has(node) || packages[node]!.loadsItself);
    this.#common = [JSON.stringify(common ?? null), ...this.#conesOf(forAll)];
  }

  /** What stands for a project's own packages, for those that its settings name, and for what serves all. */
  ofProject(folder: string, named: Iterable<string>): string[] {
    const undeclared = [...named].flatMap((name) => this.ofImport(folder, { name }));
    return [...this.#common, ...this.#declaredBy(folder), ...new Set(undeclared.sort())];
  }

  /** What stands for every copy that an import may load. Nothing, if `ofProject` covers it. */
  ofImport(folder: string, { name, isLoose }: PackageName): string[] {
    const wanted = spelling(name);
    if (this.#declaredNames(folder).has(wanted)) return [];
    if (wanted.endsWith("*")) return this.#conesOf(this.#named((it) => it.startsWith(wanted.slice(0, -1))));
    const exact = this.#byName.get(wanted);
    if (exact || !isLoose) return this.#conesOf(exact ?? []);
    const similar = this.#named((it) => it.includes(wanted));
    return this.#conesOf(similar.length > 0 ? similar : this.#named(() => true));
  }

  #declaredBy(folder: string): string[] {
    const node = this.#projects.get(folder);
    if (node === undefined) return [];
    if (folder !== "." || !this.isHoisted) return [this.#coneOf(node)];
    // The root serves every project, and often depends on them all. Code that imports one gets its packages from it.
    const tools = this.#needs[node]!.filter((next) => this.#packages[next]!.folder === undefined);
    return [JSON.stringify(this.#packages[node]!.record), ...this.#conesOf(tools)];
  }

  readonly #declaredNames = memoize((folder: string): ReadonlySet<string> => {
    const folders = this.isHoisted ? [folder, ...foldersAbove(folder)] : [folder];
    const needs = folders.flatMap((at) => this.#needs[this.#projects.get(at) ?? -1] ?? []);
    return new Set(needs.map((node) => spelling(this.#packages[node]!.names[0]!)));
  });

  #named(matches: (name: string) => boolean): number[] {
    return [...this.#byName].flatMap(([name, nodes]) => matches(name) ? nodes : []);
  }

  #conesOf(nodes: readonly number[]): string[] {
    return [...new Set(nodes)].map(this.#coneOf).sort();
  }
}

/** Python and Cargo spell one name in several ways. Taking two of npm's names for one only widens a pin. */
function spelling(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}
