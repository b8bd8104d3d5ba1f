// What a folder's manifests and pytest settings say about where code lives and what loads it.

import { parseToml } from "../../../host/libraries/toml.ts";
import { childOf, isRecord, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";

/** The files that mark a project's root. */
export const MANIFESTS: readonly string[] = ["pyproject.toml", "setup.py", "setup.cfg", "Pipfile"];

const TOML_FILES = ["pyproject.toml", "pytest.toml", ".pytest.toml", "hatch.toml"];
const OTHER_FILES = ["pytest.ini", ".pytest.ini", "tox.ini", "setup.cfg", "setup.py"];

/** The files that `projectAt` reads. */
export const PROJECT_FILES: readonly string[] = [...TOML_FILES, ...OTHER_FILES];

/** The settings of one folder. */
export interface Project {
  /** Folders that are on `sys.path` once it is installed, or under pytest. */
  readonly roots: string[];
  /** Packages whose folder has another name, as setuptools' `package_dir` allows. */
  readonly renamed: [name: string, folder: string][];
  /** Modules that its pytest options load before any test. */
  readonly plugins: string[];
  /** The modules of its `pytest11` entry points. */
  readonly installed: string[];
  /** The modules of all its entry points. */
  readonly entryPoints: string[];
  /** The globs of the names of the text files whose examples pytest runs. */
  readonly doctests: string[];
}

const ROOT_KEYS = [
  "tool.pytest.ini_options.pythonpath",
  "tool.pytest.pythonpath",
  "pytest.pythonpath",
  "tool.setuptools.packages.find.where",
  "tool.poetry.packages.*.from",
  "tool.pdm.build.package-dir",
  "tool.maturin.python-source",
  "tool.uv.build-backend.module-root",
  "tool.mypy.mypy_path",
  "tool.pyright.extraPaths",
  "tool.hatch.build.sources",
  "tool.hatch.build.targets.wheel.sources",
];
const PACKAGE_KEYS = [
  "tool.hatch.build.packages",
  "tool.hatch.build.targets.wheel.packages",
  "build.targets.wheel.packages",
];
const PLUGIN_KEYS = ["project.entry-points.pytest11", "tool.poetry.plugins.pytest11"];
const ENTRY_KEYS = ["project.entry-points", "project.scripts", "tool.poetry.plugins", "tool.poetry.scripts"];

/** Reads a folder's settings. A file that does not parse says nothing, and imports then fall back on a wider search. */
export function projectAt(tree: Tree, folder: string): Project {
  const found: Project = { roots: [], renamed: [], plugins: [], installed: [], entryPoints: [], doctests: [] };
  for (const name of PROJECT_FILES) {
    const text = tree.text(childOf(folder, name));
    if (text !== undefined) (TOML_FILES.includes(name) ? readToml : readIniOrScript)(text, found);
  }
  const placed = (relative: string): string[] => [resolvePath(folder, relative) ?? []].flat();
  return {
    ...found,
    roots: found.roots.flatMap(placed),
    renamed: found.renamed.flatMap(([name, relative]) => placed(relative).map((at): [string, string] => [name, at])),
  };
}

function readToml(text: string, found: Project): void {
  let document: unknown;
  try {
    document = parseToml(text);
  } catch {
    return;
  }
  const stringsAt = (keys: string[]): string[] => keys.flatMap((key) => valuesAt(document, key)).flatMap(stringsIn);
  found.roots.push(...stringsAt(ROOT_KEYS).flatMap((roots) => [roots, ...roots.split(/\s+/)]));
  found.roots.push(...stringsAt(PACKAGE_KEYS).map((folder) => `${folder}/..`));
  found.installed.push(...stringsAt(PLUGIN_KEYS).map(moduleOfEntry));
  const options = stringsAt(["tool.pytest", "pytest"]).join(" ");
  found.plugins.push(...pluginsIn(options));
  found.doctests.push(...doctestGlobsIn(options));
  found.plugins.push(
    ...stringsAt(["tool.pytest.ini_options.DJANGO_SETTINGS_MODULE", "tool.pytest.DJANGO_SETTINGS_MODULE"]),
  );
  found.entryPoints.push(...stringsAt(ENTRY_KEYS).map(moduleOfEntry));
  for (const folders of valuesAt(document, "tool.setuptools.package-dir").filter(isRecord)) {
    for (const [name, folder] of Object.entries(folders)) addPackageFolder(name, String(folder), found);
  }
}

/** setup.py is a program, but it spells these settings much as setup.cfg does. */
function readIniOrScript(text: string, found: Project): void {
  const option = (key: string): string[] =>
    [...text.matchAll(
      new RegExp(`\\b${key}["']?[ \\t]*[=:]\\s*(\\{[^}]{0,2000}|\\[[^\\]]{0,2000}|.*(\\n[ \\t]+\\S.*){0,50})`, "g"),
    )]
      .map((match) => match[1]!.slice(0, 2000));
  for (const roots of [...option("pythonpath"), ...option("where")]) {
    found.roots.push(...roots.match(/[\w./-]+/g) ?? []);
  }
  for (const folders of option("package_dir")) {
    for (const [, name, folder] of folders.matchAll(/([\w.]*)["']?[ \t]*[=:][ \t]*["']?([\w./-]+)/g)) {
      addPackageFolder(name!, folder!, found);
    }
  }
  const entries = (list: string): string[] => [...list.matchAll(/=[ \t]*([\w.]+)/g)].map((match) => match[1]!);
  found.installed.push(...option("pytest11").flatMap(entries));
  found.plugins.push(...pluginsIn(text));
  found.doctests.push(...doctestGlobsIn(text));
  found.plugins.push(...option("DJANGO_SETTINGS_MODULE").flatMap((value) => value.match(/^[\w.]+/) ?? []));
  found.entryPoints.push(...[...text.matchAll(/=[ \t]*([\w.]+):\w/g)].map((match) => match[1]!));
  found.entryPoints.push(...entries(/^\[options\.entry_points\][^[]*/m.exec(text)?.[0] ?? ""));
}

function addPackageFolder(name: string, folder: string, found: Project): void {
  if (name === "") found.roots.push(folder);
  else found.renamed.push([name, folder]);
}

function pluginsIn(options: string): string[] {
  return [...options.matchAll(/(?:^|[\s=])(?:-p[ \t]*|--ds[= ])([\w.]+)(?![\w.:])/g)].map((match) => match[1]!);
}

function doctestGlobsIn(options: string): string[] {
  return [...options.matchAll(/--doctest-glob[=\s]+["']?([^\s"']+)/g)].map((match) => match[1]!);
}

function moduleOfEntry(entry: string): string {
  return entry.split(":")[0]!.trim();
}

/** The values at a dotted key, in which `*` stands for each element of a list. */
function valuesAt(document: unknown, key: string): unknown[] {
  return key.split(".").reduce(
    (values: unknown[], part) => part === "*" ? values.flat() : values.filter(isRecord).map((table) => table[part]),
    [document],
  );
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
