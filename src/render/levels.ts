import type { LookReason } from "../gate/mod.ts";
import { clipped, counted } from "../host/mod.ts";
import type { LevelsReport, LevelsStep } from "../setup/commands/levels.ts";
import { type Cell, cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

type CommitLevel = LevelsReport["commits"][number];

const MAX_COMMITS = 100;
const MAX_SUBJECT = 43;
const BAR = 30;
/** With fewer later-fixed commits than this, one more or less moves a share by several points. */
const ENOUGH_FIXED = 30;

const REASONS: Readonly<Partial<Record<LookReason, string>>> = {
  rule: "a path rule asks for a person",
  policy: "edits what judges the work, such as CI or a linter's settings",
  flagged: "adds a suppression, a directive, a stub or the like",
  dependency: "a new dependency or source, or a manifest at odds with its lockfile",
  unheld: "edits what no test check with a report covers",
};

/** How many commits would have waited for somebody and why, each one, and what other policies would have caught. */
export function levelsText(report: LevelsReport, style: Style): string {
  const { ref, commits, evidence, notes } = report;
  if (commits.length === 0) return `${safe(ref)} has no commit with a parent, so there is nothing to replay.`;
  return paragraphs(
    ...evidence ? byEvidence(report, evidence, style) : byLevels(report, style),
    ...laterFixed(report, style),
    noteLines(notes, style),
    nextLine(nextStep(report), style),
  );
}

/** How far a replay has come. */
export function levelsStepLine({ of, done, total }: LevelsStep, style: Style): string {
  return style.dim(`${of === "commits" ? "replaying commit" : "tracing fix"} ${done + 1} of ${total}`);
}

function byLevels({ ref, commits, byLevel, waitsFor }: LevelsReport, style: Style): string[][] {
  const waiting = waitsFor.reviewer + waitsFor.human;
  const rows = commits.map((each) => [
    [each.commit.slice(0, 8), style.dim] as const,
    String(each.level),
    String(each.radius),
    each.risk.toFixed(2),
    each.waitsFor === "nobody" ? "" : each.waitsFor,
    subjectOf(each),
    whyOf(each),
  ]);
  return [
    [
      `${style.bold(`${waiting} of the last ${counted(commits.length, "commit")}`)} on ${
        safe(ref)
      } would have waited: ` +
      `${waitsFor.human} for a human, ${waitsFor.reviewer} for any reviewer`,
    ],
    table(byLevel.map((count, level) => [`level ${level}`, ...bar(count, commits.length)])),
    cutShort(table([["commit", "level", "radius", "risk", "waits for", "subject", "why"], ...rows]), MAX_COMMITS + 1),
  ];
}

/** The commits that wait come first, or they would push the counts off the screen. */
function byEvidence(
  { ref, policy, commits, waitsFor }: LevelsReport,
  { byReason, ifHeld }: NonNullable<LevelsReport["evidence"]>,
  style: Style,
): string[][] {
  const listed = commits.filter(({ waitsFor, fixedBy }) => waitsFor === "human" || fixedBy?.length);
  const rows = listed.map((each): Cell[] => [[each.commit.slice(0, 8), style.dim], subjectOf(each), whyOf(each)]);
  const share = (label: string, count: number): string[] => [label, ...bar(count, commits.length)];
  const meanings = { ...REASONS, size: `adds more than ${counted(policy.maxLines, "line")} of product code` };
  return [
    rows.length > 0 ? cutShort(table([["commit", "subject", "why"], ...rows]), MAX_COMMITS + 1) : [],
    [
      `${style.bold(`${waitsFor.human} of the last ${counted(commits.length, "commit")}`)} on ${safe(ref)} ` +
      "would have waited for a person, whatever their tests show",
    ],
    table([
      share("wait for a person", waitsFor.human),
      share("pass only if their tests hold them", ifHeld),
      share("pass on their checks alone", waitsFor.nobody - ifHeld),
    ]),
    table(
      Object.entries(byReason).map(([reason, count]) => [
        reason,
        bar(count, commits.length)[0],
        [meanings[reason as LookReason] ?? "", style.dim],
      ]),
    ),
  ];
}

function laterFixed({ commits, fixes }: LevelsReport, style: Style): string[][] {
  if (!fixes) return [];
  const { fixed, trials } = fixes;
  if (fixed === 0) return [["No later fix rewrote lines of these commits. A larger --last looks further back."]];
  const part = (count: number, all: number): string => `${count} (${Math.round(100 * count / all)}%)`;
  const rows = trials.map(({ review, maxLines, isCurrent, waiting, fixedWaiting, fixedIfHeld }) => [
    review === "levels" ? "levels" : `evidence, ${maxLines === null ? "any size" : `maxLines ${maxLines}`}`,
    part(waiting, commits.length),
    part(fixedWaiting, fixed),
    review === "levels" ? "" : String(fixedIfHeld),
    isCurrent ? "← this policy" : "",
  ]);
  return [
    [`A later fix rewrote lines of ${
      style.bold(counted(fixed, "commit"))
    }. Each policy would have put before a person:`],
    table([["policy", `of all ${commits.length}`, `of the ${fixed} fixed`, "more, unless held"], ...rows]),
    [
      "This label is noisy: a fix is known by its title, and blame names who last wrote a line, not who broke it.",
      ...fixed < ENOUGH_FIXED ? ["So few fixed commits tell little: a larger --last finds more."] : [],
    ].map(style.dim),
  ];
}

function nextStep({ policy: { review, isWritten }, fixes }: LevelsReport): string {
  if (!isWritten) return "assay init";
  if (review === "levels") {
    return 'try "review": "evidence", or other "levels" or "rules" in assay.json, and run this again: they need no commit';
  }
  return fixes
    ? 'try another "maxLines" or other "rules" in assay.json, and run this again: they need no commit'
    : "assay levels --fixes";
}

function bar(count: number, all: number): [count: string, bar: string] {
  return [String(count).padStart(String(all).length), "█".repeat(Math.ceil(BAR * count / all))];
}

function subjectOf({ subject }: CommitLevel): string {
  return clipped(subject, MAX_SUBJECT);
}

function whyOf({ reason, fixedBy }: CommitLevel): string {
  return fixedBy?.length ? `${reason}; later fixed by ${fixedBy.at(-1)!.slice(0, 8)}` : reason;
}
