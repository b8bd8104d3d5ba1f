import { counted } from "../host/mod.ts";
import type { LevelsReport } from "../setup/commands/levels.ts";
import { cutShort, nextLine, noteLines, paragraphs, safe, type Style, table } from "./style.ts";

const MAX_COMMITS = 100;
const MAX_SUBJECT = 43;
const BAR = 30;

/** How many commits would have waited for somebody, how they spread over the levels, and then each one. */
export function levelsText({ ref, commits, byLevel, waitsFor, notes }: LevelsReport, style: Style): string {
  if (commits.length === 0) return `${safe(ref)} has no commit with a parent, so there is nothing to replay.`;
  const waiting = waitsFor.reviewer + waitsFor.human;
  const bars = byLevel.map((count, level) => [
    `level ${level}`,
    String(count).padStart(String(commits.length).length),
    "█".repeat(Math.ceil(BAR * count / commits.length)),
  ]);
  const rows = commits.map(({ commit, level, radius, risk, waitsFor, subject, reason }) => [
    [commit.slice(0, 8), style.dim] as const,
    String(level),
    String(radius),
    risk.toFixed(2),
    waitsFor === "nobody" ? "" : waitsFor,
    subject.length > MAX_SUBJECT ? `${subject.slice(0, MAX_SUBJECT).toWellFormed()}…` : subject,
    reason,
  ]);
  return paragraphs(
    `${style.bold(`${waiting} of the last ${counted(commits.length, "commit")}`)} on ${safe(ref)} would have waited: ` +
      `${waitsFor.human} for a human, ${waitsFor.reviewer} for any reviewer`,
    table(bars),
    cutShort(table([["commit", "level", "radius", "risk", "waits for", "subject", "why"], ...rows]), MAX_COMMITS + 1),
    noteLines(notes, style),
    nextLine('try other "levels" or "rules" in assay.json, and run this again: they need no commit', style),
  );
}
