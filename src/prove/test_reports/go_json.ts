import * as v from "../../host/libraries/valibot.ts";
import { folderOf, isWithin, memoize, once, resolvePath } from "../../host/mod.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, jsonLines, OUTSIDE_TESTS, saying, timed } from "./reader.ts";

const EVENT = v.object({
  Action: v.string(),
  Package: v.optional(v.string()),
  ImportPath: v.optional(v.string()),
  Test: v.optional(v.string()),
  Output: v.optional(v.string()),
  Elapsed: v.optional(v.unknown()),
});
type Event = v.InferOutput<typeof EVENT>;
type Ending = [test: string, outcome: Outcome, seconds?: unknown];

const ENDINGS = new Map<string, Outcome>([["pass", "passed"], ["fail", "failed"], ["skip", "skipped"]]);

/** Reads the events of `go test -json`. */
export function* readGoJson(text: string, files: FileFinder): Generator<TestResult> {
  const events = jsonLines("the output of go test -json", EVENT, text, "Action");
  const declarations = testDeclarations(files);
  for (const [name, own] of Map.groupBy(events, packageOf)) {
    const unrun = endedBeforeTests(own)
      ? [...declarations(name).keys()].filter((test) => /^Test(?!Main$)/.test(test))
      : [];
    const endings = [...outcomesOf(name, own), ...unrun.map((test): Ending => [test, "skipped"])];
    const eventsOf = once(() => Map.groupBy(own, ({ Test = OUTSIDE_TESTS }) => Test));
    for (const [test, outcome, seconds] of endings) {
      const file = files.only(declarations(name).get(test.split("/")[0] ?? "") ?? []);
      // Go numbers subtests of one name in the order that they start.
      const id = `${name}::${test.replace(/#\d{2,}(?=\/|$)/g, "")}`;
      const result = saying({ id, file, outcome }, outcome === "failed" && printedIn(eventsOf().get(test) ?? []));
      // A test's time takes in its subtests'.
      yield test.includes("/") ? result : timed(result, seconds, "s");
    }
  }
  // Before Go 1.24, a package that does not build gets a plain line and no event.
  for (const [, name] of text.matchAll(/^FAIL\s+(\S+) \[(?:build|setup) failed\]/gm)) {
    yield { id: `${name}::${OUTSIDE_TESTS}`, outcome: "failed" };
  }
}

/** What a test printed, without the lines by which Go frames it. */
function printedIn(events: readonly Event[]): string {
  return events.map(({ Output = "" }) => Output).filter((line) => !/^\s*(=== |--- |FAIL\b)/.test(line)).join("");
}

/** Build events name a package with its variant, as in "m/a [m/a.test]" or "m/a.test". */
function packageOf({ Package, ImportPath = "" }: Event): string {
  return Package ?? ImportPath.replace(/^.* \[(.*)\]$/, "$1").replace(/\.test$/, "");
}

/** Go passes a package whose `init` or `TestMain` calls os.Exit(0), but only a program that ran its tests prints PASS. */
function endedBeforeTests(events: readonly Event[]): boolean {
  return events.some(({ Action }) => Action === "pass") &&
    !events.some(({ Test, Output }) => Test !== undefined || Output?.trimEnd().endsWith("PASS"));
}

function outcomesOf(name: string, events: readonly Event[]): Ending[] {
  const outcomes: Ending[] = [];
  const running = new Set<string>();
  for (const { Action, Test, Elapsed } of events) {
    const outcome = ENDINGS.get(Action);
    if (Test === undefined) continue;
    if (Action === "run") running.add(Test);
    if (outcome === undefined) continue;
    running.delete(Test);
    outcomes.push([Test, outcome, Elapsed]);
  }
  const own = events.filter(({ Test }) => Test === undefined);
  // A panic, a timeout or a call of exit ends the process before the running tests can report. Benchmarks never do.
  for (const test of running) if (!test.startsWith("Benchmark")) outcomes.push([test, "failed"]);
  if (own.some(({ Action }) => Action === "fail" || Action === "build-fail")) {
    return outcomes.some(([, outcome]) => outcome === "failed") ? outcomes : [...outcomes, [OUTSIDE_TESTS, "failed"]];
  }
  if (events.some(({ Package }) => Package) && !own.some(({ Action }) => ENDINGS.has(Action))) {
    throw badReport(`is cut short: package ${name} has no result`);
  }
  if (own.some(({ Output = "" }) => /^ok\s+\S+\s+\(cached\)/.test(Output))) {
    throw badReport(`repeats a cached result for ${name}, which is not a run`, "add -count=1 to the check's command");
  }
  return outcomes;
}

/** For a package's import path: the files that declare each test function. */
function testDeclarations(files: FileFinder): (name: string) => ReadonlyMap<string, string[]> {
  const modules = once(() =>
    files.listing.named("go.mod").map((path) => ({
      folder: folderOf(path),
      module: /^\s*module\s+"?([^\s"]+)/m.exec(files.text(path))?.[1] ?? "",
    }))
  );
  return memoize((name) => {
    const declared = new Map<string, string[]>();
    const tests = modules().filter(({ module }) => module !== "" && isWithin(module, name))
      .flatMap(({ folder, module }) => files.listing.filesIn(resolvePath(folder, name.slice(module.length)) ?? ""))
      .filter((path) => path.endsWith("_test.go"));
    for (const path of tests) {
      for (const [, test = ""] of files.text(path).matchAll(/^func\s+((?:Test|Example|Fuzz|Benchmark)[^\s(]*)/gm)) {
        declared.getOrInsert(test, []).push(path);
      }
    }
    return declared;
  });
}
