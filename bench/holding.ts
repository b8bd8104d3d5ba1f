// Holding on real commits that change both code and tests: how much is held, what that costs, and whether it stays
// held once the tests are taken away. Each commit is one line of JSON, and the figures come last.

import type { CiReport } from "../mod.ts";
import { type Change, kindOf, numbersOf, questionsOf, versionIn } from "../src/gate/mod.ts";
import { testsIn } from "../src/graph/syntax/mod.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { changedLines } from "../src/snapshot/mod.ts";
import { percent, usage } from "./checkout.ts";
import { Stage } from "./replayed.ts";

const [checkout = usage("bench/holding.ts CHECKOUT [COMMITS]"), wanted = "20"] = Deno.args;
const SEARCHED_COMMITS = 2000;
const LONG_SUITE_SECONDS = 100;

await using stage = await Stage.open(checkout);
const results: Awaited<ReturnType<typeof measure>>[] = [];
for (const commit of await stage.history(SEARCHED_COMMITS)) {
  if (results.length === Number(wanted)) break;
  const change = await stage.changeOf(commit);
  const asked = questionsOf(change);
  const changesCode = asked.some(({ kind, path }) => kind === "stretch" && change.after.languageOf(path));
  if (!changesCode || !asked.some(({ kind }) => kind === "new-tests")) continue;
  const result = await measure(commit, change, results.at(-1)?.plain ?? 0);
  console.log(JSON.stringify(result));
  if (result.isJudged) results.push(result);
}

const held = results.filter(({ isHeld }) => isHeld);
const median = (values: number[]): string => values.sort((a, b) => a - b)[values.length >> 1]!.toFixed(1);
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const [heldLines, openLines] = [sum(results.map((each) => each.heldLines)), sum(results.map((each) => each.openLines))];
console.log(
  `held: ${held.length} of ${results.length} commits, ${percent(heldLines, heldLines + openLines, 0)} of lines`,
);
console.log(`mutants: median ${median(results.map(({ mutants }) => mutants))}`);
console.log(
  `seconds: median ${median(results.map(({ seconds }) => seconds))}, plain ${
    median(results.map(({ plain }) => plain))
  }`,
);
console.log(
  `within twice the plain suite and 10 s: ${results.filter((each) => each.seconds <= 2 * each.plain + 10).length}`,
);
const untested = held.filter((each) => each.withoutTests !== undefined);
console.log(`still held with no tests: ${untested.filter((each) => each.withoutTests).length} of ${untested.length}`);
const gutted = held.filter((each) => each.withoutAssertions !== undefined);
console.log(
  `still held with no assertions: ${gutted.filter((each) => each.withoutAssertions).length} of ${gutted.length}`,
);

async function measure(commit: string, change: Change, usualSeconds: number) {
  await stage.propose(commit, { testsOnly: true });
  const plain = await suiteSeconds(usualSeconds);
  const report = await stage.ci();
  const holding = report.runs.find((run) => run.holding)?.holding;
  const open = report.look!.filter(({ reason }) => reason === "unheld");
  const result = {
    commit: commit.slice(0, 10),
    isJudged: holding !== undefined && report.runs.some(({ predicate }) => predicate === "tests-pass"),
    isHeld: isHeld(report),
    state: report.state,
    heldLines: report.held!.flatMap(numbersOf).length,
    openLines: open.flatMap(numbersOf).length,
    mutants: holding?.mutants ?? 0,
    seconds: report.seconds,
    runs: report.runs.map(({ predicate, tree, durationMs }) => `${tree ?? predicate} ${durationMs}`),
    plain,
    look: report.look!.map(({ reason, path, from, detail }) => `${reason} ${path}:${from} ${detail}`),
    failed: report.rows.find(({ status }) => status === "failed")?.reason,
  };
  if (!result.isHeld) return { ...result, withoutTests: undefined, withoutAssertions: undefined };
  const tests = change.impact.changedFiles.filter((path) => kindOf(change, path) === "test");
  const withoutAssertions = await removeNewAssertions(change, tests) ? await isStillHeld() : undefined;
  await stage.git("restore", "--source=HEAD", "--staged", "--worktree", "--", ...tests);
  return { ...result, withoutAssertions, withoutTests: await isStillHeld() };
}

/**
 * The plain suite's time. A long one is timed once for all commits. A short one is timed again if it was slower than
 * usual, since it may have had to build other versions of the dependencies, which is a cost of neither side.
 */
async function suiteSeconds(usual: number): Promise<number> {
  if (usual > LONG_SUITE_SECONDS) return usual;
  const { seconds } = await stage.plainSuite();
  const isWarm = seconds < 1.5 * usual || (usual === 0 && seconds > LONG_SUITE_SECONDS);
  return isWarm ? seconds : Math.min(seconds, (await stage.plainSuite()).seconds);
}

/** Undefined where the tests then fail, as when the change needed its new expectations: that shows nothing of holding. */
async function isStillHeld(): Promise<boolean | undefined> {
  const end = await stage.ciUntil("unheld");
  if ("detail" in end) return false;
  return end.state === "fail" ? undefined : isHeld(end);
}

function isHeld({ runs, look }: CiReport): boolean {
  return runs.some(({ holding }) => holding) && !look!.some(({ reason }) => reason === "unheld");
}

/** Turns off every assertion that has a changed line. False if there is none. */
async function removeNewAssertions({ before, after, parse }: Change, paths: string[]): Promise<boolean> {
  let removed = false;
  for (const path of paths) {
    const version = versionIn(after.snapshot, path, parse);
    const syntax = version?.syntax();
    if (!version || !syntax || !after.snapshot.files.has(path)) continue;
    const changed = changedLines(before.snapshot.read(path), after.snapshot.read(path));
    const lines = [...version.lines];
    const assertions = testsIn(syntax).flatMap((test) => test.assertions);
    for (const span of assertions.filter((span) => numbersOf(span).some((line) => changed.includes(line)))) {
      const [first, last] = [span.from - 1, span.to - 1];
      // The statement stays, out of reach, so that no name becomes unused.
      if (syntax.language === "python") {
        lines.fill("", first, last + 1)[first] = `${/^\s*/.exec(version.lines[first]!)}pass\n`;
      } else {
        // Mocha waits for the callback that such an assertion would have called.
        const callsBack = lines.slice(first, last + 1).some((line) => /\bdone\b/.test(line));
        lines[first] = `if (false) {\n${lines[first]}`;
        lines[last] += callsBack ? "} else done()\n" : "}\n";
      }
      removed = true;
    }
    await Deno.writeTextFile(join(stage.root, path), lines.join(""));
  }
  return removed;
}
