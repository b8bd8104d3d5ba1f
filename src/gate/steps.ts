// What is left to do, as one list. Every face takes its next steps from here, and `render` puts them into words.

import type { Gap, Problem } from "../ledger/mod.ts";
import type { Look } from "./look/look.ts";
import type { Party } from "./remedy.ts";
import type { Action, GateReport, NextStep, Owed, Row } from "./report.ts";
import { isWaiting } from "./state.ts";

type Findings = Pick<GateReport, "rows" | "problems" | "failures" | "look">;

type Way = "remove-flag" | "write-test" | "split" | "prove";

const PARTIES: readonly Party[] = ["author", "runner", "reviewer", "person"];
const BARE = { approvable: false, problems: [], owed: [], failures: [], places: [] } as const;

/** No test of the author's closes these: the policy or the build stands in the way. */
const BEYOND_TESTS: readonly Gap["kind"][] = ["no-report", "unbuildable"];

/** The steps to a pass, in the order in which to take them. There are none if the gate passes. */
export function nextSteps({ rows, problems, failures = [], look = [] }: Findings): NextStep[] {
  const open = rows.filter(({ status }) => status !== "ok");
  // Places stay listed after an approval, and then ask nothing of anybody.
  const places = open.some(({ predicate }) => predicate === "human-approved") ? look : [];
  const wayAt = (place: Look): Way | undefined => isFlagAlone(place, places) ? "remove-flag" : authorsWay(place);
  const steps = [...rowSteps(open), ...placeSteps(places, wayAt)].sort((a, b) => urgency(a) - urgency(b));
  const mending = steps.find(({ owed, by }) => by === "author" && owed.some(({ status }) => status === "failed"));
  const approving = steps.findLast(({ owed }) => owed.some(({ predicate }) => predicate === "human-approved"));
  return [
    ...problemSteps(problems),
    ...steps.map((step) => ({
      ...step,
      ...step === mending && { failures: failures.filter(({ standing }) => standing === "new") },
      ...step === approving && { places: places.filter((place) => !wayAt(place)) },
    })),
  ];
}

/** The report with its `steps`. Whatever changes its rows, problems or places calls this last. */
export function withSteps<Report extends GateReport>(report: Report): Report {
  return { ...report, steps: nextSteps(report) };
}

/** Whether a step is an edit, which makes stale whatever was proved before it. */
export function isEdit({ action }: NextStep): boolean {
  return ["meet-contract", "remove-flag", "write-test", "split"].includes(action.kind) ||
    ("after" in action && !!action.after);
}

/** Whether only the author can tell if a step is called for: a refactoring has no test, and some work no halves. */
export function mayBeDeclined({ action, places }: NextStep): boolean {
  return action.kind === "split" || (action.kind === "write-test" && places.every(({ gap }) => gap === "undone"));
}

function problemSteps(problems: readonly Problem[]): NextStep[] {
  return [...Map.groupBy(problems, ({ fix }) => fix)].map(([fix, problems]) => {
    // Others objected on the forge, or wrote with a newer Assay.
    const by = problems.every(({ file, newer }) => file !== undefined && !newer) ? "author" : "person";
    return { action: { kind: "follow", fix }, by, ...BARE, problems };
  });
}

function rowSteps(open: readonly Row[]): NextStep[] {
  return [...Map.groupBy(open.filter(({ fix }) => fix !== null), (row) => JSON.stringify(actionOf(row))).values()]
    .map((rows) => {
      const by = partyOf(rows[0]!);
      const approvable = by === "author" && rows.every(isWaiting);
      return { action: actionOf(rows[0]!), by, ...BARE, approvable, owed: owedBy(rows) };
    });
}

// The rows of an older Assay have a `fix` and nothing else.
function actionOf({ remedy, fix }: Row): Action {
  return remedy ?? { kind: "follow", fix: fix! };
}

function partyOf(row: Row): Party {
  return row.clearedBy ?? (row.predicate === "human-approved" ? "person" : isWaiting(row) ? "reviewer" : "author");
}

function owedBy(rows: readonly Row[]): Owed[] {
  const alike = Map.groupBy(rows, ({ predicate, status, reason }) => `${predicate} ${status} ${reason}`);
  return [...alike.values()].map((group) => {
    const { predicate, status, reason } = group[0]!;
    return { predicate, status, reason, modules: group.map(({ module }) => module) };
  });
}

function placeSteps(look: readonly Look[], wayAt: (place: Look) => Way | undefined): NextStep[] {
  return [...Map.groupBy(look, wayAt)].flatMap(([kind, places]) =>
    kind ? [{ action: { kind }, by: "author", ...BARE, approvable: true, places }] : []
  );
}

/** How the author can spare a person a place. One that only repeats a row has that row's remedy. */
function authorsWay({ reason, gap, flag }: Look): Way | undefined {
  if (reason === "size") return "split";
  if (flag) return "remove-flag";
  if (gap === "out-of-time") return "prove";
  return reason === "unheld" && gap && !BEYOND_TESTS.includes(gap) ? "write-test" : undefined;
}

/** Lines that are nothing but a flag need no test: they go with it. */
function isFlagAlone({ gap, path, from, to }: Look, look: readonly Look[]): boolean {
  return gap === "undone" &&
    look.some((other) => other.flag && other.path === path && other.from <= from && to <= other.to);
}

/** Edits come before runs, runs before their review, and an approval last, since any edit undoes it. */
function urgency(step: NextStep): number {
  // A review may verify a task too, and spares its verifier the runs.
  const isLast = ["prove", "review", "verify-task", "approve", "approve-pull-request"].includes(step.action.kind);
  return 3 * PARTIES.indexOf(step.by) + (isEdit(step) ? 0 : isLast ? 2 : 1);
}
