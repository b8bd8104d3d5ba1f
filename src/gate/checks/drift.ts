// Where a policy's checks and the project have come apart.

import { canonicalJson, commandLine, globMatcher, listed } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import type { Check } from "../policy/check.ts";
import { preparationIn } from "./preparation/mod.ts";
import { type Listing, listingOf } from "./selection/listing.ts";

/** One way in which a policy differs from what `init` would write now. */
export interface Drift {
  /** The check's name in the policy or, if the policy lacks it, the name that `init` would give it. */
  readonly check: string;
  readonly detail: string;
  /** The check as it is detected now, if it is. */
  readonly detected?: Check;
}

type Checks = Readonly<Record<string, Check>>;

/** Compares declared checks with detected ones. A check that only the policy has is its owner's, unless it is dead. */
export function driftBetween(declared: Checks, detected: Checks, snapshot: Snapshot): Drift[] {
  const listing = listingOf(snapshot);
  const unmatched = new Map(Object.entries(declared));
  const pairs = new Map<string, [string, Check]>();
  // Checks get renamed, so the same command counts for more than the same name.
  const likenesses: ((a: [string, Check], b: [string, Check]) => boolean)[] = [
    ([, a], [, b]) => lineOf(a.run) === lineOf(b.run),
    ([a], [b]) => a === b,
    ([, a], [, b]) => a.report === b.report,
  ];
  for (const isAlike of likenesses) {
    for (const found of Object.entries(detected).filter(([name]) => !pairs.has(name))) {
      const own = unmatched.entries().find((entry) => placeOf(entry[1]) === placeOf(found[1]) && isAlike(entry, found));
      if (own) unmatched.delete(pairs.getOrInsert(found[0], own)[0]);
    }
  }
  return [
    ...Object.entries(detected).flatMap(([name, found]) => {
      const [check, own] = pairs.get(name) ?? [name];
      const lacking = `the project has \`${commandLine(found.run)}\`, and the policy has no such check`;
      return (own ? differences(own, found, listing) : [lacking]).map((detail) => ({ check, detail, detected: found }));
    }),
    ...[...unmatched].flatMap(([check, { cwd = ".", tests = [] }]) => {
      if (!listing.isFolder(cwd)) return [{ check, detail: `its folder ${cwd} is gone` }];
      const isDead = tests.length > 0 && !listing.paths.some(globMatcher(tests));
      return isDead ? [{ check, detail: "its `tests` match no file" }] : [];
    }),
  ];
}

function differences(own: Check, found: Check, listing: Listing): string[] {
  const variables = Object.entries(found.env ?? {}).filter(([name, value]) => own.env?.[name] !== value);
  const prepared = preparationIn(own, listing).map(lineOf);
  const steps = (found.prepare ?? []).filter((step) => !prepared.includes(lineOf(step)));
  const listedTests = globMatcher(own.tests ?? ["**"]);
  const tests = listing.paths.filter(globMatcher(found.tests ?? [])).filter((path) => !listedTests(path));
  return [
    lineOf(own.run) !== lineOf(found.run) && `the project now runs \`${commandLine(found.run)}\``,
    variables.length > 0 && `the project sets ${listed(variables.map((pair) => pair.join("=")))}`,
    steps.length > 0 && `the project first runs ${listed(steps.map((step) => `\`${commandLine(step)}\``))}`,
    tests.length > 0 && `its \`tests\` lack ${listed(tests)}`,
  ].filter((detail) => detail !== false);
}

function placeOf({ predicate, cwd = "." }: Check): string {
  return canonicalJson([predicate, cwd]);
}

/** Which name Python has depends on the machine. */
function lineOf(command: readonly string[]): string {
  return commandLine(command).replace(/^python3 /, "python ");
}
