import { graphlib, layout } from "../../host/libraries/dagre.ts";
import { safe } from "../style.ts";
import type { Arrow, Box } from "./boxes.ts";
import { type Html, markup } from "./html.ts";
import { moduleLabel, NOTHING_OWED, toneOf } from "./parts.ts";

interface Point {
  readonly x: number;
  readonly y: number;
}

// Labels are set in a fixed-width font, so that their width is known without a browser.
const [TITLE_STEP, CAPTION_STEP, PADDING, HEIGHT] = [7.3, 6.4, 10, 36];
const MAX_TITLE = 36;
/** A wider picture scrolls, so that its text stays legible. */
const SMALLEST_SCALE = 0.8;

/** Draws the boxes from the change outwards. Each is a link to the place that `idOf` names. */
export function picture(boxes: readonly Box[], arrows: readonly Arrow[], idOf: (box: Box) => string): Html {
  const graph = new graphlib.Graph();
  graph.setGraph({ rankdir: "LR", nodesep: 8, edgesep: 8, ranksep: 56, marginx: 8, marginy: 8 });
  const places = boxes.map((box) => ({ width: widthOf(box), height: HEIGHT, x: 0, y: 0 }));
  const routes = arrows.map(({ shortest }) => ({ weight: shortest ? 4 : 1, points: [] as Point[] }));
  places.forEach((place, index) => graph.setNode(`n${index}`, place));
  // Dagre stacks from the bottom up, and the worst box should be on top.
  for (const [index, { from, to }] of [...arrows.entries()].reverse()) {
    graph.setEdge(`n${from}`, `n${to}`, routes[index]);
  }
  layout(graph);
  // The boxes of a column get one width, so that no arrow to a narrow one passes behind a wide one.
  const widthAt = (x: number): number =>
    Math.max(0, ...places.filter((place) => place.x === x).map(({ width }) => width));
  for (const place of places) place.width = widthAt(place.x);

  const lines = arrows.map(({ from, to, shortest }, index) => {
    const [source, target] = [places[from]!, places[to]!];
    const way = Math.sign(target.x - source.x);
    const start = { x: source.x + way * source.width / 2, y: source.y };
    const end = { x: target.x - way * (target.width / 2 + 1), y: target.y };
    // Dagre gives a point in each column that the arrow passes, and in each gap. Those in the gaps only make it wobble.
    const passed = routes[index]!.points.slice(1, -1).filter((_, n) => n % 2 === 1);
    const flats = passed.flatMap(({ x, y }) => [-way, way].map((side) => ({ x: x + side * widthAt(x) / 2, y })));
    return markup`<path class="arrow ${!shortest && "other"}" d="${curve([start, ...flats, end])}"/>`;
  });
  const [width, height] = [Math.ceil(graph.graph().width), Math.ceil(graph.graph().height)];
  return markup`<svg viewBox="0 0 ${width} ${height}" role="group" aria-label="The modules that the change reaches"
    style="max-width:${width}px;min-width:${Math.round(width * SMALLEST_SCALE)}px">
    <marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse"
      orient="auto"><path d="M0 0 8 4 0 8z"/></marker>
    ${lines}${boxes.map((box, index) => drawn(box, places[index]!, idOf(box)))}</svg>`;
}

/** "shop/cart", or "shop/*" for several modules. */
export function titleOf({ folder, members }: Box): string {
  if (members.length === 1) return moduleLabel(folder);
  return folder === "." ? "various folders" : `${folder}/*`;
}

function captionOf({ members }: Box): string {
  const [{ status, changed }] = members;
  return [members.length > 1 && `${members.length} modules`, changed && "changed", status ?? NOTHING_OWED]
    .filter(Boolean).join(" · ");
}

/** The end of a path says more than its start. */
function shortTitle(box: Box): string {
  const characters = [...safe(titleOf(box))];
  if (characters.length <= MAX_TITLE) return characters.join("");
  return `…${characters.slice(1 - MAX_TITLE).join("").replace(/^[^/]*(?=\/[^*])/, "")}`;
}

function widthOf(box: Box): number {
  // East Asian scripts and emoji take two cells.
  const cells = shortTitle(box).replace(/[\u2e80-\u{10ffff}]/gu, "  ").length;
  return Math.ceil(Math.max(cells * TITLE_STEP, captionOf(box).length * CAPTION_STEP)) + 2 * PADDING;
}

function drawn(box: Box, { x, y, width }: Point & { width: number }, id: string): Html {
  const [{ status, changed }] = box.members;
  const card = (offset: number): Html =>
    markup`<rect x="${offset}" y="${offset}" width="${width}" height="${HEIGHT}" rx="6"/>`;
  return markup`<a href="#${id}" class="box ${toneOf(status)} ${changed && "changed"}">
    <g transform="translate(${x - width / 2} ${y - HEIGHT / 2})"><title>${titleOf(box)}</title>
    ${box.members.length > 1 && card(3)}${card(0)}
    <text x="${PADDING}" y="15">${shortTitle(box)}</text>
    <text x="${PADDING}" y="29" class="caption">${captionOf(box)}</text></g></a>`;
}

/** Through each point, and level at each. */
function curve(points: readonly Point[]): string {
  return points.map(({ x, y }, index) => {
    const last = points[index - 1];
    return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
  }).join("");
}
