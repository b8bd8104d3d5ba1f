import { relativePath } from "../../../host/mod.ts";
import type { Group, Tree } from "../../language.ts";
import { once } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import { isTestSource, type Modules } from "./modules.ts";
import type { Names } from "./names.ts";

/** A kind of file in a module. */
export type Part = "code" | "resources" | "tests" | "test support" | "test resources" | "classes that resources name";

const CODE = /\.(java|kt)$/;
const NAMES_CLASSES =
  /\.(xml|properties|ya?ml|factories|imports|conf|json|MF|fxml)$|\/services\/[^/]+$|module-info\.java$/;
const MAX_NAME_LENGTH = 240;

/** The files that each module runs with. */
export class ClassPath {
  readonly #filesOf = once(() => Map.groupBy(this.tree.paths(), (path) => this.modules.of(path)));

  constructor(readonly tree: Tree, readonly modules: Modules, readonly names: Names) {}

  /** One part of a module, and of every module that it depends on. */
  of(module: string, part: Part): Group {
    const others = (): Group[] => this.modules.buildOf(module).uses.map((used) => this.of(used, part));
    return groupOf(`the ${part} on the class path of ${module}`, () => [this.own(module, part), ...others()]);
  }

  everywhere(part: Part): Group {
    return groupOf(`the ${part} of every module`, () => this.modules.all.map((module) => this.own(module, part)));
  }

  own(module: string, part: Part): Group {
    return groupOf(`the ${part} of JVM module ${module}`, () => {
      const files = this.#filesOf().get(module) ?? [];
      if (part !== "classes that resources name") return files.filter((file) => this.#partOf(module, file) === part);
      return files.filter((file) => isResource(module, file)).flatMap((file) => this.classesIn(file));
    });
  }

  /** The classes that a file of settings names. */
  classesIn(file: string): (string | Group)[] {
    const text = NAMES_CLASSES.test(file) ? this.tree.text(file) ?? "" : "";
    const from = { module: this.modules.of(file), seesTests: isTestSource(file) };
    const dotted = new Set(
      text.match(/[\w.]+/g)?.filter((name) => name.includes(".") && name.length < MAX_NAME_LENGTH),
    );
    const classes = [...dotted].flatMap((name) => this.names.qualified(name, from));
    return text.includes("component-scan") ? [...classes, this.of(from.module, "code")] : classes;
  }

  #partOf(module: string, file: string): Part | undefined {
    if (isResource(module, file)) return isTestSource(file) ? "test resources" : "resources";
    if (!CODE.test(file)) return undefined;
    if (this.tree.isTest(file)) return "tests";
    return isTestSource(file) ? "test support" : "code";
  }
}

/** All of a source set but its Java and Kotlin: also grammars, schemas, native code and other JVM languages. */
function isResource(module: string, file: string): boolean {
  const inside = relativePath(module, file);
  if (/^(src\/[^/]+\/|src\/|test\/)?resources\//.test(inside)) return true;
  const isDocumentation = /^src\/(site|docs?)\/|^src\/[^/]+\/(java|kotlin|javadoc)\/.*(\.md|package\.html)$/.test(
    inside,
  );
  return /^src\/[^/]+\//.test(inside) && !CODE.test(inside) && !isDocumentation;
}
