// The declarations that TypeScript sees without an import.

import { folderOf, isWithin } from "../../../host/mod.ts";
import { memoize, once } from "../../traces.ts";
import type { CompilerOptions } from "./compiler_options.ts";
import { isDeclarationFile } from "./conventions.ts";
import { mapped } from "./mapping.ts";
import type { Project } from "./project.ts";
import { isRelative, type ScriptScan } from "./reference.ts";

const TYPESCRIPT = /\.(?:[cm]?ts|tsx|vue|svelte|astro)$/;

interface Declarer {
  readonly path: string;
  readonly scan: ScriptScan;
  /** The words that show a use of what is declared, parted by spaces. Undefined if every file counts as using it. */
  readonly words?: string;
}

/** Returns the files with global declarations that a file rests on. */
export function ambientDeclarations(
  project: Project,
  optionsAbove: (folder: string) => readonly CompilerOptions[],
): (path: string, scan: ScriptScan) => string[] {
  const { tree } = project;
  const declaring = tree.question(
    "scripts that declare globals",
    () =>
      Iterator.from(tree.scans).filter(([path, scan]) => declares(path, scan) && !tree.isTest(path)).map(([path]) =>
        path
      ).toArray(),
  );
  const declarers = once(() => declaring("").map((path) => toDeclarer(path, tree.scans.get(path)!)));
  const inProgram = memoize((options: CompilerOptions) =>
    declarers().filter(({ path }) => options.includes(path) || options.typeRoots.some((root) => isWithin(root, path)))
  );
  const byPackage = once(() => Map.groupBy(declarers(), ({ path }) => project.packageRoot(folderOf(path))));

  const visibleTo = (path: string): Iterable<Declarer> => {
    const above = optionsAbove(project.settingsFolder(folderOf(path)));
    if (above.length === 0) return TYPESCRIPT.test(path) && byPackage().get(project.packageRoot(folderOf(path))) || [];
    const isChecked = (options: CompilerOptions): boolean => options.checksJs || TYPESCRIPT.test(path);
    if (!above.some((options) => isChecked(options) && inProgram(options).length > 0)) return [];
    const nearest = above.find((options) => options.includes(path))?.folder;
    // A file that no configuration includes may still be imported into the nearest one's program.
    const programs = above.filter((it) =>
      nearest ? it.folder === nearest && it.includes(path) : it.folder === above[0]!.folder
    );
    return new Set(programs.filter(isChecked).flatMap(inProgram));
  };

  return (path, scan) => {
    if (declarers().length === 0) return [];
    const visible = [...visibleTo(path)].filter((declarer) => declarer.path !== path);
    // One search for all the words settles it for nearly every file.
    const hasAny = once(() => tree.hasAnyWord(path, visible.flatMap(({ words }) => words || []).join(" ")));
    const isUsed = ({ words, scan: declared }: Declarer): boolean =>
      words === undefined || importsDeclared(scan, declared) ||
      (words !== "" && hasAny() && tree.hasAnyWord(path, words));
    return visible.filter(isUsed).map((it) => it.path);
  };
}

function declares(path: string, { isScript, ambientNames, ambientModules }: ScriptScan): boolean {
  return (isScript && isDeclarationFile(path)) || ambientNames.length + ambientModules.length > 0;
}

/** A module that also declares globals has imports of its own, which would end up in every cone. So its names decide. */
function toDeclarer(path: string, scan: ScriptScan): Declarer {
  return isDeclarationFile(path) ? { path, scan } : { path, scan, words: scan.ambientNames.join(" ") };
}

function importsDeclared({ references }: ScriptScan, { ambientModules, isScript }: ScriptScan): boolean {
  if (!isScript) return false;
  const mappings = ambientModules.filter((name) => !isRelative(name)).map((pattern) => ({ pattern, targets: [""] }));
  return references.some(({ kind, name }) => kind === "module" && mapped(mappings, name).length > 0);
}
