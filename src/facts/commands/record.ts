import {
  ATTESTORS,
  caseOf,
  openProject,
  openSession,
  type Session,
  signerFor,
  type SignerOptions,
} from "../../gate/io/mod.ts";
import { isAbsolute, relative, sep } from "../../host/libraries/os_path.ts";
import { AssayError, type Json } from "../../host/mod.ts";
import { Journal } from "../../ledger/io/mod.ts";
import type { Signer } from "../../ledger/mod.ts";
import { type ChangeView, credulousView, vouchedView } from "../change/view.ts";
import { readClaim } from "../claims.ts";
import type { FactReport } from "../fact.ts";
import { Folder, pathWithin } from "../io/folder.ts";
import { FACTS_RECORD } from "../recorded.ts";
import { checkFactsOn, type CheckFactsOptions } from "./check.ts";
import { owedFacts, workingGraph } from "./list.ts";

/** How to check claims and sign the results. Paths are confined to the project, where others can check them too. */
export interface RecordFactsOptions extends SignerOptions, Omit<CheckFactsOptions, "confineTo"> {}

/** A report that is in the ledger. */
export interface RecordedReport extends FactReport {
  /** The id of its entry. */
  readonly record: string;
}

/** The report on a claims file that the policy requires. */
export interface RequiredReport extends FactReport {
  readonly claimsFile: string;
  /** The id of its entry, if it was recorded. */
  readonly record?: string;
}

/** How to check the claims files that a change owes. */
export interface RequiredFactsOptions extends SignerOptions, Pick<CheckFactsOptions, "allowCode"> {
  /** Whether to sign the results into the ledger, where the gate looks for them. */
  readonly record?: boolean;
}

/** Judges claims as `checkFacts` does, and signs the results into the ledger, whatever they are. */
export async function recordFacts(
  given: readonly unknown[],
  options: RecordFactsOptions = {},
): Promise<RecordedReport> {
  const project = await openProject(options);
  const signer = await signerFor(project, options, ATTESTORS);
  const { root } = project.repo;
  const cwd = await Deno.realPath(options.cwd ?? ".");
  // A path must mean the same file in every clone, on every system.
  const portable = async (path: string | undefined): Promise<string | undefined> => {
    const fromHere = path && isAbsolute(path) ? relative(cwd, await new Folder(cwd, root).locate(path)) || "." : path;
    return fromHere?.replaceAll(sep, "/");
  };
  const claims = await Promise.all(
    given.map(readClaim).map(async (claim) => ({ ...claim, path: await portable(claim.path) })),
  );
  const file = await portable(options.file);
  const change = async (): Promise<ChangeView> => vouchedView(caseOf(await openSession(project)), signer);
  const report = await checkFactsOn({ graph: workingGraph(project), change }, claims, {
    ...options,
    cwd,
    file,
    confineTo: root,
  });
  return { ...report, record: await sign(report, pathWithin(root, cwd)!, await Journal.open(project), signer) };
}

/** Judges the claims files that the policy requires of the change, as the base has them. */
export async function checkRequiredFacts(options: RequiredFactsOptions = {}): Promise<RequiredReport[]> {
  const project = await openProject(options);
  const signer = options.record ? await signerFor(project, options, ATTESTORS) : undefined;
  return await checkOwedFacts(await openSession(project), signer, options.allowCode);
}

/** Like `checkRequiredFacts`, in a session that is open. With a signer, the results are recorded. */
export async function checkOwedFacts(session: Session, signer?: Signer, allowCode = false): Promise<RequiredReport[]> {
  const { root } = session.repo;
  const view = signer ? vouchedView(caseOf(session), signer) : credulousView(caseOf(session));
  const atHand = { graph: () => session.change.after, change: () => view };
  const reports: RequiredReport[] = [];
  for (const { claimsFile, claims } of await owedFacts(session)) {
    if (claims instanceof AssayError) throw claims;
    const options = { cwd: root, confineTo: root, allowCode, supplied: [claimsFile] };
    const report = await checkFactsOn(atHand, claims, options).catch((error) => {
      throw error instanceof AssayError ? new AssayError(`${claimsFile}, ${error.message}`, error.hint) : error;
    });
    reports.push({ claimsFile, ...report, record: signer && await sign(report, ".", session.journal, signer) });
  }
  return reports;
}

async function sign({ receipt }: FactReport, folder: string, journal: Journal, signer: Signer): Promise<string> {
  const data = { folder, receipt } as unknown as Json;
  const [entry] = await journal.append(signer, () => ({ bodies: [{ type: "record", kind: FACTS_RECORD, data }] }));
  return entry!.id;
}
