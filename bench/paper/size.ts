// What the other experiments count in.

import { openChange } from "../../src/gate/io/open_change.ts";
import { openProject } from "../../src/gate/io/project.ts";
import type { Clone } from "./clone.ts";
import { type Figures, modulesWithCode, sourceFiles } from "./experiment.ts";
import { whole } from "./figures.ts";

/** Counts source files and modules. */
export async function size(clone: Clone): Promise<Figures> {
  const { after: graph } = await openChange(await openProject(clone.options));
  return {
    "source files": whole(sourceFiles(graph).length),
    "modules with code": whole(modulesWithCode(graph).length),
    "all modules": whole(graph.modules.size),
  };
}
