// Deno reads every module that it can see at each start, those behind a dynamic import too, so the package has few
// chunks. They are cut such that the commands which run most often evaluate nothing that they do not import.

import { memoize } from "../src/host/collections.ts";

/** Every start goes through these, in this order. Each is a chunk, with all that it imports. */
const SHARED = {
  start: ["src/cli/main.ts"],
  dispatch: ["src/cli/dispatch.ts"],
};

/** Modules that the same ones of these import make a chunk. From the lightest to the heaviest. */
const FREQUENT = {
  brief: ["src/cli/commands/brief.ts", "src/gate/io/project.ts"],
  hook: [
    "src/cli/commands/hook.ts",
    "src/agents/io/hooks/effects.ts",
    "src/agents/io/hooks/reads.ts",
    "src/agents/io/hooks/stop.ts",
  ],
  secrets: ["src/host/secrets/mod.ts"],
  gate: ["src/cli/commands/gate.ts"],
  // What the commands that advise go on to load after an edit.
  advice: [
    "src/cli/commands/blast.ts",
    "src/agents/io/cached_change.ts",
    "src/agents/io/gather_brief.ts",
    "src/agents/io/hooks/standing.ts",
  ],
  prove: ["src/cli/commands/prove.ts"],
  check: ["src/cli/commands/check.ts"],
};

/** Large libraries that few commands use. Modules that import one are kept from those that do not. */
const RARE = ["src/host/libraries/dagre.ts", "src/host/libraries/csv.ts"];

/** The static imports of the source, by the bundler's ids. */
export interface Imports {
  idOf(path: string): string;
  importsOf(id: string): readonly string[];
}

/** Names each module's chunk. No chunks import each other in a cycle, since each rule is monotonic along imports. */
export function planChunks({ idOf, importsOf }: Imports): (id: string) => string {
  const reachOf = memoize((start: string): Set<string> => {
    const reached = new Set([start]);
    for (const id of reached) importsOf(id).forEach((next) => reached.add(next));
    return reached;
  });
  const importersOf = (id: string, table: Record<string, string[]>): string[] =>
    Object.keys(table).filter((name) => table[name]!.some((path) => reachOf(idOf(path)).has(id)));
  const lightestWith = memoize((id: string) =>
    importersOf(id, SHARED).length > 0 ? undefined : importersOf(id, FREQUENT)[0]
  );

  /** Any other module goes by the heaviest frequent command that it borrows from, whose chunks it loads anyway. */
  const restChunk = (id: string): string => {
    const lenders = new Set(reachOf(id).values().map(lightestWith));
    const heaviest = Object.keys(FREQUENT).findLast((name) => lenders.has(name)) ?? "start";
    return `${RARE.some((path) => reachOf(id).has(idOf(path))) ? "rare" : "more"}_${heaviest}`;
  };
  return (id) => importersOf(id, SHARED)[0] ?? (importersOf(id, FREQUENT).join("_") || restChunk(id));
}
