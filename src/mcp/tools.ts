// Which tools a server offers. Each one's description is in a model's context for the whole of its work.

import { AssayError, suggestion } from "../host/mod.ts";
import type { Tool } from "./tool.ts";
import { EVIDENCE_TOOLS } from "./tools/evidence.ts";
import { FACT_TOOLS } from "./tools/facts.ts";
import { ORIENTATION_TOOLS } from "./tools/orientation.ts";
import { READ_TOOLS } from "./tools/read.ts";
import { TASK_TOOLS } from "./tools/tasks.ts";

const TOOLS = { ...ORIENTATION_TOOLS, ...READ_TOOLS, ...EVIDENCE_TOOLS, ...FACT_TOOLS, ...TASK_TOOLS };

const SETS: Readonly<Record<string, readonly string[]>> = {
  // Enough to find one's way, and to take every step that an author is given.
  core: "get_brief find_module get_module get_blast_radius read_file prove gate get_claim respond give_up".split(
    " ",
  ),
  all: Object.keys(TOOLS),
};

/** The tools that a list such as "core,review" names. */
export function toolsNamed(list: string): [name: string, tool: Tool][] {
  const known = [...Object.keys(SETS), ...Object.keys(TOOLS)];
  const names = list.split(",").map((word) => word.trim()).flatMap((word) => {
    if (!known.includes(word)) {
      throw new AssayError(`There is no tool or set of tools "${word}"`, suggestion(word, known));
    }
    return SETS[word] ?? word;
  });
  return Object.entries(TOOLS).filter(([name]) => names.includes(name));
}
