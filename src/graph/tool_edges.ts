// The edges to the settings of tools that something runs.

import { folderOf, foldersAbove, isWithin, memoize } from "../host/mod.ts";
import type { Calls } from "./calls.ts";
import type { Findings, Workbench } from "./explicit.ts";
import type { Dependency } from "./language.ts";
import { isLockfile } from "./lockfiles/pins.ts";
import type { Tool } from "./tool_settings.ts";
import { searchFor, type SharedTree } from "./tree.ts";

/** These run commands that are written in their own settings, which `callsOf` does not follow. */
const OPAQUE = "tox nox pre-commit prek lefthook trunk hatch poe pdm nx turbo lerna moon mise bazel";

/** What the policy's checks run. */
export interface Running {
  /** The text of their commands, and of the scripts that those call. */
  readonly text: string;
  /** Whether a check does something other than run tests, and so may be a linter. */
  readonly mayLint: boolean;
}

/** The text of all that some checks call. */
export function textOfCalls(calls: readonly Calls[], tree: SharedTree): string {
  return calls.flatMap(({ check, files, scripts }) => [
    ...check.commands.flat(),
    ...[...scripts.values()].flat(),
    ...files.values().map((path) => tree.text(path) ?? ""),
  ]).join("\n");
}

/**
 * Makes the settings of a tool that a check runs an input of all code below them, and returns those settings.
 * The settings of any other tool are an input of the code that imports or starts it.
 */
export function addToolEdges(
  workbench: Workbench,
  findings: Findings,
  { text, mayLint }: Running,
): Set<string> {
  const { network, layout, tree } = workbench;
  const isPlugin = (path: string, { words }: Tool): boolean => {
    const plugins = words.split(" ").flatMap((tool) => [`--${tool}`, `pytest-${tool}`, `jest-runner-${tool}`]).join(
      " ",
    );
    return layout.index.filesIn(folderOf(path))
      .some((file) => layout.configuration.has(file) && !isLockfile(file) && tree.hasAnyWord(file, plugins));
  };
  const isRun = ([path, tool]: [string, Tool]): boolean =>
    (tool.isLinter && mayLint) || searchFor(`${tool.words} ${OPAQUE}`).test(text) || isPlugin(path, tool);
  const run = new Set([...layout.toolSettings].filter(isRun).map(([path]) => path));

  const byFolder = Map.groupBy(run, folderOf);
  const above = memoize((folder: string): Dependency[] =>
    [folder, ...foldersAbove(folder)].flatMap((at) => byFolder.get(at) ?? []).map((on) => ({ on, kind: "config" }))
  );
  if (run.size > 0) { for (const path of layout.code.keys()) network.add(path, [above(folderOf(path))]); }

  const others = Map.groupBy(
    layout.toolSettings.keys().filter((it) => !run.has(it)),
    (it) => layout.toolSettings.get(it)!,
  );
  if (others.size > 0) addUsersOfTools(workbench, findings, others);
  return run;
}

function addUsersOfTools(
  { network, layout, tree, scanner }: Workbench,
  { scans }: Findings,
  settingsByTool: ReadonlyMap<Tool, readonly string[]>,
): void {
  const byName = new Map(settingsByTool.keys().flatMap((tool) => tool.words.split(" ").map((word) => [word, tool])));
  const anyTool = searchFor([...byName.keys()].join(" "));
  for (const [path, scan] of scans) {
    if (layout.appliesToAll(path)) continue;
    // Few scans name a tool, and searching one is far quicker than parsing it.
    const mayImport = anyTool.test(scanner.json(path));
    const imported = mayImport ? scanner.languageOf(path)!.packagesIn?.(scanner.scan(path)!) ?? [] : [];
    const tools = imported.flatMap(({ name }) => byName.get(name) ?? []);
    if (scan.blindSpots?.some(({ kind }) => kind === "process")) {
      tools.push(...settingsByTool.keys().filter(({ words }) => tree.hasAnyWord(path, words)));
    }
    if (tools.length === 0) continue;
    const root = layout.packageAt(folderOf(path));
    const settings = [...new Set(tools)].flatMap((tool) => settingsByTool.get(tool)!)
      .filter((file) => isWithin(folderOf(file), path) || isWithin(root, file));
    network.add(path, settings.map((on) => ({ on, kind: "assumed" })));
  }
}
