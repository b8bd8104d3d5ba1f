// What a project's test task does that its runners' checks do not. That becomes checks which are judged by exit code.

import { commandLine, isWithin, resolvePath } from "../../../host/mod.ts";
import type { Check } from "../../policy/check.ts";
import { recipeLines } from "../automation/recipes.ts";
import { preparationIn } from "../preparation/mod.ts";
import { onlyChecksTypes, packageManagerAt, TEST_SCRIPTS } from "../preparation/npm.ts";
import { programOf } from "../selection/words.ts";
import { hasCoverageFloor } from "./coverage_floor.ts";
import { tasksOf } from "./deno.ts";
import { scriptsOf, throughYarn } from "./npm.ts";
import type { Package, Proposal } from "./package.ts";
import { unlaunched } from "./project_calls.ts";
import { IDLE_IN_PYTEST, pytestSetting } from "./python.ts";
import { type Invocation, invocationsIn, invocationsOf } from "./scripts.ts";

/** A command with which people start a folder's tests. */
interface TestTask {
  readonly run: readonly string[];
  /** The simple commands that it comes to. */
  readonly steps: readonly Invocation[];
  /** Those that a command of a check's preparation comes to. */
  stepsOf(command: readonly string[]): Invocation[];
  /** Whether a runner's check was made from the task's own flags and variables. */
  readonly keepsFlags: boolean;
}

const RUNNER =
  /(?:^| )_?(jest|vitest|mocha|react-scripts|pytest|unittest|rspec|ctest|mvn|gradle|--test|(?:go|deno|cargo|manage|django) test|nextest)w?(?= |$)/;
/** Tools that only read the sources, and so can run without the rest of the task. */
const READER =
  /^(prettier .*(-c|--check)|deno fmt .*--check|eslint|standard|xo|tsd|biome|go vet|deno (lint|check)|cargo clippy|ruff check|ruff format .*--check|black .*--check|flake8|mypy)( |$)/;
/** Steps that say nothing of the code. */
const CHORE =
  /^(#.*|echo|printf|true|exit|mkdir|rm|rimraf|codecov|coveralls|(nyc|c8) report|coverage (report|html|xml|lcov|erase|combine)|go tool cover|go mod download|(uv( pip)?|pip3?|poetry|bundle|npm|pnpm|yarn) (sync|install|ci))( |$)/;
/** Steps that start the test tasks of other folders or tools, which get their own checks. */
const HANDS_ON =
  /^(turbo|nx|lerna) |^(npm|pnpm|yarn|bun) (.* )?(-r|-ws|--recursive|--workspaces|workspaces)( |$)|^(make|deno task|(npm|pnpm|yarn)( run)?) test$/;
/** Flags with which a tool would change sources, or never end. */
const UNSAFE_FLAG = /^--(fix|write|watch(All)?|update-?[sS]napshots?)(=true)?$/;
/** A runner's flags that change how it reports, when it stops or what it leaves out: a run without them fails no less. */
const IDLE_FLAG =
  /^-([vqsx]+|[kmB]|run|skip|short|r[fEsxXpPaAN]+|count|failfast|shuffle|cover(mode|profile|pkg)?|-(ignore|deselect|verbose|verbosity|failfast|buffer|parallel|keepdb|no-?input|quiet|colou?r|tb|durations|format|cov(-report)?|fail-fast|workspace|all|output-on-failure|test-dir))$/;

/** The checks that a folder needs beside these, so that together they fail whenever its test task does. */
export function remainderOf(pkg: Package, checks: readonly Check[]): Proposal[] {
  const below = checks.filter(({ predicate, cwd = "." }) => predicate === "tests-pass" && isWithin(pkg.folder, cwd));
  const tasks = [...scriptTask(pkg), ...denoTask(pkg), ...makeTask(pkg, below)];
  const proposals = tasks.flatMap((task) => remainderOfTask(pkg, task, below));
  const startsPytest = tasks.some(({ steps }) => steps.some((step) => runnerOf(step) === "pytest"));
  return startsPytest ? proposals : [...proposals, ...pytestFloor(pkg, below)];
}

function remainderOfTask(pkg: Package, task: TestTask, checks: readonly Check[]): Proposal[] {
  const own = checks.filter(({ cwd = "." }) => cwd === pkg.folder);
  const prepare = own.map((check) => preparationIn(check, pkg.listing)).find(({ length }) => length > 0) ?? [];
  const fromInside = checks.flatMap((check) => preparationFrom(pkg, check));
  const prepared = new Set([...prepare, ...fromInside].flatMap(task.stepsOf).map(lineOf));
  // A package of a workspace often names a runner before it has any tests.
  const isIdle = (step: Invocation): boolean =>
    pkg.folder !== "." && own.length === 0 && !step.needsShell && runnerOf(step) !== undefined;
  const left = task.steps.filter((step) =>
    !isIdle(step) &&
    !prepared.has(lineOf(step)) && !CHORE.test(lineOf(step)) && !HANDS_ON.test(lineOf(step)) &&
    !checks.some((check) => standsFor(check, step, task))
  );
  const hasFloor = hasCoverageFloor(pkg, task.steps.flatMap((step) => wordsOf(pkg, step)));
  if (left.length === 0 && !hasFloor) return [];

  const name = commandLine(task.run);
  const isUnsafe = ({ args }: Invocation): boolean => args.some((word) => UNSAFE_FLAG.test(word));
  const isReader = (step: Invocation): boolean =>
    (READER.test(lineOf(step)) || onlyChecksTypes([step.program, ...step.args], pkg.folder, pkg.listing)) &&
    !step.needsShell && (step.program === "eslint" || !lineOf(step).includes("*"));
  const needsWhole = hasFloor || !left.every(isReader);
  if ((needsWhole ? task.steps : left).some(isUnsafe)) {
    pkg.note(`\`${name}\` changes files or watches them, so no check runs all of it`);
  } else if (needsWhole) {
    const step = left.find((step) => !isReader(step)) ?? left[0];
    const why = checks.length === 0
      ? "starts no runner whose tests Assay can tell apart"
      : step
      ? `also runs \`${lineOf(step)}\``
      : "has a coverage floor";
    pkg.note(`\`${name}\` ${why}, so it is a check as it stands: it runs whole, and is judged by its exit code`);
    // The base's tests cannot be expected to cover new code. Outside CI, some runners watch.
    const whole = { ...judgedByExit(task.run), ...hasFloor && { tests: [] }, env: { CI: "true" } };
    // The task of an inner package counts on what the workspace has built.
    return [pkg.folder !== "." && prepare.length > 0 ? { ...whole, prepare } : whole];
  }
  return left.filter((step) => isReader(step) && !isUnsafe(step)).map(({ program, args, env }) => {
    const proposal = { ...judgedByExit([program, ...args]), tests: [], env, ...prepare.length > 0 && { prepare } };
    return task.run[0] === "yarn" && pkg.hasInstalled(".pnp.cjs") ? throughYarn(proposal) : proposal;
  });
}

/** The scripts of a workspace's root that prepare an inner package's check, as they would be started at the root. */
function preparationFrom(root: Package, check: Check): string[][] {
  return preparationIn(check, root.listing).flatMap(([manager = "", flag = "", path = "", ...rest]) =>
    /^--(prefix|dir|cwd)$/.test(flag) && resolvePath(check.cwd ?? ".", path) === root.folder ? [[manager, ...rest]] : []
  );
}

/** Whether a check runs what a step does. */
function standsFor(check: Check, step: Invocation, { keepsFlags }: TestTask): boolean {
  const runner = runnerOf(step);
  if (!runner || runner !== runnerIn(check.run) || step.needsShell) return false;
  if (keepsFlags && !/pytest|unittest|rspec|(go|cargo|manage|django) test/.test(runner)) return true;
  const { args, interpreterFlags } = unlaunched([step.program, ...step.args]);
  const isIdle = (flag: string): boolean =>
    IDLE_FLAG.test(flag) || (runner === "pytest" && IDLE_IN_PYTEST.test(flag)) ||
    (runner === "unittest" && /^(-[bcfpt]|--(start-directory|pattern|top-level-directory))$/.test(flag));
  const flagsIn = (words: readonly string[]): string[] =>
    words.filter((word) => word.startsWith("-")).map((word) => word.replace(/=.*/s, ""));
  return flagsIn([...interpreterFlags, ...args]).every((flag) => isIdle(flag) || flagsIn(check.run).includes(flag)) &&
    Object.entries(step.env).every(([name, value]) => check.env?.[name] === value);
}

/** pytest keeps its options in its settings, so with no task its own command is the bare one. */
function pytestFloor(pkg: Package, checks: readonly Check[]): Proposal[] {
  const check = checks.find(({ cwd = ".", run }) => cwd === pkg.folder && run.includes("--no-cov"));
  if (!check || !hasCoverageFloor(pkg, pytestSetting(pkg, "addopts"))) return [];
  const run = check.run.slice(0, check.run.indexOf("pytest") + 1);
  pkg.note("pytest has a coverage floor, so a second check runs it whole, and is judged by its exit code");
  return [{ ...judgedByExit(run), tool: "coverage", tests: [], env: check.env }];
}

function scriptTask(pkg: Package): TestTask[] {
  const scripts = scriptsOf(pkg);
  const name = TEST_SCRIPTS.find((name) => scripts[name]);
  if (name === undefined || scripts[name]?.includes("no test specified")) return [];
  const steps = [`pre${name}`, name, `post${name}`].flatMap((script) => invocationsOf(script, scripts));
  return [scripted([packageManagerAt(pkg.folder, pkg.listing), "run", name], steps, scripts)];
}

function denoTask(pkg: Package): TestTask[] {
  const tasks = tasksOf(pkg);
  return tasks.test ? [scripted(["deno", "task", "test"], invocationsOf("test", tasks), tasks)] : [];
}

function scripted(run: string[], steps: Invocation[], scripts: Readonly<Record<string, string>>): TestTask {
  return { run, steps, stepsOf: (command) => invocationsIn(commandLine(command), scripts), keepsFlags: true };
}

/** Beside a runner's check, a Makefile counts only if it starts that runner: another way may need a server. */
function makeTask(pkg: Package, checks: readonly Check[]): TestTask[] {
  const stepsOf = ([, ...targets]: readonly string[]): Invocation[] =>
    recipeLines(pkg.text("Makefile"), targets).flatMap((line) => invocationsIn(line, {}));
  const run = ["make", "test"];
  const steps = stepsOf(run);
  const started = steps.flatMap((step) => runnerOf(step) ?? []);
  const counts = checks.length === 0 || checks.some((check) => started.includes(runnerIn(check.run) ?? ""));
  return counts && steps.length > 0 ? [{ run, steps, stepsOf, keepsFlags: false }] : [];
}

function judgedByExit(run: readonly string[]): Proposal {
  return { tool: programOf(run[0] ?? ""), predicate: "tests-pass", run };
}

/** All that a step's program is told, by its wrapper and by pytest's settings too. */
function wordsOf(pkg: Package, step: Invocation): string[] {
  return [
    ...step.wrapper,
    step.program,
    ...step.args,
    ...runnerOf(step) === "pytest" ? pytestSetting(pkg, "addopts") : [],
  ];
}

function runnerOf({ program, args }: Invocation): string | undefined {
  return runnerIn([program, ...args]);
}

function runnerIn(words: readonly string[]): string | undefined {
  return RUNNER.exec(words.map(programOf).join(" "))?.[1];
}

function lineOf({ program, args }: Invocation): string {
  return [program, ...args].join(" ");
}
