// The edges that code shows: what each language's resolver finds.

import type { Differences } from "./differences.ts";
import type { Draft } from "./draft.ts";
import type { Unplaced } from "./graph.ts";
import type { Dependency, Inherited, Language, Resolver, Scan } from "./language.ts";
import type { Layout } from "./layout.ts";
import { allScansOf, ParsedScans, type Scanner, UNSCANNED } from "./scans.ts";
import { type Recorder, traced } from "./traces.ts";
import { type SharedTree, treeOf } from "./tree.ts";
import type { LanguageResolution, Resolution } from "./wiring.ts";

type Traits = Pick<Scan, "holdsTests" | "blindSpots">;

const ORDINARY: Traits = {};

/** What came to light while resolving. */
export interface Findings {
  /** For each file that was scanned, what all languages' scans have in common. */
  readonly scans: ReadonlyMap<string, Traits>;
  readonly setupFiles: ReadonlySet<string>;
  readonly unplaced: readonly Unplaced[];
}

/** All that one wiring works with. */
export interface Workbench {
  readonly network: Draft;
  readonly layout: Layout;
  readonly scanner: Scanner;
  readonly tree: SharedTree;
  readonly recorder: Recorder;
}

/** Scans all code, and adds its edges. Given the differences from an earlier wiring, it resolves only what they touch. */
export function addExplicitEdges(
  { network, layout, scanner, tree, recorder }: Workbench,
  differences?: Differences,
): Findings & Pick<Resolution, "languages"> {
  const earlier = differences?.earlier.resolution();
  const holding = earlier && recorder.takeOver(earlier.traces, differences!.hasChanged);
  const takeOver = holding && network.takeOver([...differences!.earlier.files.keys()], earlier.edges, holding);
  const unplacedBefore = Map.groupBy(earlier?.unplaced ?? [], ({ file }) => file);

  const scans = new Map<string, Traits>();
  const unplaced: Unplaced[] = [];
  const languages: Record<string, LanguageResolution> = {};
  const links = new Set(layout.index.links);

  function resolve(resolver: Resolver<Scan>, file: string, scan: Scan): (Dependency | Inherited)[] {
    const found = [...resolver.dependencies(file, scan)];
    // Some runtimes resolve a linked file's imports from its target, so they need not make sense from the link.
    if (links.has(file)) return found.filter((each) => !("on" in each && each.unplaced));
    for (const each of found) {
      if (!("on" in each) || each.unplaced === undefined) continue;
      unplaced.push({ file, name: each.unplaced, ...each.line && { line: each.line } });
    }
    return found;
  }

  for (const [language, own] of scansByLanguage(layout, scanner)) {
    const key = allScansOf(language);
    let resolver!: Resolver<Scan>;
    const start = traced(() => resolver = language.resolver(treeOf(tree, own, key, recorder)));
    const before = earlier?.languages[key];
    const isAlike = before !== undefined && holding!(before.start) !== undefined;
    for (const [file, scan] of own) {
      const { holdsTests, blindSpots } = scan;
      scans.set(file, holdsTests || blindSpots?.length ? { holdsTests, blindSpots } : ORDINARY);
      if (isAlike && !differences!.paths.has(file) && takeOver!(file)) unplaced.push(...unplacedBefore.get(file) ?? []);
      else network.addTraced(file, () => resolve(resolver, file, scan));
    }
    let setupFiles = before?.setupFiles ?? [];
    const setup = (isAlike ? holding!(before.setup) : undefined) ??
      traced(() => setupFiles = [...resolver.setupFiles?.() ?? []]);
    languages[key] = { start, setupFiles, setup };
  }
  const setupFiles = new Set(Object.values(languages).flatMap(({ setupFiles }) => setupFiles));
  return { scans, setupFiles, unplaced, languages };
}

function scansByLanguage(layout: Layout, scanner: Scanner): Map<Language, ParsedScans> {
  const byLanguage = new Map<Language, ParsedScans>();
  for (const [path, { language }] of layout.code) {
    const json = scanner.json(path);
    if (!language || json === UNSCANNED) continue;
    if (!byLanguage.has(language)) byLanguage.set(language, new ParsedScans());
    byLanguage.get(language)!.add(path, json);
  }
  return byLanguage;
}
