import { memoize } from "../host/mod.ts";
import type { Dependency, Group, Inherited } from "./language.ts";
import { type EdgeFilter, type Edges, Network } from "./network.ts";
import { INHERITED, kindOf, lineOf, type Reason, reasonOf } from "./reasons.ts";
import { NOTHING, type Trace, traced } from "./traces.ts";

/** Edges, with the trace of the work that found those of each node. */
export interface TracedEdges extends Omit<Edges, "unshared"> {
  readonly traces: readonly Trace[];
}

const NONE: readonly number[] = [];

/** A network that edges are being added to. A node's lists are replaced and never changed, so copies can share them. */
export class Draft extends Network {
  readonly #successors: (readonly number[])[];
  readonly #reasons: (readonly Reason[])[];
  readonly #names: (string | null)[];
  readonly #unshared: Record<number, number>;
  readonly #traces: Trace[];
  /** Groups by their names, and inherited lists by their identity. */
  readonly #shared = new Map<string | Inherited, number>();
  readonly #unexpanded: [node: number, shared: Group | Inherited][] = [];

  /** `destinations` gives the files behind a path that is not listed itself. */
  constructor(paths: readonly string[], readonly destinations: (path: string) => readonly string[]) {
    const edges = { successors: paths.map(() => NONE), reasons: paths.map(() => NONE), names: [], unshared: {} };
    super(paths, edges);
    [this.#successors, this.#reasons, this.#names] = [edges.successors, edges.reasons, edges.names];
    this.#unshared = edges.unshared;
    this.#traces = paths.map(() => NOTHING);
  }

  /** Adds edges out of a file. One that names no file is dropped. */
  add(path: string, dependencies: Iterable<Dependency | Inherited>): void {
    this.#connect(this.nodeOf(path)!, dependencies);
    this.#expand();
  }

  /** Like `add`, for edges that count for the file's own cone alone. */
  addUnshared(path: string, dependencies: Iterable<Dependency>): void {
    this.#connect(this.#unshared[this.nodeOf(path)!] ??= this.#newNode(null), dependencies);
    this.#expand();
  }

  /** Like `add` for a file's first edges, and keeps the trace of finding them. */
  addTraced(path: string, find: () => Iterable<Dependency | Inherited>): void {
    const node = this.nodeOf(path)!;
    this.#traces[node] = traced(() => this.#connect(node, find()));
    this.#expand();
  }

  /** The edges so far. */
  copy(): TracedEdges {
    const [successors, reasons] = [[...this.#successors], [...this.#reasons]];
    return { successors, reasons, names: [...this.#names], traces: [...this.#traces] };
  }

  /**
   * Returns a function that gives a file the edges that it had in an earlier network, if their traces still hold and
   * their targets are still there. A group that no longer holds is listed anew when the first of its users is redone.
   */
  takeOver(
    paths: readonly string[],
    earlier: TracedEdges,
    holding: (trace: Trace) => Trace | undefined,
  ): (path: string) => boolean {
    const files = new Map(paths.map((path, node) => [path, node]));
    const taken = paths.map((path) => this.nodeOf(path));
    const nameOf = (node: number): string | null => earlier.names[node - paths.length]!;
    const here = (node: number): number | undefined =>
      node < paths.length ? taken[node] : taken[node] ??= this.#shared.get(nameOf(node) ?? "");
    taken.length = earlier.successors.length;

    return (path) => {
      const file = files.get(path);
      if (file === undefined) return false;
      const needed = new Set([file]);
      for (const node of needed) {
        if (holding(earlier.traces[node]!) === undefined) return false;
        for (const next of earlier.successors[node]!) {
          if (here(next) !== undefined) continue;
          if (next < paths.length) return false;
          needed.add(next);
        }
      }
      for (const node of needed) if (node !== file) taken[node] = this.#newNode(nameOf(node));
      for (const node of needed) {
        this.#successors[taken[node]!] = earlier.successors[node]!.map((next) => taken[next]!);
        this.#reasons[taken[node]!] = earlier.reasons[node]!;
        this.#traces[taken[node]!] = holding(earlier.traces[node]!)!;
      }
      return true;
    };
  }

  /** Takes away a file's edges. */
  isolate(node: number): void {
    this.#successors[node] = this.#reasons[node] = NONE;
  }

  /** Takes some targets out of those edges of some files that pass a filter. Returns what each file has lost. */
  withhold(
    from: Iterable<string>,
    isTarget: (path: string) => boolean,
    follows: EdgeFilter,
  ): Map<string, Dependency[]> {
    const holdsTarget = this.backwards(undefined, this.paths.length)(this.nodesOf(this.paths.filter(isTarget)));
    const parted = memoize((node: number) => {
      const files = [...this.filesOf(node, new Set())].map((file) => this.paths[file]!);
      const whole = this.#names[node - this.paths.length];
      const name = `${whole ?? this.paths[node]}, less prose and settings`;
      const kept = this.#sharedNode(name, { name, members: () => files.filter((path) => !isTarget(path)) });
      const lost = whole
        ? { name: `the prose and settings among ${whole}`, members: () => files.filter(isTarget) }
        : files[0]!;
      return { kept, lost };
    });
    const losses = new Map<string, Dependency[]>();
    for (const node of this.nodesOf(from)) {
      if (!this.#successors[node]!.some((next) => holdsTarget[next])) continue;
      this.#successors[node] = this.#successors[node]!.map((next, edge) => {
        const reason = this.#reasons[node]![edge]!;
        if (!holdsTarget[next] || reason === INHERITED || !follows(reason)) return next;
        losses.getOrInsert(this.paths[node]!, []).push({
          on: parted(next).lost,
          kind: kindOf(reason),
          line: lineOf(reason),
        });
        return parted(next).kept;
      });
    }
    this.#expand();
    return losses;
  }

  /** Takes away edges to groups that hold no file, so that whether such a group exists changes no hash. */
  dropEmptyGroups(): void {
    const filled = this.backwards(undefined, this.paths.length)(this.paths.keys());
    const isFilled = (node: number): boolean => filled[node] === 1;
    this.#successors.forEach((next, node) => {
      if (next.every(isFilled)) return;
      this.#successors[node] = next.filter(isFilled);
      this.#reasons[node] = this.#reasons[node]!.filter((_, edge) => filled[next[edge]!]);
    });
  }

  #connect(node: number, dependencies: Iterable<Dependency | Inherited>): void {
    const [successors, reasons]: [number[], Reason[]] = [[], []];
    for (const each of dependencies) {
      if ("on" in each) this.#push(successors, each.on);
      else if (each.length > 0) successors.push(this.#sharedNode(each, each));
      while (reasons.length < successors.length) reasons.push("on" in each ? reasonOf(each) : INHERITED);
    }
    if (successors.length === 0) return;
    this.#successors[node] = this.#successors[node]!.concat(successors);
    this.#reasons[node] = this.#reasons[node]!.concat(reasons);
  }

  #expand(): void {
    for (let next = this.#unexpanded.pop(); next; next = this.#unexpanded.pop()) {
      const [node, shared] = next;
      this.#traces[node] = traced(() => {
        if (!("members" in shared)) return this.#connect(node, shared);
        const members: number[] = [];
        for (const member of shared.members()) this.#push(members, member);
        this.#successors[node] = members.slice();
      });
    }
  }

  #push(successors: number[], target: string | Group): void {
    if (typeof target !== "string") return void successors.push(this.#sharedNode(target.name, target));
    const node = this.nodeOf(target);
    if (node !== undefined) successors.push(node);
    else successors.push(...this.nodesOf(this.destinations(target)));
  }

  #sharedNode(key: string | Inherited, shared: Group | Inherited): number {
    let node = this.#shared.get(key);
    if (node === undefined) {
      this.#shared.set(key, node = this.#newNode(typeof key === "string" ? key : null));
      this.#unexpanded.push([node, shared]);
    }
    return node;
  }

  #newNode(name: string | null): number {
    const node = this.#successors.push(NONE) - 1;
    this.#reasons.push(NONE);
    this.#traces.push(NOTHING);
    this.#names.push(name);
    if (name !== null) this.#shared.set(name, node);
    return node;
  }
}
