import { foldersAbove, sortedSet } from "../../host/mod.ts";
import { type Contract, type Expectation, expectationsOf, globsOf } from "../contract.ts";
import { figuresFile } from "../documents/figures.ts";
import { literalStart } from "./resource.ts";

/**
 * The narrowest Deno flags under which a contract can be met, for a program started at the project's root: read what
 * it expects to be read, write what it expects to be made, and whatever it `needs`. `filesOf` lists a cone or a change.
 */
export function narrowestFlags(contract: Contract, filesOf: (of: Expectation) => readonly string[]): string[] {
  const { postconditions, forbidden, needs = {} } = contract;
  const inputs = [
    ...expectationsOf(contract).flatMap((of) => "folder" in of || "paths" in of ? roots(globsOf(of)) : filesOf(of)),
    ...postconditions.flatMap((condition) => condition.kind === "figures" ? roots(condition.sources) : []),
  ];
  const outputs = postconditions.flatMap((condition) => {
    if (condition.kind === "changed" || condition.kind === "exists") return roots(condition.paths);
    if (condition.kind === "current") return [condition.path, figuresFile(condition.path)];
    return "path" in condition ? [condition.path] : [];
  });
  const write = outermost([...outputs, ...roots(needs.write)]);
  const guarded = [
    ...postconditions.flatMap((condition) =>
      condition.kind === "untouched" && !condition.when ? [condition.paths] : []
    ),
    ...forbidden.flatMap((condition) => "paths" in condition && !condition.when ? [condition.paths] : []),
  ];
  return [
    ...flag("--allow-read", outermost([...inputs, ...roots(needs.read)])),
    ...flag("--allow-write", write),
    ...flag("--deny-write", outermost(guarded.flatMap(wholeTrees).filter((path) => isBelow(path, new Set(write))))),
    ...flag("--allow-net", needs.net),
    ...flag("--allow-run", needs.run),
    ...flag("--allow-env", needs.env),
  ];
}

/** Deno takes no globs, so each stands for the folder that it starts in. */
function roots(globs: readonly string[] = []): string[] {
  return globs.filter((glob) => !glob.startsWith("!")).map(literalStart);
}

/** The globs that name a file or all of a folder, and so can be denied without denying more. */
function wholeTrees(globs: readonly string[]): string[] {
  if (globs.some((glob) => glob.startsWith("!"))) return [];
  return globs.map((glob) => glob.replace(/\/\*\*$/, "")).filter((path) => literalStart(path) === path);
}

function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return paths.filter((path) => !isBelow(path, all));
}

function isBelow(path: string, folders: ReadonlySet<string>): boolean {
  return !path.startsWith("/") && foldersAbove(path).some((folder) => folders.has(folder));
}

function flag(name: string, scopes: readonly string[] = []): string[] {
  return scopes.length === 0
    ? []
    : [`${name}=${sortedSet(scopes).map((scope) => scope.replaceAll(",", ",,")).join(",")}`];
}
