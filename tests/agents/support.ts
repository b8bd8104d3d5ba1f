import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../../src/graph/build.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";

/** The graph of files that are held in memory. */
export function graphOf(files: Record<string, string | Uint8Array>) {
  return buildGraph(snapshotOf(files), DEFAULT_GRAPH_SETTINGS);
}

/** Effect rules under which an agent may work in the shop, and never see its secrets. */
export const EFFECTS = {
  rules: [
    { name: "no secrets", decision: "deny", resources: ["secrets"] },
    { name: "read", decision: "allow", effects: ["read"] },
    { name: "edit the shop", decision: "allow", workers: ["agent"], effects: ["write"], resources: ["shop"] },
    { name: "tools", decision: "allow", effects: ["run"], resources: ["deno test", "assay"] },
    { name: "the web", decision: "allow", effects: ["fetch"] },
  ],
  commands: { "deno test": [], "assay": [] },
};
