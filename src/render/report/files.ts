import type { ChangedEdge, GraphDiff } from "../../gate/commands/graph_diff.ts";
import type { ChangeReport } from "../../gate/commands/report.ts";
import type { DiffLine, FileDiff } from "../../gate/mod.ts";
import { counted } from "../../host/mod.ts";
import { graphDiffSummary, placeOf } from "../graph_diff.ts";
import { type Content, type Html, markup, preformatted } from "./html.ts";
import { fold, type Links, section } from "./parts.ts";

// Limits on the diff that is shown, since a longer page is slow to open. The page says where it was cut.
const [MAX_FILE_LINES, MAX_PAGE_LINES, MAX_LINE_LENGTH] = [1000, 20_000, 500];
/** A change of no more lines is shown open. */
const SHORT_CHANGE = 150;

/** The diff, with the lines that no test ran marked, and what it does to the graph. */
export function filesSection({ files, structure, gate }: ChangeReport, links: Links): Content {
  if (files.length === 0) return null;
  const notRun = new Map(gate.rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun)));
  const open = files.reduce((sum, { hunks }) => sum + hunks.flat().length, 0) <= SHORT_CHANGE;
  let room = MAX_PAGE_LINES;
  const entries = files.map((file) => {
    const most = Math.min(MAX_FILE_LINES, room, file.hunks.flat().length);
    room -= most;
    const missed = new Set(notRun.get(file.path));
    return fold(summaryOf(file, missed), diffTable(file, most, missed), { id: links.files.idOf(file.path), open });
  });
  const body = markup`<div class="list diffs">${structureEntry(structure, links)}${entries}</div>`;
  return section("files", "Change", counted(files.length, "file"), body);
}

function summaryOf({ path, change, note, hunks }: FileDiff, missed: ReadonlySet<number>): Html {
  const lacking = (side: "old" | "new"): number => hunks.flat().filter((line) => line[side] === undefined).length;
  const [added, removed] = [lacking("old"), lacking("new")];
  return markup`<span class="badge plain">${change}</span><code>${path}</code>
    ${added > 0 && markup`<ins>+${added}</ins>`}${removed > 0 && markup`<del>−${removed}</del>`}
    <span class="aside">${note}</span>
    ${missed.size > 0 && markup`<span class="badge warn">${counted(missed.size, "line")} that no test ran</span>`}`;
}

function diffTable({ hunks }: FileDiff, most: number, missed: ReadonlySet<number>): Content {
  const lines = hunks.flat();
  const starts = new Set(hunks.slice(1).map(([first]) => first));
  const rows = lines.slice(0, most).map((line) => [
    starts.has(line) && markup`<tr class="gap"><td colspan="4"></td></tr>`,
    lineRow(line, missed.has(line.new ?? 0)),
  ]);
  const cut = lines.length - most;
  return [
    rows.length > 0 && markup`<table class="diff">${rows}</table>`,
    cut > 0 && markup`<p class="cut">${counted(cut, "more line")} not shown: read them with <kbd>git diff</kbd></p>`,
  ];
}

function lineRow(line: DiffLine, notRun: boolean): Html {
  const [kind, sign] = line.old === undefined ? ["added", "+"] : line.new === undefined ? ["removed", "−"] : [];
  const text = line.text.replace(/\r?\n$/, "");
  const remarks = [
    text.length > MAX_LINE_LENGTH && `${text.length - MAX_LINE_LENGTH} more characters`,
    kind && line.text.endsWith("\r\n") && "CRLF",
    kind && !line.text.endsWith("\n") && "no line break",
    notRun && "no test ran this",
  ].filter((remark) => remark);
  return markup`<tr class="${kind} ${
    notRun && "not-run"
  }"><td>${line.old}</td><td>${line.new}</td><td>${sign}</td><td>${preformatted(text.slice(0, MAX_LINE_LENGTH))}${
    remarks.map((remark) => markup`<i>${remark}</i>`)
  }</td></tr>`;
}

function structureEntry(diff: GraphDiff, { modules }: Links): Content {
  const summary = graphDiffSummary(diff);
  const [plus, minus] = [markup`<ins>+</ins>`, markup`<del>−</del>`];
  const edge = (sign: Html, each: ChangedEdge): Html =>
    markup`<li>${sign} ${modules.link(each.from)} uses ${modules.link(each.to)}
      <span class="aside">${placeOf(each)}${each.inCycle && ", in a cycle"}</span></li>`;
  const items = [
    diff.addedModules.map((name) => markup`<li>${plus} ${modules.link(name)}</li>`),
    diff.removedModules.map((name) => markup`<li>${minus} ${modules.link(name)}</li>`),
    diff.addedEdges.map((each) => edge(plus, each)),
    diff.removedEdges.map((each) => edge(minus, each)),
  ];
  const cycle = diff.addedEdges.some(({ inCycle }) => inCycle) &&
    markup`<span class="badge warn">adds to a cycle</span>`;
  return summary &&
    fold(markup`<span class="badge plain">graph</span>${summary}${cycle}`, markup`<ul class="edges">${items}</ul>`);
}
