// What Python's frameworks and build tools load with no import to show it.

import { childOf, folderOf, foldersAbove } from "../../../host/mod.ts";
import type { Dependency, Group, Tree } from "../../language.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { Import } from "./scan.ts";

const RUNS_MIGRATIONS = /^(alembic\.(command|config)|flask_migrate|pytest_alembic)\b/;
const NATIVE_BUILD_FILES = ["setup.py", "CMakeLists.txt", "meson.build", "Cargo.toml"];
const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|cu|rs|pyx|f90|zig)$/;

/** The conventions in one tree. */
export class Conventions {
  readonly #hasNativeSource: (none: "") => boolean;

  constructor(readonly tree: Tree) {
    this.#hasNativeSource = tree.question("has native source", () => tree.paths().some((at) => NATIVE_SOURCE.test(at)));
  }

  /** What an import brings in beyond the modules that it names. `missing` are its names that are no Python module. */
  *behind({ name, members = [], line }: Import, missing: readonly string[]): Generator<Dependency> {
    const names = name === "alembic" ? members.map((member) => `${name}.${member}`) : [name];
    if (names.some((full) => RUNS_MIGRATIONS.test(full))) yield { on: this.#migrations, kind: "assumed", line };
    if (missing.some((word) => /_pb2(_grpc)?$/.test(word))) yield { on: this.#protocols, kind: "assumed", line };
    if (missing.some((word) => this.#extensions().has(word))) yield { on: this.tree.nativeCode, kind: "assumed", line };
  }

  /** The `requirements` folders above code, which do the work of a lockfile. */
  readonly requirements: (folder: string) => Dependency[] = memoize((folder: string) => {
    const own = childOf(folder, "requirements");
    const files = this.tree.filesIn(own).filter((file) => /\.(txt|in|pip)$/.test(file));
    const above = folder === "." ? [] : this.requirements(folderOf(folder));
    return files.length > 0 ? [{ on: groupOf(`the pins in ${own}`, () => files), kind: "config" }, ...above] : above;
  });

  /** Django's own runner starts from `manage.py`, which names the settings. It may be in a folder beside the tests. */
  managers(folder: string): string[] {
    const all = this.tree.filesNamed("manage.py");
    const home = this.tree.packageAround(childOf(folder, "manage.py"));
    const above = new Set([folder, ...foldersAbove(folder)]);
    const beside = all.filter((file) => above.has(folderOf(folderOf(file))) && this.tree.packageAround(file) === home);
    const around = all.filter((file) => above.has(folderOf(file)));
    return around.length > 0 ? around : beside;
  }

  readonly #protocols: Group = groupOf(
    "the Protocol Buffers schemas",
    () => this.tree.paths().filter((path) => path.endsWith(".proto")),
  );

  readonly #migrations: Group = groupOf("the migrations of Alembic", () => {
    const folders = this.tree.filesNamed("env.py").map(folderOf);
    return folders.filter((at) => this.tree.isFolder(childOf(at, "versions"))).map(this.tree.everythingUnder);
  });

  /** The words that may name a compiled module. Build files are programs, so any of their words may. */
  readonly #extensions = once((): ReadonlySet<string> => {
    if (!this.#hasNativeSource("")) return new Set();
    const texts = (name: string): string[] => this.tree.filesNamed(name).map((file) => this.tree.text(file) ?? "");
    const settings = texts("pyproject.toml").flatMap((text) => text.match(/\b(name|target) *= *\S+/g) ?? []);
    const text = [...NATIVE_BUILD_FILES.flatMap(texts), ...settings].join("\n");
    return new Set(text.replaceAll("-", "_").match(/\w+/g));
  });
}
