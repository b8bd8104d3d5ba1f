import type { ChangeReport } from "../../gate/commands/report.ts";
import type { GateReport } from "../../gate/mod.ts";
import { VERSION } from "../../host/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { headline, nextStep } from "../gate.ts";
import { claimsSection } from "./claims.ts";
import { filesSection } from "./files.ts";
import { type Content, Html, markup } from "./html.ts";
import { linksOf, severity, toneOf } from "./parts.ts";
import { radiusSections } from "./radius.ts";
import { rowsSection } from "./rows.ts";
import { STYLESHEET } from "./stylesheet.ts";

/** The page needs no script and fetches nothing, so the browser is told to allow neither. */
const CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** A report as one HTML page that needs nothing else. The same report gives the same bytes. */
export function reportHtml(report: ChangeReport): string {
  const { project, base, gate } = report;
  const links = linksOf(report);
  const radius = radiusSections(report, links);
  const sections: [id: string, title: string, Content][] = [
    ["owed", "Owed", rowsSection(gate, links)],
    ["radius", "Radius", radius.picture],
    ["files", "Change", filesSection(report, links)],
    ["claims", "Evidence", claimsSection(report, links)],
    ["modules", "Modules", radius.list],
  ];
  const present = sections.filter(([, , content]) => content !== null);
  return markup`<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${gate.verdict.toUpperCase()} · ${project} · Assay</title><style>${new Html(STYLESHEET)}</style></head><body>
    <nav><span><b>${project}</b> <span class="aside">against ${base.ref}</span></span>
      ${present.map(([id, title]) => markup`<a href="#${id}">${title}</a>`)}</nav>
    <main>${verdictOf(gate)}${present.map(([, , content]) => content)}</main>
    <footer>The working tree at <code>${shortId(base.head)}</code>, compared with <code>${
    shortId(base.mergeBase)
  }</code>
      and judged by the policy at <code>${shortId(base.tip)}</code>. Made by Assay ${VERSION}.
      This page is not signed: <kbd>assay gate</kbd> decides.</footer></body></html>`.source;
}

function verdictOf(gate: GateReport): Html {
  const next = nextStep(gate);
  const groups = [...Map.groupBy(gate.rows, ({ status }) => status)].sort(([a], [b]) => severity(b) - severity(a));
  const shares = groups.map(([status, { length }]) =>
    markup`<span class="${toneOf(status)}" style="flex-grow:${length}">${length} ${status}</span>`
  );
  const problems = gate.problems.map(({ message, fix }) =>
    markup`<p class="problem bad"><b>Problem:</b> ${message}<br><b>Fix:</b> ${fix}</p>`
  );
  return markup`<header><h1><span class="verdict ${
    gate.verdict === "pass" ? "good" : "bad"
  }">${gate.verdict.toUpperCase()}</span>
    ${headline(gate)}</h1>
    ${gate.changedFiles.length > 0 && markup`<p class="aside">Why this level: ${gate.reason}</p>`}
    ${shares.length > 0 && markup`<div class="shares">${shares}</div>`}
    ${problems}${gate.notes.map((note) => markup`<p class="note"><b>Note:</b> ${note}</p>`)}
    ${next && problems.length === 0 && markup`<p class="next"><b>Next:</b> <kbd>${next}</kbd></p>`}</header>`;
}
