import type { Group, Tree } from "../../language.ts";
import { memoize } from "../../traces.ts";
import { groupOf } from "../mentions.ts";
import type { RubyScan } from "./scan.ts";

const TEST_FOLDER = /(^|\/)(spec|tests?|features)\//;
const SHIPPED_FOLDER = /(^|\/)(lib|app)\/(.*\/)?(spec|tests?|features)\//;
/** Ruby loads these only when asked to by path, so a constant's name alone does not reach them. */
const STANDS_ALONE = /(^|\/)(db\/\w*migrate|examples?|benchmarks?|scripts?)\//;
const AUTOLOADED = /(?:^|\/)(?:app\/[^/]+(?:\/concerns)?|lib)\/(.+)\.rb$/;
const SINGULAR_ENDINGS =
  "s: es: ies:y ves:f ves:fe es:is a:um a:on i:us ices:ex ices:ix people:person ren: men:man zes:"
    .split(" ").map((pair) => pair.split(":"));

/** Whether a file is a test or supports one. */
export function isTestCode(tree: Tree, path: string): boolean {
  return tree.isTest(path) || (TEST_FOLDER.test(path) && !SHIPPED_FOLDER.test(path));
}

/** Finds the files that define or reopen a constant. */
export class Constants {
  /** By every ending of a name: `a::b::c` is under `c`, `b::c` and itself. */
  readonly #endingIn = new Map<string, string[]>();
  readonly #exactly = new Map<string, string[]>();
  /** Every part of every name. */
  readonly #parts = new Set<string>();

  constructor(readonly tree: Tree<RubyScan>) {
    for (const file of tree.paths()) {
      if (!file.endsWith(".rb") || tree.isTest(file) || (STANDS_ALONE.test(file) && !AUTOLOADED.test(file))) continue;
      for (const name of new Set(this.#namesIn(file).map(spelling))) {
        this.#exactly.getOrInsert(name, []).push(file);
        for (const ending of endingsOf(name)) this.#endingIn.getOrInsert(ending, []).push(file);
        for (const part of name.split("::")) this.#parts.add(part);
      }
    }
  }

  /** The definitions of `A::B::C` and of the constants on the way to it. */
  named(name: string, seesTests: boolean): Group[] {
    const parts = name.split("::");
    const find = seesTests ? this.#forTests : this.#forCode;
    return parts.flatMap((_, at) => find(parts.slice(0, at + 1).join("::")) ?? []);
  }

  /** The classes that a name such as `line_items` stands for. */
  implied(word: string, seesTests: boolean): Group[] {
    const singulars = SINGULAR_ENDINGS.flatMap(([plural = "", singular]) =>
      word.endsWith(plural) ? word.slice(0, -plural.length) + singular : []
    );
    return [word, `${word}_helper`, ...singulars].flatMap((name) => this.named(camelized(name), seesTests));
  }

  readonly #forCode = memoize((name: string) => this.#group(name, false));
  readonly #forTests = memoize((name: string) => this.#group(name, true));

  #group(name: string, seesTests: boolean): Group | undefined {
    const files = this.#find(spelling(name)).filter((file) => seesTests || !isTestCode(this.tree, file));
    if (files.length === 0) return undefined;
    return groupOf(`Ruby constant ${name}${seesTests ? ", tests included" : ""}`, () => files);
  }

  /** Ruby also looks in enclosing modules and in ancestors, so any definition that ends alike may be meant. */
  #find(name: string): string[] {
    const shorter = endingsOf(name).slice(1).flatMap((ending) => this.#exactly.get(ending) ?? []);
    const alike = [...this.#endingIn.get(name) ?? [], ...shorter];
    const [last = "", owner = ""] = name.split("::").reverse();
    const isInherited = alike.length === 0 && this.#parts.has(owner);
    return isInherited ? this.#endingIn.get(last) ?? [] : alike;
  }

  /** Autoloaders go by the path, even where a file defines its constant in a way that cannot be seen. */
  #namesIn(file: string): readonly string[] {
    const defined = this.tree.scans.get(file)?.defines ?? [];
    const path = AUTOLOADED.exec(file)?.[1];
    const goesByPath = path !== undefined && (defined.length === 0 || /(^|\/)app\//.test(file));
    return goesByPath ? [...defined, camelized(path)] : defined;
  }
}

/** An application's inflections decide whether `api_client.rb` holds `APIClient` or `ApiClient`. */
function spelling(name: string): string {
  return name.toLowerCase();
}

function camelized(path: string): string {
  return path.replaceAll("/", "::").replace(/(?:^|_|(?<=:))([a-z\d])/g, (_, first: string) => first.toUpperCase());
}

function endingsOf(name: string): string[] {
  return name.split("::").map((_, at, parts) => parts.slice(at).join("::"));
}
