import { folderOf, memoize, once } from "../host/mod.ts";
import { type ConeHash, type Hash, hashFields, type Snapshot } from "../snapshot/mod.ts";
import { isUse } from "./explicit.ts";
import type { Module } from "./graph.ts";
import type { Wiring } from "./wiring.ts";

/** What is known of the modules without any hash. */
interface Shape {
  readonly members: ReadonlyMap<string, string[]>;
  depsOf(name: string): string[];
  users(): ReadonlyMap<string, readonly string[]>;
}

/** Graphs that share their edges share this too. */
const shapes = new WeakMap<Wiring, Shape>();

/** Hashes some files' paths, kinds and contents. */
export function hashOfFiles<Kind extends string>(tag: Kind, snapshot: Snapshot, paths: readonly string[]): Hash<Kind> {
  const fields = paths.flatMap((path) => {
    const { kind, hash } = snapshot.files.get(path)!;
    return [path, kind, hash];
  });
  return hashFields(tag, fields);
}

/** The modules by name, sorted. Each one's hashes and neighbours are computed when they are first read. */
export function modulesOf(
  wiring: Wiring,
  snapshot: Snapshot,
  coneOf: (path: string) => ConeHash | undefined,
): Map<string, Module> {
  const { members, depsOf, users } = shapes.getOrInsertComputed(wiring, shapeOf);
  return new Map(
    [...members.keys()].sort().map((name) => {
      const files = members.get(name)!;
      const hash = once(() => hashOfFiles("module", snapshot, files));
      const cone = once(() => hashFields("cone", files.map((path) => coneOf(path)!)));
      const module: Module = {
        name,
        files,
        get hash() {
          return hash();
        },
        get cone() {
          return cone();
        },
        get deps() {
          return depsOf(name);
        },
        get fanIn() {
          return users().get(name)?.length ?? 0;
        },
      };
      return [name, module];
    }),
  );
}

function shapeOf(wiring: Wiring): Shape {
  const { layout, network, inert } = wiring;
  const members = Map.groupBy(
    network.paths.filter((path) => !inert.has(path)),
    (path) => layout.moduleAt(folderOf(path)),
  );
  const usedBy = modulesUsedBy(wiring);
  const depsOf = memoize((name: string) => usedBy(members.get(name)!).filter((other) => other !== name));
  return { members, depsOf, users: once(() => Map.groupBy(members.keys().flatMap(depsOf), (name) => name)) };
}

/** Finds the modules whose code some files use directly. */
function modulesUsedBy({ layout, network }: Wiring): (files: readonly string[]) => string[] {
  const moduleOf = network.paths.map((path) => layout.code.has(path) ? layout.moduleAt(folderOf(path)) : undefined);
  const modulesInGroup = memoize((node: number) => new Set(network.filesOf(node, new Set()).map((it) => moduleOf[it])));
  return (files) => {
    const used = new Set<string | undefined>();
    const targets = network.nodesOf(files).flatMap((node) => network.successorsBy(node, (edge) => isUse(edge, layout)));
    for (const node of new Set(targets)) {
      if (node < moduleOf.length) used.add(moduleOf[node]);
      else for (const name of modulesInGroup(node)) used.add(name);
    }
    return [...used].filter((name) => name !== undefined).sort();
  };
}
