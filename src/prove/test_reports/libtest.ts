import { counted, relativePath } from "../../host/mod.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, linesOf, OUTSIDE_TESTS, saying, testIn, wrongFormat } from "./reader.ts";
import { best, crateName, rustTargets, rustTracer, type Target } from "./rust_targets.ts";

/** What one test program printed. */
interface Run {
  /** The root file, from its package, and the crate, as Cargo announced them. */
  readonly heading?: { readonly path: string; readonly crate: string };
  readonly planned: number;
  /** A test that never got its verdict has no outcome. */
  tests: { readonly name: string; outcome?: Outcome }[];
  /** The lines that each failed test printed. */
  readonly printed: Map<string, string[]>;
  printing?: string[];
  /** Past the list of tests comes what the failed ones printed, which may look like anything. */
  stage: "tests" | "details" | "done";
}

const HEADING = /^ +Running (?:unittests )?(.+\.rs) \(.*[\\/](\w+)-[\da-f]{16}(?:\.exe)?\)$/;
const TEST_LINE = /test (\S+|\S.{0,999}? - .{0,999}?\(line \d+\))(?: - [a-z ]+)? \.\.\. ?(.*)$/;
const DOC_TEST = /^(.+?) - (.*?) ?\(line \d+\)$/;
const SUMMARY = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured/;
const BUILD_FAILURE = /^error: could not compile `([^`]+)`/;

/** Reads what `cargo test` prints, with standard error joined to standard output. */
export function* readLibtest(text: string, files: FileFinder): Generator<TestResult> {
  const lines = linesOf(text);
  const runs = runsIn(lines);
  if (runs.length === 0) return yield* buildFailures(lines);
  const targets = rustTargets(files);
  const trace = rustTracer(files);
  // A package's programs run one after the other.
  let lastPackage = files.cwd;
  for (const run of runs) {
    const names = run.tests.map(({ name }) => name).filter((name) => !DOC_TEST.test(name));
    const announced = run.heading || names.length > 0 ? targets.filter((target) => fits(target, run)) : [];
    const declaring = best(announced, (target) => names.reduce((sum, name) => sum + trace(target, name).declared, 0));
    const [target, rival] = best(declaring, ({ packageFolder }) => Number(packageFolder === lastPackage));
    const known = rival ? undefined : target;
    lastPackage = known?.packageFolder ?? lastPackage;
    const unplaced = known ? "" : run.heading?.crate ?? "";
    for (const { name, outcome = "failed" } of run.tests) {
      const result = docTest(name, outcome, files) ??
        testIn(known && trace(known, name).file, [unplaced, name], outcome);
      yield saying(result, run.printed.get(name)?.join("\n"));
    }
    // The program crashed or called exit.
    if (run.stage !== "done") yield testIn(undefined, [known?.root ?? unplaced, OUTSIDE_TESTS], "failed");
  }
}

function buildFailures(lines: readonly string[]): TestResult[] {
  const packages = lines.flatMap((line) => BUILD_FAILURE.exec(line)?.[1] ?? []);
  if (packages.length === 0) throw wrongFormat("the output of cargo test", "it never says that it is running tests");
  return packages.map((name) => ({ id: `${name}::${OUTSIDE_TESTS}`, outcome: "failed" }));
}

function fits(target: Target, { heading }: Run): boolean {
  if (!heading) return true;
  return relativePath(target.packageFolder, target.root) === heading.path && crateName(target.name) === heading.crate;
}

/** A doc test is named by its line, which moves. So the examples of one item are one test. */
function docTest(name: string, outcome: Outcome, files: FileFinder): TestResult | undefined {
  const [, path, item] = DOC_TEST.exec(name) ?? [];
  if (path === undefined) return undefined;
  const file = files.file(path);
  return testIn(file, [file ? "" : path, `${item} (doc)`.trim()], outcome);
}

function runsIn(lines: readonly string[]): Run[] {
  const runs: Run[] = [];
  let heading: Run["heading"];
  for (const line of lines) {
    const run = runs.at(-1);
    const [, path, crate = ""] = HEADING.exec(line) ?? [];
    const planned = /^running (\d+) tests?$/.exec(line)?.[1];
    if (run?.stage === "details") addLine(run, line);
    else if (path) heading = { path: path.replaceAll("\\", "/"), crate };
    else if (/^ +Doc-tests /.test(line)) heading = undefined;
    else if (planned) runs.push({ heading, planned: Number(planned), tests: [], printed: new Map(), stage: "tests" });
    else if (run?.stage === "tests") addLine(run, line);
  }
  return runs;
}

function addLine(run: Run, line: string): void {
  const summary = SUMMARY.exec(line);
  if (summary) return finish(run, summary.slice(1).map(Number));
  if (line === "failures:" || line === "successes:") run.stage = "details";
  if (run.stage !== "tests") return addDetail(run, line);
  const [, name, ending = ""] = TEST_LINE.exec(line) ?? [];
  if (name !== undefined) run.tests.push({ name, outcome: verdictIn(ending) });
  // What a child process prints is not captured, and can push a verdict to a later line.
  const waiting = (line === "ok" || line === "FAILED") && run.tests.findLast(({ outcome }) => !outcome);
  if (waiting) waiting.outcome = verdictIn(line);
}

function addDetail(run: Run, line: string): void {
  const name = /^---- (.+) stdout ----$/.exec(line)?.[1];
  if (name !== undefined) run.printed.set(name, run.printing = []);
  else if (line === "failures:") run.printing = undefined;
  else if (!line.startsWith("note: run with `RUST_BACKTRACE")) run.printing?.push(line);
}

function verdictIn(ending: string): Outcome | undefined {
  if (ending.startsWith("ignored")) return "skipped";
  if (/^FAILED|FAILED$/.test(ending)) return "failed";
  return /^ok|ok$|^bench:/.test(ending) ? "passed" : undefined;
}

function finish(run: Run, [passed = 0, failed = 0, ignored = 0, measured = 0]: readonly number[]): void {
  // With other totals, this is the summary of a program that a test started.
  if (passed + failed + ignored + measured !== run.planned) return;
  run.stage = "done";
  // trybuild prints a line of the same form for each file that it compiles.
  if (run.tests.length > run.planned) run.tests = run.tests.filter(({ name }) => !name.endsWith(".rs"));
  const hint = "run cargo test without --quiet and --nocapture";
  if (run.tests.length !== run.planned) {
    throw badReport(`plans ${counted(run.planned, "test")} and names ${run.tests.length}`, hint);
  }
  if (run.tests.filter(({ outcome = "failed" }) => outcome === "failed").length < failed) {
    throw badReport("counts more failures than it names", hint);
  }
}
