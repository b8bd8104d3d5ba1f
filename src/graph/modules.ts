import { once } from "../host/mod.ts";
import { type ConeHash, type Hash, hashFields, type Snapshot } from "../snapshot/mod.ts";
import type { Module } from "./graph.ts";
import type { Shape } from "./shape.ts";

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
  shape: Shape,
  snapshot: Snapshot,
  coneOf: (path: string) => ConeHash | undefined,
): Map<string, Module> {
  const members = shape.members();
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
          return shape.depsOf(name);
        },
        get fanIn() {
          return shape.users().get(name)?.length ?? 0;
        },
      };
      return [name, module];
    }),
  );
}
