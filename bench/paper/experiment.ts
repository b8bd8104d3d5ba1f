// What the experiments are given, and what they give back.

import { init } from "../../mod.ts";
import type { Graph, GraphSettings, Module } from "../../src/graph/graph.ts";
import { POLICY_FILE } from "../../src/gate/policy/policy.ts";
import type { Clone } from "./clone.ts";

/** How a policy cuts a project into modules. */
export type Model = GraphSettings["modules"];

/** The models that each experiment is run in. */
export const MODELS: Readonly<Record<string, Model>> = {
  "published model": { depth: 3, cones: "module" },
  "default": { cones: "file" },
};

/** Results, worded, by the name of what was measured. */
export type Figures = Readonly<Record<string, string>>;

/** Measures a clone whose `main` has a policy. It leaves the working tree as it was. */
export type Experiment = (clone: Clone) => Promise<Figures>;

/** Commits the policy that `init` writes, with this model and the paper's review by levels. */
export async function adopt(clone: Clone, modules: Model): Promise<void> {
  const path = clone.path(POLICY_FILE);
  await Deno.remove(path).catch(() => {});
  await init({ ...clone.options, as: "owner" });
  const written = JSON.parse(await Deno.readTextFile(path));
  await Deno.writeTextFile(path, JSON.stringify({ ...written, review: "levels", modules }));
  clone.commitBackdated();
}

/** The plain files among these that hold code. */
export function sourceFiles(graph: Graph, paths: Iterable<string> = graph.snapshot.files.keys()): string[] {
  return [...paths].filter((path) => graph.languageOf(path) && graph.snapshot.files.get(path)?.kind !== "link");
}

/** The paper's modules all hold code. Ours may include a `.` that holds only manifests and data. */
export function modulesWithCode(graph: Graph): Module[] {
  return [...graph.modules.values()].filter(({ files }) => sourceFiles(graph, files).length > 0);
}

/** Some modules and all that import them, directly or not: the radius in a graph that has no other kind of edge. */
export function importersOf(graph: Graph, modules: readonly string[]): Set<string> {
  const reached = new Set(modules);
  for (const name of reached) {
    for (const { name: user, deps } of graph.modules.values()) if (deps.includes(name)) reached.add(user);
  }
  return reached;
}
