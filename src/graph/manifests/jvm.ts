// Maven and Gradle.

import { parseToml } from "../../host/libraries/toml.ts";
import { isRecord } from "../../host/mod.ts";
import { parseXml, type XmlElement } from "../../host/parsing/mod.ts";
import {
  type Dependency,
  type Ecosystem,
  fromLines,
  type Locked,
  type Manifest,
  type Reading,
  Sections,
  type Table,
  tableOf,
  textOf,
} from "./manifest.ts";

const TOOL =
  /checkstyle|pmd|spotbugs|jacoco|kover|surefire|failsafe|enforcer|spotless|detekt|ktlint|sonar|^skipTests$|^maven\.test\./i;
const DESCRIPTION = /^(version|name|description|url|scm|developers|contributors|issueManagement|inceptionYear)$/;
const COORDINATES = /^(groupId|artifactId|version)$/;

export const JVM: Ecosystem = {
  manifests: [
    [/(^|\/)pom\.xml$/, pom],
    [/\.gradle(\.kts)?$|(^|\/)gradle\.properties$/, gradleScript],
    [/\.versions\.toml$/, versionCatalog],
  ],
  lockfiles: [
    { name: "gradle.lockfile", locks: ["build.gradle", "build.gradle.kts"], recordsRanges: false, read: gradleLock },
  ],
};

function childrenOf(element: XmlElement | undefined): readonly XmlElement[] {
  return element?.children ?? [];
}

function field(element: XmlElement, name: string): string | undefined {
  return childrenOf(element).find((child) => child.name === name)?.text.trim();
}

function pom(text: string): Manifest {
  const root = parseXml(text);
  const properties = childrenOf(childrenOf(root).find(({ name }) => name === "properties"));
  const versions = new Map(
    properties.filter(({ name }) => text.includes(`<version>\${${name}}</version>`))
      .map((property) => [`\${${property.name}}`, property]),
  );
  const dependencies: Dependency[] = [];
  const sources: string[] = [];
  const settings: Table = {};

  /** Takes out of an element what can be explained, and returns an outline of what is left. */
  const rest = (element: XmlElement): unknown[] => {
    const children = childrenOf(element);
    if (versions.get(`\${${element.name}}`) === element) return [];
    if (/^(repository|pluginRepository)$/.test(element.name)) {
      sources.push(field(element, "url") ?? "");
      return [];
    }
    if (/^(dependency|plugin|parent|extension)$/.test(element.name) && field(element, "artifactId")) {
      const name = [field(element, "groupId"), field(element, "artifactId")].filter(Boolean).join(":");
      const written = field(element, "version") ?? "";
      const version = versions.get(written)?.text.trim() ?? written;
      const options = children.filter((child) => !COORDINATES.test(child.name)).flatMap(rest);
      const judges = element.name === "plugin" && TOOL.test(name);
      if (judges) settings[name] = [settings[name], options];
      dependencies.push({ name, version, source: field(element, "systemPath"), options: judges ? [] : options });
      return [];
    }
    if (properties.includes(element) && TOOL.test(element.name)) {
      settings[element.name] = element.text.trim();
      return [];
    }
    if (children.length === 0 && /^(dependencies|plugins|repositories|properties)$/.test(element.name)) return [];
    if (children.length === 0) return [[element.name, { ...element.attributes }, element.text.trim()]];
    const left = children.flatMap(rest);
    return left.length > 0 ? [[element.name, { ...element.attributes }, left]] : [];
  };
  const left = childrenOf(root).filter(({ name }) => !DESCRIPTION.test(name)).flatMap(rest);
  return { dependencies, sources, settings, rest: left };
}

/** A build script is a program, so only lines that are wholly a declaration are explained. */
function gradleScript(text: string): Manifest {
  const blocks = [...text.matchAll(/^([\w.<>("') ]+)\{[ \t]*\r?\n[^]*?^\}/gm)]
    .filter(([, head = ""]) => TOOL.test(head) || /\b[tT]est\b/.test(head));
  const lines = blocks.reduce((left, [block]) => left.replace(block, ""), text).split("\n");
  const settings = Object.groupBy(blocks.map(([block]) => block), (block) => block.split("{")[0]!.trim());
  return { ...fromLines(lines, gradleLine), settings };
}

function gradleLine(line: string): Reading | undefined {
  if (/^(\/\/|#(?!!))|^version\s*=?\s*["']?\d[\w.+-]*["']?$/.test(line)) return {};
  const [, use, name, version = ""] =
    /^(\w+)[\s(]+(?:(?:enforcedP|p)latform\()?["']([\w.-]+:[\w.-]+)(?::([\w.+-]+))?["']\)*$/.exec(line) ??
      /^(id|kotlin)[\s(]+["']([\w.-]+)["']\)?\s+version[\s(]+["']([\w.+-]+)["']\)?$/.exec(line) ?? [];
  if (name) return { dependency: { name, version, options: use, unlocked: /^(id|kotlin|classpath)$/.test(use!) } };
  const isRepository = /^(maven\b.*["']|url\b.*:\/\/|(mavenLocal|jcenter|google|mavenCentral)\(\)$)/.test(line);
  return isRepository ? { source: line } : undefined;
}

function versionCatalog(text: string): Manifest {
  const sections = new Sections(parseToml(text));
  const versions = new Map(sections.members("versions"));
  const dependencies = sections.members("libraries plugins").map(([, entry]): Dependency => {
    if (!isRecord(entry)) {
      const [, name = String(entry), version = ""] = /^(.*):(\d[^:]*)$/.exec(String(entry)) ?? [];
      return { name, version };
    }
    const version = versions.get(String(tableOf(entry.version).ref)) ?? entry.version ?? "";
    const name = textOf(entry.module ?? entry.id) ?? `${entry.group}:${entry.name}`;
    return { name, version: textOf(version) ?? JSON.stringify(version) };
  });
  return { dependencies, sources: [], settings: {}, rest: sections.rest() };
}

function gradleLock(text: string): Locked[] {
  return [...text.matchAll(/^([^#:\s]+:[^:\s]+):([^=\s]+)/gm)].map(([, name = "", version = ""]) => (
    { name, version, checksums: [] }
  ));
}
