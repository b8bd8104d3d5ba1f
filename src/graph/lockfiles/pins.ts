// A *pin* is the part of a lockfile that some code rests on. It is a group that holds the lockfile, so every search of
// the graph sees a use of the whole file. Only cone hashes tell pins apart, and only they need the lockfile to be parsed.

import { nameOf } from "../../host/mod.ts";
import type { PackageName } from "../language.ts";
import { lockFormatOf } from "../manifests/mod.ts";
import type { Network } from "../network.ts";

/** Which part of a lockfile a group stands for. */
export type Pin = { readonly name: string; readonly lockfile: string } & Part;

/** `folder` is that of a project's manifest. */
export type Part =
  /** What a project declares, and what the words of its `settings` files name. */
  | { readonly kind: "project"; readonly folder: string; readonly settings: readonly string[] }
  /** What an import in a project may load, though the project does not declare it. */
  | { readonly kind: "import"; readonly folder: string; readonly imported: PackageName }
  /** What is left of `go.mod` or `go.sum` for code that imports no other module. */
  | { readonly kind: "no module" };

/** The pins of a graph, as plain data. */
export interface Pins {
  /** By the name of their group. */
  readonly groups: Readonly<Record<string, Pin>>;
  /** For each lockfile that serves several projects, their manifests. */
  readonly manifests: Readonly<Record<string, readonly string[]>>;
}

/** Whether a file fixes the versions of packages. Go has them in its manifest. */
export function isLockfile(path: string): boolean {
  return nameOf(path) === "go.mod" || lockFormatOf(path) !== undefined;
}

/** The pin that a node stands for, if any. */
export function pinAt({ groups }: Pins, { edges, paths }: Network, node: number): Pin | undefined {
  const name = edges.names[node - paths.length];
  return name && Object.hasOwn(groups, name) ? groups[name] : undefined;
}

/** The files whose content the hashes of pins are made from. */
export function inputsOf({ groups, manifests }: Pins): Set<string> {
  const own = Object.values(groups).flatMap((pin) => [pin.lockfile, ...pin.kind === "project" ? pin.settings : []]);
  return new Set([...own, ...Object.values(manifests).flat()]);
}
