import { childOf, once, resolvePath } from "../../../host/mod.ts";
import type { Ecosystem, Package, Proposal } from "./package.ts";
import { isSpareBuild } from "./spare_build.ts";
import { jvmTests, unreadByMaven } from "./unread_settings.ts";

/** What Surefire runs unless it is told otherwise. */
export const SUREFIRE_TESTS = "src/test/**/{Test*,*Test,*Tests,*TestCase}.{java,kt,groovy,scala}";
/** These add to a module when it is packaged, so its classes alone will not do for the modules that use it. */
const PACKAGING = /moditect-maven-plugin|maven-shade-plugin|<goal>test-jar<\/goal>/;

/** Maven builds, with a check for each module. */
export const maven: Ecosystem = {
  manifests: ["pom.xml"],
  detect(pkg) {
    const isModule = pkg.above().some((outer) => modulesOf(outer).some((path) => outer.at(path).folder === pkg.folder));
    if (!pkg.has("pom.xml") || isModule || isSpareBuild(pkg, "Maven")) return [];
    pkg.expectIgnored("target", "Maven");
    const program = [pkg.has("mvnw") ? "./mvnw" : "mvn", "--batch-mode", "--no-transfer-progress"];
    const modules = modulesOf(pkg);
    const packaged = modules.filter((module) => PACKAGING.test(pomOf(pkg.at(module)))).map((at) =>
      artifactOf(pkg.at(at))
    );
    const isConfigured = once(() => unreadByMaven(pkg, [], () => []) !== undefined);
    const tests = modules.map((module): Proposal => {
      const dependencies = pomOf(pkg.at(module)).match(/<dependency>[^]*?<\/dependency>/g)?.join() ?? "";
      const phase = packaged.some((name) => dependencies.includes(`<artifactId>${name}<`)) ? "package" : "test";
      const chosen = module === "." ? [] : ["--projects", module, "--also-make"];
      return {
        tool: "maven",
        part: module,
        predicate: "tests-pass",
        run: [...program, ...chosen, phase, "-Dsurefire.failIfNoSpecifiedTests=false", "-Dtest={tests}"],
        report: "junit",
        reportFiles: [childOf(module, "target/surefire-reports/TEST-*.xml")],
        // Surefire runs a class of another name only if a setting says so.
        tests: isConfigured() ? jvmTests(pkg.at(module), SUREFIRE_TESTS) : [SUREFIRE_TESTS],
      };
    });
    // ModiTect refuses to add to a module twice, so a second build in one checkout would fail.
    const build = [...program, ...packaged.length > 0 ? ["clean"] : [], "package", "-DskipTests"];
    return [...tests, { tool: "maven", predicate: "build-ok", run: build }];
  },
};

/** The folders of a build's modules, its own first. Those that only a profile adds are left out. */
function modulesOf(pkg: Package): string[] {
  const modules = new Set(["."]);
  for (const parent of modules) {
    const pom = pomOf(pkg.at(parent)).replace(/<profiles>[^]*<\/profiles>/, "");
    for (const [, name = ""] of pom.matchAll(/<module>\s*([^<]+?)\s*<\/module>/g)) {
      const module = resolvePath(parent, name);
      if (module !== undefined && pkg.has(`${module}/pom.xml`)) modules.add(module);
    }
  }
  return [...modules];
}

function pomOf(pkg: Package): string {
  return pkg.text("pom.xml").replace(/<!--[^]*?(-->|$)/g, "");
}

function artifactOf(pkg: Package): string | undefined {
  return /<artifactId>([^<]+)/.exec(pomOf(pkg).replace(/<parent>[^]*?<\/parent>/, ""))?.[1];
}
