import type { Ecosystem } from "./package.ts";

const BUILD_FOLDERS = ["build", "_build", "out"];

/** CMake projects with tests. CTest does not know which source a test comes from, so they run whole. */
export const ctest: Ecosystem = {
  manifests: ["CMakeLists.txt"],
  detect(pkg) {
    if (pkg.above().some((outer) => outer.has("CMakeLists.txt"))) return [];
    if (!/^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(pkg.text("CMakeLists.txt"))) return [];
    const folder = BUILD_FOLDERS.find((name) => pkg.ignores(name)) ?? "build";
    pkg.expectIgnored(folder, "CMake");
    // This is the one command that configures, builds and tests, and it must name a generator.
    const generator = pkg.local.os === "windows" ? "Ninja" : "Unix Makefiles";
    const build = ["--build-and-test", ".", `${folder}/assay`, "--build-generator", generator, "--build-noclean"];
    const test = ["--test-command", "ctest", "--output-on-failure", "--output-junit", "{report}"];
    return [{ tool: "ctest", predicate: "tests-pass", run: ["ctest", ...build, ...test], report: "junit" }];
  },
};
