// E1: the tokens that it takes to find one's way in a repository.

import { encode } from "npm:gpt-tokenizer@4.1.2/encoding/cl100k_base";
import { decodeText } from "../../src/host/text.ts";
import type { Graph } from "../../src/graph/graph.ts";
import { graphOfCheckout } from "../checkout.ts";
import type { Clone } from "./clone.ts";
import { assayIn } from "./command.ts";
import { type Figures, sourceFiles } from "./experiment.ts";
import { sum, whole } from "./figures.ts";

const FILES_EXPLORED = 10;

/** Compares the brief with exploration: the list of source files, and the text of the most imported ones. */
export async function tokens(clone: Clone): Promise<Figures> {
  const graph = await graphOfCheckout(clone.root);
  const texts = [sourceFiles(graph).join("\n"), ...mostImported(graph).map((path) => textOf(graph, path))];
  const exploration = sum(texts.map(count));
  const brief = count((await assayIn(clone))("brief"));
  return { "brief": whole(brief), "exploration": whole(exploration), "ratio": `${whole(exploration / brief)}×` };
}

/** Among files that are imported equally often, the longer comes first. */
function mostImported(graph: Graph): string[] {
  const files = sourceFiles(graph);
  const imports = files.flatMap((path) => graph.stepsFrom(path)).filter(({ kind }) => kind === "import");
  const importers = Map.groupBy(imports, ({ to }) => to);
  const ranked = files.map((path) => (
    { path, uses: importers.get(path)?.length ?? 0, lines: textOf(graph, path).split("\n").length }
  )).sort((a, b) => b.uses - a.uses || b.lines - a.lines);
  return ranked.slice(0, FILES_EXPLORED).map(({ path }) => path);
}

function textOf(graph: Graph, path: string): string {
  return decodeText(graph.snapshot.read(path) ?? new Uint8Array());
}

/** Source may quote a special token, such as <|endoftext|>. It counts as plain text. */
function count(text: string): number {
  return encode(text, { disallowedSpecial: new Set() }).length;
}
