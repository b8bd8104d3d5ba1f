import { folderOf, globMatcher, nameOf } from "../../../host/mod.ts";
import { cargoPackageIn, stringsOf, valueAt } from "../selection/manifest.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { callsIn, linterCall } from "./project_calls.ts";
import { excluding } from "./test_globs.ts";
import { usualCall } from "./usual_call.ts";

/** Cargo packages and workspaces. */
export const cargo: Ecosystem = {
  manifests: ["Cargo.toml"],
  detect(pkg) {
    if (!pkg.has("Cargo.toml")) return [];
    const workspace = [pkg, ...pkg.above()].find(isWorkspace) ?? pkg;
    const locked = workspace.has("Cargo.lock") ? ["--locked"] : [];
    // Features may exclude each other, so all are switched on only where the project does that itself.
    const features = pkg.automation(/cargo .*(test|nextest) .*--all-features/).length > 0 ? ["--all-features"] : [];
    const flags = [...locked, ...features];
    const isPackage = cargoPackageIn(pkg.folder, pkg.listing) !== undefined;
    if (workspace === pkg) pkg.expectIgnored("target", "Cargo");
    return [
      ...isPackage && hasTests(pkg) && isTestedByDefault(pkg, workspace) ? [tests(workspace, flags, pkg)] : [],
      ...workspace === pkg ? workspaceChecks(pkg, flags) : [],
    ];
  },
};

/** Each package runs alone and whole. Cargo merges the features of packages that run together, which changes their tests. */
function tests(workspace: Package, given: readonly string[], pkg: Package): Proposal {
  const calls = callsIn(workspace).filter(({ program, args, isRoutine }) =>
    isRoutine && program === "cargo" && /^(test|nextest)$/.test(args[0] ?? "")
  );
  const { options, env } = usualCall(calls.map((call) => ({ ...call, args: call.args.slice(1) })), {
    valued: /^(-F|--features)$/,
    // A feature that is named at a workspace's root need not be one of each member's.
    dropped: isWorkspace(workspace) || pkg !== workspace ? /^(?!--release$)/ : /^(?!(-F|--features|--release)$)/,
    narrowing: /^$/,
    isPlace: () => false,
  });
  const flags = [...given, ...options.flat()];
  if (!workspace.has(".config/nextest.toml")) {
    return {
      tool: "cargo",
      predicate: "tests-pass",
      run: ["cargo", "test", ...flags, "--no-fail-fast"],
      report: "libtest",
      env,
    };
  }
  workspace.note("nextest does not run doc tests: add a check with `cargo test --doc` if the project has any");
  return {
    tool: "nextest",
    predicate: "tests-pass",
    run: ["cargo", "nextest", "run", ...flags, "--no-fail-fast", "--message-format=libtest-json"],
    report: "nextest-json",
    env: { ...env, NEXTEST_EXPERIMENTAL_LIBTEST_JSON: "1" },
  };
}

function workspaceChecks(pkg: Package, flags: readonly string[]): Proposal[] {
  const others = pkg.files().filter((path) => nameOf(path) === "Cargo.toml").map(folderOf)
    .filter((folder) => folder !== "." && isWorkspace(pkg.at(folder)));
  const covers = ["**", ...others.map(excluding)];
  // Benchmarks often need the nightly compiler.
  const isNightly = (path: string): boolean =>
    /(^|\/)benches\/.*\.rs$/.test(path) && pkg.text(path).includes("#![feature(");
  const targets = pkg.files().some(isNightly) ? ["--bins", "--tests", "--examples"] : ["--all-targets"];
  const everything = [...flags, "--workspace", ...targets];
  const build: Proposal = { tool: "cargo", predicate: "build-ok", run: ["cargo", "check", ...everything], covers };
  const automated = pkg.automation(/cargo .*clippy/);
  const isConfigured = pkg.has("clippy.toml", ".clippy.toml") || /lints\.clippy\]/.test(pkg.text("Cargo.toml"));
  if (!isConfigured && automated.length === 0) return [build];
  const strict = automated.some((line) => /(-D ?|--deny[= ])warnings/.test(line)) ? ["--", "-D", "warnings"] : [];
  const own = linterCall(pkg, /^cargo clippy\b(?!.* --(target|manifest-path)[ =])/)?.args;
  const run = ["cargo", ...own ?? ["clippy", ...everything, ...strict]];
  return [{ tool: "clippy", predicate: "lint-clean", run, covers }, build];
}

/** `cargo test` passes over the crates outside `default-members`, unless the project asks for its whole workspace. */
function isTestedByDefault(pkg: Package, workspace: Package): boolean {
  const members = stringsOf(valueAt(workspace.toml("Cargo.toml"), "workspace", "default-members"));
  const folders = members.map((member) => workspace.at(member).folder);
  if (members.length === 0 || folders.includes(pkg.folder) || globMatcher(folders)(pkg.folder)) return true;
  if (pkg.automation(/cargo .*(test|nextest) .*--(workspace|all)(\s|$)/).length > 0) return true;
  pkg.note("this crate is not among the `default-members`, so its tests get no check");
  return false;
}

function isWorkspace(pkg: Package): boolean {
  return valueAt(pkg.toml("Cargo.toml"), "workspace") !== undefined;
}

function hasTests(pkg: Package): boolean {
  const declaresTest =
    /#\[(\w+::)*\w*test\b|^\s*\/\/[/!] ?```(rust|should_panic|no_run|compile_fail|edition\d+|\s*$)|\bdoc\s*=\s*include_str!/m;
  // A test target may lie anywhere, and need not use the harness.
  return valueAt(pkg.toml("Cargo.toml"), "test") !== undefined ||
    pkg.files().some((path) => /^tests\/[^/]+\.rs$|^tests\/[^/]+\/main\.rs$/.test(path)) ||
    pkg.files().some((path) => /^(src|tests)\/.*\.rs$|^[^/]+\.rs$/.test(path) && declaresTest.test(pkg.text(path)));
}
