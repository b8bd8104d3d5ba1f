import type { ChangeReport, ReportedModule } from "../../gate/commands/report.ts";
import type { Row } from "../../gate/mod.ts";
import { counted } from "../../host/mod.ts";
import { placeOf } from "../graph_diff.ts";
import { edgeLabel } from "../structure.ts";
import { arrowsOf, type Box, boxesOf } from "./boxes.ts";
import { type Content, type Html, markup } from "./html.ts";
import { badge, fold, type Links, moduleLabel, section } from "./parts.ts";
import { picture, titleOf } from "./picture.ts";
import { findingCells } from "./rows.ts";

const BY_NAME = new Intl.Collator("en", { numeric: true });

/** The picture of the radius, and the list that says why each module is in it. */
export function radiusSections({ modules, gate }: ChangeReport, links: Links): { picture: Content; list: Content } {
  if (modules.length === 0) return { picture: null, list: null };
  const boxes = boxesOf(modules);
  const idOf = (box: Box): string =>
    box.members.length > 1 ? `box-${boxes.indexOf(box)}` : links.modules.idOf(box.folder)!;
  const rowsOf = Map.groupBy(gate.rows, ({ module }) => module);
  const entry = (module: ReportedModule): Html => moduleEntry(module, rowsOf.get(module.name) ?? [], links);
  const entries = boxes.map((box) => {
    const { members } = box;
    if (members.length === 1) return entry(members[0]);
    const count = `${members.length} modules${members[0].changed ? ", changed" : ""}`;
    const summary = markup`${badge(members[0].status)}<code>${titleOf(box)}</code><span class="aside">${count}</span>`;
    const byName = members.toSorted((a, b) => BY_NAME.compare(a.name, b.name));
    return fold(summary, markup`<div class="list">${byName.map(entry)}</div>`, { id: idOf(box) });
  });
  const folded = boxes.length < modules.length && " A stack is a folder's modules of one status.";
  return {
    picture: section(
      "radius",
      "Radius",
      ["Arrows show how the change travels; a dashed one is a longer way.", folded],
      markup`<figure>${picture(boxes, arrowsOf(boxes), idOf)}</figure>`,
    ),
    list: section(
      "modules",
      "Modules",
      `${counted(modules.length, "module")}, the worst first`,
      markup`<div class="list">${entries}</div>`,
    ),
  };
}

function moduleEntry(module: ReportedModule, rows: readonly Row[], links: Links): Html {
  const { name, status, changed, via, cause, steps } = module;
  const untested = rows.some((row) => row.untested) && "; no test reaches it";
  const how = changed ? "changed" : via === null ? "affected" : `through ${moduleLabel(via)}`;
  const chain = steps.map((step) =>
    markup`<li><code>${placeOf({ file: step.from, line: step.line })}</code>
      <span class="aside">${edgeLabel(step)} →</span> ${links.files.link(step.to)}</li>`
  );
  const owed = rows.map((row) => markup`<tr>${findingCells(row, links)}</tr>`);
  return fold(
    markup`${badge(status)}<code>${moduleLabel(name)}</code><span class="aside">${how}${untested}</span>`,
    [
      cause !== null && markup`<p>Affected by ${links.files.link(cause)}${steps.length > 0 && ":"}</p>`,
      steps.length > 0 && markup`<ol class="chain">${chain}</ol>`,
      rows.length > 0 && markup`<table>${owed}</table>`,
    ],
    { id: links.modules.idOf(name) },
  );
}
