// A receipt is untrusted. Only its claims are judged again: its `replay` command is never run.

import { openProject, type ProjectOptions } from "../../gate/io/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, isRecord } from "../../host/mod.ts";
import { readDocument } from "../../host/parsing/mod.ts";
import { type LedgerRecord, shortId } from "../../ledger/mod.ts";
import { FACT_VERDICTS, type FactReceipt } from "../fact.ts";
import { readReceipt } from "../receipt.ts";
import { FACTS_RECORD, readBatch } from "../recorded.ts";
import { compareReplay, type FactReplay } from "../replay.ts";
import { checkFacts, checkFactsOn, type FactScope } from "./check.ts";
import { workingGraph } from "./list.ts";

/** Judges a receipt's claims again. It takes a receipt or a whole report, as text or as an object. */
export async function replayReceipt(given: string | object, scope: FactScope = {}): Promise<FactReplay> {
  const value = typeof given === "string" ? readDocument(given, "the receipt").value : given;
  const receipt = isRecord(value) && isRecord(value.receipt) ? receiptIn(value) : readReceipt(value, "the receipt");
  return compareReplay(receipt, await checkFacts(receipt.claims, { ...scope, file: receipt.file }));
}

/** A report states each verdict twice. If the two differ, the one that people read is the one to test. */
function receiptIn(report: Record<string, unknown>): FactReceipt {
  const receipt = readReceipt(report.receipt, "the receipt");
  const results = receipt.results.map((result, index) => {
    const stated: unknown = Array.isArray(report.results) ? report.results[index]?.verdict : undefined;
    return { ...result, verdict: FACT_VERDICTS.find((verdict) => verdict === stated) ?? result.verdict };
  });
  return { ...receipt, results };
}

/** Judges the claims of a ledger's record again, from the folder in which they were checked. */
export async function replayRecordedFacts(
  record: LedgerRecord,
  options: ProjectOptions & Pick<FactScope, "allowCode"> = {},
): Promise<FactReplay> {
  if (record.kind !== FACTS_RECORD) {
    throw new AssayError(
      `${shortId(record.id)} is a ${record.kind}, which cannot be replayed`,
      "`assay facts` lists facts",
    );
  }
  const { folder, receipt } = readBatch(record);
  const project = await openProject(options);
  const { root } = project.repo;
  const scope = { cwd: join(root, folder), confineTo: root, allowCode: options.allowCode, file: receipt.file };
  return compareReplay(
    receipt,
    await checkFactsOn({ graph: workingGraph(project) }, receipt.claims, { ...scope, base: options.base }),
  );
}
