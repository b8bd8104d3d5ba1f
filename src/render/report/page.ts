import type { ChangeReport } from "../../gate/commands/report.ts";
import type { FileDiff, GateReport, LineCounts } from "../../gate/mod.ts";
import { VERSION } from "../../host/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { type Outline, outlineOf } from "../summary/outline.ts";
import { stepsOf } from "../steps.ts";
import { claimsSection } from "./claims.ts";
import { contractsSection } from "./contracts.ts";
import { MARKS } from "./diff.ts";
import { filesSection } from "./files.ts";
import { type Content, Html, markup } from "./html.ts";
import { linksOf, severity, toneOf } from "./parts.ts";
import { radiusSections } from "./radius.ts";
import { rowsSection } from "./rows.ts";
import { STYLESHEET } from "./stylesheet.ts";
import { faultsSection, placesSection, skimSection } from "./summary.ts";

/** The page needs no script and fetches nothing, so the browser is told to allow neither. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STATE_TONES = { pass: "good", waiting: "warn", fail: "bad" } as const;

/** A report as one HTML page that needs nothing else. The same report gives the same bytes. */
export function reportHtml(found: ChangeReport): string {
  const { project, base, gate } = found;
  const outline = outlineOf(gate);
  const report = { ...found, files: inOrderOfReading(found.files, outline) };
  const links = linksOf(report, outline);
  const radius = radiusSections(report, links);
  // The rows lead where they are the answer: when something is broken, and when no line is judged.
  const [owed, rowsLead] = [rowsSection(gate, links), outline.state === "fail" || !outline.lines];
  const sections: [id: string, title: string, Content][] = [
    ["faults", "Fails", faultsSection("faults", "What fails", outline.faults, links)],
    ["contracts", "Asked", contractsSection(gate.contracts ?? [])],
    ["owed", "Owed", rowsLead ? owed : null],
    ["look", "Look", placesSection(outline, links)],
    ["lesser", "Also failed", faultsSection("lesser", "What else failed", outline.lesserFaults, links)],
    ["skim", "Skim", skimSection(outline, links)],
    ["files", "Change", filesSection(report, outline, links)],
    ["owed", "Owed", rowsLead ? null : owed],
    ["radius", "Radius", radius.picture],
    ["claims", "Evidence", claimsSection(report, links)],
    ["modules", "Modules", radius.list],
  ];
  const present = sections.filter(([, , content]) => content !== null);
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${outline.state.toUpperCase()} · ${project} · Assay</title><style>${new Html(
    STYLESHEET,
  )}</style></head><body>
    <nav><span><b>${project}</b> <span class="aside">against ${base.ref}</span></span>
      ${present.map(([id, title]) => markup`<a href="#${id}">${title}</a>`)}</nav>
    <main>${verdictOf(gate, outline)}${present.map(([, , content]) => content)}</main>
    <footer>The working tree at <code>${shortId(base.head)}</code>, compared with <code>${
    shortId(base.mergeBase)
  }</code>
      and judged by the policy at <code>${shortId(base.tip)}</code>. Made by Assay ${VERSION}.
      This page is not signed: <kbd>assay gate</kbd> decides.</footer></body></html>`.source;
}

/** The files that have a place come first, in order of concern. */
function inOrderOfReading(files: readonly FileDiff[], { places }: Outline): FileDiff[] {
  const ranks = new Map([...new Set(places.map(({ path }) => path))].map((path, rank) => [path, rank]));
  const rankOf = ({ path }: FileDiff): number => ranks.get(path) ?? ranks.size;
  return files.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function verdictOf(gate: GateReport, { state, awaited, gist, lines }: Outline): Html {
  const shares = (lines ? sharesOfLines(lines) : sharesOfRows(gate)).filter(({ count }) => count > 0).map((
    { tone, count, word },
  ) => markup`<span class="${tone}" style="flex-grow:${count}">${count} ${word}</span>`);
  const problems = gate.problems.map(({ message, fix }) =>
    markup`<p class="problem bad"><b>Problem:</b> ${message}<br><b>Fix:</b> ${fix}</p>`
  );
  const steps = stepsOf(gate).map(({ label, text }) =>
    markup`<p class="next"><b>${label}:</b> ${/^(assay|git) /.test(text) ? markup`<kbd>${text}</kbd>` : text}</p>`
  );
  const word = state === "waiting" ? `WAITING for ${awaited}` : state.toUpperCase();
  return markup`<header><h1><span class="verdict ${STATE_TONES[state]}">${word}</span> ${gist}</h1>
    ${!lines && gate.changedFiles.length > 0 && markup`<p class="aside">Why this level: ${gate.reason}</p>`}
    ${shares.length > 0 && markup`<div class="shares">${shares}</div>`}
    ${problems}${gate.notes.map((note) => markup`<p class="note"><b>Note:</b> ${note}</p>`)}
    ${problems.length === 0 && steps}</header>`;
}

/** One part of the bar under the verdict. */
interface Share {
  readonly tone: string;
  readonly count: number;
  readonly word: string;
}

function sharesOfLines({ look, unjudged, held, exempt }: LineCounts): Share[] {
  return [
    { ...MARKS.look, count: look, word: "to look at" },
    { ...MARKS.unjudged, count: unjudged },
    { ...MARKS.held, count: held },
    { ...MARKS.exempt, count: exempt, word: exempt === 1 ? "needs nothing" : "need nothing" },
  ];
}

function sharesOfRows({ rows }: GateReport): Share[] {
  return [...Map.groupBy(rows, ({ status }) => status)].sort(([a], [b]) => severity(b) - severity(a))
    .map(([status, { length }]) => ({ tone: toneOf(status), count: length, word: status }));
}
