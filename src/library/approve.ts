import { type ApproveOptions, type ApproveReport, approveWith } from "../gate/commands/approve.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/** Signs, as a human, every approval that is owed. It binds to the change's diff, and so survives a rebase. */
export async function approve(options: ApproveOptions): Promise<ApproveReport> {
  return await approveWith(options, SUPPLEMENTS);
}
