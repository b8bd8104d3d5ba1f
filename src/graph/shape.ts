import { folderOf, memoize, once } from "../host/mod.ts";
import type { GraphSettings } from "./graph.ts";
import { moduleFinder } from "./layout.ts";
import { Network } from "./network.ts";
import { isUse } from "./reasons.ts";
import type { Wiring } from "./wiring.ts";

/** What follows from a wiring without any hash. Graphs that share their edges share this too. */
export class Shape {
  readonly network: Network;
  readonly #wiring: Wiring;
  readonly #moduleAt: (folder: string) => string;

  constructor(wiring: Wiring, depth: number | undefined) {
    this.#wiring = wiring;
    this.network = new Network([...wiring.files.keys()], wiring.edges);
    this.#moduleAt = moduleFinder(new Set(wiring.codeFolders), depth);
  }

  readonly moduleOf = (path: string): string => this.#moduleAt(folderOf(path));

  readonly reaching: () => (nodes: Iterable<number>) => Uint8Array = once(() => this.network.backwards());

  /** The files of each module. */
  readonly members: () => ReadonlyMap<string, string[]> = once(() =>
    Map.groupBy(this.network.paths.filter((_, node) => this.#wiring.roles[node] !== "inert"), this.moduleOf)
  );

  /** The other modules whose code a module's files use directly. */
  readonly depsOf: (name: string) => string[] = memoize((name) => {
    const { network } = this;
    const targets = new Set<number>();
    for (const node of network.nodesOf(this.members().get(name)!)) {
      network.forEachEdge(node, (next, reason) => isUse(reason) && targets.add(next));
    }
    const used = new Set<string>();
    for (const node of targets) for (const other of this.#codeModulesIn(node)) used.add(other);
    used.delete(name);
    return [...used].sort();
  });

  /** For each module, its name once for each module that uses it. */
  readonly users: () => ReadonlyMap<string, readonly string[]> = once(() =>
    Map.groupBy([...this.members().keys()].flatMap(this.depsOf), (name) => name)
  );

  readonly #codeModulesIn = memoize((node: number): readonly string[] => {
    const { network, network: { paths } } = this;
    const files = node < paths.length ? [node] : [...network.filesOf(node, new Set())];
    const modules = files.filter((file) => this.#wiring.languages[file]).map((file) => this.moduleOf(paths[file]!));
    return modules.length > 1 ? [...new Set(modules)] : modules;
  });
}

const shapes = new WeakMap<Wiring, Shape>();

/** The shape of a wiring that was made with these settings. */
export function shapeOf(wiring: Wiring, { modules }: GraphSettings): Shape {
  return shapes.getOrInsertComputed(wiring, () => new Shape(wiring, modules.depth));
}
