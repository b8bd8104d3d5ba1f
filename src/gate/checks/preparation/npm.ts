// What `npm test` and its like run before they reach a runner.

import { mayBeTest } from "../../../graph/mod.ts";
import {
  childOf,
  folderOf,
  foldersAbove,
  isRecord,
  isWithin,
  nameOf,
  relativePath,
  resolvePath,
  simpleCommands,
  unquoted,
} from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import type { Listing } from "../selection/listing.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import { isSample } from "../selection/samples.ts";

type Command = readonly string[];

/** The words by which a command starts a JavaScript test runner. */
export const RUNNERS: readonly string[] = ["jest", "vitest", "mocha", "react-scripts", "--test"];
/** The names under which projects keep their test script, the likeliest first. */
export const TEST_SCRIPTS: readonly string[] = ["test", "test:unit", "test-unit", "unit", "test:ci", "test-ci"];
const MANAGERS = ["npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all"];
const ON_INSTALL = ["postinstall", "prepare"];
const BUILDER = /^(tsc|tsup|tsdown|rollup|babel|swc|esbuild|webpack|make)$/;
/** Matches the name of a script that builds. */
export const BUILD_WORD: RegExp = /(^|[\W_])(build|compile|transpile|bundle|gen|generate|codegen)($|[\W_])/;
/** Commands that fill a package's build folder with links to its sources. */
const LINKS_SOURCE = /\bpreconstruct dev\b|\s--stub\b/;
const REWRITES_SOURCE = /\s--(fix|write)\b/;

/** Builds or links the workspace packages that a folder needs, unless the workspace's test script sees to that. */
export function unscriptedBuilds(cwd: string, listing: Listing): Command[] {
  const root = workspaceRootOf(cwd, listing) ?? cwd;
  const scripts = scriptsIn(root, listing);
  const builds = (word: string): boolean => BUILD_WORD.test(`${word} ${scripts[word] ?? ""}`);
  const isScripted = stepsIn(root, cwd, listing).flat().some(builds) || ordersBuilds(cwd, listing);
  if (isScripted) return [];
  // Any build, a check's too, replaces these links with code that later edits do not reach.
  const linking = ON_INSTALL.filter((name) => LINKS_SOURCE.test(scripts[name] ?? ""));
  const loaded = loadedFromBuild(cwd, listing);
  const isBuiltByRoot = loaded.some((folder) => !hasBuildScript(folder, listing));
  const building = isBuiltByRoot ? [...ON_INSTALL, "build"].filter((name) => name in scripts && builds(name)) : [];
  const atRoot = linking.length > 0 ? linking : building.slice(0, 1);
  return [...atRoot.map((name) => scriptCommand(name, root, cwd, listing)), ...dependencyBuilds(cwd, listing, loaded)];
}

/** What the test scripts of a folder's workspace, and its own, run first. */
export function scriptedSteps(cwd: string, listing: Listing): Command[] {
  const root = workspaceRootOf(cwd, listing);
  return [
    ...root !== undefined && root !== cwd ? stepsIn(root, cwd, listing) : [],
    ...ordersBuilds(cwd, listing) ? dependencyBuilds(cwd, listing) : [],
    ...stepsIn(cwd, cwd, listing),
  ];
}

/** Whether the workspace's tests go through a tool that builds each package's dependencies first. */
function ordersBuilds(cwd: string, listing: Listing): boolean {
  const root = workspaceRootOf(cwd, listing) ?? cwd;
  return ["turbo.json", "nx.json"].some((name) => listing.text(childOf(root, name)).includes('"^build"'));
}

/** The hooks and builds that the test script of a folder runs before it reaches a runner. */
function stepsIn(folder: string, cwd: string, listing: Listing): Command[] {
  const scripts = scriptsIn(folder, listing);
  const steps: Command[] = [];
  const seen = new Set<string>();
  const runScript = (name: string): void => {
    const script = scripts[name];
    if (script && !REWRITES_SOURCE.test(script)) steps.push(scriptCommand(name, folder, cwd, listing));
  };
  const reachesRunner = (name: string): boolean => {
    if (seen.has(name)) return false;
    seen.add(name);
    runScript(`pre${name}`);
    return simpleCommands(scripts[name] ?? "").some((tokens) => {
      const words = tokens.map(unquoted);
      if (words[0] === "cd" || words.some((word) => RUNNERS.includes(nameOf(word)))) return true;
      const isLocal = MANAGERS.includes(words[0] ?? "") && !words.some((word) => word.startsWith("-"));
      const called = isLocal ? words.slice(1).filter((word) => Object.hasOwn(scripts, word)) : [];
      if (called.length > 0) {
        return called.some((inner) =>
          BUILD_WORD.test(inner) && !/^test|and-test/.test(inner) ? runScript(inner) : reachesRunner(inner)
        );
      }
      const builds = BUILDER.test(words[0] ?? "") || words.slice(0, 4).some((word) => BUILD_WORD.test(word));
      if (!builds || onlyChecksTypes(words, folder, listing) || tokens.some((token) => /^\w+=|[$`<>*]/.test(token))) {
        return false;
      }
      if (folder === cwd) steps.push(words);
      else steps.push(...dependencyBuilds(cwd, listing));
      return false;
    });
  };
  const entry = TEST_SCRIPTS.find((name) => scripts[name]);
  if (entry) reachesRunner(entry);
  return steps;
}

/** Whether a command is TypeScript's compiler, told by a flag or by its project's settings to write nothing. */
export function onlyChecksTypes(words: Command, folder: string, listing: Listing): boolean {
  if (words.includes("--noEmit")) return true;
  if (words[0] !== "tsc" || words.includes("-b") || words.includes("--build")) return false;
  const project = resolvePath(folder, words.find((_, at) => /^(-p|--project)$/.test(words[at - 1] ?? "")) ?? ".") ??
    ".";
  const settings = tryJsonc(listing.text(listing.has(project) ? project : childOf(project, "tsconfig.json")));
  return valueAt(settings, "compilerOptions", "noEmit") === true;
}

function dependencyBuilds(cwd: string, listing: Listing, loaded = loadedFromBuild(cwd, listing)): Command[] {
  return loaded.filter((folder) => hasBuildScript(folder, listing))
    .map((folder) => scriptCommand("build", folder, cwd, listing));
}

/** The workspace packages that those in a folder load from a build, each after those that it needs. */
function loadedFromBuild(cwd: string, listing: Listing): string[] {
  const root = workspaceRootOf(cwd, listing);
  if (root === undefined) return [];
  const folders = listing.named("package.json").map(folderOf).filter((folder) => isWithin(root, folder));
  const byName = new Map(folders.map((folder) => [valueAt(manifestIn(folder, listing), "name"), folder]));
  const needs = (folder: string): string[] =>
    ["dependencies", "devDependencies", "peerDependencies"]
      .flatMap((kind) => Object.keys(valueAt(manifestIn(folder, listing), kind) ?? {}))
      .flatMap((name) => byName.get(name) ?? []);
  const seen = new Set<string>();
  const inOrder = (folder: string): string[] =>
    seen.has(folder) ? [] : (seen.add(folder), [...needs(folder).flatMap(inOrder), folder]);
  // A benchmark or an example often depends on every package, and no test loads it.
  const isIdle = (folder: string): boolean =>
    isSample(relativePath(cwd, folder)) &&
    !listing.paths.some((path) => isWithin(folder, path) && mayBeTest(relativePath(folder, path)));
  return folders.filter((folder) => isWithin(cwd, folder) && !isIdle(folder)).flatMap(needs).flatMap(inOrder)
    .filter((folder) => hasBuiltEntry(folder, listing));
}

function hasBuildScript(folder: string, listing: Listing): boolean {
  return "build" in scriptsIn(folder, listing);
}

function hasBuiltEntry(folder: string, listing: Listing): boolean {
  const leaves = (value: unknown): string[] =>
    isRecord(value) ? Object.values(value).flatMap(leaves) : stringsOf(value);
  const entries = ["main", "exports"].flatMap((key) => leaves(valueAt(manifestIn(folder, listing), key)));
  return entries.some((entry) => !listing.isFolder(folderOf(resolvePath(folder, entry) ?? ".")));
}

function scriptCommand(name: string, folder: string, cwd: string, listing: Listing): Command {
  const manager = packageManagerAt(folder, listing);
  if (folder === cwd) return [manager, "run", name];
  const path = relativePath(cwd, folder);
  if (manager === "bun") return [manager, "run", "--cwd", path, name];
  return [manager, { npm: "--prefix", pnpm: "--dir", yarn: "--cwd" }[manager], path, "run", name];
}

/** The package manager whose lockfile is in a folder or above it. */
export function packageManagerAt(folder: string, listing: Listing): "npm" | "pnpm" | "yarn" | "bun" {
  const locked = (name: string): boolean =>
    [folder, ...foldersAbove(folder)].some((at) => listing.has(childOf(at, name)));
  if (locked("pnpm-lock.yaml")) return "pnpm";
  if (locked("yarn.lock")) return "yarn";
  return locked("bun.lock") || locked("bun.lockb") ? "bun" : "npm";
}

function workspaceRootOf(cwd: string, listing: Listing): string | undefined {
  return [cwd, ...foldersAbove(cwd)].find((folder) =>
    listing.has(childOf(folder, "pnpm-workspace.yaml")) || valueAt(manifestIn(folder, listing), "workspaces")
  );
}

function scriptsIn(folder: string, listing: Listing): Record<string, string> {
  const scripts = valueAt(manifestIn(folder, listing), "scripts");
  return Object.fromEntries(Object.entries(isRecord(scripts) ? scripts : {}).map(([name, text]) => [name, `${text}`]));
}

function manifestIn(folder: string, listing: Listing): unknown {
  return tryJsonc(listing.text(childOf(folder, "package.json")));
}
