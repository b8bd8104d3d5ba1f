// Review by evidence: a person is owed exactly when there is a place to look at.

import { listed, sortedSet } from "../../host/mod.ts";
import type { Case } from "../case.ts";
import type { Checked } from "../checked.ts";
import type { BadNews } from "../evidence/bad_news.ts";
import { holdingOutcome } from "../holding/outcome.ts";
import type { Review } from "../review.ts";
import { placesInChange } from "./from_change.ts";
import { placesInRuns } from "./from_runs.ts";
import { inOrderOfConcern, type Look } from "./look.ts";

/** Gathers the places. They do not depend on approvals, so they are still listed after one. */
export function reviewByEvidence(judged: Case, news: BadNews, checked: Checked): Review {
  const { change } = judged;
  const { look: gaps, held, newTests, rows } = holdingOutcome(judged, news);
  const all = [...placesInChange(change), ...placesInRuns(judged, checked), ...gaps];
  const look = inOrderOfConcern([...new Map(all.map((place) => [JSON.stringify(place), place])).values()]);
  const asks = [...Map.groupBy(look, ({ path }) => change.moduleOf(path))].flatMap(([module, places]) =>
    [...Map.groupBy(places, ({ reason }) => reason)].map(([reason, group]) => (
      { module, reason: `${reason}: ${listed(sortedSet(group.map(addressOf)))}` }
    ))
  );
  return { asks, conclusions: rows, look, held, newTests };
}

function addressOf({ path, from, to }: Look): string {
  return `${path}:${from}${to > from ? `-${to}` : ""}`;
}
