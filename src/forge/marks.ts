// Where in the diff each of the gate's findings belongs.

import type { GateReport, Row, Situation } from "../gate/mod.ts";
import { decodeText } from "../host/mod.ts";
import { changedLines } from "../snapshot/mod.ts";
import { waitsForPerson } from "./fixes.ts";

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

/** The most failed tests to mark: more than a forge shows. Finding each one's line costs a pass over its file. */
const MAX_FAILURES = 50;

/** Places the problems, the open rows and the lines that no test ran. `prefix` leads from the top to the project. */
export function marksOf(situation: Situation, { rows, problems }: GateReport, prefix: string): Mark[] {
  const open = rows.filter(({ status }) => status !== "ok");
  const causes = Map.groupBy(open, ({ predicate, reason }) => `${predicate} ${reason}`);
  const marks = [
    ...problems.map(({ file, message, fix }): Mark => (
      { severity: "error", title: "problem", message: `${message}; ${fix}`, path: file }
    )),
    ...causes.values().flatMap((group) => failureMarks(situation, group[0]!) ?? [changeMark(situation, group)]),
    ...rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun).flatMap(unrunMarks)),
  ];
  return marks.map((mark) => mark.path === undefined ? mark : { ...mark, path: prefix + mark.path });
}

/** One mark for each test that failed, or each secret that was found. Undefined if the row names none. */
function failureMarks({ change, ledger }: Situation, row: Row): Mark[] | undefined {
  const claim = row.status === "failed" && row.claim !== null ? ledger.histories.get(row.claim)?.claim : undefined;
  if (!claim?.run?.failing?.tests.length) return undefined;
  const common = { severity: severityOf(row), title: `${row.predicate}: failed` };
  const tests = ledger.testsOf(claim);
  if (!tests) {
    return claim.run.failing.tests.map((finding) => {
      const [, path, line] = /^(.+?):(\d+) /s.exec(finding) ?? [];
      return { ...common, message: finding, path, line: line ? Number(line) : undefined };
    });
  }
  return tests.filter(({ outcome }) => outcome === "failed").slice(0, MAX_FAILURES).map(({ id, file }) => {
    const content = file === undefined ? undefined : change.after.snapshot.read(file);
    const message = `${id} ${claim.tree ? "fails as the base has it" : "failed"}`;
    return { ...common, message, path: content && file, line: content && lineOfTest(decodeText(content), id) };
  });
}

/** Reports seldom give lines, so this is the first that has the test's own title, quoted or as a function's name. */
function lineOfTest(text: string, id: string): number | undefined {
  const title = id.split(/::| > |#/).at(-1)!.replace(/\[.*\]$|\(.*\)$/s, "");
  const at = text.search(new RegExp(`(["'\`])${RegExp.escape(title)}\\1|\\b${RegExp.escape(title)}\\s*[(<]`));
  return title === "" || at < 0 ? undefined : text.slice(0, at).split("\n").length;
}

/** Rows that share a cause are marked once, on the first line that changed in their modules, or else anywhere. */
function changeMark({ change }: Situation, rows: readonly Row[]): Mark {
  const row = rows[0]!;
  const modules = new Set(rows.map(({ module }) => module));
  const present = change.impact.changedFiles.filter((path) => change.after.snapshot.files.has(path));
  const within = present.filter((path) => modules.has(change.moduleOf(path)));
  const path = within.find((path) => row.reason.includes(path)) ??
    [...within, ...present].find((path) => !change.after.isInert(path));
  const [line] = path ? changedLines(change.before.snapshot.read(path), change.after.snapshot.read(path)) : [];
  const message = [row.reason, row.fix].filter(Boolean).join("; ");
  return { severity: severityOf(row), title: `${row.predicate}: ${row.status}`, message, path, line };
}

function unrunMarks([path, lines]: [string, readonly number[]]): Mark[] {
  const starts = lines.filter((line, index) => lines[index - 1] !== line - 1);
  const ends = lines.filter((line, index) => lines[index + 1] !== line + 1);
  return starts.map((line, index) => (
    { severity: "notice", title: "not run", message: "no test ran this change", path, line, endLine: ends[index] }
  ));
}

function severityOf(row: Row): Mark["severity"] {
  return waitsForPerson(row) ? "warning" : "error";
}
