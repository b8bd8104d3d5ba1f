import { folderOf, foldersAbove, nameOf, resolvePath } from "../../../host/mod.ts";
import type { Dependency, Group, Tree } from "../../language.ts";
import { memoize, once } from "../../traces.ts";
import { filesOf, groupOf } from "../mentions.ts";
import type { Build } from "./build_files.ts";
import { type CScan, type Include, scanC } from "./scan.ts";

/** What C and Go's toolchains provide, which some people write in quotes. */
const STANDARD =
  /^(assert|ctype|errno|fcntl|float|inttypes|limits|locale|math|pthread|setjmp|signal|std\w+|strings?|time|unistd|wchar|windows|textflag|funcdata|go_asm|_cgo_export|sys\/\w+)\.h$/;
const TEMPLATE_ENDINGS = [".in", ".cmake", ".cmake.in", ".cmakein", ".meson"];
const GENERATOR_ENDINGS = [".proto", ".y", ".yy", ".l", ".fbs", ".ui", ".idl"];

/** Finds the files that includes name. The include path is the build's secret, so every folder is on it. */
export class Headers {
  constructor(readonly tree: Tree<CScan>, readonly build: Build) {}

  /** The edges for one include. */
  *dependencies(path: string, include: Include): Generator<Dependency> {
    const { name, line, form } = include;
    const found = this.find(path, include);
    if (found.length === 1) yield* found.map((on): Dependency => ({ on, kind: "include", line }));
    if (found.length > 1) {
      yield { on: groupOf(`the headers that ${form} ${name} may be`, () => found), kind: "include", line };
    }
    for (const file of found.filter((file) => !this.tree.scans.has(file))) {
      yield { on: this.#includedBy(file), kind: "include", line };
    }
    if (found.length > 0) return;
    if (form === "computed") return yield { on: this.#all(), kind: "include", line, unplaced: name };
    if (STANDARD.test(name) || !this.#looksFirstParty(include)) return;
    const writers = this.build.writersOf(name);
    for (const on of writers) yield { on, kind: "config", line };
    if (writers.length === 0) yield { on: this.#anyGenerator(path), kind: "include", line, unplaced: name };
  }

  /** The files that an include may stand for, or that a build would make it from. */
  find(path: string, { name, form }: Include): readonly string[] {
    if (form === "computed") return this.#byMacro(name);
    const beside = form === "quoted" ? resolvePath(folderOf(path), name) : undefined;
    return beside !== undefined && this.tree.isFile(beside) ? [beside] : this.#anywhere(name);
  }

  /** A table such as `ops.def` is data, with no edges of its own. Those that include it take them on. */
  #includedBy(file: string): Group {
    const includes = (): readonly Include[] => scanC(this.tree.text(file) ?? "", file)?.includes ?? [];
    return groupOf(
      `what ${file} includes`,
      () => includes().flatMap((include) => [...this.dependencies(file, include)]).map(({ on }) => on),
    );
  }

  readonly #anywhere = memoize((name: string): readonly string[] => {
    const stem = name.replace(/(\.grpc)?(\.pb|\.tab|_generated)?\.\w+$/, "");
    const attempts = [
      [name, ...TEMPLATE_ENDINGS.map((ending) => name + ending)],
      GENERATOR_ENDINGS.map((ending) => stem + ending),
    ];
    const found = attempts.map((names) => names.flatMap((ending) => this.#endingIn(ending))).find((files) =>
      files.length > 0
    );
    // A build may copy headers into a folder of another name, and some file systems ignore case.
    return found ?? (STANDARD.test(name) ? [] : this.#byLowerName().get(nameOf(name).toLowerCase()) ?? []);
  });

  #endingIn(name: string): string[] {
    const ending = resolvePath(".", name.replace(/^(\.\.?\/)+/, "")) ?? nameOf(name);
    // `<queue>` is not a script of that name.
    const isHeader = (file: string): boolean => name.includes(".") || !this.tree.text(file)?.startsWith("#!");
    return this.tree.filesNamed(nameOf(name)).filter((file) => `/${file}`.endsWith(`/${ending}`) && isHeader(file));
  }

  readonly #byLowerName = once(() => Map.groupBy(this.tree.scans.keys(), (path) => nameOf(path).toLowerCase()));

  readonly #macros = once(() =>
    Map.groupBy([...this.tree.scans].flatMap(([, scan]) => scan.headerMacros), ([macro]) => macro)
  );

  readonly #byMacro = memoize((macro: string) =>
    (this.#macros().get(macro) ?? []).flatMap(([, header]) => this.#anywhere(header))
  );

  readonly #all = once((): Group =>
    groupOf("all headers", () => this.tree.paths().filter((path) => /\.(h|hh|hpp|hxx|inc|inl|def|ipp|tpp)$/.test(path)))
  );

  /** A missing header may be made from anything in the package, but not from its tests. */
  #anyGenerator(path: string): Group {
    const whole = this.tree.packageAround(path);
    return groupOf(`${whole.name} but tests`, () => filesOf(whole).values().filter((file) => !this.tree.isTest(file)));
  }

  readonly #folderNames = once(() =>
    new Set([...this.tree.scans.keys()].flatMap((path) => [...foldersAbove(path)].map(nameOf)))
  );

  #looksFirstParty({ name, form }: Include): boolean {
    const [first = "", ...rest] = name.split("/");
    if (form === "quoted") return rest.length === 0 || first.startsWith(".") || this.#folderNames().has(first);
    return rest.length > 0 && this.tree.isFolder(`include/${first}`);
  }
}
