// The top of the page: what fails, where to look, and what can be skimmed.

import { type ChangedTest, type Fault, permalink, type Place } from "../../gate/mod.ts";
import { counted } from "../../host/mod.ts";
import {
  addressOf,
  heldText,
  type Outline,
  placeOf,
  quotesIn,
  tallyOf,
  versionsText,
  withoutChangeText,
} from "../summary/outline.ts";
import { lineRow } from "./diff.ts";
import { type Content, type Html, markup, preformatted } from "./html.ts";
import { badge, fold, type Links, section, someOf } from "./parts.ts";

const [MAX_CARDS, MAX_ROWS] = [12, 8];
const FORGES = { github: "GitHub", gitlab: "GitLab" } as const;

/** Each test that failed, with its assertion, and each finding of a check. */
export function faultsSection(id: string, heading: string, faults: readonly Fault[], links: Links): Content {
  const card = ({ check, blocks, title, path, line, message }: Fault): Html => {
    const where = path === undefined ? markup`<code>${check}</code>` : links.line(placeOf({ path, line }), path, line);
    return markup`<article class="card ${blocks ? "bad" : "plain"}"><h3>${where}<span>${title}</span></h3>
      ${message && markup`<pre>${preformatted(message)}</pre>`}</article>`;
  };
  return faults.length === 0 ? null : section(id, heading, null, firstFew(faults.map(card)));
}

/** The places in order of concern, each with its code. */
export function placesSection({ places, approved, permalinks }: Outline, links: Links): Content {
  const card = (place: Place): Html => {
    const { reason, path, spans, excerpt } = place;
    const address = permalink(permalinks, path, spans[0]);
    const isShort = excerpt?.more === 0 && spans.length === 1;
    const lines = isShort && links.diff.around(path, spans[0]!) || excerpt?.lines;
    const rows = lines?.map((line) => lineRow(line, { quoted: line.look ? quotedBy(place) : [] })) ?? [];
    return markup`<article class="card ${approved ? "plain" : "warn"}">
      <h3>${links.line(addressOf(place), path, spans[0]?.from)}<span class="badge">${reason}</span>
        ${address && markup`<a class="forge" href="${address}">on ${FORGES[permalinks!.forge]} ↗</a>`}</h3>
      ${detailsOf(place)}${rows.length > 0 && markup`<table class="diff">${rows}</table>`}
      ${
      !!excerpt?.more && markup`<p class="aside">and ${counted(excerpt.more, "more line")} in the diff</p>`
    }</article>`;
  };
  if (places.length === 0) return null;
  const aside = `${counted(places.length, "place")}, in order of concern`;
  return section("look", approved ? "What a person approved" : "Where to look", aside, firstFew(places.map(card)));
}

/** What tests hold, and what became of tests, exported names and dependencies. */
export function skimSection(outline: Outline, links: Links): Content {
  const { held, tests, exports, dependencies } = outline;
  const codes = (names: readonly string[]): Content => someOf(names.map((name) => markup`<code>${name}</code>`), 6);
  const testRow = (test: ChangedTest): Content[] => [
    badge(test.change),
    links.line(test.title ? placeOf(test) : test.path, test.path, test.line),
    [test.title, markup`<span class="aside apart">${withoutChangeText(test)}</span>`],
  ];
  const groups = [
    group(
      "Held",
      heldText(outline),
      held.map((file) => [
        badge("held"),
        links.line(addressOf(file), file.path, file.spans[0]?.from),
        file.by.length > 0 && [markup`<span class="aside">by</span> `, someOf(file.by, 3)],
      ]),
    ),
    group("Tests", tallyOf(tests), tests.map(testRow)),
    group(
      "Exported names",
      "",
      exports.map(({ change, path, names }) => [badge(change), links.files.link(path), codes(names)]),
    ),
    group(
      "Dependencies",
      "",
      dependencies.map((each) => [
        badge(each.kind),
        links.files.link(each.path),
        markup`<code>${each.name}</code> <span class="aside">${versionsText(each)}</span>`,
      ]),
    ),
  ].filter((each) => each);
  return groups.length === 0
    ? null
    : section("skim", "What can be skimmed", null, markup`<div class="list">${groups}</div>`);
}

/** Why a place is listed. */
export function detailsOf({ details }: Place): Content {
  return details.map((detail) =>
    markup`<p>${quotesIn(detail).map((part, index) => index % 2 === 0 ? part : markup`<code>${part}</code>`)}</p>`
  );
}

/** The code that a place's details are about. */
export function quotedBy({ details }: Place): string[] {
  return details.flatMap((detail) => quotesIn(detail)[1] ?? []);
}

function firstFew(cards: readonly Html[]): Content {
  const rest = cards.slice(MAX_CARDS);
  return [cards.slice(0, MAX_CARDS), rest.length > 0 && fold(`and ${rest.length} more`, rest)];
}

function group(title: string, aside: string | undefined, rows: readonly Content[][]): Content {
  const table = (some: readonly Content[][]): Html =>
    markup`<table>${some.map((cells) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`)}</table>`;
  const rest = rows.slice(MAX_ROWS);
  return rows.length > 0 &&
    markup`<div class="group"><h3>${title} <span class="aside">${aside}</span></h3>
      ${table(rows.slice(0, MAX_ROWS))}${rest.length > 0 && fold(`and ${rest.length} more`, table(rest))}</div>`;
}
