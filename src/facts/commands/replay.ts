import { namedSigner, openProject, openSession, type SignerOptions } from "../../gate/io/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { resolve } from "../../host/libraries/os_path.ts";
import { AssayError, decodeText } from "../../host/mod.ts";
import { findClaim, findEntry } from "../../ledger/mod.ts";
import { type ClaimReplay, replayClaim, type RerunOptions } from "../../prove/io/mod.ts";
import type { FactReplay } from "../replay.ts";
import { replayReceipt, replayRecordedFacts } from "./replay_facts.ts";

/** How to replay. A claim's replay is recorded only if a signer is named. */
export interface ReplayOptions extends SignerOptions, RerunOptions {
  /** Let facts run code that they supply or name. */
  readonly allowCode?: boolean;
}

/** How the second time compared with the first. */
export type ReplayReport = ({ readonly of: "claim" } & ClaimReplay) | ({ readonly of: "facts" } & FactReplay);

/**
 * Does again what a receipt's file or a ledger's id stands for, and compares.
 *
 * @example
 * ```ts
 * import { prove, replay } from "@assay/cli";
 *
 * const { runs } = await prove({ as: "agent" });
 * const replayed = await replay(runs[0]!.claim!, { as: "ada" });
 * console.log(replayed.of === "claim" && replayed.agrees); // true
 * ```
 */
export async function replay(target: string, options: ReplayOptions = {}): Promise<ReplayReport> {
  const { cwd = ".", allowCode } = options;
  const file = resolve(cwd, target);
  if (entryAt(file)?.isDirectory === false) {
    return { of: "facts", ...await replayReceipt(decodeText(await Deno.readFile(file)), { cwd, allowCode }) };
  }
  if (!/^[0-9a-f]+$/i.test(target)) {
    throw new AssayError(`"${target}" is no receipt's file, and no id`, "check the path");
  }
  const session = await openSession(await openProject(options));
  const { ledger } = session.journal;
  const entry = findEntry(ledger, target);
  if (entry.type === "record") return { of: "facts", ...await replayRecordedFacts(entry, options) };
  const signer = await namedSigner(session, options);
  return { of: "claim", ...await replayClaim(session, findClaim(ledger, target).claim, signer, options) };
}
