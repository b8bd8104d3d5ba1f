import { folderOf, globMatcher, isRecord, resolvePath } from "../../../host/mod.ts";
import type { Predicate } from "../../../ledger/mod.ts";
import { BUILD_WORD, packageManagerAt, TEST_SCRIPTS } from "../preparation/npm.ts";
import { valueAt } from "../selection/manifest.ts";
import { jest } from "./jest.ts";
import { mocha } from "./mocha.ts";
import { nodeTest } from "./node_test_runner.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { callsIn } from "./project_calls.ts";
import { type Invocation, invocationsOf } from "./scripts.ts";
import { usualEnv } from "./usual_call.ts";
import { vitest } from "./vitest.ts";

const LINT_SCRIPTS = ["lint", "lint:check", "test:lint", "eslint"];
const TYPE_SCRIPTS = ["typecheck", "type-check", "check-types", "check:types", "test:types", "types:check"];
const BUILD_FOLDERS = ["dist", "build", "lib", "out", ".next", ".output"];
/** Flags with which a tool would change files, or never end. */
const UNSAFE_FLAG = /^--(fix(-\w+)?|write|apply(-unsafe)?|unsafe|watch|cache(-\w+)?)(=|$)/;

/** Packages that have a package.json. */
export const npm: Ecosystem = {
  manifests: ["package.json"],
  detect(pkg) {
    if (!pkg.has("package.json")) return [];
    const isNewHere = (names: readonly string[]): boolean => !pkg.above().some((outer) => scriptNamed(outer, names));
    const proposals = [
      ...tests(pkg).map((proposal) => asInCi(pkg, proposal)),
      ...isNewHere(LINT_SCRIPTS) ? scriptCheck(pkg, "lint-clean", LINT_SCRIPTS) : [],
      ...isNewHere(TYPE_SCRIPTS) ? typecheck(pkg) : [],
      ...isNewHere(["build"]) && BUILD_FOLDERS.some((name) => pkg.ignores(name))
        ? scriptCheck(pkg, "build-ok", ["build"])
        : [],
    ];
    // Plug'n'Play has no node_modules/.bin: only Yarn can find a package's programs.
    if (pkg.hasInstalled(".pnp.cjs")) return proposals.map(throughYarn);
    if (proposals.some(({ tool }) => tool !== "node") && !pkg.hasInstalled("node_modules")) {
      pkg.note(`run \`${packageManagerAt(pkg.folder, pkg.listing)} install\` before \`assay prove\``);
    }
    return proposals;
  },
};

function tests(pkg: Package): Proposal[] {
  const scripts = scriptsOf(pkg);
  for (const name of TEST_SCRIPTS) {
    const commands = invocationsOf(name, scripts).filter(({ needsShell }) => !needsShell);
    const proposals = commands.flatMap((command) => {
      const proposal = runnerCheck(pkg, command);
      return proposal ? [{ ...proposal, env: { ...command.env, ...proposal.env } }] : [];
    });
    if (proposals.length === 0) continue;
    return proposals;
  }
  const installed = (["vitest", "jest", "mocha"] as const).find((name) => dependsOn(pkg, name));
  const isScripted = scripts.test !== undefined && !scripts.test.includes("no test specified");
  const called = callsIn(pkg).filter(({ isRoutine }) => isRoutine && !isScripted)
    .flatMap((call) => runnerCheck(pkg, call) ?? []);
  if (called.length > 0) return called.slice(0, 1);
  if (installed && !isScripted && !pkg.above().some((outer) => scriptsOf(outer).test)) {
    return [{ vitest, jest, mocha }[installed](pkg, [])];
  }
  return [];
}

/** Adds the variables with which CI starts the same command, and the build that it runs first if the tests load that. */
function asInCi(pkg: Package, proposal: Proposal): Proposal {
  const calls = callsIn(pkg).filter((call) =>
    call.isRoutine && runnerCheck(pkg, call)?.run.join(" ") === proposal.run.join(" ")
  );
  const scripts = scriptsOf(pkg);
  const builds = (calls[0]?.earlier ?? []).filter(([program = "", ...args]) => {
    const name = args.filter((word) => word !== "run").join(" ");
    return /^(npm|pnpm|yarn|bun)$/.test(program) && Object.hasOwn(scripts, name) && BUILD_WORD.test(name);
  });
  const prepare = builds.length > 0 && loadsBuild(pkg, proposal) ? builds : undefined;
  return { ...proposal, env: { ...usualEnv(calls), ...proposal.env }, ...prepare && { prepare } };
}

/** Whether a test names a folder of built files, or imports its own package and that starts in one. */
function loadsBuild(pkg: Package, { tests = [] }: Proposal): boolean {
  const built = BUILD_FOLDERS.filter((name) => pkg.ignores(name) && !pkg.has(name)).map(RegExp.escape).join("|");
  if (built === "") return false;
  const manifest = pkg.json("package.json");
  const entries = JSON.stringify(["main", "exports", "bin"].map((key) => valueAt(manifest, key)));
  const startsInBuild = new RegExp(`["/](${built})/`).test(entries);
  const namesBuild = new RegExp(`\\.\\./(${built})["'/]`);
  const importsOwnPackage = (path: string): boolean =>
    pkg.text(path).matchAll(/(?:from |require\(|import\()["']([^"']+)["']/g).some(([, name]) =>
      name === valueAt(manifest, "name") || resolvePath(folderOf(path), name!) === "."
    );
  return pkg.files().filter(globMatcher(tests))
    .some((path) => namesBuild.test(pkg.text(path)) || (startsInBuild && importsOwnPackage(path)));
}

function runnerCheck(pkg: Package, { program, args }: Pick<Invocation, "program" | "args">): Proposal | undefined {
  if (program === "mocha" || program === "_mocha") return mocha(pkg, args);
  if (program === "vitest" && args[0] !== "bench") return vitest(pkg, args);
  if (program === "jest") return jest(pkg, args);
  if (program === "react-scripts" && args[0] === "test") return jest(pkg, args.slice(1), [program, "test"]);
  if ((program === "node" || program === "tsx") && args.includes("--test")) return nodeTest(pkg, args, program);
}

function typecheck(pkg: Package): Proposal[] {
  if (scriptNamed(pkg, TYPE_SCRIPTS)) return scriptCheck(pkg, "typecheck-clean", TYPE_SCRIPTS);
  const scripted = invocationsOf("test", scriptsOf(pkg)).find(({ program, needsShell }) =>
    program === "tsc" && !needsShell
  );
  // Project references are checked only by building them, which writes files.
  const isPlain = pkg.has("tsconfig.json") && !valueAt(pkg.json("tsconfig.json"), "references");
  if (!scripted && !(isPlain && dependsOn(pkg, "typescript"))) return [];
  if (scripted?.args.some((word) => word === "-b" || word === "--build")) return [];
  const run = new Set(["tsc", ...scripted?.args ?? [], "--noEmit"]);
  return [{ tool: "tsc", predicate: "typecheck-clean", run: [...run] }];
}

/** A script of one simple command is run directly, and any other by the package manager. */
function scriptCheck(pkg: Package, predicate: Predicate, names: readonly string[]): Proposal[] {
  const name = scriptNamed(pkg, names);
  if (name === undefined) return [];
  const commands = invocationsOf(name, scriptsOf(pkg));
  const [first] = commands;
  const isSimple = predicate !== "build-ok" && commands.length === 1 && first?.needsShell === false;
  if (isSimple && (first.program === "eslint" || !first.args.some((word) => word.includes("*")))) {
    const takesValue = (word = ""): boolean => /^--(cache-\w+|fix-type)$/.test(word);
    const args = first.args.filter((word, at) => !UNSAFE_FLAG.test(word) && !takesValue(first.args[at - 1]));
    if (first.program === "tsc" && !args.some((word) => /^(--noEmit|-b|--build)$/.test(word))) args.push("--noEmit");
    return [{ tool: first.program, predicate, run: [first.program, ...args], env: first.env }];
  }
  if (commands.some(({ args }) => args.some((word) => UNSAFE_FLAG.test(word) && !word.startsWith("--cache")))) {
    pkg.note(`the "${name}" script changes files or watches them, so it is not a check`);
    return [];
  }
  return [{ tool: name, predicate, run: [packageManagerAt(pkg.folder, pkg.listing), "run", name] }];
}

/** The same check, started so that Plug'n'Play finds its program. */
export function throughYarn(proposal: Proposal): Proposal {
  const [program] = proposal.run;
  const launcher = program === "node" ? ["yarn"] : ["yarn", "run", "--binaries-only"];
  return program === "yarn" ? proposal : { ...proposal, run: [...launcher, ...proposal.run] };
}

/** The scripts of a folder's package.json. */
export function scriptsOf(pkg: Package): Record<string, string> {
  const scripts = valueAt(pkg.json("package.json"), "scripts");
  return Object.fromEntries(
    Object.entries(isRecord(scripts) ? scripts : {}).map(([name, text]) => [name, String(text)]),
  );
}

function scriptNamed(pkg: Package, names: readonly string[]): string | undefined {
  const scripts = scriptsOf(pkg);
  return names.find((name) => scripts[name]);
}

function dependsOn(pkg: Package, name: string): boolean {
  return ["devDependencies", "dependencies"].some((kind) => valueAt(pkg.json("package.json"), kind, name));
}
