// Manifests that also configure a test runner, and the part of each that does.

import { parseToml } from "../host/libraries/toml.ts";
import { canonicalJson, isRecord } from "../host/mod.ts";
import { parseXml, tryJsonc, type XmlElement } from "../host/parsing/mod.ts";

/** Gives the settings that bear on which tests run, and how. Throws if the text does not parse. */
type SectionReader = (text: string) => unknown[];

const READERS = new Map<string, SectionReader>([
  ["pyproject.toml", (text) => pick(parseToml(text), PYPROJECT)],
  ["setup.cfg", (text) => iniSections(text, /^(tool:pytest|pytest|nosetests|coverage:)/)],
  ["tox.ini", (text) => iniSections(text, /^(pytest|tool:pytest|testenv|coverage:)/)],
  ["package.json", packageJson],
  ["deno.json", denoJson],
  ["deno.jsonc", denoJson],
  ["Cargo.toml", cargoToml],
  ["pom.xml", (text) => mavenSettings(parseXml(text))],
  ["build.gradle", gradleBlocks],
  ["build.gradle.kts", gradleBlocks],
]);

const PYPROJECT = ["tool.pytest", "tool.coverage", "tool.tox", "project.entry-points.pytest11"];
const TEST_SCRIPT = /^(pre|post)?test|[:_-]tests?($|[:_-])/;
const MAVEN_PLUGIN = /surefire|failsafe/;
const MAVEN_SETTING =
  /^(skip(Tests|ITs)|maven\.test\.|(surefire|failsafe)\.(?!.*version)|test$|testSourceDirectory|argLine|(excludedG|g)roups)/;
const GRADLE_TEST =
  /\b(\w*[tT]est|testing|testOptions|sourceSets)\b["')>\s\w.:(]{0,80}\{|^[ \t]*(tasks\.)?test\.\w.*/gm;

/** Whether a file of this name is a manifest that can configure a runner. */
export function hasRunnerSection(name: string): boolean {
  return READERS.has(name);
}

/** A text that differs when a manifest's runner settings do. Of a manifest that does not parse, all counts. */
export function runnerSection(name: string, text: string): string {
  try {
    return canonicalJson(READERS.get(name)?.(text) ?? []);
  } catch {
    return text;
  }
}

function pick(document: unknown, keys: readonly string[]): unknown[] {
  return keys.flatMap((key) => {
    const value = key.split(".").reduce((table, part) => isRecord(table) ? table[part] : undefined, document);
    return value === undefined ? [] : [[key, value]];
  });
}

function jsonObject(text: string): Record<string, unknown> {
  const document = tryJsonc(text);
  if (!isRecord(document)) throw new SyntaxError("not a JSON object");
  return document;
}

/** The scripts that are named for tests, and those that they call. */
function testScripts(scripts: unknown): unknown[] {
  if (!isRecord(scripts)) return [];
  const names = new Set(Object.keys(scripts).filter((name) => TEST_SCRIPT.test(name)));
  for (const name of names) {
    for (const word of JSON.stringify(scripts[name]).split(/[^\w:.-]+/)) {
      if (Object.hasOwn(scripts, word)) names.add(word);
    }
  }
  return [...names].sort().map((name) => [name, scripts[name]]);
}

function packageJson(text: string): unknown[] {
  const manifest = jsonObject(text);
  const runners = ["jest", "mocha", "ava", "tap", "vitest", "jasmine", "nyc", "c8"];
  return [...pick(manifest, runners), ...testScripts(manifest.scripts)];
}

function denoJson(text: string): unknown[] {
  const manifest = jsonObject(text);
  return [...pick(manifest, ["test", "exclude"]), ...testScripts(manifest.tasks)];
}

function cargoToml(text: string): unknown[] {
  const manifest = parseToml(text);
  const switches = [manifest.lib, manifest.bin, manifest.example].flat()
    .flatMap((target) => pick(target, ["test", "doctest", "harness"]));
  return [...pick(manifest, ["test", "package.autotests", "profile.test", "workspace.default-members"]), ...switches];
}

/** The options in some sections, with their continuation lines, but for lists of dependencies. */
function iniSections(text: string, wanted: RegExp): unknown[] {
  const sections = text.replace(/^[ \t]*[#;].*/gm, "").split(/^\[/m).slice(1).filter((section) => wanted.test(section));
  const options = sections.flatMap((section) => section.split(/\n(?=\S)/));
  return options.filter((option) => !/^deps\b/.test(option)).map((option) => option.trim().split(/\s+/));
}

function mavenSettings(element: XmlElement): unknown[] {
  const { children } = element;
  const runsTests = children.some(({ name, text }) => name === "artifactId" && MAVEN_PLUGIN.test(text));
  if (element.name === "plugin" && runsTests) {
    return children.filter(({ name }) => name === "configuration" || name === "executions").map(outline);
  }
  return MAVEN_SETTING.test(element.name) ? [outline(element)] : children.flatMap(mavenSettings);
}

function outline(element: XmlElement): unknown {
  const { children } = element;
  return [element.name, children.length > 0 ? children.map(outline) : element.text.trim()];
}

/** A build script is a program, so this goes by the look of it: blocks and statements that name a test task. */
function gradleBlocks(text: string): unknown[] {
  const blocks: string[] = [];
  let end = 0;
  for (const { 0: opening, index } of text.matchAll(GRADLE_TEST)) {
    if (index < end) continue;
    end = index + opening.length;
    for (let depth = opening.endsWith("{") ? 1 : 0; depth > 0 && end < text.length; end++) {
      if (text[end] === "{") depth++;
      if (text[end] === "}") depth--;
    }
    blocks.push(text.slice(index, end).replace(/\s+/g, " "));
  }
  return blocks;
}
