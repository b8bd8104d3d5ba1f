import { type ProveOptions, type ProveReport, proveWith } from "../prove/commands/prove.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/**
 * Runs every check that is owed and has no fresh pass, past any failure, and signs what it saw.
 *
 * @example
 * ```ts
 * import { prove } from "@assay/cli";
 *
 * const { passed, gate } = await prove({ as: "agent" });
 * console.log(passed, gate.rows[0]?.status); // true unreviewed
 * ```
 */
export async function prove(options: ProveOptions = {}): Promise<ProveReport> {
  return await proveWith(options, SUPPLEMENTS);
}
