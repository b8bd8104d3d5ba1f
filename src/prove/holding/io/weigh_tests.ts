// Whether an edited test is weaker: whether its base form catches a mutant that the tests no longer do.

import {
  type Batch,
  type Change,
  type TestEdit,
  testsAround,
  type Variant,
  withFormerTests,
} from "../../../gate/mod.ts";
import { parserFor } from "../../../graph/syntax/io/mod.ts";
import { decodeText } from "../../../host/mod.ts";
import type { GapCause } from "../../../ledger/mod.ts";
import { snapshotOf } from "../../../snapshot/mod.ts";
import { batchesFor, batchOf } from "../batches.ts";
import { breakagesAt } from "../mutants.ts";
import { filesUsedBy, type Target, targetsIn } from "../targets.ts";
import type { Findings } from "./findings.ts";
import { tryInTurn } from "./hold_stretch.ts";
import type { Lab } from "./lab.ts";

/** How many mutants each edit is compared on, and how many more are tried while its tests have caught none. */
const MUTANTS_PER_EDIT = 5;
const MAX_MUTANTS_PER_EDIT = 12;

/** The tests that use an edited file, as they are now and as the base has them. */
interface Forms {
  readonly now: Batch;
  readonly formerly: Batch;
  readonly asOnBase: Variant;
}

/** Compares the two forms of an edited test file, edit by edit. */
export async function weighTests(
  change: Change,
  path: string,
  edits: readonly TestEdit[],
  lab: Lab,
  found: Findings,
): Promise<void> {
  const forms = formsOf(change, path);
  if (!forms) return;
  // Tests that fail as the base has them are put before a person already, and have no strength to lose.
  const { tests = [] } = await lab.run(forms.formerly, forms.asOnBase);
  if (!tests.some(({ outcome }) => outcome === "passed")) return;
  const failed = tests.filter(({ outcome }) => outcome === "failed");
  const weighed = edits.filter(({ title }) => title === undefined || !failed.some(({ id }) => id.endsWith(title)));
  if (weighed.length === 0) return;
  const coverage = await lab.measure(forms.formerly, forms.asOnBase);
  const paths = filesUsedBy(change, forms.now.files, weighed);
  const targetsFor = targetsIn(change, paths, await parserFor(paths), coverage);
  for (const edit of weighed) {
    found.reached(edit.from);
    const cause = await weigh(change, forms, targetsFor(edit), lab, found);
    const { from, to } = edit;
    if (cause?.kind !== "weaker" && edit.losesAssertion) found.open({ kind: "assertion-lost", from, to });
    else if (cause) found.open({ ...cause, from, to });
  }
}

function formsOf(change: Change, path: string): Forms | undefined {
  const { after, before, splicedTests } = change;
  const isTest = after.testRole(path) !== "support";
  const [batch] = testsAround(change, path).flatMap(({ check, files }) => {
    const own = files.filter((file) => isTest ? file === path : before.snapshot.files.has(file));
    return own.length > 0 ? [{ check, files: own }] : [];
  });
  const spliced = (file: string): string => decodeText(change.graphOf("base-tests").snapshot.read(file)!);
  const asOnBase = new Map(change.editedTests.map((file) => [file, splicedTests.has(file) ? spliced(file) : null]));
  return batch &&
    { now: batchOf(change, batch), formerly: batchOf(change, batch, change.graphOf("base-tests")), asOnBase };
}

async function weigh(
  change: Change,
  { now, formerly, asOnBase }: Forms,
  targets: Iterable<Target>,
  lab: Lab,
  found: Findings,
): Promise<GapCause | undefined> {
  let [tried, caught] = [0, 0];
  for (const { path, syntax, line } of targets) {
    if (tried >= (caught > 0 ? MUTANTS_PER_EDIT : MAX_MUTANTS_PER_EDIT)) break;
    tried++;
    found.mutants++;
    const { mutation, variant } = breakagesAt(path, syntax, line)[0]!;
    const trial = await tryInTurn(lab, [now], variant);
    if (trial.kind === "unbuildable") continue;
    if (trial.kind === "caught") {
      caught++;
      found.caught(trial);
      continue;
    }
    const earlier = await lab.attempt(formerly, onTopOf(asOnBase, variant, change), asOnBase);
    if (earlier.kind !== "caught") continue;
    const others = await tryInTurn(lab, batchesFor(change, path, lab.alert), variant, mutation);
    if (others.kind !== "caught") return { kind: "weaker", mutation, test: earlier.by[0]?.id ?? found.question.path };
    caught++;
    found.caught(others);
  }
  return caught > 0 ? undefined : { kind: "incomparable" };
}

/** Where tests sit in the broken file itself, the mutant needs the base's tests spliced in. */
function onTopOf(asOnBase: Variant, mutant: Variant, change: Change): Variant {
  const broken = snapshotOf(Object.fromEntries(mutant as ReadonlyMap<string, string>));
  const inline = [...mutant.keys()].filter((path) => asOnBase.has(path));
  return new Map([...mutant, ...withFormerTests(change.before.snapshot, broken, inline)]);
}
