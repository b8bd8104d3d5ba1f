import { globMatcher } from "../../../host/mod.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { type Invocation, invocationsOf, readArguments } from "./scripts.ts";
import { SCRIPT_EXTENSIONS, testsAt, testsNotAt } from "./test_globs.ts";

const CONFIGS = ["deno.json", "deno.jsonc"];
const RULES = {
  valued: "-c --config --import-map --filter --reporter --junit-path --location --cert --preload --ext -L --log-level",
  dropped: "--watch --fail-fast --coverage --clean --reporter --junit-path --ignore --fix -u --update-snapshots",
};
const TESTS = [`**/{,*_,*.}test.${SCRIPT_EXTENSIONS}`, `**/__tests__/**/*.${SCRIPT_EXTENSIONS}`];

/** Projects that are tested with `deno test`. */
export const deno: Ecosystem = {
  manifests: CONFIGS,
  detect(pkg) {
    const config = configOf(pkg);
    const test = task(pkg, "test", "test");
    // A deno.json further down with no task of its own is a member of a workspace, or there for another purpose.
    if (!test && (pkg.folder !== "." || !usesDenoTest(pkg) || (!config && pkg.has("package.json")))) return [];
    const lint = task(pkg, "lint", "lint");
    const check = ["check", "typecheck"].map((name) => task(pkg, name, "check")).find(Boolean);
    return [
      tests(pkg, config, test),
      ...lint || valueAt(config, "lint") ? [plainCheck("lint-clean", lint?.args ?? ["lint"])] : [],
      ...check ? [plainCheck("typecheck-clean", check.args)] : [],
    ];
  },
};

/** The check for a project that runs `deno test` with these arguments. */
export function denoTest(pkg: Package, args: readonly string[]): Proposal {
  return tests(pkg, configOf(pkg), { args: ["test", ...args], env: {} });
}

function configOf(pkg: Package): unknown {
  return pkg.json(CONFIGS.find((name) => pkg.has(name)) ?? "");
}

function tests(pkg: Package, config: unknown, command: Pick<Invocation, "args" | "env"> | undefined): Proposal {
  const permissions = valueAt(config, "test", "permissions") ? "--permission-set" : "--allow-all";
  // After `--` come the tests' own arguments.
  const args = command?.args.slice(1) ?? [permissions];
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const { flags, places, valuesOf } = readArguments(args.slice(0, end), RULES);
  const included = places.length > 0 ? places : stringsOf(valueAt(config, "test", "include"));
  const excluded = [valueAt(config, "exclude"), valueAt(config, "test", "exclude")].flatMap(stringsOf);
  const ignored = valuesOf("--ignore").flatMap((list) => list.split(","));
  // Deno would otherwise write or update its lockfile.
  const lock = [pkg, ...pkg.above()].some((at) => at.has("deno.lock")) ? "--frozen" : "--no-lock";
  const hasLockFlag = flags.some((flag) => /^--(frozen|(no-)?lock)/.test(flag));
  return {
    tool: "deno",
    predicate: "tests-pass",
    run: [
      "deno",
      "test",
      ...flags,
      ...hasLockFlag ? [] : [lock],
      "--junit-path={report}",
      "{tests}",
      ...args.slice(end),
    ],
    report: "junit",
    places: [...ignored.length > 0 ? [`--ignore=${ignored.join(",")}`] : [], ...places],
    tests: [
      ...testsAt(pkg, included.length > 0 ? included : ["."], TESTS),
      ...testsNotAt(pkg, [...excluded.filter((path) => !path.startsWith("!")), ...ignored]),
    ],
    env: command?.env,
  };
}

function plainCheck(predicate: Proposal["predicate"], args: readonly string[]): Proposal {
  return { tool: "deno", predicate, run: ["deno", ...args.filter((word) => !/^--(fix|watch)\b/.test(word))] };
}

/** The commands of a folder's tasks, by name. */
export function tasksOf(pkg: Package): Record<string, string> {
  const tasks = Object.entries(Object(valueAt(configOf(pkg), "tasks")));
  return Object.fromEntries(tasks.map(([name, task]) => [name, String(valueAt(task, "command") ?? task)]));
}

/** The first use of one of Deno's subcommands in a task. */
function task(pkg: Package, name: string, subcommand: string): Invocation | undefined {
  return invocationsOf(name, tasksOf(pkg))
    .find(({ program, args, needsShell }) => program === "deno" && args[0] === subcommand && !needsShell);
}

function usesDenoTest(pkg: Package): boolean {
  return pkg.files().filter(globMatcher(TESTS)).some((path) => /\bDeno\.test\b|\bstd\b.*\/bdd/.test(pkg.text(path)));
}
