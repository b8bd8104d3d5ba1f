// A check's preparation is what runs before it: its `prepare`, or else what the project's own test task runs first.

import { childOf, nameOf } from "../../../host/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";
import type { Check } from "../../policy/check.ts";
import { type Listing, listingOf } from "../selection/listing.ts";
import { RUNNERS, scriptedSteps, unscriptedBuilds } from "./npm.ts";
import { denoSteps, makeSteps } from "./tasks.ts";

type Commands = NonNullable<Check["prepare"]>;

/** The commands that run before a check's own, in its folder. */
export function preparationOf(check: Check, snapshot: Snapshot): Commands {
  return preparationIn(check, listingOf(snapshot));
}

/** Like `preparationOf`, for files that are listed already. */
export function preparationIn(check: Check, listing: Listing): Commands {
  return check.prepare ?? impliedSteps(check, listing);
}

/** What `init` writes for `prepare`. It adds builds of the workspace packages that the test task expects to find built. */
export function proposedPreparation(check: Check, listing: Listing): Commands {
  const builds = startsNodeRunner(check) ? unscriptedBuilds(check.cwd ?? ".", listing) : [];
  return [...builds, ...impliedSteps(check, listing)];
}

/** A check that starts a runner itself passes over the task that people start it with, and all that this runs first. */
function impliedSteps(check: Check, listing: Listing): Commands {
  const { predicate, run, cwd = "." } = check;
  if (predicate !== "tests-pass") return [];
  const denoConfig = ["deno.json", "deno.jsonc"].map((name) => childOf(cwd, name)).find(listing.has);
  return [
    ...makeSteps(run, cwd, listing),
    ...startsNodeRunner(check) ? scriptedSteps(cwd, listing) : [],
    ...denoConfig && run[0] === "deno" && run[1] === "test" ? denoSteps(listing.text(denoConfig)) : [],
  ];
}

function startsNodeRunner({ predicate, run }: Check): boolean {
  return predicate === "tests-pass" && run[0] !== "cargo" && run.some((word) => RUNNERS.includes(nameOf(word)));
}
