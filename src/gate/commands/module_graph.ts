import { AssayError, sortedSet } from "../../host/mod.ts";
import { openChange } from "../io/open_change.ts";
import { openProject, type ProjectOptions } from "../io/project.ts";

/** How much of the graph to give. */
export interface ModuleGraphOptions extends ProjectOptions {
  /** Folds modules into the folders that lie this deep. */
  readonly depth?: number;
  /** Leaves out the modules that the change does not reach. */
  readonly radius?: boolean;
}

/** A module, or a folder of them. */
export interface GraphNode {
  readonly name: string;
  readonly files: number;
  readonly changed: boolean;
  /** Whether it is in the change's radius. */
  readonly affected: boolean;
}

/** The code of `from` uses the code of `to`. */
export interface ModuleEdge {
  readonly from: string;
  readonly to: string;
}

/** The working tree's modules and their use of each other, each sorted. */
export interface ModuleGraph {
  readonly modules: readonly GraphNode[];
  readonly edges: readonly ModuleEdge[];
}

/**
 * Gives the graph of modules, with the change marked in it.
 *
 * @example
 * ```ts
 * import { moduleGraph } from "@assay/cli";
 *
 * const { edges } = await moduleGraph();
 * console.log(edges.some(({ from, to }) => from === "shop/cart" && to === "shop/money")); // true
 * ```
 */
export async function moduleGraph({ depth, radius, ...options }: ModuleGraphOptions = {}): Promise<ModuleGraph> {
  if (depth !== undefined && !(Number.isInteger(depth) && depth > 0)) {
    throw new AssayError(`Cannot fold modules to a depth of ${depth}`, "give a whole number above 0");
  }
  const { after, impact } = await openChange(await openProject(options));
  const [changed, affected] = [new Set(impact.changed), new Set(impact.radius)];
  const isShown = (name: string): boolean => !radius || affected.has(name);
  const folded = (name: string): string => name.split("/", depth).join("/");
  const folders = Map.groupBy(after.modules.values().filter(({ name }) => isShown(name)), ({ name }) => folded(name));
  const names = sortedSet(folders.keys());
  return {
    modules: names.map((name) => {
      const members = folders.get(name)!;
      return {
        name,
        files: members.reduce((sum, { files }) => sum + files.length, 0),
        changed: members.some((member) => changed.has(member.name)),
        affected: members.some((member) => affected.has(member.name)),
      };
    }),
    edges: names.flatMap((from) => {
      const used = sortedSet(folders.get(from)!.flatMap(({ deps }) => deps).filter(isShown).map(folded));
      return used.filter((to) => to !== from).map((to) => ({ from, to }));
    }),
  };
}
