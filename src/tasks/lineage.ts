// Which declaration of a task is in force. A later one replaces an earlier one only if its signer may make that change.

import { canonicalJson, isRecord } from "../host/mod.ts";
import { type Author, barToVouching, type Ledger, type LedgerRecord } from "../ledger/mod.ts";
import { type Contract, describeStatement } from "./contract.ts";
import { tryContract } from "./contract_schema.ts";
import { type Opening, tryOpening } from "./opening.ts";

/** For each watched list of globs, as JSON: the hash of each file that it matched when it was first declared. */
export type Baseline = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** A signed contract. */
export interface Declaration {
  readonly id: string;
  readonly by: Author;
  readonly contract: Contract;
  readonly baseline: Baseline;
  /** The ids of the declarations that it amends. */
  readonly replaces: readonly string[];
  /** The first release noted none. */
  readonly opening?: Opening;
}

/** The declaration that stands for a task. */
export interface Task extends Declaration {
  /**
   * The one before its worker added to it. What was added since can fail the task, but it can neither verify it, earn
   * it a permission nor end it sooner.
   */
  readonly agreed: Declaration;
  /** Whether the worker signed even that one. */
  readonly isSelfImposed: boolean;
}

/** The tasks of a ledger, finished or not. */
export function tasksIn(ledger: Ledger): Task[] {
  const all = declarationsIn(ledger.records("contract"));
  return inForce(all).map((declaration) => {
    const agreed = agreedDeclaration(declaration, all);
    return { ...declaration, agreed, isSelfImposed: agreed.by.name === agreed.contract.worker };
  });
}

/** The declarations among a ledger's records of kind "contract". */
export function declarationsIn(records: readonly LedgerRecord[]): Declaration[] {
  return records.flatMap(({ id, by, data }) => {
    const { worker, contract: given, baseline, replaces, opening } = isRecord(data)
      ? data
      : {} as Record<string, unknown>;
    const contract = tryContract(given);
    const isWhole = isRecord(baseline) && Object.values(baseline).every(isRecord) && Array.isArray(replaces);
    if (!contract || contract.worker !== worker || !isWhole) return [];
    return [{ id, by, contract, baseline: baseline as Baseline, replaces, opening: tryOpening(opening) }];
  });
}

/** The declarations that nothing has replaced. A name has several only if they were declared apart, as on two branches. */
export function inForce(declarations: readonly Declaration[]): Declaration[] {
  const byId = new Map(declarations.map((declaration) => [declaration.id, declaration]));
  const lawful = new Map<string, boolean>();
  // Ids are hashes of content, so the chain of replacements cannot loop.
  const isLawful = (next: Declaration): boolean =>
    lawful.getOrInsertComputed(next.id, () =>
      next.replaces.every((id) => {
        const earlier = byId.get(id);
        return earlier !== undefined && isLawful(earlier) && forbiddenChanges(earlier, next).length === 0;
      }));
  const valid = declarations.filter(isLawful);
  const replaced = new Set(valid.flatMap(({ replaces }) => replaces));
  return valid.filter(({ id }) => !replaced.has(id));
}

function agreedDeclaration(declaration: Declaration, all: readonly Declaration[]): Declaration {
  // Where an amendment joins several, one that somebody else declared stands before the worker's own.
  const earlier = all.filter(({ id }) => declaration.replaces.includes(id));
  const roots = earlier.filter((each) => !mayRewrite(each, declaration)).map((each) => agreedDeclaration(each, all));
  return roots.find(({ by, contract }) => by.name !== contract.worker) ?? roots[0] ?? declaration;
}

/** Whether an amendment's signer may change anything: a reviewer or human who is not the worker. */
export function mayRewrite(earlier: Declaration, { by, contract }: Pick<Declaration, "by" | "contract">): boolean {
  return [earlier.contract, contract].every(({ worker }) => !barToVouching(by, { name: worker }, "judging"));
}

/** What an amendment changes that its signer may not. A reviewer or human who is not the worker may change anything. */
export function forbiddenChanges(earlier: Declaration, next: Omit<Declaration, "id" | "replaces">): string[] {
  if (mayRewrite(earlier, next)) return [];
  const moved = Object.keys(earlier.baseline).some((key) => !isSame(earlier.baseline[key], next.baseline[key]));
  const changes = weakenings(earlier.contract, next.contract);
  return moved && changes.length === 0 ? ["changes the record of the files before the work"] : changes;
}

/** The ways in which one contract asks less, or allows more, than another. */
export function weakenings(was: Contract, now: Contract): string[] {
  const dropped = <Item>(before: readonly Item[] = [], after: readonly Item[] = []): Item[] =>
    before.filter((item) => !after.some((other) => isSame(item, other)));
  const fixed = ["name", "goal", "worker", "subjects", "admission"] as const;
  const needs = ["read", "write", "net", "run", "env"] as const;
  return [
    ...fixed.filter((key) => !isSame(was[key], now[key])).map((key) => `changes the ${key}`),
    ...dropped(was.context, now.context).map((of) => `drops ${describeStatement({ kind: "coverage", of })}`),
    ...dropped(was.postconditions, now.postconditions).map((one) => `drops "${describeStatement(one)}"`),
    ...dropped(was.forbidden, now.forbidden).map((one) => `no longer forbids "${describeStatement(one)}"`),
    ...dropped(was.approvals, now.approvals).map((name) => `drops the approval of ${name}`),
    ...needs.flatMap((key) => dropped(now.needs?.[key], was.needs?.[key]).map((scope) => `asks for ${key} ${scope}`)),
    ...now.allowPartial && !was.allowPartial ? ["allows partial completion"] : [],
  ];
}

/** Whether two parts of contracts say the same. */
export function isSame(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}
