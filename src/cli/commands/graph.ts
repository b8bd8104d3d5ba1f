import { type ModuleGraph, moduleGraph } from "../../gate/commands/module_graph.ts";
import { AssayError, suggestion } from "../../host/mod.ts";
import { dotText, fitsMermaid, mermaidText } from "../../render/diagram.ts";
import { wholeNumber } from "../arguments.ts";
import { command } from "../command.ts";
import { printLine } from "../terminal.ts";

const FORMATS = new Map<string, (graph: ModuleGraph) => string>([
  ["mermaid", (graph) => {
    if (!fitsMermaid(graph)) {
      printLine(Deno.stderr, "note: Mermaid draws no graph this large: try --radius or --depth 2");
    }
    return mermaidText(graph);
  }],
  ["dot", dotText],
  ["json", (graph) => JSON.stringify(graph, null, 2)],
]);

export default command({
  usage: "[--format mermaid|dot|json] [--radius] [--depth N]",
  about: "An arrow leads from a module to one whose code it uses. Changed modules are orange, affected ones yellow.",
  example: "assay graph --format dot --depth 2 | dot -Tsvg -o /tmp/modules.svg",
  flags: {
    format: { value: "FORMAT", help: "mermaid (the default), dot or json" },
    radius: { help: "only the modules that the change reaches" },
    depth: { value: "N", help: "fold modules into the folders that lie N deep" },
  },
  async run({ flags: { format = "mermaid", radius, depth }, shared }) {
    const write = FORMATS.get(format);
    if (!write) throw new AssayError(`Unknown format "${format}"`, suggestion(format, FORMATS.keys()));
    const graph = await moduleGraph({ ...shared, radius, depth: wholeNumber("depth", depth) });
    return { json: graph, text: () => write(graph) };
  },
});
