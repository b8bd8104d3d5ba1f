import type { GateReport, Row } from "../../gate/mod.ts";
import { counted } from "../../host/mod.ts";
import { groupRows } from "../gate.ts";
import { stepsOf } from "../steps.ts";
import { type Content, type Html, markup } from "./html.ts";
import { badge, fold, type Links, section, someOf } from "./parts.ts";

const MAX_GROUPS = 12;

/** What the change owes and how each part of that stands, with rows that share a cause put together. */
export function rowsSection(gate: GateReport, links: Links): Content {
  const { rows } = gate;
  if (rows.length === 0) return null;
  // Each fix is shown only once, and the page's header has already shown the next step.
  const told = new Set([null, ...stepsOf(gate).map(({ text }) => text)]);
  const lines = groupRows(rows).map((group) => {
    const fix = told.has(group.fix) ? null : group.fix;
    told.add(group.fix);
    const modules = markup`<td class="names">${someOf(group.modules.map((name) => links.modules.link(name)), 4)}</td>`;
    return markup`<tr>${findingCells({ ...group, fix }, links, modules)}</tr>`;
  });
  const rest = lines.slice(MAX_GROUPS);
  const met = rows.filter(({ status }) => status === "ok").length;
  return section(
    "owed",
    "Owed",
    `${met} of ${counted(rows.length, "requirement")} met`,
    markup`<div class="list"><table>${lines.slice(0, MAX_GROUPS)}</table>
      ${rest.length > 0 && fold(`and ${rest.length} more, none worse`, markup`<table>${rest}</table>`)}</div>`,
  );
}

/** A row's cells. `subject` goes between the predicate and the reason. */
export function findingCells(row: Omit<Row, "module">, links: Links, subject?: Content): Html {
  const { status, predicate, reason, fix, claim, untested } = row;
  return markup`<td class="tight">${badge(status)}</td><td class="tight">${predicate}</td>${subject}
    <td>${untested && status === "ok" && markup`<b>untested</b>, but the check passed: `}${reason}
    ${fix !== null && markup`<div><kbd>${fix}</kbd></div>`}</td>
    <td class="tight">${claim !== null && links.claims.link(claim)}</td>`;
}
