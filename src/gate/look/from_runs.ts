// The places that the ledger sends a person to. Holding finds its own.

import type { Flake } from "../base/flaky.ts";
import type { Case } from "../case.ts";
import { reasonText } from "../cause.ts";
import type { Change } from "../change/change.ts";
import { wholeSpan } from "../change/edits.ts";
import { kindOf } from "../change/file_kind.ts";
import { runsOf } from "../change/versions.ts";
import type { Checked } from "../checked.ts";
import { giveUpsIn } from "../give_up.ts";
import type { RowConclusion } from "../rows.ts";
import { formerTestPlaces, lostTestPlaces, placeOfTest } from "./changed_tests.ts";
import type { Look } from "./look.ts";

/** Every source of places that reads the ledger. */
export function placesInRuns(judged: Case, { conclusions, losses, flakes }: Checked): Look[] {
  return [
    ...losses.flatMap((loss) => lostTestPlaces(judged.change, loss)),
    ...conclusions.filter(({ needsApproval }) => needsApproval).flatMap((each) => excusablePlaces(judged, each)),
    ...flakes.filter(({ known }) => !known).map((flake) => flakyPlace(judged.change, flake)),
    ...giveUpPlaces(judged),
  ];
}

/** Where a row falls short in a way that an approval excuses. There is always at least one place. */
function excusablePlaces(judged: Case, { predicate, module, claim, cause, linesNotRun }: RowConclusion): Look[] {
  const detail = reasonText(cause);
  if (cause.kind === "base-fails-too") {
    return mainEdits(judged.change).map((at) => ({ reason: "flagged", ...at, detail }));
  }
  if (predicate === "behavior-preserved") return formerTestPlaces(judged, claim, detail);
  const missed = Object.entries(linesNotRun ?? {}).flatMap(([path, lines]) =>
    runsOf(lines).map((run) => ({ path, ...run }))
  );
  const places = missed.length > 0 ? missed : mainEdits(judged.change, module);
  return places.map((place) => ({ reason: "unheld", ...place, detail }));
}

function flakyPlace(change: Change, { check, test, path }: Flake): Look {
  const place = test === undefined ? mainEdits(change)[0]! : placeOfTest(change, path, test);
  return { reason: "flaky", ...place, detail: `${test ?? `the check "${check}"`} failed on this code, and passed too` };
}

/** An agent that gives up flags the whole change. */
function giveUpPlaces(judged: Case): Look[] {
  return giveUpsIn(judged).filter(({ stands }) => stands).map(({ reason }) => (
    { reason: "flagged", ...mainEdits(judged.change)[0]!, detail: reason }
  ));
}

/** The edits of a module, or of the whole change: those of the product, if it has any. */
function mainEdits(change: Change, module?: string): Omit<Look, "reason" | "detail">[] {
  const files = change.impact.changedFiles.filter((path) => module === undefined || change.moduleOf(path) === module);
  const product = files.filter((path) => kindOf(change, path) === "product");
  const paths = [product, files].find(({ length }) => length > 0) ?? [module ?? "."];
  return paths.map((path) => ({ path, ...wholeSpan(change, path) }));
}
