import { childOf, folderOf, foldersAbove, isWithin, nameOf, relativePath, sortedSet } from "../../../host/mod.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { excluding } from "./test_globs.ts";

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

/** Go modules. */
export const go: Ecosystem = {
  manifests: ["go.mod"],
  detect(pkg) {
    return pkg.has("go.mod") ? [goTest(pkg), ...linter(pkg)] : [];
  },
};

/** The check for a module that runs `go test ./...`. */
export function goTest(pkg: Package): Proposal {
  const files = pkg.files();
  const modules = files.filter((path) => nameOf(path) === "go.mod").map(folderOf);
  const outOfReach = files.filter((path) => path.endsWith("_test.go")).map(folderOf).flatMap((folder) =>
    modules.find((inner) => inner !== "." && isWithin(inner, folder)) ?? IGNORED.exec(folder)?.[0] ?? []
  );
  // Other targets may need a server, so only the tags of `make test` are taken.
  const recipe = /^test:.*\n((?:\t.*\n?)*)/m.exec(pkg.text("Makefile"))?.[1] ?? "";
  const tags = /\bgo test\b.* -tags[= ]([\w,]+)(?=\s|$)/.exec(recipe)?.[1];
  return {
    tool: "go",
    predicate: "tests-pass",
    run: ["go", "test", "-json", "-count=1", ...tags ? [`-tags=${tags}`] : [], "{tests}"],
    report: "go-json",
    places: ["./..."],
    tests: ["**/*_test.go", ...sortedSet(outOfReach).map(excluding)],
  };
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
  return [{ tool: "vet", predicate: "lint-clean", run: ["go", "vet", "./..."] }];
}
