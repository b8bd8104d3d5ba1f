// npm, pnpm, Yarn, Bun and Deno.

import { parseYaml, parseYamlDocuments } from "../../host/libraries/yaml.ts";
import { isRecord } from "../../host/mod.ts";
import { jsoncTree, tryJsonc, valueOf } from "../../host/parsing/mod.ts";
import {
  type Dependency,
  type Ecosystem,
  listOf,
  type Locked,
  type Manifest,
  registrySettings,
  Sections,
  type Table,
  tableOf,
  textOf,
} from "./manifest.ts";

const DESCRIPTION = "version description keywords author contributors maintainers homepage bugs repository funding";
const TOOLS = `scripts eslintConfig eslintIgnore prettier xo standard stylelint jest mocha ava tap vitest jasmine nyc c8
  typeCoverage lint-staged husky simple-git-hooks`;
const REGISTRY = /^https:\/\/registry\.(npmjs\.org|yarnpkg\.com)$/;

export const JAVASCRIPT: Ecosystem = {
  manifests: [
    [/(^|\/)package\.json$/, packageJson],
    [/(^|\/)((deno|jsr)\.jsonc?|import_map\.json)$/, denoJson],
    [/(^|\/)pnpm-workspace\.yaml$/, pnpmWorkspace],
    [/(^|\/)(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml)$/, registrySettings],
  ],
  lockfiles: [
    { name: "package-lock.json", locks: ["package.json"], recordsRanges: false, read: npmLock },
    { name: "npm-shrinkwrap.json", locks: ["package.json"], recordsRanges: false, read: npmLock },
    { name: "pnpm-lock.yaml", locks: ["package.json", "pnpm-workspace.yaml"], recordsRanges: true, read: pnpmLock },
    { name: "yarn.lock", locks: ["package.json"], recordsRanges: true, read: yarnLock },
    { name: "bun.lock", locks: ["package.json"], recordsRanges: true, read: bunLock },
    // The binary form does not parse, and so always takes a person.
    { name: "bun.lockb", locks: ["package.json"], recordsRanges: true, read: bunLock },
    { name: "deno.lock", locks: ["deno.json", "deno.jsonc"], recordsRanges: true, read: denoLock },
  ],
};

function packageJson(text: string): Manifest {
  const document = tryJsonc(text);
  const sections = new Sections(document);
  sections.take(DESCRIPTION);
  const direct = sections.members("dependencies devDependencies optionalDependencies");
  const loose = [
    ...sections.members("peerDependencies overrides resolutions pnpm.overrides"),
    ...sections.values("packageManager").map((tool) => atVersion(String(tool))),
  ];
  return {
    name: textOf(tableOf(document).name),
    dependencies: [...direct.flatMap(npmDependencies), ...loose.flatMap(npmDependencies).map(unlocked)],
    sources: [],
    settings: sections.take(TOOLS),
    rest: sections.rest(),
  };
}

function pnpmWorkspace(text: string): Manifest {
  const sections = new Sections(parseYaml(text));
  const dependencies = sections.members("catalog catalogs.* overrides").flatMap(npmDependencies).map(unlocked);
  return { dependencies, sources: [], settings: {}, rest: sections.rest() };
}

function unlocked(dependency: Dependency): Dependency {
  return { ...dependency, unlocked: true };
}

/** Overrides nest. A specifier with a colon or a slash is no range: it names another package, a repository or a file. */
function npmDependencies([name, specifier]: [string, unknown]): Dependency[] {
  if (isRecord(specifier)) return Object.entries(specifier).flatMap(npmDependencies);
  const text = String(specifier);
  if (/^(workspace|catalog):[^@/]*$/.test(text)) return [{ name, version: text, unlocked: true }];
  if (!/[:/]|^\.|\.(tgz|tar(\.gz)?)$/.test(text)) return [{ name, version: text }];
  const [source = "", version = ""] = /^(npm|jsr):/.test(text) ? atVersion(text) : text.split("#");
  return [{ name, version, source }];
}

/** Parts "@scope/name@1.0", with or without a prefix such as "npm:". */
function atVersion(text: string): [name: string, version: string] {
  const [, name = text, version = ""] = /^((?:\w+:\/?)?@?[^@]+)@(.*)$/.exec(text) ?? [];
  return [name, version];
}

function denoJson(text: string): Manifest {
  const document = tryJsonc(text);
  const sections = new Sections(document);
  sections.take(DESCRIPTION);
  const imports = sections.members("imports").map(([alias, target]) => (
    { alias, target, dependency: denoDependency(alias, String(target)) }
  ));
  return {
    name: textOf(tableOf(document).name),
    dependencies: imports.flatMap(({ dependency }) => dependency ?? []),
    sources: [],
    settings: sections.take("tasks lint fmt test coverage compilerOptions exclude lock"),
    rest: [...sections.rest(), ...imports.filter(({ dependency }) => !dependency)],
  };
}

/** Undefined for an alias of the project's own files. */
function denoDependency(alias: string, target: string): Dependency | undefined {
  if (!/^(npm|jsr|https?):/.test(target)) return undefined;
  const [source, tail] = atVersion(target);
  const [version = "", ...subpath] = tail.split("/");
  const isUsual = source === `npm:${alias}` || source === `jsr:${alias}`;
  // The registry is part of the name: the same name in the other registry is somebody else's package.
  return { name: isUsual ? source : alias, version, source: isUsual ? undefined : source, options: subpath.join("/") };
}

function json(text: string): Table {
  return tableOf(tryJsonc(text) ?? valueOf(jsoncTree(text, "lockfile")));
}

/** A tarball counts as a registry's only if its address names this very package and version. */
function locked(name: string, version: string, resolved: unknown, ...checksums: unknown[]): Locked {
  const address = textOf(resolved)?.replace(/#.*/, "");
  const tail = `/${name}/-/${name.replace(/^@.*\//, "")}-${version}.tgz`;
  const source = address?.endsWith(tail) ? address.slice(0, -tail.length) : address;
  return {
    name,
    version,
    source: source && !REGISTRY.test(source) ? source : undefined,
    checksums: checksums.flatMap((each) => textOf(each)?.split(" ") ?? []),
  };
}

function npmLock(text: string): Locked[] {
  const { packages, dependencies } = json(text);
  const nested = (table: unknown): [string, unknown][] =>
    Object.entries(tableOf(table)).flatMap((entry) => [entry, ...nested(tableOf(entry[1]).dependencies)]);
  const installed = Object.entries(tableOf(packages)).filter(([path]) => path.includes("node_modules/"));
  return (packages ? installed : nested(dependencies)).map(([path, entry]) => {
    const { version = "", resolved, integrity, name } = tableOf(entry);
    const folder = path.split("node_modules/").at(-1)!;
    const real = locked(textOf(name) ?? folder, String(version), resolved, integrity);
    return real.name === folder ? real : { ...real, name: folder, source: real.source ?? `npm:${real.name}` };
  });
}

function pnpmLock(text: string): Locked[] {
  return parseYamlDocuments(text).flatMap((document) => Object.entries(tableOf(tableOf(document).packages))).map(
    ([key, entry]) => {
      // Before version 6 of the format a slash stood before the version, and before 9 before the name.
      const [name, version] = atVersion(key.replace(/^\/(.*)\/(\d[^/_]*).*/, "$1@$2").replace(/^\/|\(.*/g, ""));
      const { integrity, tarball, repo, directory } = tableOf(tableOf(entry).resolution);
      return locked(name, version, tarball ?? repo ?? directory, integrity);
    },
  );
}

function yarnLock(text: string): Locked[] {
  if (/^__metadata:/m.test(text)) {
    return Object.values(tableOf(parseYaml(text))).map(tableOf).filter(({ resolution }) => resolution).map((entry) => {
      const [name, reference] = atVersion(String(entry.resolution));
      const isUsual = /^(npm:[\w.+-]+$|workspace:|patch:.*builtin<)/.test(reference);
      const version = reference.startsWith("workspace:") ? "" : String(entry.version);
      return locked(name, version, isUsual ? undefined : reference, entry.checksum);
    });
  }
  return text.split(/^(?=[^\s#])/m).filter((block) => /^[^\s#]/.test(block)).map((block) => {
    const field = (key: string): string | undefined =>
      [...block.matchAll(new RegExp(`^ {2}"?${key}"?:? +"?([^"\r\n]*)`, "gm"))].at(-1)?.[1];
    const version = field("version");
    if (version === undefined) throw new SyntaxError("Cannot read an entry of yarn.lock that has no version");
    return locked(atVersion(block.replace(/^"|[\r\n].*/gs, ""))[0], version, field("resolved"), field("integrity"));
  });
}

function bunLock(text: string): Locked[] {
  return Object.values(tableOf(json(text).packages)).map(listOf).map(([resolution, registry, _, integrity]) => {
    const [name, version] = atVersion(String(resolution));
    if (version.startsWith("workspace:")) return locked(name, "", undefined);
    return locked(name, version, /^\d/.test(version) ? registry : version, integrity);
  });
}

function denoLock(text: string): Locked[] {
  const lock = json(text);
  const packages = ["jsr", "npm"].flatMap((registry) =>
    Object.entries(tableOf(lock[registry] ?? tableOf(lock.packages)[registry])).map(([key, entry]) => {
      const [name, version] = atVersion(key);
      const { tarball, integrity } = tableOf(entry);
      return { ...locked(name, version.replace(/_.*/, ""), tarball, integrity), name: `${registry}:${name}` };
    })
  );
  const remote = Object.entries(tableOf(lock.remote)).map(([address, checksum]) =>
    locked(...atVersion(address), new URL(address).origin, checksum)
  );
  const redirects = Object.entries(tableOf(lock.redirects)).map(([address, target]) =>
    locked(address, "", atVersion(String(target))[0])
  );
  return [...packages, ...remote, ...redirects];
}
