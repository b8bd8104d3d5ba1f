import { judgeCoverage, type SourceState } from "../../src/tasks/reads/coverage.ts";
import { expectSeries } from "../../src/tasks/reads/expect_series.ts";
import { findPeriod } from "../../src/tasks/reads/find_period.ts";
import { edgeOf, labelOf, periodAt, UNITS } from "../../src/tasks/reads/period.ts";
import type { Question } from "../../src/tasks/reads/request.ts";
import { assert, fc } from "../support/deps.ts";

const two = (number: number) => String(number).padStart(2, "0");
const upTo = (count: number) => Array.from({ length: count }, (_, at) => at + 1);
const months = (name: (month: string) => string, ...without: number[]) =>
  upTo(12).filter((month) => !without.includes(month)).map((month) => name(two(month)));
const YEAR = months((month) => `report-2024-${month}.csv`);

function cover(paths: string[], question: Question = {}, states: Record<string, SourceState> = {}, folder = "") {
  return judgeCoverage(expectSeries(paths, question, folder), { stateOf: (path) => states[path] ?? "read" });
}

Deno.test("twelve monthly reports with March absent are eleven of twelve, and not complete", () => {
  const coverage = cover(months((month) => `report-2024-${month}.csv`, 3), { request: "2024" });
  assert.equal(coverage.summary, "11 of 12 2024 monthly reports — not in this folder: 03/2024");
  assert.deepEqual([coverage.complete, coverage.required, coverage.read], [false, 12, 11]);
  assert.equal(cover(YEAR, { request: "2024" }).complete, true);
});

Deno.test("periods are found in names as people write them", () => {
  const spellings = {
    "04/2031": "2031-04|2031_4|04-2031|4.2031|203104|042031|sales_April_2031|APRIL 2031|2031 apr|SalesApril2031|" +
      "aPrIl-2031|2031M04|April sales 2031|2031/04|v2_2031-04|2031-04_v2|2031-04 (1)|store 7 2031-04|2031-04 April",
    "09/2031": "Sept 2031|sep2031|Sept. 2031|2031-September",
    "Q2 2031": "2031-Q2|q2_2031|2031Q2|2Q2031|Quarter 2 2031|2nd quarter 2031|Q2 results 2031",
    "2031-W05": "2031-W05|2031w5|week 5 2031|KW05_2031",
    "2020-W53": "2020-W53",
    "2031-04-25": "2031-04-25|20310425|2031_4_25|25 April 2031|Apr 25th, 2031|25.04.2031|04-25-2031|25042031|" +
      "log-20310425T101500|2031-04-25 10-15",
    "2031": "annual 2031|FY2031|market 2031|summary_2031|v2 2031",
  };
  for (const [label, names] of Object.entries(spellings)) {
    for (const name of names.split("|")) {
      const found = findPeriod(name);
      const period = found?.dmy ?? found?.mdy;
      assert.equal(period && labelOf(period), label, name);
    }
  }
});

Deno.test("a date that no calendar has is not taken for a longer period", () => {
  for (const name of ["2024-02-30", "2024-13", "2021-W53", "2024-Q5"]) {
    assert.equal(findPeriod(name)?.dmy, undefined, name);
  }
  const coverage = cover([...YEAR, "report-2024-13.csv"]);
  assert.deepEqual([coverage.required, coverage.unmatched], [12, ["report-2024-13.csv"]]);
});

Deno.test("every period's label reads back as that period, and agrees with Temporal on ISO weeks", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -20_000, max: 60_000 }), fc.constantFrom(...UNITS), (day, unit) => {
      const period = { unit, index: periodAt(unit, day) };
      assert.deepEqual(findPeriod(labelOf(period))?.dmy, period);
      assert.ok(edgeOf(period, "first", "day") <= day && day <= edgeOf(period, "last", "day"));
      const date = Temporal.PlainDate.from("1970-01-01").add({ days: day });
      if (unit === "week") assert.equal(labelOf(period), `${date.yearOfWeek}-W${two(date.weekOfYear!)}`);
    }),
    { seed: 8, numRuns: 1000 },
  );
});

Deno.test("a year has 52 or 53 ISO weeks, and 365 or 366 days", () => {
  const required = (name: string, year: string) => cover([name], { request: year }).required;
  assert.deepEqual([required("2020-W01.csv", "2020"), required("2021-W01.csv", "2021")], [53, 52]);
  assert.deepEqual([required("2024-01-01.log", "2024"), required("2023-01-01.log", "2023")], [366, 365]);
});

Deno.test("requests name a year, a period, a range or the last few", () => {
  const ranges = {
    "Summarise all 12 monthly reports for 2024": "01/2024 12/2024",
    "May I have the totals for 2024?": "01/2024 12/2024",
    "I want to see 2024": "01/2024 12/2024",
    "Q2 2024": "04/2024 06/2024",
    "the second quarter of 2024": "04/2024 06/2024",
    "H2 2024": "07/2024 12/2024",
    "May 2024": "05/2024 05/2024",
    "2024-05": "05/2024 05/2024",
    "05-2024": "05/2024 05/2024",
    "may-2024": "05/2024 05/2024",
    "2024-Q2": "04/2024 06/2024",
    "March to June 2024": "03/2024 06/2024",
    "Jan-Mar 2024": "01/2024 03/2024",
    "from 2023-11 through 2024-02": "11/2023 02/2024",
    "November to February 2024": "11/2023 02/2024",
    "between Q1 and Q3 2024": "01/2024 09/2024",
    "2023-2024": "01/2023 12/2024",
    "since October 2024": "10/2024 12/2024",
    "last 3 months": "10/2024 12/2024",
    "the past two quarters": "07/2024 12/2024",
    "last 14 months": "11/2023 12/2024",
    "the previous eighteen months": "07/2023 12/2024",
    "last 3 reports": "10/2024 12/2024",
    "the first 3 months of 2024": "01/2024 03/2024",
    "last quarter of 2023": "10/2023 12/2023",
    "an annual summary for 2024": "01/2024 12/2024",
    "daily average sales in 2024": "01/2024 12/2024",
    "go through 2023 and total the sales after tax": "01/2023 12/2023",
    "send the 2024 totals to 3 people": "01/2024 12/2024",
    "01/2024-06/2024": "01/2024 06/2024",
    "Feb 2024-Jun 2024": "02/2024 06/2024",
    "up to June 2024": "01/2024 06/2024",
    "from March 2024": "03/2024 12/2024",
    "the report from March 2024": "03/2024 03/2024",
    "2023 and 2024": "01/2023 12/2024",
    "March to June": "03/2024 06/2024",
  };
  for (const [request, range] of Object.entries(ranges)) {
    const { items } = cover(YEAR, { request });
    assert.equal(`${items[0]?.label} ${items.at(-1)?.label}`, range, request);
  }
  assert.equal(cover(YEAR, { from: "2024-11", to: "Jan 2025" }).summary.split("— ")[1], "not in this folder: 01/2025");
});

Deno.test("a list of periods asks for those alone", () => {
  const { summary } = cover(YEAR.slice(1), { request: "January, March and Q4 2024" });
  assert.equal(summary, "4 of 5 monthly reports for 01/2024, 03/2024, Q4 2024 — not in this folder: 01/2024");
});

Deno.test("a month without its year is understood only where all the files share one", () => {
  assert.equal(cover([...YEAR, "report-2023-12.csv"], { request: "March" }).checked, false);
});

Deno.test("a summary of the year does not stand in for its months", () => {
  const paths = [...YEAR.slice(1), "report-2024.csv"];
  assert.equal(cover(paths, { request: "the annual summary for 2024" }).read, 11);
  assert.equal(cover(paths, { request: "annual reports for 2024" }).summary, "1 of 1 yearly reports for 2024");
});

Deno.test("a folder's habit shows what one name alone would not", () => {
  const nameOf = (month: string, locale = "en", style: "long" | "short" = "long") =>
    new Date(`2024-${month}-15`).toLocaleString(locale, { month: style });
  const habits: ((month: string) => string)[] = [
    (month) => `report${month}-2024.csv`,
    (month) => `SALES${nameOf(month).toUpperCase()}2024.csv`,
    (month) => `Sales ${nameOf(month, "en", "short")}-24.csv`,
    (month) => `${month} ${nameOf(month)} 2024.pdf`,
    (month) => `statement 2024-${month}-0${Number(month) % 3 + 4}.pdf`,
    (month) => `2024/Q${Math.ceil(Number(month) / 3)}/${nameOf(month)}.csv`,
    (month) => `2024-${month} (exported 2025-01-${month}).csv`,
    (month) => `year=2024/month=${month}/part-0.parquet`,
    (month) => `2024年${Number(month)}月.csv`,
    ...["de", "fr", "es", "it", "pt", "nl"].map((locale) => (month: string) =>
      `${nameOf(month, locale)} 2024.csv`.normalize("NFD")
    ),
  ];
  for (const habit of habits) {
    const { summary } = cover(months(habit, 3), { request: "2024" });
    assert.equal(summary, "11 of 12 2024 monthly reports — not in this folder: 03/2024", habit("04"));
  }
  assert.equal(cover([...months((month) => `2024-${month}.csv`, 3), "grammar2024.txt"]).read, 11);
  assert.equal(cover(["Apr-01.log", "Apr-02.log", "Apr-04.log"]).required, 4);
});

Deno.test("a request that is only partly understood checks nothing, and says so", () => {
  const requests = [
    "2023/2024",
    "spring 2024",
    "not 2024",
    "2024 year to date",
    "all but the drafts",
    "last 3 months before March 2024",
    "2024 except March",
    "fiscal 2024",
    "this year",
    "hello",
  ];
  for (const request of [...requests, "last 0 months", "June 2024 to March 2024", "2024-13", "before March 2024"]) {
    const coverage = cover(YEAR, { request });
    assert.deepEqual([coverage.complete, coverage.checked], [false, false], request);
    assert.match(coverage.summary, /^Nothing was checked: /);
  }
});

Deno.test("names that form no series check nothing", () => {
  for (const paths of [[], ["notes.txt", "plan.md"], ["report-2024-01.csv"], ["PO-1.pdf", "PO-99999999.pdf"]]) {
    assert.equal(cover(paths).checked, false);
  }
});

Deno.test("with no request the range is first to last", () => {
  assert.equal(
    cover(["2031-Q2.pdf", "2031-q4.pdf", "Q1 2032.pdf"]).summary,
    "3 of 4 quarterly reports from Q2 2031 to Q1 2032 — not in this folder: Q3 2031",
  );
  assert.equal(
    cover(["PO-009.pdf", "po_010 Acme.pdf", "PO-012.pdf", "index.txt"]).summary,
    "3 of 4 numbered files from PO-009 to PO-012 — not in this folder: PO-011",
  );
});

Deno.test("numbers that look like dates are still numbers", () => {
  assert.equal(cover(upTo(30).map((n) => `INV-2024-${two(n)}.pdf`)).required, 30);
  assert.equal(cover(upTo(30).map((n) => `PO-${1885 + n}.pdf`)).required, 30);
  assert.equal(cover(["PO-2001.pdf", "PO-2003.pdf"], { from: "2001", to: "2004" }).read, 2);
  assert.equal(cover(["PO-001.pdf", "PO-003.pdf"], { request: "PO-001 to PO-005" }).required, 5);
  const invoices = ["INV-2024-001.pdf", "INV-2024-003.pdf"];
  assert.equal(cover(invoices, { from: "INV-2024-001", to: "INV-2024-005" }).required, 5);
  assert.match(cover(upTo(52).map((n) => `2024-${two(n)}.csv`), { request: "2024" }).summary, /numbered, not dated/);
});

Deno.test("a range of one numbered series is not answered by another", () => {
  const invoices = upTo(4).map((n) => `INV-${n}.pdf`);
  assert.equal(cover([...invoices, "PO-001.pdf", "PO-004.pdf"], { request: "from PO-001 to PO-004" }).read, 2);
  assert.equal(cover(invoices, { from: "PO-1", to: "PO-4" }).checked, false);
  assert.equal(cover(invoices, { request: "invoices 1-4" }).checked, true);
});

Deno.test("a range of days asks for each day, however the files are spaced", () => {
  const fridays = ["2024-03-01.log", "2024-03-08.log", "2024-03-15.log"];
  assert.equal(cover(fridays).complete, true);
  assert.equal(cover(fridays, { from: "2024-03-01", to: "2024-03-15" }).required, 15);
  assert.match(cover(["2024-03-31.pdf", "2024-06-30.pdf", "2024-12-31.pdf"]).summary, /^3 of 4 .*Q3 2024$/);
});

Deno.test("an ambiguous date order gets a message, until a name or an option settles it", () => {
  const paths = ["01-02-2024.csv", "01-03-2024.csv"];
  assert.match(cover(paths).summary, /Nothing was checked: the date order of "01-02-2024.csv" is ambiguous/);
  assert.equal(cover(paths, { dateOrder: "mdy" }).required, 2);
  assert.equal(cover([...paths, "01-13-2024.csv"]).required, 12);
  assert.equal(cover([...paths, "01-13-2024.csv", "13-01-2024.csv"]).checked, false);
  assert.match(cover(YEAR, { from: "03/04/2024" }).summary, /ambiguous/);
});

Deno.test("statements dated at each month's end are monthly, and working days leave out weekends", () => {
  assert.match(
    cover(["s_2024-01-31.pdf", "s_2024-02-29.pdf", "s_2024-04-30.pdf"]).summary,
    /^3 of 4 monthly.*03\/2024$/,
  );
  const days = ["2024-03-01.log", "2024-03-04.log", "2024-03-05.log"];
  assert.deepEqual([cover(days).complete, cover(days, { request: "all working days" }).complete], [false, true]);
});

Deno.test("folders lend their year to the files in them", () => {
  assert.equal(cover(["2024/01.csv", "2024/March.csv"]).required, 3);
  const coverage = cover(["January.csv", "Feb.csv", "notes.txt"], { request: "2024" }, {}, "2024");
  assert.deepEqual([coverage.read, coverage.unmatched], [2, ["notes.txt"]]);
});

Deno.test("each kind of gap is kept apart", () => {
  const paths = [...months((month) => `r-2024-${month}.csv`, 1), "r-2024-02 final.csv", "r-2023-12.csv", "notes.txt"];
  const coverage = cover(paths, { request: "2024" }, {
    "r-2024-02 final.csv": "unopened",
    "r-2024-03.csv": "unopened",
    "r-2024-04.csv": "removed",
    "r-2024-05.csv": "unreadable",
    "r-2024-06.csv": "not_permitted",
    "r-2024-07.csv": "changed",
    "r-2024-08.csv": "excluded",
  });
  assert.equal(
    coverage.items.map(({ status }) => status).join(" "),
    "absent ambiguous unopened removed unreadable not_permitted changed excluded read read read read",
  );
  assert.deepEqual([coverage.read, coverage.unmatched], [4, ["r-2023-12.csv", "notes.txt"]]);
});

Deno.test("a listing that was cut short is never complete, and calls nothing absent", () => {
  const seen = { stateOf: () => "read" as const, cutShort: "only the first page" };
  assert.equal(judgeCoverage(expectSeries(YEAR), seen).complete, false);
  assert.equal(judgeCoverage(expectSeries(YEAR.slice(1), { request: "2024" }), seen).items[0]!.status, "unlisted");
});

Deno.test("a file of another family does not fill a gap, and a request can name its family", () => {
  const sales = months((month) => `sales_2024-${month}.csv`, 3);
  const stray = cover([...sales, "holidays_2024-03.csv"]);
  assert.deepEqual([stray.read, stray.unmatched], [11, ["holidays_2024-03.csv"]]);
  const both = [...sales, ...months((month) => `costs_2024-${month}.csv`)];
  assert.equal(cover(both, { request: "costs in 2024" }).complete, true);
  assert.equal(cover(both, { request: "2024 sales" }).read, 11);
  assert.equal(cover(both, { request: "2024" }).items[0]!.status, "ambiguous");
});

Deno.test("coverage of 100,000 items asks about each file once", () => {
  let asked = 0;
  const paths = upTo(100_000).filter((n) => n !== 70_000).map((n) => `PO-${n}.pdf`);
  const coverage = judgeCoverage(expectSeries(paths), { stateOf: () => (asked++, "read") });
  assert.deepEqual([coverage.required, coverage.read, asked], [100_000, 99_999, 99_999]);
});
