import { childOf, folderOf, foldersAbove, isWithin, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Dependency, Group, Tree } from "../../language.ts";
import { words } from "../../names.ts";
import { memoize, once } from "../../traces.ts";
import { groupOf, matchGlob } from "../mentions.ts";
import type { Load } from "./arguments.ts";

type Found = (string | Group)[];

const ON_LOAD_PATH = /(^|\/)(lib|spec|tests?|src|ext|app\/[^/]+)$|^\.$/;
const STANDARD = words(`
  base64 benchmark csv date digest erb json logger open3 openssl optparse pathname pp set singleton socket tempfile
  time timeout uri yaml
`);

/** Finds the files that `require`, `load` and `Dir` name. */
export class Loads {
  constructor(readonly tree: Tree) {}

  /** The edges for all that one file loads. */
  *dependencies(path: string, loads: readonly Load[]): Generator<Dependency> {
    const found = loads.map((load) => ({ ...load, targets: this.find(path, load) }));
    const hasGlob = found.some(({ isGlob, targets }) => isGlob && targets.length > 0);
    for (const { name, line, isGlob, isRelative, targets } of found) {
      for (const on of targets) yield { on, kind: "import", line };
      // `Dir[...].each { |file| require file }` loads what the glob found.
      if (targets.length > 0 || isGlob || (hasGlob && !/\w/.test(name))) continue;
      if (!isRelative && !this.#looksFirstParty(name)) continue;
      yield { on: this.tree.packageAround(path), kind: "import", line, unplaced: name };
    }
  }

  /** What a load in a file may stand for. */
  find(path: string, { name, isGlob, isRelative }: Omit<Load, "line">): Found {
    // A computed start is a folder above the file, as in "#{root}/lib/cart".
    const rest = name.replace(/^(\*\/)+/, "");
    const around = (lookUp: (base: string) => Found): Found => this.#around(path, isRelative, lookUp);
    if (isGlob) return rest === "*" ? [] : around((base) => this.#matching(base, rest));
    if (rest.includes("*")) {
      const fixed = rest.slice(0, rest.lastIndexOf("/", rest.indexOf("*")) + 1);
      const below = (base: string): Found => this.#matching(base, `${fixed}**/*.rb`);
      if (isRelative) return around(below);
      return fixed === "" ? [] : this.#roots().flatMap(below);
    }
    const near = isRelative || rest !== name || name.startsWith(".")
      ? around((base) => this.#existing(base, rest))
      : [];
    return near.length > 0 || (isRelative && rest === name) ? near : this.#onLoadPath(path, rest);
  }

  /** Expressions are not worked out: `File.expand_path("../a", __FILE__)` starts at the file, others at its folder. */
  #around(path: string, isRelative: boolean, lookUp: (base: string) => Found): Found {
    const beside = isRelative ? [folderOf(path), path].flatMap(lookUp) : [];
    return beside.length > 0 ? beside : [...foldersAbove(path)].flatMap(lookUp);
  }

  #existing(base: string, name: string): string[] {
    return [`${name}.rb`, name].flatMap((file) => resolvePath(base, file) ?? []).filter((at) => this.tree.isFile(at));
  }

  #matching(base: string, glob: string): Group[] {
    const pattern = resolvePath(base, glob);
    if (pattern === undefined || this.#matches(pattern).length === 0) return [];
    return [groupOf(`the files matching ${pattern}`, () => this.#matches(pattern))];
  }

  readonly #matches = memoize((glob: string) => matchGlob(this.tree, glob));

  /** The load path is set at run time. The usual folders come first, and any other will do. */
  #onLoadPath(path: string, name: string): Found {
    const all = this.#endingIn(name.replace(/^(\.\.?\/)+/, ""));
    const usual = all.filter(({ root }) => ON_LOAD_PATH.test(root));
    // Each gem has its own `spec_helper`.
    const own = usual.filter(({ root }) => /(^|\/)(spec|tests?)$/.test(root) && isWithin(root, path));
    const others = STANDARD.has(name) ? [] : all;
    const best = [own, usual, others].find((found) => found.length > 0);
    if (!best) return this.#extensions().get(nameOf(name).replace(/\.(so|bundle)$/, "")) ?? [];
    return [...best, ...others.filter(({ root }) => root === folderOf(path))].map(({ file }) => file);
  }

  /** The files that a name could mean, each with the folder that would have to be on the load path. */
  readonly #endingIn = memoize((name: string) => {
    const ending = /\.(rb|rake|ru)$/.test(name) ? `/${name}` : `/${name}.rb`;
    const files = this.tree.filesNamed(nameOf(ending)).filter((file) => `/${file}`.endsWith(ending));
    return files.map((file) => ({ file, root: file.slice(0, -ending.length) || "." }));
  });

  /** The sources of native extensions, by the name that each is built as. */
  readonly #extensions = once(() => {
    const sources = new Map<string, Group[]>();
    for (const file of this.tree.filesNamed("extconf.rb")) {
      const built = /create_\w*makefile\W{1,4}([\w/-]+)/.exec(this.tree.text(file) ?? "")?.[1] ?? folderOf(file);
      sources.getOrInsert(nameOf(built), []).push(this.tree.everythingUnder(folderOf(file)));
    }
    return sources;
  });

  readonly #roots = once(() => {
    const folders = new Set([...this.tree.scans.keys()].flatMap((path) => [...foldersAbove(path)]));
    return [...folders].filter((folder) => ON_LOAD_PATH.test(folder));
  });

  readonly #otherGems = once(() => {
    const gemspecs = this.tree.paths().filter((path) => path.endsWith(".gemspec"));
    const manifests = [...gemspecs, ...this.tree.filesNamed("Gemfile")].map((file) => this.tree.text(file)).join("\n");
    const named = [...manifests.matchAll(/(?:\bgem|_dependency)[ (]{1,4}["']([\w-]+)/g)].map(([, gem]) => gem);
    return new Set(named).difference(new Set(gemspecs.map((file) => nameOf(file).replace(/\.gemspec$/, ""))));
  });

  #looksFirstParty(name: string): boolean {
    const [first = "", second] = name.split("/");
    if (first.startsWith(".") || first.includes("*")) return true;
    // A plugin of `rack` has a `lib/rack` of its own.
    if (second === undefined || this.#otherGems().has(first) || this.#otherGems().has(`${first}-${second}`)) {
      return false;
    }
    return this.#roots().some((root) => nameOf(root) === "lib" && this.tree.isFolder(childOf(root, first)));
  }
}
