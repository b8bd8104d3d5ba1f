import { childOf, folderOf, foldersAbove, isWithin, nameOf, relativePath, sortedSet } from "../../../host/mod.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { type Call, callsIn, linterCall } from "./project_calls.ts";
import { excluding } from "./test_globs.ts";
import { generatingSteps, type OptionRules, usualCall } from "./usual_call.ts";

const GOLANGCI_CONFIGS = ["yml", "yaml", "toml", "json"].map((extension) => `.golangci.${extension}`);
/** The systems and processors that the end of a file's name can tie it to. */
const TIED_BY_NAME = new RegExp(
  `_(${
    `aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos
    386 amd64 arm arm64 loong64 mips(64)?(le)? ppc64(le)? riscv64 s390x sparc64 wasm`.split(/\s+/).join("|")
  })(_test)?\\.go$`,
);
/** Go passes over these files, and over these folders unless they are named. */
const IGNORED = /^(.*?\/)??(testdata|vendor|[._][^/]+)(?=\/|$)/;

const OPTIONS: OptionRules = {
  valued: /^-(coverpkg|coverprofile|run|skip)$/,
  dropped: /^(?!-(race|tags|short|run|skip|timeout|vet|p|parallel|cpu|mod|gcflags|ldflags)$)/,
  narrowing: /^-(short|run|skip)$/,
  isPlace: (word) => word.startsWith("."),
};

/** Go modules. */
export const go: Ecosystem = {
  manifests: ["go.mod"],
  detect(pkg) {
    return pkg.has("go.mod") ? [goTest(pkg, testCalls(pkg)), ...linter(pkg)] : [];
  },
};

/** The check for a module that runs `go test ./...`. */
export function goTest(pkg: Package, calls: readonly Call[] = []): Proposal {
  const files = pkg.files();
  const modules = files.filter((path) => nameOf(path) === "go.mod").map(folderOf);
  const outOfReach = files.filter((path) => path.endsWith("_test.go")).map(folderOf).flatMap((folder) =>
    modules.find((inner) => inner !== "." && isWithin(inner, folder)) ?? IGNORED.exec(folder)?.[0] ?? []
  );
  const { options, env } = usualCall(calls, OPTIONS);
  // Projects often look for races in one job of several.
  const races = calls.some(({ args }) => args.includes("-race")) && env.CGO_ENABLED !== "0";
  const flags = new Set([...races ? ["-race"] : [], ...options.map((option) => option.join("="))]);
  const prepare = generatingSteps(pkg, calls, ".go");
  return {
    tool: "go",
    predicate: "tests-pass",
    run: ["go", "test", "-json", "-count=1", ...flags, "{tests}"],
    env,
    ...prepare.length > 0 && { prepare },
    report: "go-json",
    places: ["./..."],
    tests: ["**/*_test.go", ...sortedSet(outOfReach).map(excluding)],
  };
}

/** The calls that test the whole module. One for some packages says nothing of the rest. */
function testCalls(pkg: Package): Call[] {
  return callsIn(pkg).filter(({ program, args, isRoutine }) => {
    const places = args.filter((word) => /^\.(\/|$)/.test(word));
    return isRoutine && program === "go" && args[0] === "test" && !args.some((word) =>
      /^-(bench|fuzz|c$)/.test(word)
    ) &&
      (places.length === 0 || places.includes("./...") || places.includes("."));
  }).map((call) => ({ ...call, args: call.args.slice(1) }));
}

/** Whether a file is in a package that some builds lack. `./...` passes over that, and naming it is an error. */
export function isInOptionalPackage(pkg: Package, path: string): boolean {
  const isOptional = (file: string): boolean =>
    TIED_BY_NAME.test(file) || /^[._]/.test(nameOf(file)) ||
    /^(\/\/(go:build| \+build) |import "C")/m.test(pkg.listing.text(file));
  return isInModule(pkg, path) && sourcesBeside(pkg, path).every(isOptional);
}

/** Whether a file is in a package without tests. `go test ./...` fails if such a package does not build. */
export function isInUntestedPackage(pkg: Package, path: string): boolean {
  return isInModule(pkg, path) && !sourcesBeside(pkg, path).some((file) => file.endsWith("_test.go"));
}

function sourcesBeside({ listing }: Package, path: string): string[] {
  return listing.filesIn(folderOf(path)).filter((file) => file.endsWith(".go"));
}

function isInModule({ folder, listing }: Package, path: string): boolean {
  if (!path.endsWith(".go") || !isWithin(folder, path)) return false;
  const nearest = foldersAbove(path).find((at) => at === folder || listing.has(childOf(at, "go.mod")));
  return nearest === folder && !IGNORED.test(relativePath(folder, path));
}

function linter(pkg: Package): Proposal[] {
  if (/^(tool)?\s+\S+\/cmd\/golangci-lint\s*$/m.test(pkg.text("go.mod"))) {
    return [{ tool: "golangci", predicate: "lint-clean", run: ["go", "tool", "golangci-lint", "run", "--fix=false"] }];
  }
  const usesGolangci = [pkg, ...pkg.above()].some((at) => at.has(...GOLANGCI_CONFIGS));
  if (usesGolangci) {
    pkg.note(
      "the lint check is `go vet`, which comes with Go: make it `golangci-lint run` if everyone has that installed",
    );
  }
  if (!usesGolangci && pkg.automation(/\b(go|GO\)) vet\b/).length === 0) return [];
  const own = linterCall(pkg, /^go vet (-\S+ )*\.\S*( \.\S*)*$/)?.args ?? ["vet", "./..."];
  return [{ tool: "vet", predicate: "lint-clean", run: ["go", ...own] }];
}
