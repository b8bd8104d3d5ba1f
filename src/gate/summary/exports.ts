import { type Graph, isForTests } from "../../graph/mod.ts";
import type { Change } from "../change/change.ts";
import type { ChangedExport } from "./summary.ts";

/** The names that modules cease or start to offer. One that moves between the files of a module does neither. */
export function changedExports({ before, after, impact, moduleOf }: Change): ChangedExport[] {
  const offeredBy = (graph: Graph): Map<string, Omit<ChangedExport, "change">> =>
    new Map(
      impact.changedFiles.filter((path) => graph.snapshot.files.has(path) && !isForTests(graph, path))
        .flatMap((path) => graph.exportsOf(path).map((name) => [`${name} ${moduleOf(path)}`, { name, path }] as const)),
    );
  const [was, now] = [offeredBy(before), offeredBy(after)];
  return ([["removed", was, now], ["added", now, was]] as const).flatMap(([change, own, other]) =>
    [...own].filter(([key]) => !other.has(key)).map(([, offered]) => ({ change, ...offered }))
  );
}
