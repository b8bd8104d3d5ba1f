// Which modules somebody new should hear of first.

import { type Graph, isForTests, type Module } from "../../graph/mod.ts";

/** What a module can be there for, the most important first. */
export const MODULE_KINDS = ["source", "tooling", "tests", "examples"] as const;
/** What a module is there for. Benchmarks, templates and the code of documentation count as examples. */
export type ModuleKind = typeof MODULE_KINDS[number];

/** A module's place in the project. */
export interface RankedModule {
  readonly name: string;
  readonly kind: ModuleKind;
  /** How many files of code it has. */
  readonly codeFiles: number;
  readonly fanIn: number;
  /** How many commits touched its code in the 90 days before the merge base. */
  readonly commits: number;
}

const EXAMPLE_FOLDER =
  /(^|\/)(_?examples?|samples?|demos?|playgrounds?|docs?([-_]src)?|bench(es|marks?)?|fixtures?|template-[^/]+)(\/|$)/;
const TOOLING_FOLDER = /^(_?(scripts?|tools?|tooling)|\.[^/]+)(\/|$)/;

/** The modules, most important first: source before the rest, then by users, size and recent work. */
export function rankModules(graph: Graph, commitsIn: (module: string) => number): RankedModule[] {
  const modules = [...graph.modules.values()];
  const ranked = modules.map((module): RankedModule => {
    const { name, fanIn } = module;
    const [code, commits] = [module.files.filter((path) => graph.languageOf(path)), commitsIn(name)];
    const kind = kindOf(graph, module, code);
    return { name, kind, codeFiles: code.length, fanIn, commits };
  });
  const bySource = Map.groupBy(modules.flatMap(({ deps }, at) => ranked[at]!.kind === "source" ? deps : []), String);
  // Each measure counts by its order of magnitude, so that no one of them drowns the others.
  const weight = ({ name, fanIn, codeFiles, commits }: RankedModule): number =>
    Math.log1p(bySource.get(name)?.length ?? 0) + Math.log1p(fanIn) + Math.log1p(codeFiles) + Math.log1p(commits) / 2;
  const place = ({ kind }: RankedModule): number => MODULE_KINDS.indexOf(kind);
  return ranked.sort((a, b) => place(a) - place(b) || weight(b) - weight(a));
}

function kindOf(graph: Graph, { name }: Module, code: readonly string[]): ModuleKind {
  // A Java package may well be called com/example.
  if (EXAMPLE_FOLDER.test(name.replace(/\/(java|kotlin|scala)\/.*/, ""))) return "examples";
  if (code.length > 0 && code.every((path) => isForTests(graph, path))) return "tests";
  return code.length === 0 || TOOLING_FOLDER.test(name) ? "tooling" : "source";
}
