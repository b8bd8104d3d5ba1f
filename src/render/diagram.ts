// The module graph for other people's renderers. A name appears only as a label, never as a node's id.

import type { GraphNode, ModuleGraph } from "../gate/commands/module_graph.ts";
import { safe } from "./style.ts";

const FILLS = { changed: "#ffd8a8", affected: "#fff3bf" } as const;

/** Mermaid's default limits, past which it draws an error. */
const MERMAID_LIMITS = { edges: 500, characters: 50_000 } as const;

/** A Mermaid flowchart. */
export function mermaidText(graph: ModuleGraph): string {
  const nodes = graph.modules.map((node, index) => {
    const mark = markOf(node);
    return `n${index}["${mermaidLabel(node.name)}"]${mark ? `:::${mark}` : ""}`;
  });
  const classes = Object.entries(FILLS).map(([mark, fill]) => `classDef ${mark} fill:${fill},color:#000`);
  return ["flowchart LR", ...nodes, ...arrows(graph, "-->"), ...classes].join("\n  ");
}

/** Whether Mermaid, as forges set it up, will draw this graph. */
export function fitsMermaid(graph: ModuleGraph): boolean {
  return graph.edges.length <= MERMAID_LIMITS.edges && mermaidText(graph).length <= MERMAID_LIMITS.characters;
}

/** A Graphviz digraph. */
export function dotText(graph: ModuleGraph): string {
  const nodes = graph.modules.map((node, index) => {
    const mark = markOf(node);
    return `n${index} [label="${dotLabel(node.name)}"${mark ? `, fillcolor="${FILLS[mark]}"` : ""}]`;
  });
  const defaults = ["rankdir=LR", 'node [shape=box, style="rounded,filled", fillcolor=white, fontname=Helvetica]'];
  return `${["digraph modules {", ...defaults, ...nodes, ...arrows(graph, "->")].join("\n  ")}\n}`;
}

function markOf({ changed, affected }: GraphNode): keyof typeof FILLS | undefined {
  return changed ? "changed" : affected ? "affected" : undefined;
}

function arrows({ modules, edges }: ModuleGraph, arrow: string): string[] {
  const indexOf = new Map(modules.map(({ name }, index) => [name, index]));
  return edges.map(({ from, to }) => `n${indexOf.get(from)} ${arrow} n${indexOf.get(to)}`);
}

/** Mermaid finds Markdown, HTML, icons, maths and even keywords in quoted text, so all but the plainest is a code. */
function mermaidLabel(name: string): string {
  return safe(name).replace(/(?<=[a-z\d])(?<!www)[-_.](?=[a-z\d])|([^a-z\d/])/giu, (text, special?: string) => {
    return special === undefined ? text : `#${special.codePointAt(0)};`;
  });
}

/** Graphviz expands entities in a label, as well as escapes such as \N. */
function dotLabel(name: string): string {
  return safe(name).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
