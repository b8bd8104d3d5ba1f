// A pull request's summary.

import {
  type ChangedTest,
  type ContractState,
  type DependencyChange,
  type Fault,
  type GateReport,
  permalink,
  type Place,
} from "../gate/mod.ts";
import { counted } from "../host/mod.ts";
import { tallyOfConditions } from "./contracts.ts";
import { lineRanges, type RowGroup } from "./gate.ts";
import { stepsOf } from "./steps.ts";
import { paragraphs } from "./style.ts";
import { excerptLines, messageLines } from "./summary/code.ts";
import { block, code, list, prose, text } from "./summary/markdown_text.ts";
import {
  addressOf,
  heldText,
  type Outline,
  outlineOf,
  placeOf,
  tallyOf,
  versionsText,
  withoutChangeText,
} from "./summary/outline.ts";

/** GitHub takes comments of 65,536 characters. Two long lists and the short ones fit into that. */
const [LONG_LIST, SHORT_LIST] = [15_000, 3000];
const [MAX_NAMES, MAX_MESSAGE_LINES, MAX_CONTRACTS] = [6, 20, 3];

/** The gate's answer: what must be mended, where a person must look, what can be skimmed, and what was shown. */
export function gateMarkdown(report: GateReport, advisory = false): string {
  const outline = outlineOf(report);
  const { level, reason, changedFiles, changed, radius, rows, problems, notes } = report;
  const { lines, gist, broken, faults, places, approved, permalinks } = outline;
  // One approval accepts every run at once, so a run that waits for it is listed as shown.
  const { unaccepted = [], waiting = [] } = Object.groupBy(
    outline.waiting,
    ({ remedy }) => remedy?.kind === "review-pull-request" ? "unaccepted" : "waiting",
  );
  const shown = [...unaccepted, ...outline.met];
  const reached = radius.filter((module) => !changed.includes(module));
  const untested = shown.filter((group) => group.untested).flatMap(({ modules }) => modules);
  const unrun = rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun));
  const steps = stepsOf(report);
  const rowItem = (group: RowGroup): string =>
    `**${group.status}** ${rowText(group)}${steps.some(({ text }) => text === group.fix) ? "" : nextOf(group.fix)}`;
  const base = report.base ? ` (base: ${code(report.base)})` : "";
  const why = lines || changedFiles.length === 0 ? "" : ` Why level ${level}: ${text(reason)}.`;
  return paragraphs(
    `## ${titleOf(outline, advisory)}`,
    `${text(gist.replace(/^(?!\S+-)./, (first) => first.toUpperCase()))}${base}.${why}`,
    section("What must be mended", [
      ...problems.map(({ message, fix }) => `${text(message)}${nextOf(fix)}`),
      ...broken.map(rowItem),
      ...faults.map((fault) => faultItem(fault, outline)),
    ], LONG_LIST),
    section(approved ? "What a person approved" : "What a person must look at", [
      ...places.map((place) => placeItem(place, outline)),
      ...waiting.map(rowItem),
      ...unaccepted.length > 0 && places.length === 0 ? ["Whether what was shown is enough for this change"] : [],
    ], LONG_LIST),
    problems.length === 0 &&
      steps.map(({ label, text }) => `**${label.charAt(0).toUpperCase()}${label.slice(1)}:** ${step(text)}`).join(
        "<br>",
      ),
    contractSections(report.contracts ?? []),
    section("What else failed", outline.lesserFaults.map((fault) => faultItem(fault, outline))),
    skimSections(outline),
    (lines ? folded : section)("What was shown", shown.map(rowText)),
    section("What was not shown", [
      ...untested.length > 0 ? [`No test reaches ${names(untested)}`] : [],
      ...unrun.map(([path, lines]) => `No test ran these changed lines of ${code(path)}: ${lineRanges(lines)}`),
    ]),
    folded(
      `What changed: ${counted(changedFiles.length, "file")}`,
      changedFiles.map((path) => code(path, permalink(permalinks, path))),
    ),
    folded(`What it reached: ${counted(reached.length, "more module")}`, reached.map((name) => code(name))),
    section("Notes", notes.map(text)),
  );
}

function titleOf({ state, awaited }: Outline, advisory: boolean): string {
  if (state === "pass") return "✅ Assay: passes";
  if (state === "waiting") return `⏳ Assay: ${advisory ? "would wait" : "waiting"} for ${awaited}`;
  return advisory ? "⚠️ Assay: would fail" : "❌ Assay: fails";
}

function placeItem(place: Place, outline: Outline): string {
  const quoted = place.excerpt && !outline.approved ? block(excerptLines(place.excerpt), "diff") : "";
  return `${linked(place, outline)} **${place.reason}**: ${place.details.map(prose).join("<br>")}${quoted}`;
}

function faultItem(fault: Fault, outline: Outline): string {
  const where = fault.path === undefined ? code(fault.check) : lineLink(fault.path, fault.line, outline);
  return `${where}: ${prose(fault.title)}${block(messageLines(fault.message ?? "", MAX_MESSAGE_LINES), "text")}`;
}

/** The contracts share the room of one short list, each with what is not met first. */
function contractSections(contracts: readonly ContractState[]): string {
  const marks = { broken: "❌", open: "⏳", met: "✅" };
  const shown = contracts.slice(0, MAX_CONTRACTS);
  return paragraphs(
    ...shown.flatMap(({ name, worker, goal, conditions }) => {
      const items = (["broken", "open", "met"] as const).flatMap((wanted) =>
        conditions.filter(({ state }) => state === wanted)
      )
        .map(({ state, text: what, detail }) =>
          `${marks[state]} **${state}** ${text(what)}${detail && state !== "met" ? `: ${prose(detail)}` : ""}`
        );
      return [
        `### Contract ${code(name)}: ${tallyOfConditions(conditions)}`,
        `Asked of ${code(worker)}: ${text(goal)}`,
        list(items, SHORT_LIST / shown.length),
      ];
    }),
    contracts.length > shown.length && `… and ${counted(contracts.length - shown.length, "more contract")}`,
  );
}

function skimSections(outline: Outline): string {
  const { held, tests, exports, dependencies } = outline;
  const heldItems = held.map((file) => `${linked(file, outline)}${file.by.length > 0 ? `, by ${names(file.by)}` : ""}`);
  const gist = heldText(outline);
  return paragraphs(
    gist && paragraphs("### What can be skimmed", `${gist}.`, list(heldItems, SHORT_LIST)),
    section(`Tests: ${tallyOf(tests)}`, tests.map((test) => testItem(test, outline))),
    section(
      "Exported names",
      exports.map((group) => `**${group.change}** in ${code(group.path)}: ${names(group.names)}`),
    ),
    section("Dependencies", dependencies.map(dependencyItem)),
  );
}

function dependencyItem(dependency: DependencyChange): string {
  const [{ kind, path, name }, versions] = [dependency, versionsText(dependency)];
  return `**${kind}** in ${code(path)}: ${code(name)}${versions && ` ${code(versions)}`}`;
}

function testItem(test: ChangedTest, outline: Outline): string {
  const { change, path, line, title } = test;
  const what = title ? `${code(title)} at ${lineLink(path, line, outline)}` : lineLink(path, undefined, outline);
  return `**${change}** ${[what, withoutChangeText(test)].filter(Boolean).join(": ")}`;
}

function linked(place: Pick<Place, "path" | "spans">, { permalinks }: Outline): string {
  return code(addressOf(place), permalink(permalinks, place.path, place.spans[0]));
}

function lineLink(path: string, line: number | undefined, { permalinks }: Outline): string {
  return code(placeOf({ path, line }), permalink(permalinks, path, line ? { from: line, to: line } : undefined));
}

function rowText({ predicate, modules, reason }: RowGroup): string {
  return `${code(predicate)} on ${names(modules)}: ${text(reason)}`;
}

function nextOf(fix: string | null): string {
  return fix ? `<br>Next: ${step(fix)}` : "";
}

function step(fix: string): string {
  return /^(assay|git) /.test(fix) ? code(fix) : text(fix);
}

function section(title: string, items: readonly string[], room = SHORT_LIST): string {
  return items.length === 0 ? "" : `### ${title}\n\n${list(items, room)}`;
}

function folded(title: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `<details><summary>${title}</summary>\n\n${list(items, SHORT_LIST)}\n\n</details>`;
}

function names(all: readonly string[]): string {
  const more = all.length - MAX_NAMES;
  return all.slice(0, MAX_NAMES).map((name) => code(name)).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
