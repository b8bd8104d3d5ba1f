import { AssayError, messageOf } from "../../host/mod.ts";
import { elementsAt, parseXml, type XmlElement } from "../../host/parsing/mod.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { junitPlacer, type Place } from "./junit_places.ts";
import { badReport, MAX_DEPTH, OUTSIDE_TESTS, saying, testIn, timed, wrongFormat } from "./reader.ts";

const FAILURES = ["failure", "error", "rerunFailure", "rerunError"];
const FLAKES = ["flakyFailure", "flakyError"];
/** What a test printed or recorded, which may look like anything. */
const QUOTED = ["system-out", "system-err", "properties", "skipped", ...FAILURES, ...FLAKES];
// deno-lint-ignore no-control-regex
const FORBIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;
const REFERENCE = /&#(\d+|x[\da-f]+);/gi;
/** The start of a reference or of a surrogate pair, whose end is in the next piece. */
const UNFINISHED = /(?:&#?\w*|[\ud800-\udbff])$/;
const LONGEST_REFERENCE = 32;

/** Reads JUnit XML in its dialects. It reads each test case, and ignores the totals that the file states. */
export function* readJunit(pieces: Iterable<string>, files: FileFinder): Generator<TestResult> {
  const place = junitPlacer(files);

  function* resultsIn(element: XmlElement, suites: readonly XmlElement[], depth: number): Generator<TestResult> {
    if (depth > MAX_DEPTH) throw tooDeep();
    const around = element.name === "testsuite" ? [...suites, element] : suites;
    if (element.name === "testcase") {
      // pytest names a test when it ends, so the one during which the run was ended has no name.
      const { name, classname } = element.attributes;
      if (name === undefined && classname === undefined && outcomeOf(element) === "passed") {
        throw badReport("is of a run that stopped early: a test began and never ended");
      }
      const result = timed(
        resultAt(place(element.attributes, suites), outcomeOf(element)),
        element.attributes.time,
        "s",
      );
      const failure = element.children.find(({ name }) => FAILURES.includes(name) || FLAKES.includes(name));
      yield failure ? saying(result, failure.attributes.message, failure.text) : result;
    } else if (holds(element, FAILURES)) {
      yield resultAt(place({ classname: element.attributes.name ?? "", name: OUTSIDE_TESTS }, around), "failed");
    }
    for (const child of element.children) {
      if (!QUOTED.includes(child.name)) yield* resultsIn(child, around, depth + 1);
    }
  }

  yield* resultsIn(rootOf(pieces), [], 0);
}

function resultAt({ file, titles, inferred }: Place, outcome: Outcome): TestResult {
  return { ...testIn(inferred ? undefined : file, titles, outcome), file };
}

function rootOf(pieces: Iterable<string>): XmlElement {
  let root;
  try {
    root = parseXml(cleaned(pieces), { textOf: FAILURES, allowsEntities: true });
  } catch (error) {
    throw error instanceof AssayError ? error : wrongFormat("well-formed XML", messageOf(error));
  }
  if (root.name === "testsuites" || root.name === "testsuite") return root;
  throw wrongFormat("JUnit XML", `it starts with <${root.name}>, not <testsuites> or <testsuite>`);
}

/** Runners copy the tests' output into reports, with characters that XML forbids, written plainly or as references. */
function* cleaned(pieces: Iterable<string>): Generator<string> {
  let [rest, hasBegun] = ["", false];
  for (const piece of pieces) {
    const text = hasBegun ? rest + piece : piece.trimStart();
    hasBegun ||= text !== "";
    rest = UNFINISHED.exec(text.slice(-LONGEST_REFERENCE))?.[0] ?? "";
    yield withoutForbidden(text.slice(0, text.length - rest.length));
  }
  if (!hasBegun) throw badReport("is empty");
  yield withoutForbidden(rest);
}

function withoutForbidden(text: string): string {
  const isLegal = (code: number): boolean => code <= 0x10ffff && String.fromCodePoint(code).search(FORBIDDEN) < 0;
  return text.replace(FORBIDDEN, "").replace(REFERENCE, (whole, digits) => isLegal(Number(`0${digits}`)) ? whole : "");
}

function outcomeOf(testcase: XmlElement): Outcome {
  const { status = "", result = "" } = testcase.attributes;
  const skip = elementsAt(testcase, "skipped")[0];
  // Node adds the failure of a test that is still to do, which was expected.
  if (skip?.attributes.type === "todo") return "skipped";
  if (holds(testcase, FAILURES) || [status, result].some((word) => /^(fail|error)/i.test(word))) return "failed";
  // CTest calls a test skipped when its program was never built.
  if (/^(Unable to find executable|Required Files Missing)/.test(skip?.attributes.message ?? "")) return "failed";
  if (skip || /^(skip|disabled|notrun|pending|ignored)/i.test(status) || result === "skipped") return "skipped";
  return holds(testcase, FLAKES) ? "flaky" : "passed";
}

function holds(element: XmlElement, names: readonly string[]): boolean {
  return element.children.some(({ name }) => names.includes(name));
}

function tooDeep(): Error {
  return badReport(`is nested more than ${MAX_DEPTH} deep`, "flatten the test suites");
}
