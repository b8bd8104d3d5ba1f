import { childOf, sortedSet } from "../../../host/mod.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { isSpareBuild } from "./spare_build.ts";
import { jvmTests } from "./unread_settings.ts";

const SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const BUILDS = ["build.gradle", "build.gradle.kts"];
/** The usual names of tests. Gradle itself goes by what a class holds. */
export const GRADLE_TESTS = "src/test/**/{Test*,*Test,*Tests,*TestCase,*Spec}.{java,kt,groovy,scala}";

/** Gradle builds, with a check for each project: a filter that matches no test in one project would fail the build. */
export const gradle: Ecosystem = {
  manifests: [...SETTINGS, ...BUILDS],
  detect(pkg) {
    const isInner = pkg.above().some((outer) => outer.has(...SETTINGS));
    if (!pkg.has(...SETTINGS, ...BUILDS) || isInner || isSpareBuild(pkg, "Gradle")) return [];
    pkg.expectIgnored("build", "Gradle");
    pkg.expectIgnored(".gradle", "Gradle");
    // A daemon would outlive the check, and keep the environment that it started with.
    const program = [pkg.has("gradlew") ? "./gradlew" : "gradle", "--no-daemon", "--console=plain"];
    const tests = projectsOf(pkg).flatMap((project): Proposal[] => {
      const part = project.slice(1).replaceAll(":", "/") || ".";
      if (BUILDS.some((name) => /\bandroid\s*\{/.test(pkg.at(part).text(name)))) {
        pkg.at(part).note("Android has a test task for each variant: declare the one to run in assay.json");
        return [];
      }
      return [{
        tool: "gradle",
        part,
        predicate: "tests-pass",
        run: [...program, "--no-build-cache", `${project}:cleanTest`, `${project}:test`, "--tests={tests}"],
        report: "junit",
        reportFiles: [childOf(part, "build/test-results/test/TEST-*.xml")],
        tests: jvmTests(pkg.at(part), GRADLE_TESTS),
      }];
    });
    return [...tests, { tool: "gradle", predicate: "build-ok", run: [...program, "assemble"] }];
  },
};

/** The paths of the projects that the settings include, such as ":lib:core". The root's is "". */
function projectsOf(pkg: Package): string[] {
  const settings = SETTINGS.map((name) => pkg.text(name)).join("\n").replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, "");
  const lists = settings.match(/\binclude\b[\s(]*(["'][^"']+["']\s*,?\s*)+/g) ?? [];
  const names = lists.join().matchAll(/["']:?([^"']+)["']/g).map(([, name]) => `:${name}`);
  return sortedSet(["", ...names]);
}
