// Declaring a task, and the steps that others sign before it is verified.

import { COMMON_KEYS } from "../../facts/mod.ts";
import {
  openProject,
  openSession,
  type Project,
  type ProjectOptions,
  type Session,
  signerFor,
  type SignerOptions,
} from "../../gate/io/mod.ts";
import { AssayError, isRecord, type Json, listed, Refusal, suggestion } from "../../host/mod.ts";
import { type Complain, complainAbout } from "../../host/parsing/mod.ts";
import { type Ledger, type RecordBody, shortId } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import { type Contract, watchedBy } from "../contract.ts";
import { checkContract } from "../contract_schema.ts";
import { hashNow, pendingReadRecords } from "../io/reads.ts";
import {
  agreedContract,
  type Baseline,
  type Declaration,
  declarationsIn,
  forbiddenChanges,
  inForce,
  weakenings,
} from "../lineage.ts";
import { filesMatching } from "./project_coverage.ts";

/** A contract that is in force. */
export interface DeclaredTask {
  readonly id: string;
  readonly declaredBy: string;
  readonly contract: Contract;
  /** The ids of the declarations that it amends. */
  readonly replaces: readonly string[];
}

/**
 * Signs a contract before the work. Under a name that is taken it is an amendment, which the worker can only tighten.
 *
 * @example
 * ```ts
 * import { declareTask } from "@assay/cli/tasks";
 *
 * const task = await declareTask({
 *   name: "readme",
 *   goal: "Describe the shop",
 *   worker: "agent",
 *   postconditions: [{ kind: "file", path: "README.md" }],
 * }, { as: "ada" });
 * console.log(task.declaredBy); // ada
 * ```
 */
export async function declareTask(given: unknown, options: SignerOptions = {}): Promise<DeclaredTask> {
  const contract = checkContract(given);
  await checkClaims(contract);
  const project = await openProject(options);
  checkNames(contract, project);
  const signer = await signerFor(project, options, ["human", "reviewer", "runner", "doer"]);
  const session = await openSession(project);
  await session.journal.append(signer, (ledger) => {
    const earlier = tasksIn(ledger).filter((task) => task.contract.name === contract.name);
    const baseline = baselineOf(session, contract, earlier);
    const changes = earlier.flatMap((task) => forbiddenChanges(task, { by: signer, contract, baseline }));
    if (changes.length > 0) {
      throw new Refusal(
        `${signer.name} cannot weaken the contract "${contract.name}": this ${listed(changes)}`,
        "keep all that it asks, or have a reviewer or human who is not the worker declare it",
      );
    }
    const isRepeat = earlier.length === 1 &&
      [weakenings(earlier[0]!.contract, contract), weakenings(contract, earlier[0]!.contract)].flat().length === 0;
    const data = { worker: contract.worker, contract, baseline, replaces: earlier.map(({ id }) => id) };
    return { bodies: isRepeat ? [] : [recordOf("contract", data)] };
  });
  return summaryOf(findTask(session.journal.ledger, contract.name));
}

/** A mistyped claim would otherwise show only after the work. A kind that is not built in may be an engine's. */
async function checkClaims(contract: Contract): Promise<void> {
  const { KINDS } = await import("../../facts/kinds/mod.ts");
  for (const list of ["postconditions", "forbidden"] as const) {
    for (const [index, condition] of contract[list].entries()) {
      if (condition.kind !== "fact" || !Object.hasOwn(KINDS, condition.claim.kind)) continue;
      const complain: Complain = (path, problem, hint) =>
        complainAbout("the contract")([list, index, "claim", ...path], problem, hint);
      const params = Object.entries(condition.claim).filter(([key]) => !COMMON_KEYS.includes(key));
      if (KINDS[condition.claim.kind]!.read(Object.fromEntries(params), complain).asserts) continue;
      throw complain([], "this claim asserts nothing", "give it the value that it expects");
    }
  }
}

function checkNames({ worker, approvals, postconditions }: Contract, { policy, base }: Project): void {
  for (const name of [worker, ...approvals]) {
    if (policy.identities.has(name)) continue;
    const hint = `${suggestion(name, policy.identities.keys())} (\`assay key add\` adds an identity)`;
    throw new AssayError(`The contract names "${name}", who is not on the roster of ${base.ref}`, hint);
  }
  const checks = policy.checks.map(({ name }) => name);
  for (const condition of postconditions) {
    if (condition.kind !== "check" || checks.includes(condition.name)) continue;
    throw new AssayError(`${base.ref} declares no check "${condition.name}"`, suggestion(condition.name, checks));
  }
}

/** An amendment keeps what was noted before, so that declaring again does not forgive a touched file. */
function baselineOf(session: Session, contract: Contract, earlier: readonly Declaration[]): Baseline {
  const noted = watchedBy(contract).map((globs) => [JSON.stringify(globs), hashesMatching(session, globs)]);
  return Object.assign(Object.fromEntries(noted), ...earlier.map(({ baseline }) => baseline));
}

/** The hash of each file that some globs match. */
export function hashesMatching(session: Session, globs: readonly string[]): Record<string, string> {
  const kindOf = (path: string): string => session.change.after.snapshot.files.get(path)?.kind ?? "file";
  return Object.fromEntries(
    filesMatching(session, globs).map((path) => [path, `${kindOf(path)} ${hashNow(session, path)}`]),
  );
}

/** The contracts that are in force. */
export async function listTasks(options: ProjectOptions = {}): Promise<DeclaredTask[]> {
  const { journal } = await openSession(await openProject(options));
  return tasksIn(journal.ledger).map(summaryOf);
}

/** Signs the worker's reads into the ledger, so that the task can be verified in another checkout. */
export async function submitTask(task: string | undefined, options: SignerOptions = {}): Promise<{ reads: number }> {
  const session = await openSession(await openProject(options));
  const { worker } = findTask(session.journal.ledger, task).contract;
  const signer = await signerFor(session, { ...options, as: options.as ?? worker }, ["doer"]);
  if (signer.name !== worker) throw new Refusal(`The task is ${worker}'s, not ${signer.name}'s`, `use --as ${worker}`);
  const bodies = pendingReadRecords(session, worker);
  await session.journal.append(signer, () => ({ bodies }));
  return { reads: bodies.flatMap(({ data }) => Object.keys((data as { files: object }).files)).length };
}

/** Signs an approval that a contract requires. It holds for as long as the work stays as it is now. */
export async function approveTask(task: string | undefined, options: SignerOptions = {}): Promise<{ id: string }> {
  const session = await openSession(await openProject(options));
  const declared = findTask(session.journal.ledger, task);
  const { name, approvals } = declared.contract;
  const signer = await signerFor(session, options, ["human", "reviewer"]);
  if (!approvals.includes(signer.name)) {
    const hint = approvals.length > 0 ? `it names ${listed(approvals)}` : "it requires none";
    throw new Refusal(`The contract "${name}" does not ask for an approval by ${signer.name}`, hint);
  }
  const approval = recordOf("approval", { contract: declared.id, work: workHash(session, declared.contract) });
  const [entry] = await session.journal.append(signer, () => ({ bodies: [approval] }));
  return { id: entry!.id };
}

/** Those who have yet to approve the work as it is now. */
export function missingApprovals(session: Session, { id, contract }: Declaration): string[] {
  const work = workHash(session, contract);
  const given = session.journal.ledger.records("approval")
    .filter(({ data }) => isRecord(data) && data.contract === id && data.work === work);
  return contract.approvals.filter((name) => !given.some(({ by }) => by.name === name));
}

/** Covers the project, and the contract's outputs even where git ignores them. */
function workHash(session: Session, { postconditions }: Contract): string {
  const outputs = postconditions.flatMap((condition) =>
    "path" in condition ? hashNow(session, condition.path) ?? "" : []
  );
  return hashFields("work", [session.change.after.root, ...outputs]);
}

/** The contract in force that has this name, or an id that starts like this. With neither, the only one. */
export function findTask(ledger: Ledger, wanted?: string): Declaration {
  const tasks = tasksIn(ledger);
  const names = tasks.map(({ contract }) => contract.name);
  const named = tasks.filter(({ contract }) => wanted === undefined || contract.name === wanted);
  const found = named.length > 0 ? named : tasks.filter(({ id }) => wanted && id.startsWith(wanted));
  if (!found[0]) {
    const hint = tasks.length > 0 ? suggestion(wanted ?? "", names) : "declare one with `assay task declare FILE`";
    throw new AssayError(`No contract in force ${wanted ? `has the name or id "${wanted}"` : "was found"}`, hint);
  }
  const { name } = found[0].contract;
  if (found.some(({ contract }) => contract.name !== name)) {
    throw new AssayError("Several tasks fit", `name one of ${listed(names, 12)}`);
  }
  const rivals = tasks.filter(({ contract }) => contract.name === name);
  if (rivals.length === 1) return found[0];
  throw new Refusal(
    `"${name}" has several contracts: ${listed(rivals.map(({ id, by }) => `${shortId(id)} by ${by.name}`))}`,
    "declare it once more, which replaces them all",
  );
}

/** A ledger record of plain data. */
export function recordOf(kind: string, data: object): RecordBody {
  return { type: "record", kind, data: JSON.parse(JSON.stringify(data)) as Json };
}

/** A task's contract without what its worker has added. */
export function agreedTerms(ledger: Ledger, task: Declaration): Contract {
  return agreedContract(task, declarationsIn(ledger.records("contract")));
}

function tasksIn(ledger: Ledger): Declaration[] {
  return inForce(declarationsIn(ledger.records("contract")));
}

function summaryOf({ id, by, contract, replaces }: Declaration): DeclaredTask {
  return { id, declaredBy: by.name, contract, replaces };
}
