import { encodeText } from "../../src/host/text.ts";
import { compareFigures, figuresOf, readTableNumbers } from "../../src/tasks/documents/figures.ts";
import { traceFigures } from "../../src/tasks/documents/trace.ts";
import { assert } from "../support/deps.ts";

function sourceOf(content: string | Uint8Array, path = "t.csv", decimal?: "." | ",") {
  return readTableNumbers(typeof content === "string" ? encodeText(content) : content, path, decimal);
}

function figures(...args: Parameters<typeof sourceOf>) {
  return figuresOf(sourceOf(...args));
}

const PLAIN = "region,units,revenue\nNorth,3,1200.50\nSüd,4,-99.25\n";
const FIGURES = { rows: 2, totals: { units: 7, revenue: 1101.25 } };

Deno.test("a table gives the same figures however it was saved", () => {
  const utf16 = new Uint8Array(new Uint16Array([...`\uFEFF${PLAIN}`].map((letter) => letter.charCodeAt(0))).buffer);
  const saved = [
    PLAIN,
    `\uFEFF${PLAIN.replaceAll("\n", "\r\n")}`,
    PLAIN.replaceAll("\n", "\r"),
    utf16,
    Uint8Array.from(PLAIN, (letter) => letter.charCodeAt(0)),
    PLAIN.replaceAll(",", "\t"),
    PLAIN.replace("\n", "\n,-,[EUR]\n"),
    "```csv\n" + PLAIN + "```\n",
    "region;units;revenue\nNorth;3;1.200,50 €\nSüd;4;-99,25 €",
    "sep=;\nregion;units;revenue\nNorth;3;1 200,50\nSüd;4;99,25-",
    'region, units, revenue\n"North, upper", 3, "$1,200.50"\nSüd, 4, (99.25)',
    `Sales, first draft\nExported 2024-03-01\n\n${PLAIN}`,
    "Sales,,\n,,\nregion,units,revenue\nNorth,3,1200.50\n,,\nSüd,4,-99.25\nTotal,7,1101.25\n\nSource: the shop,,",
  ];
  for (const content of saved) assert.deepEqual(figures(content), FIGURES, `${content}`);
});

Deno.test("JSON tables are lists of records or rows, bare, wrapped or one on each line", () => {
  const records = [{ region: "N", units: 3, revenue: 1200.5 }, { revenue: "-99.25", units: 4, note: null }];
  const rows = [["units", "revenue"], [3, 1200.5], [4, -99.25]];
  for (const value of [records, { data: records, page: 1 }, rows]) {
    assert.deepEqual(figures(JSON.stringify(value), "t.json"), FIGURES);
  }
  assert.deepEqual(figures(records.map((record) => JSON.stringify(record)).join("\n"), "t.jsonl"), FIGURES);
});

Deno.test("one column with decimal commas is not split at them", () => {
  assert.deepEqual(figures("amount\n12,5\n1,25\n"), { rows: 2, totals: { amount: 13.75 } });
});

Deno.test("a number that can be read in two ways gets a message, unless the table or the user settles it", () => {
  assert.throws(() => figures("a;b\nx;1.234\n"), /column "b": cannot tell which mark is the decimal one in "1.234"/);
  assert.equal(figures("a;b\nx;1.234\n", "t.csv", ",").totals.b, 1234);
  assert.equal(figures("a;b\n0,5;1.234\n").totals.b, 1234);
  assert.throws(() => figures("a;b\nx;1.5\ny;1,5\n"), /cannot tell/);
});

Deno.test("what is no table is refused with its cause", () => {
  assert.throws(() => figures(" \n"), /is empty/);
  assert.throws(() => figures('a,b\n1,"2\n3,4\n'), /not a valid table/);
  assert.throws(() => figures("1,2\n3,4\n"), /no header row/);
  assert.throws(() => figures("a,b\nx,1\ny,1,200\nz,3\n"), /more cells than the header/);
  assert.throws(() => figures('[{"a": 1}', "t.json"), /not valid JSON/);
});

Deno.test("a total may move by the tolerance and no more, and a vanished column contradicts", () => {
  const compare = (text: string, tolerance?: number) => compareFigures(FIGURES, sourceOf(text), tolerance);
  assert.equal(compare(PLAIN.replace("1200.50", "1200.505").replace("units", " UNITS")).status, "current");
  assert.deepEqual(compare(PLAIN.replace("1200.50", "1200.51")).contradictions, [
    { figure: "total of revenue", claimed: 1101.25, current: 1101.26 },
  ]);
  assert.equal(compare(PLAIN.replace("1200.50", "1200.51"), 0.02).status, "current");
  assert.deepEqual(compare(PLAIN.replace("units", "boxes")).contradictions, [
    { figure: "total of units", claimed: 7, current: null },
  ]);
  assert.deepEqual(compare(`${PLAIN}West,0,0\n`, 5).contradictions, [{ figure: "rows", claimed: 2, current: 3 }]);
  assert.equal(compare(PLAIN.replace("1200.50", "#REF!")).status, "uncheckable");
});

Deno.test("a document's numbers trace to cells, counts and totals, as rounded as they are written", () => {
  const text = "# 1. Sales in 2024\nOn 5 March (2024-03-05), Q1 and PO-12 were up 8%.\n" +
    "Revenue was $2,202.50, about 2.2k, from 14 units in 4 rows; one order was 1,200.50.\nCosts were 2,202.60 or 2,210.";
  const traced = traceFigures(text, [sourceOf(PLAIN), sourceOf(PLAIN)]);
  assert.deepEqual(traced.filter(({ traced }) => traced).map(({ text }) => text), [
    "$2,202.50",
    "2.2k",
    "14",
    "4",
    "1,200.50",
  ]);
  assert.deepEqual(traced.filter(({ traced }) => !traced).map(({ text, line }) => `${line}: ${text}`), [
    "4: 2,202.60",
    "4: 2,210",
  ]);
});
