import { judgeWith } from "../../gate/commands/gate.ts";
import { ATTESTORS, caseOf, openProject, openSession, signerFor, type SignerOptions } from "../../gate/io/mod.ts";
import { type GateReport, giveUpRecord } from "../../gate/mod.ts";
import { AssayError } from "../../host/mod.ts";
import { SUPPLEMENTS } from "../../supplements/mod.ts";

/** How to give up. */
export interface GiveUpOptions extends SignerOptions {
  /** What stands in the way, for the person who takes over. */
  readonly reason: string;
}

/** What was recorded. */
export interface GiveUpReport {
  /** The id of the entry. */
  readonly record: string;
  /** Where the gate stands afterwards. */
  readonly gate: GateReport;
}

const MAX_REASON = 2000;

/**
 * Signs that the work could not be finished. The gate stays shut until the change is edited or a person approves it.
 *
 * @example
 * ```ts
 * import { giveUp } from "@assay/cli";
 *
 * const { gate } = await giveUp({ reason: "the mail server is down", as: "agent" });
 * console.log(gate.verdict); // fail
 * ```
 */
export async function giveUp(options: GiveUpOptions): Promise<GiveUpReport> {
  const reason = options.reason?.trim();
  if (!reason) throw new AssayError("Giving up takes a reason", 'add --reason "what stands in the way"');
  if (reason.length > MAX_REASON) {
    throw new AssayError(`The reason has ${reason.length} characters, and may have ${MAX_REASON}`, "shorten it");
  }
  const project = await openProject(options);
  const signer = await signerFor(project, options, ATTESTORS);
  const session = await openSession(project);
  const [entry] = await session.journal.append(signer, (ledger) => (
    { bodies: [giveUpRecord(caseOf(session, ledger), reason)] }
  ));
  return { record: entry!.id, gate: await judgeWith(session, SUPPLEMENTS) };
}
