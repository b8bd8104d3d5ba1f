import type { ProjectOptions } from "../../gate/io/mod.ts";
import type { Brief } from "../brief.ts";
import { advise } from "../io/advisory.ts";

/** How much to gather. */
export interface BriefOptions extends ProjectOptions {
  /** How many modules to describe. By default 60. */
  readonly modules?: number;
}

/**
 * Gathers what orients an agent: the project, the change and what it owes, and the main modules.
 *
 * @example
 * ```ts
 * import { brief } from "@assay/cli";
 *
 * const { checks, gate } = await brief();
 * console.log(checks.length, gate.verdict); // 2 fail
 * ```
 */
export function brief({ modules = 60, ...options }: BriefOptions = {}): Promise<Brief> {
  return advise(
    options,
    ["brief", modules],
    async (view) => (await import("../io/gather_brief.ts")).briefOf(view, modules),
  );
}
