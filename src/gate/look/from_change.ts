// The places that a person must look at whatever any run shows.

import { listed, treeMatcher } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import { changedSpans } from "../change/edits.ts";
import { canBeShown } from "../obligation/requirements.ts";
import { dependencyPlaces } from "./dependency.ts";
import { flaggedPlaces } from "./flagged.ts";
import { inOrderOfConcern, type Look } from "./look.ts";
import { policyPlaces } from "./policy.ts";
import { sizePlaces } from "./size.ts";

/** The places for `rule`, `policy`, `flagged`, `dependency` and `size`. Load the change's grammars first. */
export function placesInChange(change: Change): Look[] {
  const finders = [rulePlaces, policyPlaces, flaggedPlaces, dependencyPlaces, sizePlaces];
  return inOrderOfConcern(finders.flatMap((find) => find(change)));
}

function rulePlaces(change: Change): Look[] {
  const rules = change.policy.rules.map((rule) => ({ ...rule, matches: treeMatcher(rule.paths) }));
  return change.impact.changedFiles.flatMap((path) => {
    const [detail] = rules.filter(({ matches }) => matches(path)).flatMap(({ paths, require }) =>
      require.filter((predicate) => !canBeShown(change, predicate, change.moduleOf(path))).map((predicate) =>
        `the rule for ${listed(paths)} asks for ` +
        (predicate === "human-approved" ? "a person" : `${predicate}, and no check can show that here`)
      )
    );
    return detail ? changedSpans(change, path).map((span): Look => ({ reason: "rule", path, ...span, detail })) : [];
  });
}
