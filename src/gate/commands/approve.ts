import { AssayError, Refusal, sortedSet } from "../../host/mod.ts";
import { bareClaim } from "../evidence/claim_of.ts";
import { withOverrides } from "../io/overrides.ts";
import { openProject } from "../io/project.ts";
import { openSession } from "../io/session.ts";
import { signerFor, type SignerOptions } from "../io/signer.ts";
import type { Supplement } from "../io/supplement.ts";
import type { GateReport } from "../report.ts";
import { judgeWith } from "./gate.ts";

/** How to approve. */
export interface ApproveOptions extends SignerOptions {
  /** Why the change is right. */
  readonly reason: string;
}

/** What was approved. */
export interface ApproveReport {
  /** The id of the approval. Null if none was owed. */
  readonly claim: string | null;
  /** What needed a person, as it stood before. */
  readonly approved: readonly { readonly module: string; readonly reason: string }[];
  /** Where the gate stands afterwards. */
  readonly gate: GateReport;
}

/** Signs, as a human, every approval that is owed. It binds to the change's diff, and so survives a rebase. */
export async function approveWith(options: ApproveOptions, supplements: readonly Supplement[]): Promise<ApproveReport> {
  const reason = options.reason?.trim();
  if (!reason) throw new AssayError("An approval takes a reason", 'add --reason "why the change is right"');
  const project = await openProject(options);
  const signer = await signerFor(project, options, ["human"]);
  if (!signer.roles.includes("human")) {
    throw new Refusal(
      `${signer.name} is no human, and cannot approve`,
      "stop, and tell a person: only they can approve",
    );
  }
  const session = await openSession(project, { narrow: true });
  const approved = (await judgeWith(session, supplements)).rows.filter(({ needsApproval }) => needsApproval).map((
    { module, reason },
  ) => ({ module, reason }));
  const modules = sortedSet(approved.map(({ module }) => module));
  const claim = bareClaim(session.change, project.base.mergeBase, {
    predicate: "human-approved",
    scope: "change",
    modules,
  });
  const [entry] = modules.length === 0 ? [] : await session.journal.append(signer, (ledger) => (
    { bodies: [withOverrides(session, ledger, signer, { ...claim, reason })] }
  ));
  return { claim: entry?.id ?? null, approved, gate: await judgeWith(session, supplements) };
}
