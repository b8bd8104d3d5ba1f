// Maven and Gradle modules: which build files shape each, and which other modules are on its class path.

import { childOf, folderOf, foldersAbove, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import * as gradle from "./gradle.ts";
import { type Pom, readPom } from "./maven.ts";

/** The files that make a folder a module. */
export const BUILD_FILES: readonly string[] = ["pom.xml", "build.gradle", "build.gradle.kts"];

const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
const TOOL_FOLDERS = [".mvn", "gradle", "buildSrc"];

/** What a module's build files name. */
export interface Build {
  /** Modules on its class path. */
  readonly uses: string[];
  /** Modules that run while it is built: plugins and annotation processors. */
  readonly tools: string[];
  /** Build files, version catalogues and build logic. */
  readonly files: string[];
}

/** Whether a file is in a source set for tests, such as `src/test` or `src/jvmTest`. */
export function isTestSource(path: string): boolean {
  if (/(^|\/)src\/(main|\w+Main)\//.test(path) && !/(^|\/)src\/test\//.test(path)) return false;
  return /(^|\/)(src\/(it|test\w*|\w+Test\w*|[\w-]+-test)|tests?|javatests)\//.test(path);
}

/** The modules of one tree. A module is named by its folder. */
export class Modules {
  readonly all: readonly string[];
  readonly #poms = new Map<string, Pom | undefined>();
  readonly #byName = new Map<string, string[]>();

  constructor(readonly tree: Tree) {
    this.all = [...new Set([".", ...BUILD_FILES.flatMap((name) => tree.filesNamed(name)).map(folderOf)])];
    for (const file of tree.filesNamed("pom.xml")) this.#poms.set(folderOf(file), readPom(this.#text(file)));
    for (const folder of this.all) this.#name(this.#poms.get(folder)?.id ?? nameOf(folder), folder);
    for (const file of SETTINGS_FILES.flatMap((name) => tree.filesNamed(name))) {
      for (const { name, folder } of gradle.movedProjects(this.#text(file))) {
        this.#name(name, resolvePath(folderOf(file), folder));
      }
    }
  }

  /** The module that holds a file. */
  of(path: string): string {
    return this.#around(folderOf(path));
  }

  /** What a module's own build files, and those above it, name. */
  readonly buildOf: (module: string) => Build = memoize((module: string) => {
    const builds = [module, ...foldersAbove(module)].map(this.#declaredIn);
    const all = (part: keyof Build): string[] => [...new Set(builds.flatMap((build) => build[part]))];
    return { uses: all("uses"), tools: all("tools"), files: all("files") };
  });

  readonly #around = memoize((folder: string) =>
    [folder, ...foldersAbove(folder)].find((above) => this.#present(above, BUILD_FILES).length > 0) ?? "."
  );

  readonly #declaredIn = memoize((folder: string): Build => {
    const own = this.#present(folder, [...BUILD_FILES, ...SETTINGS_FILES]);
    if (own.length === 0) return { uses: [], tools: [], files: [] };
    const files = new Set([...own, ...TOOL_FOLDERS.flatMap((name) => this.tree.filesUnder(childOf(folder, name)))]);
    const { uses, tools } = this.#fromPom(folder);
    for (const file of files) {
      const script = /\.(gradle|kts?|groovy)$/.test(file) ? this.#text(file) : "";
      for (const named of this.#filesNamedBy(folder, script)) files.add(named);
      for (const { name, isProject, isTool } of gradle.projectsIn(script)) {
        const isUnknown = isProject && this.#named(name).length === 0;
        (isTool ? tools : uses).push(...isUnknown ? this.all : this.#named(name));
      }
    }
    return { uses, tools, files: [...files] };
  });

  #fromPom(folder: string): Omit<Build, "files"> {
    const pom = this.#poms.get(folder);
    if (!pom) return { uses: this.#poms.has(folder) ? [...this.all] : [], tools: [] };
    // An id that is made of properties may be any module's.
    const uses = pom.uses.flatMap((id) => id.includes("${") ? this.all : this.#named(id));
    return { uses, tools: pom.tools.flatMap((id) => this.#named(id)) };
  }

  /** Scripts that a script applies, and the plugins that it includes as builds of their own. */
  *#filesNamedBy(folder: string, script: string): Generator<string> {
    for (const name of gradle.filesIn(script)) {
      const files = [folder, ...foldersAbove(folder)].flatMap((above) => resolvePath(above, name) ?? []);
      yield* files.filter((file) => this.tree.isFile(file));
    }
    for (const included of gradle.includedBuilds(script).flatMap((path) => resolvePath(folder, path) ?? [])) {
      const files = this.tree.filesUnder(included);
      const scripts = files.filter((file) => BUILD_FILES.includes(nameOf(file)));
      if (scripts.some((file) => gradle.buildsPlugins(this.#text(file)))) yield* files;
    }
  }

  #present(folder: string, names: readonly string[]): string[] {
    return names.map((name) => childOf(folder, name)).filter((file) => this.tree.isFile(file));
  }

  #text(file: string): string {
    return this.tree.text(file) ?? "";
  }

  #name(name: string, folder: string | undefined): void {
    if (folder !== undefined) this.#byName.getOrInsert(spelling(name), []).push(folder);
  }

  #named(name: string): readonly string[] {
    return this.#byName.get(spelling(name)) ?? [];
  }
}

/** `money-core` is `projects.moneyCore`. */
function spelling(name: string): string {
  return name.toLowerCase().replace(/[_.-]/g, "");
}
