// Settings that change what a runner collects, in ways that a list of test files cannot say.

import { childOf, extensionOf, folderOf, globMatcher, nameOf } from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import { JVM_EXTENSIONS, jvmClasses } from "../selection/jvm.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import type { Package } from "./package.ts";
import { pytestSetting } from "./python.ts";
import { projectsIn } from "./vitest.ts";
import { isLiteralEntry, projectEntries } from "./vitest_projects.ts";

/** Names the first such setting of a runner that starts in a package with these arguments, and collects these tests. */
export type UnreadSetting = (pkg: Package, args: readonly string[], tests: () => string[]) => string | undefined;

/** The options of pytest and its usual plugins that add no test. Any other may be a plugin's that does. */
const PYTEST_PLAIN = new RegExp(
  `^(-[qvsxl]+|-[rWmkn].*|-p|-pno:.*|--(${
    `verbose verbosity quiet exitfirst maxfail strict(-.*)? tb capture show-capture showlocals no-(header|summary|cov.*)
    color code-highlight durations(-min)? full-trace (disable-(pytest-)?|python)warnings log-.* junit-?(xml|prefix) ignore
    import-mode continue-on-collection-errors cache-clear basetemp assert runxfail ff failed-first nf new-first deselect
    cov(-.*)? numprocesses dist maxprocesses timeout(-method)? reruns(-delay)? asyncio-mode benchmark-.* hypothesis-.*
    ds dc (reuse|create)-db (no-?)?migrations (disable|allow)-.*socket allow-hosts random.* html self-contained-html`
      .split(/\s+/).join("|")
  })(=.*)?)$`,
  "s",
);
const PYTEST_HOOK =
  /^[^#\n]*?\b(collect_ignore(?:_glob)?|pytest_(?:ignore_collect|collect_file|collect_directory|pycollect_makemodule))\b/m;

/** pytest runs a file that it is given even if it would never have collected it, and finds doctests in any other. */
export const unreadByPytest: UnreadSetting = (pkg, args) => {
  // pytest looks for its settings above the folder that it starts in, too.
  const added = [pkg, ...pkg.above()].flatMap((at) => pytestSetting(at, "addopts"));
  const option = [...args, ...added].find((word, at, all) =>
    all[at - 1] === "-p" ? !word.startsWith("no:") : word.startsWith("-") && !PYTEST_PLAIN.test(word)
  );
  const place = added.find((word, at) => !/^-[^=]*$/.test(added[at - 1] ?? "") && /^[^-]/.test(word) && pkg.has(word));
  const pattern = pytestSetting(pkg, "python_files").find((name) => name.includes("/"));
  const files = pkg.files();
  const conftests = [...files.filter((path) => nameOf(path) === "conftest.py"), ...fromAbove(pkg, "conftest.py")];
  return quoted(option ?? place ?? pattern) ?? found(pkg, conftests, PYTEST_HOOK) ??
    files.find((path) => /^test.*\.txt$/.test(nameOf(path)) && /^\s*>>> /m.test(pkg.text(path)));
};

/** Jest drops a file that it would not have collected, so only what adds tests matters. */
export const unreadByJest: UnreadSetting = (pkg, args) => {
  const configs = configsOf(pkg, args, /^jest\.config\./);
  const inManifest = JSON.stringify(valueAt(pkg.json("package.json"), "jest") ?? {});
  const borrowed = /\b(projects|preset(?!["']?\s*:\s*["']ts-jest))["']?\s*[:,=]/;
  return flagIn(args, /^--(projects|preset)\b/) ?? found(pkg, configs, borrowed) ??
    (borrowed.test(inManifest) || inManifest.startsWith('"') ? '"jest" in package.json' : undefined) ??
    computed(pkg, configs, "testMatch|testRegex|roots|rootDir");
};

/** Vitest also runs tests inside sources and tests of types. Each of its projects has settings of its own. */
export const unreadByVitest: UnreadSetting = (pkg, args) => {
  const usual = /^vite(st)?\.config\./;
  const main = configsOf(pkg, args, usual);
  const projects = main.flatMap((path) => projectsIn(pkg, pkg.text(path)));
  const configs = [...main, ...projects.flatMap(({ folder, config }) => config ? childOf(folder, config) : [])];
  const opaque = main.find((path) => {
    const entries = projectEntries(pkg.text(path));
    return !entries.every(isLiteralEntry) || (entries.length > 0 && folderOf(path) !== ".");
  });
  return flagIn(args, /^(-r|--(typecheck|root|dir|workspace|project))\b/) ??
    pkg.files().find((path) => /^vitest\.(workspace|projects)\.\w+$/.test(path)) ??
    (opaque && `\`projects\` in ${opaque}`) ??
    found(pkg, configs, /\b(includeSource|typecheck|workspace|dir|root)["']?\s*[:,]/) ??
    (configs.length === 0 ? configAbove(pkg, usual) : computed(pkg, configs, "include"));
};

/** Mocha merges its settings from several places, of which one is read. A hook outside a suite serves every file. */
export const unreadByMocha: UnreadSetting = (pkg, args, tests) => {
  const configs = configsOf(pkg, args, /^\.mocharc\./);
  const isMerged = configs.length > 0 && valueAt(pkg.json("package.json"), "mocha") !== undefined;
  return flagIn(args, /^--(package|opts)\b/) ?? (isMerged ? '"mocha" in package.json' : undefined) ??
    (configs.length === 0 ? configAbove(pkg, /^\.mocharc\./) : undefined) ??
    found(pkg, configs, /\b(extends)["']?\s*:/) ??
    computed(pkg, configs, "spec|extension|recursive|ignore|exclude") ??
    found(pkg, tests(), /^((?:before|after)(?:Each)?|suiteSetup|suiteTeardown)\(/m);
};

/** Deno runs the examples in any file with `--doc`, and each member of a workspace may have its own settings. */
export const unreadByDeno: UnreadSetting = (pkg, args) => {
  const isUnread = (path: string): boolean => {
    const config = tryJsonc(pkg.text(path));
    const excluded = [valueAt(config, "exclude"), valueAt(config, "test", "exclude")].flatMap(stringsOf);
    const isMember = folderOf(path) !== ".";
    return excluded.some((glob) => glob.startsWith("!")) || (isMember && !!valueAt(config, "test", "include"));
  };
  return flagIn(args, /^(-c|--(doc|config|ext))(=|$)/) ??
    pkg.files().find((path) => /^deno\.jsonc?$/.test(nameOf(path)) && isUnread(path));
};

/** RSpec runs a file that it is given whatever its patterns say. What one spec configures holds for all. */
export const unreadByRspec: UnreadSetting = (pkg, args, tests) => {
  const helpers = pkg.files().filter((path) => /(^|\/)(\w*helper|support\/.*)\.rb$/.test(path));
  return flagIn(args, /^(-[PO]|--(pattern|exclude-pattern|options|default-path))/) ??
    found(pkg, [".rspec"], /(?:^|\s)(-[PO]|--(?:exclude-)?pattern|--options|<%)/) ??
    found(pkg, tests(), /^(RSpec\.configure)\b/m) ??
    found(pkg, helpers, /^[^#\n]*\.((?:exclude_)?pattern|default_path)\s*(?:\+?=|<<)/m);
};

const SUREFIRE_SETTING =
  /<(?:surefire\.)?((?:in|ex)cludes(?:File)?|test|suiteXmlFiles|dependenciesToScan|testClassesDirectory|executions)>/;

/** `-Dtest` replaces all that Surefire is told to include and exclude. */
export const unreadByMaven: UnreadSetting = (pkg, args) => {
  const paths = [...pkg.files().filter((path) => nameOf(path) === "pom.xml"), ...fromAbove(pkg, "pom.xml")];
  const poms = paths.map((path) => ({ path, text: pkg.text(path).replace(/<!--[^]*?(-->|$)/g, "") }));
  const own = poms.map(({ text }) => artifactIn(text.replace(/<parent>[^]*?<\/parent>/, "")));
  for (const { path, text } of poms) {
    const parts = text.match(/<plugin>[^]*?<\/plugin>|<properties>[^]*?<\/properties>/g) ?? [];
    const surefire = parts.filter((part) => /^<properties>|maven-surefire-plugin/.test(part)).join();
    const setting = SUREFIRE_SETTING.exec(surefire) ?? /\b(testSourceDirectory|add-test-source)\b/.exec(text);
    if (setting) return `\`${setting[1]}\` in ${path}`;
    const parent = artifactIn(/<parent>[^]*?<\/parent>/.exec(text)?.[0] ?? "");
    // Spring Boot's parent leaves Surefire's choice of tests alone.
    if (parent && ![...own, "spring-boot-starter-parent"].includes(parent)) return `the parent of ${path}`;
  }
  const property = /-D(test|surefire\.(?:(?:in|ex)cludes\w*|suiteXmlFiles))=(?!\{tests\})/;
  return flagIn(args, property) ?? found(pkg, [".mvn/maven.config"], property) ?? oddlyNamed(pkg, false);
};

/** Gradle takes any class that holds tests, whatever its name, and its build scripts may filter them. */
export const unreadByGradle: UnreadSetting = (pkg) => {
  const isScript = /\.gradle(\.kts)?$|(^|\/)(buildSrc|build-logic)\/.*\.(kt|groovy|java)$/;
  const setting =
    /\b((?:in|ex)cludeTest(?:sMatching)?|(?:set)?(?:[Ii]n|[Ee]x)cludePatterns|(?:in|ex)clude(?=[\s(]+["'][^"'\n]*[*/])|(?:set)?[sS]rcDirs?|suites(?=[\s(]+["'])|suiteXml\w+|testClassesDirs|(?:is|set)?[sS]canForTestClasses)\b/;
  return found(pkg, pkg.files().filter((path) => isScript.test(path)), setting) ?? oddlyNamed(pkg, true);
};

/** Whether a source has a class with tests that can run. */
function holdsJvmTests(source: string): boolean {
  const sign =
    /@(\w+\.)*(\w*Test|TestFactory|RunWith|Suite|Property)\b|\b(extends|implements)\s+\w*(Test|Spec|Contract)|\)?\s:\s*\w*(Test|Spec)\w*\(/;
  return sign.test(source) && !/^(public )?abstract class\b/m.test(source);
}

/** The usual glob of a JVM project's tests or, if none of its tests is named so, globs of the folders that hold them. */
export function jvmTests(pkg: Package, usual: string): string[] {
  const files = pkg.files();
  if (files.some(globMatcher([usual]))) return [usual];
  const roots = files.filter((path) => JVM_EXTENSIONS.includes(extensionOf(path))).flatMap((path) => {
    const root = /^(src\/test|tests?)\//.exec(path)?.[0];
    return root && holdsJvmTests(pkg.text(path)) ? [`${root}**/*${extensionOf(path)}`] : [];
  });
  return [usual, ...new Set(roots)];
}

/** A source that is not named like a test, and yet has a class that is; or, `byContent`, one that holds tests. */
function oddlyNamed(pkg: Package, byContent: boolean): string | undefined {
  const isTestName = (name: string): boolean =>
    /^Test|(Tests?|TestCase)$/.test(name) || byContent && /Spec$/.test(name);
  return pkg.files().find((path) => {
    const extension = extensionOf(path);
    if (!/(^|\/)src\/test\//.test(path) || !JVM_EXTENSIONS.includes(extension)) return false;
    if (isTestName(nameOf(path).slice(0, -extension.length))) return false;
    const source = pkg.text(path);
    if (byContent) return holdsJvmTests(source);
    return jvmClasses(path, source).some((name) => isTestName(name.split(".").at(-1) ?? ""));
  });
}

/** A configuration in JavaScript that takes settings from elsewhere, or gives one of these keys more than literals. */
function computed(pkg: Package, configs: readonly string[], keys: string): string | undefined {
  // Strings are emptied first, since a glob may hold what looks like a comment.
  const literalOrComment = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`$]*`|\/\/.*|\/\*[^]*?\*\//g;
  const outline = (token: string): string => {
    if (token.startsWith("/")) return "";
    if (new RegExp(`^.(${keys}).$`).test(token)) return token.slice(1, -1);
    return /[!*]\(|\+\((?![\w|]+\))/.test(token) ? "extglob" : /^.\.\.?\//.test(token) ? '"."' : '""';
  };
  const literal = String.raw`(?:"\.?"|true|false|\[(?:\s|,|"\.?")*\])\s*[,}]`;
  const signs = [
    new RegExp(String.raw`\b(?:${keys})\b(?!\s*:\s*${literal})`),
    /\.\.\.(?!\(?\w*[dD]efault)|\b(mergeConfig|Object\.assign)\b|\b(from|require\s*\(|import\s*\()\s*"\."/,
    /(export\s+default|module\.exports\s*=)\s*require\b|export\s*\{[^}]*\}\s*from|^[^{]*$/,
  ];
  return configs.filter((path) => /\.[cm]?[jt]s$/.test(path)).find((path) => {
    const code = pkg.text(path).replace(literalOrComment, outline);
    return signs.some((sign) => sign.test(code));
  });
}

/** The configuration that the arguments name, or else those of the usual name. */
function configsOf(pkg: Package, args: readonly string[], usual: RegExp): string[] {
  const named = /(?:^|\n)(?:-c|--config)[=\n](.+)/.exec(args.join("\n"))?.[1];
  return named ? [named] : pkg.listing.filesIn(pkg.folder).map(nameOf).filter((name) => usual.test(name));
}

/** A configuration that a runner finds by looking upwards. */
function configAbove(pkg: Package, usual: RegExp): string | undefined {
  return pkg.above().flatMap(({ folder }) => pkg.listing.filesIn(folder)).find((path) => usual.test(nameOf(path)));
}

/** The paths that a file of this name would have in each folder above. */
function fromAbove(pkg: Package, name: string): string[] {
  return pkg.above().map((_, level) => "../".repeat(level + 1) + name);
}

/** The first of these files in which a pattern is found, with what its first group took. */
function found(pkg: Package, paths: readonly string[], pattern: RegExp): string | undefined {
  for (const path of paths) {
    const match = pattern.exec(pkg.text(path));
    if (match) return `\`${match[1]}\` in ${path}`;
  }
}

function flagIn(args: readonly string[], flag: RegExp): string | undefined {
  return quoted(args.find((word) => flag.test(word)));
}

function quoted(word: string | undefined): string | undefined {
  return word && `\`${word}\``;
}

function artifactIn(xml: string): string | undefined {
  return /<artifactId>\s*([^<\s]+)/.exec(xml)?.[1];
}
