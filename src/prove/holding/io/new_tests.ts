// Names the tests that a change adds, and runs them on the base's code.

import {
  type Change,
  kindOf,
  type Situation,
  testsAround,
  type Variant,
  versionIn,
  withFormerTests,
} from "../../../gate/mod.ts";
import type { Graph } from "../../../graph/mod.ts";
import { testsIn } from "../../../graph/syntax/mod.ts";
import type { NewTest, TestResult } from "../../../ledger/mod.ts";
import { batchOf } from "../batches.ts";
import { listedTests } from "../listed_tests.ts";
import type { Lab } from "./lab.ts";

/** The new tests of one file, each with how it ends without the change. */
export async function newTestsOf(situation: Situation, path: string, lab: Lab): Promise<NewTest[]> {
  const { change } = situation;
  const [now, formerly] = [listedTests(situation), listedTests(situation, { tree: "base-tests" })];
  const [oldTitles, titles] = [change.before, change.after].map((graph) => titlesIn(change, graph, path));
  const written = [...titles!.difference(oldTitles!)];
  const former = new Set(formerly.map(({ id }) => id));
  // Where the base's form did not load, its report lists nothing, and only the source tells which tests it had.
  const didLoad = formerly.some(({ file, outcome }) => file === path && outcome !== "failed");
  const isNew = ({ id }: TestResult): boolean =>
    !former.has(id) &&
    (didLoad || !change.before.snapshot.files.has(path) || written.some((title) => id.includes(title)));
  const own = now.filter(({ id, file }) => file === path || (!file && written.some((title) => id.includes(title))));
  const added = own.filter(isNew);
  const uncollected = written.filter((title) => !own.some(({ id }) => id.includes(title)));

  const before = added.some(({ outcome }) => outcome !== "skipped") ? await onBaseCode(change, path, added, lab) : [];
  const outcomes = new Map(before.map(({ id, outcome }) => [id, outcome]));
  const withoutChange = ({ id, outcome }: TestResult): NewTest["withoutChange"] => {
    // A test that is not listed there did not build or load without the change.
    const then = outcome === "skipped" ? outcome : outcomes.get(id) ?? "failed";
    return then === "skipped" ? "not-run" : then === "failed" ? "fails" : "passes";
  };
  return [
    ...added.map((test) => ({ id: test.id, withoutChange: withoutChange(test) })),
    ...uncollected.map((title): NewTest => ({ id: `${path}::${title}`, withoutChange: "not-run" })),
  ];
}

async function onBaseCode(change: Change, path: string, added: TestResult[], lab: Lab): Promise<readonly TestResult[]> {
  const variant = baseCode(change);
  const batch = testsAround(change, path).find(({ files }) => files.includes(path));
  if (variant.size === 0 || !batch) return added;
  // Each file runs alone, since some runners list no test at all once any file fails to load.
  return (await lab.run(batchOf(change, { ...batch, files: [path] }), variant)).tests ?? [];
}

/** The base's product with the change's tests. */
function baseCode(change: Change): Variant {
  const { before, after, impact, splicedTests } = change;
  const product = impact.changedFiles.filter((path) => kindOf(change, path) === "product");
  return new Map([
    ...product.map((path) => [path, null] as const),
    ...withFormerTests(after.snapshot, before.snapshot, [...splicedTests]),
  ]);
}

function titlesIn({ parse }: Change, { snapshot }: Graph, path: string): Set<string> {
  const syntax = versionIn(snapshot, path, parse)?.syntax();
  return new Set(syntax ? testsIn(syntax).flatMap(({ title }) => title ?? []) : []);
}
