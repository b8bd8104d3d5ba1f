// Where in the diff each of the gate's findings belongs.

import {
  checkOf,
  type Fault,
  type GateReport,
  isWaiting,
  type Place,
  type Row,
  runsOf,
  type Situation,
} from "../gate/mod.ts";
import { changedLines } from "../snapshot/mod.ts";

/** A finding at its place. */
export interface Mark {
  /** An error must be mended, a warning waits for a person, and a notice decides nothing. */
  readonly severity: "error" | "warning" | "notice";
  readonly title: string;
  readonly message: string;
  /** From the top of the repository. */
  readonly path?: string;
  readonly line?: number;
  readonly endLine?: number;
}

/** Places the problems, faults, places to look at and other open rows. `prefix` leads from the top to the project. */
export function marksOf(situation: Situation, { rows, problems, summary }: GateReport, prefix: string): Mark[] {
  const { faults = [], places = [] } = summary ?? {};
  const open = rows.filter(({ status }) => status !== "ok");
  const asked = open.some(({ predicate }) => predicate === "human-approved");
  const faultsBehind = ({ status, claim }: Row): Fault[] => {
    const run = status === "failed" ? situation.ledger.histories.get(claim ?? "")?.claim : undefined;
    return faults.filter(({ check }) => run && check === checkOf(run));
  };
  const isMarked = (row: Row): boolean => {
    if (row.predicate === "human-approved") return row.status === "missing" && places.length > 0;
    const own = faultsBehind(row).filter(({ blocks }) => blocks || isWaiting(row));
    return own.length > 0 && own.every(isLocated);
  };
  const awaited = new Set(open.filter(isWaiting).flatMap(faultsBehind));
  const causes = Map.groupBy(open.filter((row) => !isMarked(row)), ({ predicate, reason }) => `${predicate} ${reason}`);
  const marks = [
    ...problems.map(({ file, message, fix }): Mark => (
      { severity: "error", title: "problem", message: `${message}; ${fix}`, path: file }
    )),
    ...faults.filter(isLocated).map((fault) => faultMark(fault, awaited.has(fault))),
    ...places.map((place) => placeMark(place, asked ? "warning" : "notice")),
    ...causes.values().map((group) => changeMark(situation, group, faultsBehind(group[0]!))),
    ...rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun).flatMap(unrunMarks)),
  ];
  return marks.map((mark) => mark.path === undefined ? mark : { ...mark, path: prefix + mark.path });
}

function isLocated({ path }: Fault): boolean {
  return path !== undefined;
}

function faultMark({ check, blocks, title, path, line, message }: Fault, isAwaited: boolean): Mark {
  const severity = blocks ? "error" : isAwaited ? "warning" : "notice";
  return { severity, title: `${check}: failed`, message: inOneLine([title, message]), path, line };
}

function placeMark({ reason, path, spans, details }: Place, severity: Mark["severity"]): Mark {
  return { severity, title: reason, message: inOneLine(details), path, line: spans[0]?.from, endLine: spans[0]?.to };
}

/** Rows that share a cause are marked once, on the first line that changed in their modules, or else anywhere. */
function changeMark({ change }: Situation, rows: readonly Row[], faults: readonly Fault[]): Mark {
  const row = rows[0]!;
  const modules = new Set(rows.map(({ module }) => module));
  const present = change.impact.changedFiles.filter((path) => change.after.snapshot.files.has(path));
  const within = present.filter((path) => modules.has(change.moduleOf(path)));
  const path = within.find((path) => row.reason.includes(path)) ??
    [...within, ...present].find((path) => !change.after.isInert(path));
  const [line] = path ? changedLines(change.before.snapshot.read(path), change.after.snapshot.read(path)) : [];
  const said = faults.filter((fault) => !isLocated(fault)).map(({ message }) => message);
  const message = inOneLine([row.reason, ...said, row.fix]);
  return {
    severity: isWaiting(row) ? "warning" : "error",
    title: `${row.predicate}: ${row.status}`,
    message,
    path,
    line,
  };
}

function unrunMarks([path, lines]: [string, readonly number[]]): Mark[] {
  return runsOf(lines).map(({ from, to }) => (
    { severity: "notice", title: "not run", message: "no test ran this change", path, line: from, endLine: to }
  ));
}

function inOneLine(parts: readonly (string | null | undefined)[]): string {
  return parts.filter(Boolean).join("; ").replace(/\s+/g, " ");
}
