// What has been signed about a task since its declaration. docs/formats.md specifies the records.

import * as v from "../../host/libraries/valibot.ts";
import type { Json } from "../../host/mod.ts";
import { type Author, barToVouching, type Ledger, type RecordBody } from "../../ledger/mod.ts";
import type { Policy } from "../../gate/mod.ts";
import type { Declaration } from "../lineage.ts";
import { TASK_OUTCOMES } from "../outcome.ts";

const result = v.object({ status: v.picklist(["pass", "fail", "unsupported", "not_applicable"]), detail: v.string() });

const SCHEMAS = {
  /** What somebody saw of some terms, by their places. */
  inspection: v.object({ contract: v.string(), work: v.string(), results: v.record(v.string(), result) }),
  verification: v.object({
    contract: v.string(),
    work: v.optional(v.string()),
    outcome: v.picklist(TASK_OUTCOMES),
    reason: v.string(),
  }),
  approval: v.object({ contract: v.string(), work: v.string() }),
};

/** A record about a task, with who signed it. */
export type TaskRecord<Kind extends keyof typeof SCHEMAS> = v.InferOutput<typeof SCHEMAS[Kind]> & {
  readonly id: string;
  readonly by: Author;
};

/** The records of one kind about a declaration, oldest first. One that cannot be read says nothing. */
export function recordsOn<Kind extends keyof typeof SCHEMAS>(
  ledger: Ledger,
  kind: Kind,
  { id: declaration }: Declaration,
): TaskRecord<Kind>[] {
  return ledger.records(kind).flatMap(({ id, by, data }) => {
    const { success, output } = v.safeParse(SCHEMAS[kind], data);
    return success && output.contract === declaration ? [{ ...output, id, by }] : [];
  });
}

/** The verifications of a declaration that somebody who may verify it has signed. */
export function verificationsOf(ledger: Ledger, policy: Policy, task: Declaration): TaskRecord<"verification">[] {
  return recordsOn(ledger, "verification", task).filter(({ by }) => mayVerify(by, task, policy));
}

/** Whether somebody is a reviewer, human or runner, and not the task's worker. */
export function mayVerify(by: Author, { contract: { worker } }: Declaration, { identities }: Policy): boolean {
  return !barToVouching(by, { name: worker, key: identities.get(worker)?.key }, "checking");
}

/** A ledger record of plain data. */
export function recordOf(kind: string, data: object): RecordBody {
  return { type: "record", kind, data: JSON.parse(JSON.stringify(data)) as Json };
}
