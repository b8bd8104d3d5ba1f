// The kinds of fact that speak of the change. They only read the ledger, so the gate can judge them too.

import { type Job, selection } from "../../gate/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { closedObject } from "../../host/parsing/mod.ts";
import { COMMON_KEYS } from "../claims.ts";
import type { FactClaim } from "../fact.ts";
import type { ParamsOf } from "../kind.ts";
import { filledString } from "../params.ts";
import { exportsKept } from "./exports.ts";
import { changeHeld } from "./held.ts";
import { baseRunsListing, runsListing, testFixed, testPasses } from "./named_tests.ts";
import { type TestName, testName } from "./test_name.ts";
import type { ChangeView, Seen } from "./view.ts";

/** A claim about the change, read and ready to be judged. */
export interface ChangeStatement {
  /** What it says, in a few words. */
  readonly text: string;
  /** The test that it names, if it names one. */
  readonly test?: TestName;
  see(view: ChangeView): Seen;
  /** The runs that it takes and the view lacks, holding aside. */
  runs(view: ChangeView): Job[];
}

/** One kind of claim about the change. */
export interface ChangeKind {
  readonly summary: string;
  readonly params: v.ObjectEntries;
  /** Takes what `params` gave. */
  state(params: object): ChangeStatement;
}

function kind<const Entries extends v.ObjectEntries>(
  summary: string,
  params: Entries,
  state: (params: ParamsOf<Entries>) => ChangeStatement,
): ChangeKind {
  return { summary, params, state };
}

/** The kinds of claim about the change, by name. */
export const ABOUT_THE_CHANGE: Readonly<Record<string, ChangeKind>> = {
  test_passes: kind("`test` passes in a fresh run of the ledger", { test: filledString }, ({ test }) => ({
    text: `${test} passes`,
    test: testName(test),
    see: (view) => testPasses(testName(test), view),
    runs: (view) => runsListing(testName(test), view),
  })),
  test_fixed: kind("`test` fails without the change, and passes with it", { test: filledString }, ({ test }) => ({
    text: `${test} fails without the change, and passes with it`,
    test: testName(test),
    see: (view) => testFixed(testName(test), view),
    runs: (view) => [runsListing, baseRunsListing].flatMap((runs) => runs(testName(test), view)),
  })),
  change_held: kind("tests hold every changed line that needs one", {}, () => ({
    text: "tests hold the change",
    see: changeHeld,
    runs: () => [],
  })),
  exports_kept: kind(
    "the change removes no exported name (from the files that match `in`)",
    { in: v.optional(selection(filledString)) },
    ({ in: globs }) => ({
      text: `no exported name is removed${globs ? ` from ${globs.join(", ")}` : ""}`,
      see: ({ change }) => exportsKept(change, globs),
      runs: () => [],
    }),
  ),
};

/** What a claim says of the change. Undefined if it is of another kind, or malformed. */
export function changeStatementOf(claim: FactClaim): ChangeStatement | undefined {
  if (!Object.hasOwn(ABOUT_THE_CHANGE, claim.kind)) return undefined;
  const { params, state } = ABOUT_THE_CHANGE[claim.kind]!;
  const own = Object.entries(claim).filter(([key]) => !COMMON_KEYS.includes(key));
  const read = v.safeParse(closedObject(params), Object.fromEntries(own));
  return read.success ? state(read.output) : undefined;
}
