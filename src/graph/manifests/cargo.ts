// Rust's Cargo.

import { parseToml } from "../../host/libraries/toml.ts";
import {
  type Dependency,
  type Ecosystem,
  expectVersion,
  fromSpecification,
  type Installation,
  listOf,
  type Locked,
  type Manifest,
  notLocked,
  registrySettings,
  Sections,
  tableOf,
  textOf,
} from "./manifest.ts";

const DESCRIPTION = ["version", "description", "keywords", "categories", "authors", "homepage", "repository"]
  .flatMap((key) => [`package.${key}`, `workspace.package.${key}`]).join(" ");
const TABLES = ["dependencies", "dev-dependencies", "build-dependencies"]
  .flatMap((key) => [key, `target.*.${key}`]).join(" ");
const CRATES_IO = "registry+https://github.com/rust-lang/crates.io-index";

export const CARGO: Ecosystem = {
  manifests: [[/(^|\/)Cargo\.toml$/, cargoToml], [/(^|\/)\.cargo\/config(\.toml)?$/, registrySettings]],
  lockfiles: [{
    name: "Cargo.lock",
    locks: ["Cargo.toml"],
    recordsRanges: false,
    read: cargoLock,
    workspace: { isHoisted: false, read: cargoInstallation },
  }],
};

function cargoToml(text: string): Manifest {
  const document = parseToml(text);
  const sections = new Sections(document);
  sections.take(DESCRIPTION);
  const offered = sections.members("workspace.dependencies").map(crate);
  const patches = sections.members("patch.* replace").map(crate);
  return {
    name: textOf(tableOf(document.package).name),
    dependencies: [...sections.members(TABLES).map(crate), ...offered],
    sources: patches.map(({ name, source }) => `${name} => ${source}`),
    settings: sections.take("lints workspace.lints test package.autotests profile.test workspace.default-members"),
    rest: sections.rest(),
  };
}

/** To Cargo a bare version is the start of a range. */
function crate([name, specification]: [string, unknown]): Dependency {
  const dependency = fromSpecification(name, specification);
  return { ...dependency, version: dependency.version.replace(/^(?=\d+(\.|$))/, "^") };
}

function cargoLock(text: string): Locked[] {
  return listOf(parseToml(text).package).map(tableOf).map(({ name, version, source, checksum }) => ({
    name: String(name),
    // The workspace's own crates have no source.
    version: source === undefined ? "" : String(version),
    source: source === CRATES_IO ? undefined : textOf(source)?.replace(/[?#].*/, ""),
    checksums: checksum === undefined ? [] : [String(checksum)],
  }));
}

/** A dependency is written as a name, with its version and then its source where that is needed to tell copies apart. */
function cargoInstallation(text: string, manifests: () => ReadonlyMap<string, Manifest>): Installation {
  const { package: list, ...common } = parseToml(text);
  expectVersion(common.version ?? 2, /^[234]$/);
  const entries = listOf(list).map(tableOf).map(({ dependencies, ...record }, at) => (
    { id: String(at), name: String(record.name), record, written: listOf(dependencies).map(String) }
  ));
  const byName = Map.groupBy(entries, ({ name }) => name);
  const folders = Map.groupBy(manifests().keys(), (folder) => manifests().get(folder)!.name);
  const find = (written: string): string[] => {
    const [name = "", version] = written.split(" ");
    const copies = byName.get(name)?.filter(({ record }) => version === undefined || record.version === version) ?? [];
    return copies.length > 0 ? copies.map(({ id }) => id) : notLocked(written);
  };
  const packages = entries.map(({ id, name, record, written }) => {
    const [folder, namesake] = record.source === undefined ? folders.get(name) ?? [] : [];
    return { id, names: [name], record, needs: written.flatMap(find), folder: namesake ? undefined : folder };
  });
  return { common, packages };
}
