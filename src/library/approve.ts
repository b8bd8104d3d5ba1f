import { type ApproveOptions, type ApproveReport, approveWith } from "../gate/commands/approve.ts";
import { SUPPLEMENTS } from "../supplements/mod.ts";

/**
 * Signs, as a human, every approval that is owed. It binds to the change's diff, and so survives a rebase.
 *
 * @example
 * ```ts
 * import { approve } from "@assay/cli";
 *
 * // A change to the policy needs a person.
 * await Deno.writeTextFile("assay.json", "\n", { append: true });
 * const { approved } = await approve({ reason: "as agreed", as: "ada" });
 * console.log(approved.length > 0); // true
 * ```
 */
export async function approve(options: ApproveOptions): Promise<ApproveReport> {
  return await approveWith(options, SUPPLEMENTS);
}
