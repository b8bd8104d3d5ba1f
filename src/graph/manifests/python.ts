// pip, uv, Poetry, PDM and Pipenv.

import { parseToml } from "../../host/libraries/toml.ts";
import { canonicalJson, isRecord } from "../../host/mod.ts";
import {
  type Dependency,
  type Ecosystem,
  expectVersion,
  fromLines,
  fromSpecification,
  type Installation,
  type Installed,
  listOf,
  type Locked,
  type Manifest,
  notLocked,
  registrySettings,
  Sections,
  type Table,
  tableOf,
  textOf,
} from "./manifest.ts";

const DESCRIPTION = ["version", "description", "keywords", "authors", "maintainers", "classifiers", "urls", "homepage"]
  .flatMap((key) => [`project.${key}`, `tool.poetry.${key}`]).join(" ");
const TOOLS = `ruff black isort flake8 pylint bandit pydocstyle mypy pyright basedpyright ty pyrefly pytest coverage tox
  poe taskipy hatch.envs pdm.scripts`.split(/\s+/).map((tool) => `tool.${tool}`).join(" ");
const INI_TOOLS = /^(flake8|mypy|isort|pylint|pycodestyle|pydocstyle|coverage:|tool:|pytest)/;
const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(\[[^\]]*\])?\s*(?:@\s*(\S+)|\(?((?:[<>=!~][^;)]*)?)\)?)\s*(;.*)?$/;
const PYPI = /^https:\/\/(pypi\.org|files\.pythonhosted\.org)(\/|$)/;
/** pytest loads every plugin that is installed. */
const PYTEST_PLUGIN = /pytest|^(anyio|faker|hypothesis|typeguard)$/;
const TOML_LOCK = { locks: ["pyproject.toml"], recordsRanges: true, read: tomlLock };

export const PYTHON: Ecosystem = {
  manifests: [
    [/(^|\/)pyproject\.toml$/, pyproject],
    [/(^|\/)Pipfile$/, pipfile],
    [/(^|\/)(([\w.-]*[-_.])?(requirements|constraints)([-_.][\w.-]*)?|requirements\/[\w.-]+)\.(txt|in)$/, requirements],
    [/(^|\/)setup\.cfg$/, setupCfg],
    [/(^|\/)setup\.py$/, setupPy],
    [/(^|\/)(pip\.(conf|ini)|uv\.toml)$/, registrySettings],
  ],
  lockfiles: [
    { name: "uv.lock", ...TOML_LOCK, workspace: { isHoisted: true, read: uvInstallation } },
    { name: "poetry.lock", ...TOML_LOCK, workspace: { isHoisted: true, read: poetryInstallation } },
    { name: "pdm.lock", ...TOML_LOCK },
    { name: "Pipfile.lock", locks: ["Pipfile"], recordsRanges: true, read: pipfileLock },
  ],
};

/** Python's packages are the same whatever their case and punctuation. */
function normalised(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

function requirement(text: string): Dependency | undefined {
  const [, name, extras = "", address, range = "", marker = ""] = REQUIREMENT.exec(text.trim()) ?? [];
  if (name === undefined) return undefined;
  const [source, revision] = address?.split(/@(?=[^/@]*$)/) ?? [];
  const options = (extras + marker).replace(/\s/g, "").replaceAll('"', "'");
  return { name: normalised(name), version: revision ?? range.trim(), source, options };
}

/** What is no requirement, such as a bare address or an included group, is a dependency by its whole text. */
function anyRequirement(item: unknown): Dependency {
  const text = textOf(item) ?? canonicalJson(item);
  return requirement(text) ?? { name: text, version: "", unlocked: true };
}

function specified([name, specification]: [string, unknown]): Dependency[] {
  return [specification].flat().map((each) => (
    { ...fromSpecification(normalised(name), each), unlocked: name === "python" }
  ));
}

function pyproject(text: string): Manifest {
  const document = parseToml(text);
  const sections = new Sections(document);
  sections.take(DESCRIPTION);
  const listed = (paths: string): Dependency[] => sections.values(paths).flat().map(anyRequirement);
  const redirected = new Map(sections.members("tool.uv.sources").flatMap(specified).map((each) => [each.name, each]));
  const dependencies = [
    ...listed(`project.dependencies project.optional-dependencies.* dependency-groups.* tool.uv.dev-dependencies
      tool.pdm.dev-dependencies.*`),
    ...listed("build-system.requires").map((each) => ({ ...each, unlocked: true })),
    ...sections.members("tool.poetry.dependencies tool.poetry.dev-dependencies tool.poetry.group.*.dependencies")
      .flatMap(specified),
    ...redirected.values().map((each) => ({ ...each, unlocked: true })),
  ];
  const indexes = sections.values(`tool.uv.index tool.uv.index-url tool.uv.extra-index-url tool.uv.find-links
    tool.poetry.source tool.pdm.source`);
  return {
    name: textOf(tableOf(document.project).name),
    dependencies,
    sources: indexes.flat().map(indexAddress),
    settings: sections.take(TOOLS),
    rest: sections.rest(),
  };
}

function indexAddress(index: unknown): string {
  return isRecord(index) ? Object.values(index).join(" ") : String(index);
}

function pipfile(text: string): Manifest {
  const sections = new Sections(parseToml(text));
  return {
    dependencies: sections.members("packages dev-packages").flatMap(specified),
    sources: sections.values("source").flat().map(indexAddress),
    settings: sections.take("scripts"),
    rest: sections.rest(),
  };
}

/** pip-compile writes "# via" under each package, and names there the input file if that asks for the package. */
function requirements(text: string): Manifest {
  const entries = text.replace(/\\\r?\n/g, " ").split(/\n(?!\s+#)/);
  return fromLines(entries, (entry) => {
    const line = entry.replace(/(^|\s)#.*|\s--hash[= ]\S+/g, "").trim();
    if (line === "") return {};
    if (line.startsWith("-")) return { source: line };
    const indirect = /#\s+via\b/.test(entry) && !/\s-r\s|\(pyproject\.toml\)|\(setup\.\w+\)/.test(entry);
    return { dependency: { ...anyRequirement(line), indirect } };
  });
}

function setupCfg(text: string): Manifest {
  const sections = text.replace(/^[ \t]*[#;].*/gm, "").split(/^\[/m);
  const [tools, others] = [true, false].map((wanted) => sections.filter((each) => INI_TOOLS.test(each) === wanted));
  const lines = others!.flatMap((section) =>
    section.split(/\n(?=\S)/).flatMap((option) => {
      const isList = /^\w+_requires?\s*=/.test(option) ||
        (section.startsWith("options.extras") && option.includes("="));
      return isList
        ? option.replace(/^[^=]*=/, "").split("\n").map((line) => line.trim() && `needs ${line}`)
        : [option];
    })
  );
  return {
    ...fromLines(lines, (line) => {
      if (line.startsWith("needs ")) return { dependency: anyRequirement(line.slice("needs ".length)) };
      return /^version\s*=\s*\d[\w.+-]*$/.test(line) ? {} : undefined;
    }),
    settings: Object.fromEntries(tools!.map((section) => [section.split("]")[0], section.trim().split(/\s+/)])),
  };
}

/** setup.py is a program. Only its literal version and its literal lists of requirements are explained. */
function setupPy(text: string): Manifest {
  const LIST = /\b\w+_requires?\s*=\s*\[((?:\s*(?:"[^"\n]*"|'[^'\n]*')\s*,?)*)\s*\]/g;
  const items = [...text.matchAll(LIST)].flatMap(([, list = ""]) => list.match(/"[^"]*"|'[^']*'/g) ?? []);
  const rest = text.replace(LIST, "requirements").replace(/\bversion\s*=\s*(["'])\d[\w.+-]*\1/, "version");
  return {
    dependencies: items.map((item) => anyRequirement(item.slice(1, -1))),
    sources: [],
    settings: {},
    rest: [rest],
  };
}

function tomlLock(text: string): Locked[] {
  return listOf(parseToml(text).package).map(tableOf).map((entry) => {
    const { editable, virtual, registry, git, url, path, directory } = { ...entry, ...tableOf(entry.source) };
    const files = [entry.sdist, entry.wheels, entry.files].flat().map(tableOf);
    const hosts = files.flatMap((file) => textOf(file.url) ? [new URL(String(file.url)).origin] : []);
    const places = [registry, git, url, path, directory, ...new Set(hosts)].flatMap((each) => textOf(each) ?? []);
    return {
      name: normalised(String(entry.name)),
      version: editable ?? virtual ? "" : String(entry.version),
      source: places.filter((each) => !PYPI.test(each)).map((each) => each.replace(/[?#].*/, "")).join(" ") ||
        undefined,
      checksums: files.flatMap(({ hash }) => textOf(hash) ?? []),
    };
  });
}

/** Every extra and group of a package counts, on every platform. */
function uvInstallation(text: string): Installation {
  const { package: entries, ...common } = parseToml(text);
  expectVersion(common.version, /^1$/);
  const packages = installedFrom(entries, (entry, copiesOf) => {
    const groups = [entry["optional-dependencies"], entry["dev-dependencies"]].flatMap((it) =>
      Object.values(tableOf(it))
    );
    const { editable, virtual, directory } = tableOf(entry.source);
    return {
      folder: textOf(editable ?? virtual ?? directory),
      needs: [entry.dependencies, ...groups].flatMap(listOf).map(tableOf).flatMap(({ name, version }) => {
        const copies = copiesOf(String(name)).filter((copy) => version === undefined || copy.version === version);
        return copies.length > 0 ? copies : notLocked(String(name));
      }),
    };
  });
  return { common, packages };
}

/** The projects are the dependencies by path. The root is not listed, nor is what no supported Python needs. */
function poetryInstallation(text: string): Installation {
  const { package: entries, metadata, ...rest } = parseToml(text);
  const { "content-hash": _ofTheManifest, ...header } = tableOf(metadata);
  expectVersion(header["lock-version"], /^(1\.1|2\.[01])$/);
  const packages = installedFrom(entries, ({ source, dependencies }, copiesOf) => ({
    folder: tableOf(source).type === "directory" ? textOf(tableOf(source).url) : undefined,
    needs: Object.keys(tableOf(dependencies)).flatMap(copiesOf),
  }));
  return { common: [header, rest], packages };
}

function installedFrom(
  list: unknown,
  place: (entry: Table, copiesOf: (name: string) => Table[]) => { folder?: string; needs: Table[] },
): Installed[] {
  const entries = listOf(list).map(tableOf);
  const ids = new Map(entries.map((entry, at) => [entry, String(at)]));
  const byName = Map.groupBy(entries, ({ name }) => normalised(String(name)));
  return entries.map((record) => {
    const name = normalised(String(record.name));
    const { folder, needs } = place(record, (needed) => byName.get(normalised(needed)) ?? []);
    const id = ids.get(record)!;
    return {
      id,
      names: [name],
      record,
      needs: needs.map((it) => ids.get(it)!),
      folder,
      loadsItself: PYTEST_PLUGIN.test(name),
    };
  });
}

function pipfileLock(text: string): Locked[] {
  const { _meta, ...groups } = tableOf(JSON.parse(text));
  const indexes = listOf(tableOf(_meta).sources).map((each) => String(tableOf(each).url));
  const unusual = indexes.filter((address) => !PYPI.test(address)).join(" ");
  return Object.values(groups).flatMap((group) => Object.entries(tableOf(group))).map(([name, entry]) => {
    const { index: _, hashes, ...specification } = tableOf(entry);
    const { version, source } = fromSpecification(name, specification);
    const checksums = listOf(hashes).map(String);
    return {
      name: normalised(name),
      version: version.replace(/^==/, ""),
      source: source ?? (unusual || undefined),
      checksums,
    };
  });
}
