import type { GateOptions } from "../gate/commands/gate.ts";
import { type ChangeReport, reportWith } from "../gate/commands/report.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/** Gathers the gate's verdict and all that led to it. Like the gate, it only reads. */
export async function report(options: GateOptions = {}): Promise<ChangeReport> {
  return await reportWith(options, SUPPLEMENTS);
}
