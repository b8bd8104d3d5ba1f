// What frameworks and monorepo tools put in reach of code with no import of a file.

import { childOf, folderOf, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Dependency, Group } from "../../language.ts";
import { once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { Files } from "./files.ts";
import { stringsIn } from "./mapping.ts";
import { fieldsOf, inherited, type Project } from "./project.ts";

/** The conventions in one tree. */
export class Frameworks {
  constructor(readonly project: Project, readonly files: Files) {}

  /** What all code in a folder depends on. */
  readonly around: (folder: string) => readonly Dependency[] = inherited((folder) =>
    [...this.#autoImports(folder), ...this.#implicitDependencies(folder)].map((on) => ({ on, kind: "assumed" }))
  );

  /** What a test depends on beyond its runner's setup files. */
  beforeTest(path: string): Dependency[] {
    const folder = this.project.settingsFolder(folderOf(path));
    const support = path.includes(".cy.") ? this.#cypressSupport(folder) : [];
    return [...this.#testScripts(folder), ...support].map((on) => ({ on, kind: "setup" }));
  }

  /** The programs that `npm test` runs. They may be part of the product, so they do not count as test support. */
  readonly #testScripts = inherited((folder) => {
    const { test, pretest } = fieldsOf(this.project.packageJson(folder).scripts);
    const programs = [...stringsIn([pretest, test]).join(" ").matchAll(/\b(?:node|tsx) +([\w.][\w./-]*)/g)];
    return programs.flatMap(([, name]) => resolvePath(folder, name!) ?? []).flatMap(this.files.at)
      .filter((file) => !this.project.tree.isTest(file));
  });

  readonly #cypressSupport = inherited((folder) =>
    ["e2e", "component"].flatMap((name) => this.files.at(childOf(folder, `cypress/support/${name}`)))
  );

  /** What a module that a tool generates is made from. */
  sourcesOf(name: string, folder: string): Group[] {
    const { tree } = this.project;
    if (name === "astro:content") {
      return [tree.everythingUnder(childOf(this.project.packageRoot(folder), "src/content"))];
    }
    if (!/^[@.]prisma\/client/.test(name)) return [];
    return [groupOf("the Prisma schemas", () => tree.paths().filter((path) => path.endsWith(".prisma")))];
  }

  /** Nuxt's components and helpers are in scope everywhere. */
  #autoImports(folder: string): Group[] {
    if (!this.project.isStem("nuxt")) return [];
    if (this.files.at(childOf(folder, "nuxt.config")).length === 0) return [];
    const folders = [folder, childOf(folder, "app"), childOf(folder, "server"), childOf(folder, "shared")]
      .flatMap((root) => ["components", "composables", "utils", "stores"].map((name) => childOf(root, name)));
    return folders.filter(this.project.tree.isFolder).map(this.project.product);
  }

  /** An Nx project may list others by name, or by a pattern. */
  #implicitDependencies(folder: string): Group[] {
    if (this.project.tree.filesNamed("nx.json").length === 0) return [];
    const settings = [
      this.project.json(childOf(folder, "project.json")),
      fieldsOf(this.project.packageJson(folder).nx),
    ];
    const names = stringsIn(settings.map(({ implicitDependencies }) => implicitDependencies));
    return names.filter((name) => !name.startsWith("!"))
      .flatMap((name) => this.#nxProjects().get(name)?.map(folderOf) ?? ["."])
      .map(this.project.product);
  }

  readonly #nxProjects = once(() => {
    const files = ["project.json", "package.json"].flatMap(this.project.tree.filesNamed);
    return Map.groupBy(files, (file) => this.project.json(file).name ?? nameOf(folderOf(file)));
  });
}
