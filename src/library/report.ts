import type { GateOptions } from "../gate/commands/gate.ts";
import { type ChangeReport, reportWith } from "../gate/commands/report.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/**
 * Gathers the gate's verdict and all that led to it. Like the gate, it only reads.
 *
 * @example
 * ```ts
 * import { report, reportHtml } from "@assay/cli";
 *
 * const change = await report();
 * console.log(change.files[0]?.path); // shop/mail/mail.ts
 * await Deno.writeTextFile("../report.html", reportHtml(change));
 * ```
 */
export async function report(options: GateOptions = {}): Promise<ChangeReport> {
  return await reportWith(options, SUPPLEMENTS);
}
