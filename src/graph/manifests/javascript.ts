// The manifests of npm, pnpm, Yarn, Bun and Deno.

import { parseYaml } from "../../host/libraries/yaml.ts";
import { isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { atVersion, JAVASCRIPT_LOCKS } from "./javascript_locks.ts";
import {
  type Dependency,
  type Ecosystem,
  type Manifest,
  registrySettings,
  Sections,
  tableOf,
  textOf,
} from "./manifest.ts";

const DESCRIPTION = "version description keywords author contributors maintainers homepage bugs repository funding";
const TOOLS = `scripts eslintConfig eslintIgnore prettier xo standard stylelint jest mocha ava tap vitest jasmine nyc c8
  typeCoverage lint-staged husky simple-git-hooks`;

export const JAVASCRIPT: Ecosystem = {
  manifests: [
    [/(^|\/)package\.json$/, packageJson],
    [/(^|\/)((deno|jsr)\.jsonc?|import_map\.json)$/, denoJson],
    [/(^|\/)pnpm-workspace\.yaml$/, pnpmWorkspace],
    [/(^|\/)(\.npmrc|\.yarnrc(\.yml)?|bunfig\.toml)$/, registrySettings],
  ],
  lockfiles: JAVASCRIPT_LOCKS,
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
