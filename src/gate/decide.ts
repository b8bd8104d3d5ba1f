import { listed, sortedSet } from "../host/mod.ts";
import { isSharedKey, type Problem } from "../ledger/mod.ts";
import type { Case } from "./case.ts";
import { judgeChecks } from "./checked.ts";
import { badNewsIn } from "./evidence/bad_news.ts";
import { giveUpsIn } from "./give_up.ts";
import { reviewByEvidence } from "./look/review.ts";
import type { GateReport, Row } from "./report.ts";
import { reviewByLevels } from "./review.ts";
import { rowsOf } from "./rows.ts";
import { stateOf } from "./state.ts";

/** The gate: a pure function of the change, what it owes, and the ledger. */
export function decide(judged: Case, factRows: readonly Row[] = []): GateReport {
  const { impact: { changedFiles, changed, radius }, policy } = judged.change;
  const { level, reason } = judged.obligation;
  const news = badNewsIn(judged);
  const checked = judgeChecks(judged, news);
  const { asks, conclusions, ...shown } = policy.review === "evidence"
    ? reviewByEvidence(judged, news, checked)
    : reviewByLevels(judged, checked);
  const rows = [...rowsOf(judged, news, [...checked.conclusions, ...conclusions], asks), ...factRows];
  const problems = [...judged.ledger.problems, ...objectionsIn(judged)];
  const state = stateOf(rows, problems);
  const verdict = state === "pass" ? "pass" : "fail";
  const notes = notesOn(judged, rows);
  const { failures } = checked;
  return { verdict, state, level, reason, changedFiles, changed, radius, rows, failures, ...shown, problems, notes };
}

function objectionsIn({ forge }: Case): Problem[] {
  return (forge?.objections ?? []).map((name) => (
    { message: `${name} asked for changes on the pull request`, fix: `have ${name} approve, or dismiss that review` }
  ));
}

function notesOn({ change, obligation, ledger }: Case, rows: readonly Row[]): string[] {
  const { changedFiles, affectedFiles } = change.impact;
  const relied = sortedSet(rows.flatMap(({ claim }) => claim ?? [])).flatMap((id) => ledger.histories.get(id) ?? []);
  const unmatched = sortedSet(relied.flatMap(({ claim }) => claim.run?.lines?.unmatched ?? []));
  const shared = relied.some(({ claim, moves }) => [claim, ...moves].some(({ by }) => isSharedKey(by.key)));
  return [
    ...obligation.notes,
    ...giveUpsIn({ change, ledger }).filter(({ stands }) => !stands).map(({ reason }) =>
      `before the last edit, ${reason}`
    ),
    changedFiles.length > 0 && affectedFiles.length === 0 && rows.length === 0 &&
    "only files that no code reads have changed, so nothing is owed",
    unmatched.length > 0 && `the coverage report names paths that match no one file: ${listed(unmatched)}`,
    shared && "some evidence is signed with the shared key, which does not prove who signed",
  ].filter((note) => note !== false);
}
