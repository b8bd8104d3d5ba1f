// A pull request's summary. Paths, test names and reasons are untrusted, and are escaped so that they add no markup.

import { waitsForPerson } from "../forge/mod.ts";
import { fixText, type GateReport } from "../gate/mod.ts";
import { counted } from "../host/mod.ts";
import { defused } from "./annotations.ts";
import { groupRows, headline, lineRanges, type RowGroup } from "./gate.ts";
import { paragraphs, safe } from "./style.ts";

/** GitHub takes comments of 65,536 characters, and step summaries of 1 MiB. Seven lists of this size fit both. */
const MAX_LIST = 8000;
const MAX_TEXT = 500;
const MAX_NAMES = 6;

/** The gate's answer by claims: what a person must look at, what was shown, what changed, and what that reached. */
export function gateMarkdown(report: GateReport, advisory = false): string {
  const { verdict, level, reason, changedFiles, changed, radius, rows, problems, notes } = report;
  const groups = groupRows(rows);
  // One approval accepts every run at once, so it is asked for once.
  const unaccepted = groups.filter(({ remedy }) => remedy?.kind === "review-pull-request");
  const passed = groups.filter((group) => group.status === "ok" || unaccepted.includes(group));
  const open = groups.filter((group) => !passed.includes(group));
  const reached = radius.filter((module) => !changed.includes(module));
  const untested = passed.filter((group) => group.untested).flatMap(({ modules }) => modules);
  const unrun = rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun));
  const base = report.base ? ` (base: ${code(report.base)})` : "";
  const outcome = verdict === "pass" ? "✅ Assay: passes" : advisory ? "⚠️ Assay: would fail" : "❌ Assay: fails";
  return paragraphs(
    `## ${outcome}`,
    `${capitalized(headline(report))}${base}.${changedFiles.length > 0 ? ` Why level ${level}: ${text(reason)}.` : ""}`,
    section("What must be mended", [
      ...problems.map(({ message, fix }) => `${text(message)}${nextOf(fix)}`),
      ...open.filter((group) => !waitsForPerson(group)).map(claimLine),
    ]),
    section("What a person must look at", [
      ...open.filter(waitsForPerson).map(claimLine),
      ...unaccepted.length > 0
        ? [`Whether what was shown is enough for this change${nextOf(fixText({ kind: "review-pull-request" }))}`]
        : [],
    ]),
    section("What was shown", passed.map((group) => claimLine({ ...group, status: "ok", fix: null }))),
    section("What was not shown", [
      ...untested.length > 0 ? [`No test reaches ${names(untested)}`] : [],
      ...unrun.map(([path, lines]) => `No test ran these changed lines of ${code(path)}: ${lineRanges(lines)}`),
    ]),
    folded(`What changed: ${counted(changedFiles.length, "file")}`, changedFiles.map(code)),
    folded(`What it reached: ${counted(reached.length, "more module")}`, reached.map(code)),
    section("Notes", notes.map(text)),
  );
}

function claimLine({ status, predicate, modules, reason, fix }: RowGroup): string {
  const state = status === "ok" ? "" : `**${status}** `;
  return `${state}${code(predicate)} on ${names(modules)}: ${text(reason)}${fix ? nextOf(fix) : ""}`;
}

function nextOf(fix: string): string {
  return `<br>Next: ${/^(assay|git) /.test(fix) ? code(fix) : text(fix)}`;
}

function section(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `### ${title}\n\n${list(items)}`;
}

function folded(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `<details><summary>${title}</summary>\n\n${list(items)}\n\n</details>`;
}

function list(items: readonly string[]): string {
  let room = MAX_LIST;
  const shown = items.map((item) => `- ${item}`).filter((line) => (room -= line.length + 1) >= 0);
  return [...shown, ...shown.length < items.length ? [`- … and ${items.length - shown.length} more`] : []].join("\n");
}

function names(modules: readonly string[]): string {
  const more = modules.length - MAX_NAMES;
  return modules.slice(0, MAX_NAMES).map(code).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function oneLine(words: string): string {
  const line = defused(safe(words));
  return line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT).toWellFormed()}…` : line;
}

/** Forges find mentions, references and emoji after they have rendered, so those are parted by an invisible mark. */
function text(words: string): string {
  return oneLine(words.trim())
    .replace(/[\\`*_~[\]<>&|$]|^[^\p{L}\p{N}\s\P{ASCII}]|(?<=^\d+)[.)]|(?<=www)\./giu, "\\$&")
    .replace(/[@#!%:](?=\S)/g, "$&&#8288;");
}

function code(words: string): string {
  const line = oneLine(words);
  const fence = "`".repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

function capitalized(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
