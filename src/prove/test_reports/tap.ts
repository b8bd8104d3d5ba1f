import { counted } from "../../host/mod.ts";
import type { Outcome, TestResult } from "../../ledger/mod.ts";
import { titleFinder } from "./declared_titles.ts";
import type { FileFinder } from "./file_finder.ts";
import { badReport, linesOf, MAX_DEPTH, saying, testIn, wrongFormat } from "./reader.ts";

interface Point {
  readonly titles: readonly string[];
  readonly outcome: Outcome;
  /** The lines of the YAML that follows it. */
  readonly yaml?: readonly string[];
}

/** The tests at one indentation: the whole document, or a subtest. */
interface Level {
  readonly indent: number;
  readonly points: Point[];
  readonly numbers: Set<number>;
  count: number;
  plan?: number;
}

const TEST_LINE = /^(not )?ok(?:$|\s+(?:(\d+)(?:\s+|$))?(?:-(?:\s+|$))?(.*))/s;
const PLAN_LINE = /^1\.\.(\d+)\s*(#|$)/;
const DIRECTIVE = /(?:^|\s)#\s*(skip|todo)/i;
/** What excuses a failure is read strictly: the whole word, after the first `#` that stands apart. */
const TO_DO = /^(?:[^#]|(?<=\S)#)*(?<!\S)#\s*todo(\s|:|$)/i;

/** Reads the Test Anything Protocol, versions 12 to 14, with subtests. Several documents may follow each other. */
export function* readTap(text: string, files: FileFinder): Generator<TestResult> {
  const documents = text.split(/^(?=TAP version \d+\s*$)/m).map(pointsOf).filter((points) => points !== undefined);
  if (documents.length === 0) throw wrongFormat("TAP", "it has no plan and no test");
  const byTitle = titleFinder(files);
  for (const { titles, outcome, yaml } of documents.flat()) {
    // Runners that take several files make each one a subtest, named by its path.
    const file = files.fileTitled(titles[0]);
    const result = file
      ? testIn(file, titles.slice(1), outcome)
      : { ...testIn(undefined, titles, outcome), file: byTitle(titles) };
    yield saying(result, outcome === "failed" && yaml?.join("\n"));
  }
}

function pointsOf(document: string): Point[] | undefined {
  const top = levelAt(0);
  const open = [top];
  for (const { indent, line, yaml } of meaningfulLines(document)) {
    const children = closeDeeperThan(indent, open);
    if ((open.at(-1) ?? top).indent < indent) open.push(levelAt(indent));
    if (open.length > MAX_DEPTH) throw badReport(`is nested more than ${MAX_DEPTH} deep`, "flatten the subtests");
    addLine(open.at(-1) ?? top, line, children, yaml);
  }
  const orphans = closeDeeperThan(0, open);
  if (top.count === 0 && top.plan === undefined && orphans.length === 0 && !/^TAP version/.test(document)) return;
  if (top.plan === undefined) throw badReport("is cut short: it has no plan, such as 1..3");
  checkPlan(top);
  return [...top.points, ...orphans];
}

function levelAt(indent: number): Level {
  return { indent, points: [], numbers: new Set(), count: 0 };
}

/** Tests and plans. The YAML that may follow a test can quote anything, so it is only kept: `yaml` fills up later. */
function* meaningfulLines(document: string): Generator<{ indent: number; line: string; yaml: string[] }> {
  let yaml: string[] = [];
  let yamlIndent: number | undefined;
  let afterTest = false;
  for (const whole of linesOf(document)) {
    const line = whole.trim();
    const indent = whole.length - whole.trimStart().length;
    if (line === "" || line.startsWith("#")) continue;
    if (yamlIndent !== undefined && indent >= yamlIndent) {
      if (indent === yamlIndent && line === "...") yamlIndent = undefined;
      else yaml.push(whole.slice(yamlIndent));
      continue;
    }
    yamlIndent = afterTest && indent > 0 && line === "---" ? indent : undefined;
    if (/^bail out!/i.test(line)) throw badReport(`says that the runner gave up: ${line.slice(0, 200)}`);
    afterTest = TEST_LINE.test(line);
    if (afterTest || PLAN_LINE.test(line)) yield { indent, line, yaml: yaml = [] };
  }
}

function closeDeeperThan(indent: number, open: Level[]): Point[] {
  const deeper = open.splice(open.findLastIndex((level) => level.indent <= indent) + 1);
  deeper.forEach(checkPlan);
  return deeper.flatMap(({ points }) => points);
}

function addLine(level: Level, line: string, children: readonly Point[], yaml: readonly string[]): void {
  const test = TEST_LINE.exec(line);
  if (!test) {
    if (level.plan !== undefined) throw badReport("has two plans", "have the runner print one TAP document");
    level.plan = Number(PLAN_LINE.exec(line)?.[1]);
    for (const child of children) level.points.push(child);
    return;
  }
  const [, not, number, description = ""] = test;
  level.count++;
  const position = Number(number ?? level.count);
  level.numbers.add(position);
  // A test with no description has nothing but its number to tell it from the others.
  const title = titleOf(description) || `#${position}`;
  const outcome = outcomeOf(not === undefined, description);
  for (const child of children) level.points.push({ ...child, titles: [title, ...child.titles] });
  // A group is not counted as a test, or a run whose tests were all skipped would show a pass. The exception is a group
  // that failed although none of its tests did.
  const failedAlone = outcome === "failed" && !children.some((child) => child.outcome === "failed");
  if (children.length === 0 || failedAlone) level.points.push({ titles: [title], outcome, yaml });
}

function titleOf(description: string): string {
  const [title = ""] = description.split(DIRECTIVE);
  return title.replace(/\s(# time=\S+|in \d+ms|\{)$/, "").replace(/\\([\\#])/g, "$1").trim();
}

function outcomeOf(ok: boolean, description: string): Outcome {
  if (!ok) return TO_DO.test(description) ? "skipped" : "failed";
  return DIRECTIVE.test(description) ? "skipped" : "passed";
}

function checkPlan({ plan, count, numbers }: Level): void {
  if (plan === undefined) return;
  if (plan !== count) throw badReport(`plans ${counted(plan, "test")} and holds ${count}`);
  if (numbers.size < count) throw badReport("gives two tests the same number");
  const stray = numbers.values().find((number) => number < 1 || number > plan);
  if (stray !== undefined) throw badReport(`plans ${counted(plan, "test")} and holds one with the number ${stray}`);
}
