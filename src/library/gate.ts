import { type GateOptions, judgeWith, openForGate } from "../gate/commands/gate.ts";
import { summarized } from "../gate/io/mod.ts";
import type { GateReport } from "../gate/mod.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/**
 * Decides whether the change may merge. It only reads: files, and git.
 *
 * @example
 * ```ts
 * import { gate } from "@assay/cli";
 *
 * const { verdict, rows } = await gate({ base: "main" });
 * console.log(verdict, rows[0]?.status); // fail missing
 * ```
 */
export async function gate(options: GateOptions = {}): Promise<GateReport> {
  if (options.reviews !== undefined || options.author !== undefined) {
    return (await import("../forge/commands/gate_pull_request.ts")).gatePullRequest(options);
  }
  const session = await openForGate(options);
  return summarized(session, await judgeWith(session, SUPPLEMENTS));
}
