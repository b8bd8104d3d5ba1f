import type { ChangedEdge, GraphDiff } from "../../gate/commands/graph_diff.ts";
import type { ChangeReport } from "../../gate/commands/report.ts";
import type { DiffLine, FileDiff, Place } from "../../gate/mod.ts";
import { counted } from "../../host/mod.ts";
import { graphDiffSummary, placeOf } from "../graph_diff.ts";
import type { Outline } from "../summary/outline.ts";
import { type LineMark, lineRow, markOf, MARKS, type ShownDiff } from "./diff.ts";
import { type Content, type Html, markup } from "./html.ts";
import { fold, type Links, section } from "./parts.ts";
import { detailsOf, quotedBy } from "./summary.ts";

/** A change of no more lines is shown open. */
const SHORT_CHANGE = 150;

/** The diff, with each line's mark and each place's reason, and what it does to the graph. */
export function filesSection({ files, structure, gate }: ChangeReport, { places }: Outline, links: Links): Content {
  if (files.length === 0) return null;
  const notRun = new Map(gate.rows.flatMap(({ linesNotRun = {} }) => Object.entries(linesNotRun)));
  const placesIn = Map.groupBy(places, ({ path }) => path);
  const isShort = files.reduce((sum, { hunks }) => sum + hunks.flat().length, 0) <= SHORT_CHANGE;
  const entries = files.map((file) => {
    const [missed, own] = [new Set(notRun.get(file.path)), placesIn.get(file.path) ?? []];
    const options = { id: links.files.idOf(file.path), open: isShort || own.length > 0 };
    return fold(summaryOf(file, missed), diffTable(file, links.diff, missed, own), options);
  });
  const body = markup`<div class="list diffs">${structureEntry(structure, links)}${entries}</div>`;
  return section("files", "Change", counted(files.length, "file"), body);
}

function summaryOf({ path, change, note, hunks }: FileDiff, missed: ReadonlySet<number>): Html {
  const lines = hunks.flat();
  const lacking = (side: "old" | "new"): number => lines.filter((line) => line[side] === undefined).length;
  const [added, removed] = [lacking("old"), lacking("new")];
  const marked = Map.groupBy(lines, markOf);
  const tallies = Object.entries(MARKS).map(([mark, { word, tone }]) => {
    const count = marked.get(mark as LineMark)?.length;
    return count && markup`<span class="${tone}">${word}: ${count}</span>`;
  });
  return markup`<span class="badge plain">${change}</span><code>${path}</code>
    ${added > 0 && markup`<ins>+${added}</ins>`}${removed > 0 && markup`<del>−${removed}</del>`}
    <span class="aside">${note}</span>
    ${missed.size > 0 && markup`<span class="badge warn">${counted(missed.size, "line")} that no test ran</span>`}
    <span class="tallies">${tallies}</span>`;
}

function diffTable(
  { path, hunks }: FileDiff,
  diff: ShownDiff,
  missed: ReadonlySet<number>,
  places: readonly Place[],
): Content {
  const starts = new Set(hunks.slice(1).map(([first]) => first));
  // A reason stands under the last line of its place, as a reviewer's comment would.
  const ending = Map.groupBy(places, ({ spans: [span] }) => span && diff.lineAt(path, span.to));
  const comment = (place: Place): Html =>
    markup`<tr class="comment warn"><td colspan="4">${place.reason}</td><td>${detailsOf(place)}</td></tr>`;
  const shown = diff.linesOf(path);
  const rows = shown.map((line) => [
    starts.has(line) && markup`<tr class="gap"><td colspan="5"></td></tr>`,
    lineRow(line, {
      id: diff.idOf(line),
      remarks: [endingOf(line), missed.has(line.new ?? 0) && "no test ran this"],
      quoted: ending.get(line)?.flatMap(quotedBy),
    }),
    ending.get(line)?.map(comment),
  ]);
  const cut = hunks.flat().length - shown.length;
  return [
    rows.length > 0 && markup`<table class="diff">${rows}</table>`,
    cut > 0 && markup`<p class="cut">${counted(cut, "more line")} not shown: read them with <kbd>git diff</kbd></p>`,
  ];
}

/** An unusual ending may be all that changed in a line. */
function endingOf({ old, new: now, text }: DiffLine): string | false {
  if (old !== undefined && now !== undefined) return false;
  return text.endsWith("\r\n") ? "CRLF" : !text.endsWith("\n") && "no line break";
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
