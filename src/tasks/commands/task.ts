// Declaring a task, and the steps that others sign before it is verified.

import { COMMON_KEYS } from "../../facts/mod.ts";
import {
  isRunByAgent,
  openProject,
  openSession,
  type Project,
  type Session,
  signerFor,
  type SignerOptions,
} from "../../gate/io/mod.ts";
import { closestMatch } from "../../host/libraries/leven.ts";
import { AssayError, listed, Refusal, suggestion } from "../../host/mod.ts";
import { type Complain, complainAbout } from "../../host/parsing/mod.ts";
import { type Ledger, shortId } from "../../ledger/mod.ts";
import { type Contract, watchedBy } from "../contract.ts";
import { checkContract } from "../contract_schema.ts";
import { pendingReadRecords } from "../io/reads.ts";
import { unfinishedTasks } from "../io/unfinished.ts";
import { hashesMatching, workOn } from "../io/work.ts";
import {
  type Baseline,
  type Declaration,
  forbiddenChanges,
  mayRewrite,
  type Task,
  tasksIn,
  weakenings,
} from "../lineage.ts";
import { recordOf } from "../progress/records.ts";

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
  const project = await openProject(options);
  await checkClaims(contract, project);
  checkNames(contract, project);
  const signer = await signerFor(project, options, ["human", "reviewer", "runner", "doer"]);
  const session = await openSession(project);
  const unfinished = new Set((await unfinishedTasks(session)).map(({ id }) => id));
  const noted = baselineOf(session, contract);
  const opening = await (await import("../io/note_opening.ts")).openingOf(session, contract, noted);
  await session.journal.append(signer, (ledger) => {
    const earlier = tasksIn(ledger).filter((task) => task.contract.name === contract.name);
    const isOver = (task: Task): boolean => ledger.isMerged(task.id) && !unfinished.has(task.id);
    // An amendment keeps what was noted before, so that declaring again does not forgive a touched file.
    const amended = earlier.filter((task) => !isOver(task) || !mayRewrite(task, { by: signer, contract }));
    const baseline: Baseline = Object.assign({ ...noted }, ...amended.map(({ baseline }) => baseline));
    const changes = earlier.flatMap((task) => forbiddenChanges(task, { by: signer, contract, baseline }));
    if (changes.length > 0) {
      throw new Refusal(
        `${signer.name} cannot weaken the contract "${contract.name}": this ${listed(changes)}`,
        "keep all that it asks, or have a reviewer or human who is not the worker declare it",
      );
    }
    const isRepeat = earlier.length === 1 && !isOver(earlier[0]!) &&
      [weakenings(earlier[0]!.contract, contract), weakenings(contract, earlier[0]!.contract)].flat().length === 0;
    const data = { worker: contract.worker, contract, baseline, opening, replaces: earlier.map(({ id }) => id) };
    return { bodies: isRepeat ? [] : [recordOf("contract", data)] };
  });
  return summaryOf(findTask(session.journal.ledger, contract.name));
}

/** A mistyped claim would otherwise show only after the work. A kind unlike any built-in one may be an engine's. */
async function checkClaims(contract: Contract, { policy }: Project): Promise<void> {
  const { KINDS } = await import("../../facts/kinds/mod.ts");
  for (const list of ["postconditions", "forbidden"] as const) {
    for (const [index, condition] of contract[list].entries()) {
      if (condition.kind !== "fact") continue;
      const { kind } = condition.claim;
      const complain: Complain = (path, problem, hint) =>
        complainAbout("the contract")([list, index, "claim", ...path], problem, hint);
      if (!Object.hasOwn(KINDS, kind)) {
        if (policy.engines || !closestMatch(kind, Object.keys(KINDS), { maxDistance: 2 })) continue;
        throw complain(["kind"], `unknown kind "${kind}"`, suggestion(kind, Object.keys(KINDS)));
      }
      const params = Object.entries(condition.claim).filter(([key]) => !COMMON_KEYS.includes(key));
      if (KINDS[kind]!.read(Object.fromEntries(params), complain).asserts) continue;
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

function baselineOf(session: Session, contract: Contract): Baseline {
  return Object.fromEntries(
    watchedBy(contract).map((globs) => [JSON.stringify(globs), hashesMatching(session, globs)]),
  );
}

/** Signs the worker's reads into the ledger, so that the task can be verified in another checkout. */
export async function submitTask(task: string | undefined, options: SignerOptions = {}): Promise<{ reads: number }> {
  const session = await openSession(await openProject(options));
  const declared = findTask(session.journal.ledger, task);
  const { worker } = declared.contract;
  const isAnothers = isRunByAgent() && session.policy.identities.get(worker)?.roles.includes("human");
  const signer = await signerFor(session, { ...options, as: options.as ?? (isAnothers ? undefined : worker) }, [
    "doer",
  ]);
  if (signer.name !== worker) {
    throw new Refusal(`The task is ${worker}'s, not ${signer.name}'s`, `leave it to ${worker}`);
  }
  const bodies = pendingReadRecords(session, worker, [declared]);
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
  const approval = recordOf("approval", { contract: declared.id, work: workOn(session, declared).approvalHash });
  const [entry] = await session.journal.append(signer, () => ({ bodies: [approval] }));
  return { id: entry!.id };
}

/** The contract in force that has this name, or an id that starts like this. With neither, the only one. */
export function findTask(ledger: Ledger, wanted?: string): Task {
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

/** A declaration as commands give it. */
export function summaryOf({ id, by, contract, replaces }: Declaration): DeclaredTask {
  return { id, declaredBy: by.name, contract, replaces };
}
