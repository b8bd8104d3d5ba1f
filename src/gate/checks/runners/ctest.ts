import { valueAt } from "../selection/manifest.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";

const BUILD_FOLDERS = ["build", "_build", "out"];
const REPORTING = ["--output-on-failure", "--output-junit", "{report}"];

/** CMake projects with tests. CTest does not know which source a test comes from, so they run whole. */
export const ctest: Ecosystem = {
  manifests: ["CMakeLists.txt"],
  detect(pkg) {
    if (pkg.above().some((outer) => outer.has("CMakeLists.txt"))) return [];
    if (!/^\s*(enable_testing\s*\(|include\s*\(\s*CTest\b)/im.test(pkg.text("CMakeLists.txt"))) return [];
    const folder = BUILD_FOLDERS.find((name) => pkg.ignores(name)) ?? "build";
    pkg.expectIgnored(folder, "CMake");
    const check = { tool: "ctest", predicate: "tests-pass", report: "junit" } as const;
    const preset = presetCommands(pkg, `${folder}/assay`);
    if (preset) return [{ ...check, ...preset }];
    // This is the one command that configures, builds and tests, and it must name a generator.
    const generator = pkg.local.os === "windows" ? "Ninja" : "Unix Makefiles";
    const build = ["--build-and-test", ".", `${folder}/assay`, "--build-generator", generator, "--build-noclean"];
    return [{ ...check, run: ["ctest", ...build, "--test-command", "ctest", ...REPORTING] }];
  },
};

/** The commands for the preset that the project's automation names, or else for "default", or else for the first. */
function presetCommands(pkg: Package, folder: string): Pick<Proposal, "prepare" | "run"> | undefined {
  const presets = (kind: string): unknown[] =>
    [valueAt(pkg.json("CMakePresets.json"), `${kind}Presets`) ?? []].flat().filter((one) => !valueAt(one, "hidden"));
  const nameOf = (preset: unknown): string => String(valueAt(preset, "name"));
  // A preset with a condition may be for another system.
  const names = presets("configure").filter((preset) => !valueAt(preset, "condition")).map(nameOf);
  const automated = pkg.automation(/\bcmake .*--preset/).map((line) => /--preset[= ]+(\S+)/.exec(line)?.[1] ?? "");
  const name = [...automated, "default", ...names].find((candidate) => names.includes(candidate));
  if (name === undefined) return undefined;
  if (names.length > 1) pkg.note(`the tests are built with the CMake preset "${name}"`);
  const [build, test] = ["build", "test"].map((kind) =>
    presets(kind).find((preset) => valueAt(preset, "configurePreset") === name)
  );
  return build && test
    ? {
      prepare: [["cmake", "--preset", name], ["cmake", "--build", "--preset", nameOf(build)]],
      run: ["ctest", "--preset", nameOf(test), ...REPORTING],
    }
    : {
      prepare: [["cmake", "--preset", name, "-B", folder], ["cmake", "--build", folder]],
      run: ["ctest", "--test-dir", folder, ...REPORTING],
    };
}
