import type { Step } from "./graph.ts";
import { INHERITED, kindOf, lineOf, type Reason } from "./reasons.ts";

/** Chooses the edges out of files that a search may take. A group always leads to its members. */
export type EdgeFilter = (reason: Reason) => boolean;

/** The edges between numbered nodes, as plain data. The files come first, in the order of their paths. */
export interface Edges {
  /** For each node, those it depends on. */
  readonly successors: readonly (readonly number[])[];
  /** For each node, the reason for each of its successors. A group has none. */
  readonly reasons: readonly (readonly Reason[])[];
  /** For each node after the files: the name of a group, or null for a list that many files inherit. */
  readonly names: readonly (string | null)[];
  /**
   * For a few files, a list of edges that count for the file's own cone and not for the cones that hold the file. No edge
   * leads to such a list: a search takes it only if it starts at that file.
   */
  readonly unshared: Readonly<Record<number, number>>;
}

/** Searches in files, groups and inherited lists. */
export class Network {
  readonly #files = new Map<string, number>();

  constructor(readonly paths: readonly string[], readonly edges: Edges) {
    for (let node = 0; node < paths.length; node++) this.#files.set(paths[node]!, node);
  }

  nodeOf(path: string): number | undefined {
    return this.#files.get(path);
  }

  nodesOf(paths: Iterable<string>): number[] {
    return [...paths].map((path) => this.#files.get(path)).filter((node) => node !== undefined);
  }

  /** The paths of the files that a search marked. */
  pathsOf(marked: Uint8Array): Set<string> {
    return new Set(this.paths.filter((_, node) => marked[node]));
  }

  /** Visits a node's edges in order, with those of a list that it inherits in the place of that list. */
  forEachEdge(node: number, visit: (next: number, reason: Reason) => void): void {
    const [successors, reasons] = [this.edges.successors[node]!, this.edges.reasons[node]!];
    for (let edge = 0; edge < successors.length; edge++) {
      if (reasons[edge] === INHERITED) this.forEachEdge(successors[edge]!, visit);
      else visit(successors[edge]!, reasons[edge]!);
    }
  }

  /** The files and groups that a node depends on, whether by itself or by inheritance. */
  allSuccessors(node: number): readonly number[] {
    const { successors, reasons } = this.edges;
    const own = successors[node]!;
    if (!reasons[node]!.includes(INHERITED)) return own;
    return ([] as number[]).concat(
      ...own.map((next, edge) => reasons[node]![edge] === INHERITED ? successors[next]! : next),
    );
  }

  /** Where a search from a node starts: at the list of its unshared edges, if it has one, and at the node. */
  startsOf(node: number): number[] {
    const list = this.edges.unshared[node];
    return list === undefined ? [node] : [list, node];
  }

  /** Marks what some nodes reach, themselves included. */
  reachedFrom(nodes: Iterable<number>, follows?: EdgeFilter): Uint8Array {
    const { successors, reasons } = this.edges;
    const marked = new Uint8Array(successors.length);
    const pending = [...nodes].flatMap((node) => this.startsOf(node));
    for (const node of pending) marked[node] = 1;
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      const next = successors[node]!;
      for (let edge = 0; edge < next.length; edge++) {
        const other = next[edge]!;
        if (marked[other] || (follows && !isFollowed(reasons[node]![edge], follows))) continue;
        marked[other] = 1;
        pending.push(other);
      }
    }
    return marked;
  }

  /** Prepares to mark what reaches some nodes, themselves included. It does not see edges that are added later. */
  backwards(follows?: EdgeFilter, from = 0): (nodes: Iterable<number>) => Uint8Array {
    const { successors, reasons } = this.edges;
    const unshared = Object.entries(this.edges.unshared);
    // For each node, a linked list of the edges into it.
    const latest = new Int32Array(successors.length).fill(-1);
    const [sources, earlier]: [number[], number[]] = [[], []];
    for (let node = from; node < successors.length; node++) {
      const next = successors[node]!;
      for (let edge = 0; edge < next.length; edge++) {
        if (follows && !isFollowed(reasons[node]![edge], follows)) continue;
        earlier.push(latest[next[edge]!]!);
        latest[next[edge]!] = sources.push(node) - 1;
      }
    }
    return (nodes) => {
      const marked = new Uint8Array(latest.length);
      const pending = [...nodes];
      for (const node of pending) marked[node] = 1;
      for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
        for (let edge = latest[node]!; edge >= 0; edge = earlier[edge]!) {
          if (marked[sources[edge]!]) continue;
          marked[sources[edge]!] = 1;
          pending.push(sources[edge]!);
        }
      }
      for (const [file, list] of unshared) if (marked[list]) marked[Number(file)] = 1;
      return marked;
    };
  }

  /** The files that a node is or, if it is a group, holds. Groups in `seen` are passed over, and added to it. */
  *filesOf(node: number, seen: Set<number>): Generator<number> {
    const pending = [node];
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (seen.has(next)) continue;
      seen.add(next);
      if (next < this.paths.length) yield next;
      else for (const member of this.edges.successors[next]!.toReversed()) pending.push(member);
    }
  }

  /** One step to each file that a file depends on directly. The edge that was added first explains it. */
  stepsFrom(path: string): Step[] {
    return this.nodesOf([path]).flatMap((node) => this.#stepsToUnseen(node, new Set([node]), true));
  }

  #stepsToUnseen(node: number, seen: Set<number>, isStart: boolean): Step[] {
    const steps: Step[] = [];
    const visit = (next: number, reason: Reason): void => {
      if (seen.has(next)) return;
      const [from, kind, line] = [this.paths[node]!, kindOf(reason), lineOf(reason)];
      const through = next < this.paths.length ? undefined : this.edges.names[next - this.paths.length]!;
      for (const file of this.filesOf(next, seen)) {
        steps.push({ from, to: this.paths[file]!, kind, ...line && { line }, ...through && { through } });
      }
    };
    for (const list of isStart ? this.startsOf(node) : [node]) this.forEachEdge(list, visit);
    return steps;
  }

  /** A shortest chain, by a breadth-first search in which passing through groups costs nothing. */
  chain(from: Iterable<string>, targets: ReadonlySet<string>): Step[] | undefined {
    const queue = this.nodesOf(from);
    if (queue.some((node) => targets.has(this.paths[node]!))) return [];
    const seen = new Set(queue);
    const arrivals = new Map<string, Step>();
    for (const node of queue) {
      for (const step of this.#stepsToUnseen(node, seen, !arrivals.has(this.paths[node]!))) {
        arrivals.set(step.to, step);
        if (targets.has(step.to)) return stepsTo(step.to, arrivals);
        queue.push(this.#files.get(step.to)!);
      }
    }
  }
}

function isFollowed(reason: Reason | undefined, follows: EdgeFilter): boolean {
  return reason === undefined || reason === INHERITED || follows(reason);
}

function stepsTo(path: string, arrivals: ReadonlyMap<string, Step>): Step[] {
  const steps: Step[] = [];
  for (let step = arrivals.get(path); step; step = arrivals.get(step.from)) steps.push(step);
  return steps.reverse();
}
