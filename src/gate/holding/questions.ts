// What holding must find out about a change. The gate works this out for itself, so no claim can leave a part out.

import type { Lines } from "../../graph/syntax/mod.ts";
import { canonicalJson } from "../../host/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";
import { type Change, fileStep } from "../change/change.ts";
import { appliesTo, testsAmong } from "../change/check_reach.ts";
import { kindOf } from "../change/file_kind.ts";
import { setupOf } from "../evidence/plausibility.ts";
import type { NamedCheck } from "../policy/policy.ts";
import { type Stretch, stretchesIn } from "./stretches.ts";
import { type TestEdit, testEditsIn } from "./test_edits.ts";

/** One thing to find out. Its `id` changes with the lines that it is about, and with the policy's test checks. */
export type Question =
  & Lines
  & { readonly id: string; readonly path: string }
  & (
    /** Do the tests hold this stretch? */
    | { readonly kind: "stretch"; readonly stretch: Stretch }
    /** Is this edited test file no weaker? */
    | { readonly kind: "edited-tests"; readonly edits: readonly TestEdit[] }
    /** Which tests of this file are new, and how do they end without the change? */
    | { readonly kind: "new-tests" }
  );

/** Test files that one check runs together. */
export interface Batch {
  readonly check: NamedCheck;
  readonly files: readonly string[];
}

const asked = new WeakMap<Change, readonly Question[]>();

/** All that must be found out, in the order of the files. None unless the policy reviews by evidence. */
export function questionsOf(change: Change): readonly Question[] {
  if (change.policy.review !== "evidence") return [];
  return asked.getOrInsertComputed(
    change,
    () => change.impact.changedFiles.flatMap((path) => questionsOn(change, path)),
  );
}

/** The policy's checks that run tests. */
export function testChecksOf({ policy }: Change): NamedCheck[] {
  return policy.checks.filter(({ predicate }) => predicate === "tests-pass");
}

/** For each check, the tests that could notice a change of this file: those that reach it, or else all of them. */
export function testsAround(change: Change, path: string): Batch[] {
  const { before, after } = change;
  const reaching = [...after.reaching([path]).union(before.reaching([path]))].sort();
  const near = testChecksOf(change).map((check) => ({ check, files: testsAmong(reaching, check, after) }));
  if (near.some(({ files }) => files.length > 0)) return near.filter(({ files }) => files.length > 0);
  // A framework may load it in a way that the graph does not show.
  return testChecksOf(change).filter((check) =>
    [before, after].some((graph) => appliesTo(check, graph)(graph.moduleOf(path)))
  )
    .map((check) => ({ check, files: testsAmong(after.snapshot.files.keys(), check, after) }));
}

/** A hash that changes when any test that could notice a change of this file does. */
export function suiteHash(change: Change, path: string): string {
  const files = testsAround(change, path).flatMap(({ files }) => files);
  return hashFields("suite", files.flatMap((file) => [file, change.after.coneOf(file) ?? ""]));
}

/** What must be found out about one changed file. */
export function questionsOn(change: Change, path: string): Question[] {
  const { before, after, splicedTests } = change;
  const kind = kindOf(change, path);
  const named = (topic: string, { from, to }: Lines): Omit<Question, "kind"> => {
    const checks = testChecksOf(change).map((check) => canonicalJson([check.name, check.run, setupOf(check)]));
    const fields = [topic, path, fileStep(change, path), ...checks];
    return { id: hashFields("question", fields), path, from, to };
  };
  const stretches = kind === "product" && !leavesWithItsUser(change, path) ? stretchesIn(change, path) : [];
  const questions = stretches.map((stretch, index): Question => (
    { ...named(`stretch ${index} ${stretch.from} ${stretch.to}`, stretch), kind: "stretch", stretch }
  ));
  if (!after.snapshot.files.has(path) || (kind !== "test" && !splicedTests.has(path))) {
    const bringsTests = after.testRole(path) === "inline" && !before.snapshot.files.has(path);
    return bringsTests ? [...questions, { ...named("new-tests", { from: 1, to: 1 }), kind: "new-tests" }] : questions;
  }
  if (after.testRole(path) !== "support") {
    questions.push({ ...named("new-tests", { from: 1, to: 1 }), kind: "new-tests" });
  }
  const edits = before.snapshot.files.has(path) || servesUneditedTests(change, path) ? testEditsIn(change, path) : [];
  if (edits[0]) questions.push({ ...named("edited-tests", edits[0]), kind: "edited-tests", edits });
  return questions;
}

/** Whether a removed file was imported by product code that the change edits, and so stands or falls with that edit. */
function leavesWithItsUser(change: Change, path: string): boolean {
  const { before, after, impact } = change;
  if (after.snapshot.files.has(path) || !before.languageOf(path)) return false;
  return impact.changedFiles.some((user) =>
    after.snapshot.files.has(user) && kindOf(change, user) === "product" &&
    before.stepsFrom(user).some(({ to, kind }) => to === path && kind === "import") &&
    stretchesIn(change, user).length > 0
  );
}

/** Whether a new file is code that the base's tests load as they are, such as a conftest.py. */
function servesUneditedTests({ after, editedTests }: Change, path: string): boolean {
  return after.testRole(path) === "support" && after.languageOf(path) !== undefined &&
    after.reaching([path]).values().some((file) => after.testRole(file) === "test" && !editedTests.includes(file));
}
