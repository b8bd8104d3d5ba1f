// Names that source mentions, and the files that its strings name.

import { folderOf, foldersAbove, resolvePath, treeMatcher } from "../../host/mod.ts";
import type { Dependency, Group, Tree } from "../language.ts";
import { reads, type Token, tokenAt } from "./lexer.ts";

/** A name or path as written, and where. */
export interface Mention {
  readonly name: string;
  readonly line: number;
}

const PATH_LIKE = /^[\p{L}\p{N}_.@+ /*?{}%$#-]{2,240}$/u;
const COMPUTED = /[*?{%$#]/;
/** A variable that starts a path, such as `$CARGO_MANIFEST_DIR/`, stands for some folder above. */
const ROOT_VARIABLE = /^\$(?:[A-Z_]+|\{[A-Z_]+\})\//;
const MAX_JOINED = 12;
const MAX_WILDCARDS = 5;

/** The first mention of each name. */
export function firstMentions(mentions: Iterable<Mention>): Mention[] {
  const first = new Map<string, Mention>();
  for (const mention of mentions) first.getOrInsert(mention.name, mention);
  return [...first.values()];
}

/** A group whose members are worked out when first needed. */
export function groupOf(name: string, members: () => Iterable<string | Group>): Group {
  return { name, members };
}

/** The strings that could be paths, and those that `join("..", "data", "a.json")` would make of them. */
export function pathLiterals(tokens: readonly Token[]): Mention[] {
  const found: Mention[] = [];
  let parts: string[] = [];
  tokens.forEach(({ kind, value: written, line }, index) => {
    if (kind !== "string") return;
    const value = written.replace(/^file:(\/\/)?/, "").replace(ROOT_VARIABLE, "./");
    if (PATH_LIKE.test(value)) found.push({ name: value, line });
    parts.push(value);
    if (reads(tokens, index + 1, ",") && tokenAt(tokens, index + 2).kind === "string") return;
    const joined = parts.length > 1 && parts.length <= MAX_JOINED ? parts.join("/") : "";
    if (PATH_LIKE.test(joined)) found.push({ name: joined, line });
    parts = [];
  });
  return firstMentions(found);
}

/** What a file's strings name, seen from the nearest folder above it where that exists, or else by their endings. */
export function* namedFiles(tree: Tree, path: string, literals: readonly Mention[]): Generator<Dependency> {
  const folders = [...foldersAbove(path)];
  for (const { name, line } of literals) {
    const on = folders.values().map((folder) => namedFrom(tree, folder, name)).find((found) => found !== undefined);
    const guess = on === undefined && tree.endingIn(folders[0]!, name);
    if (on !== undefined) yield { on, kind: "data", line };
    else if (guess) yield { on: guess, kind: "assumed", line };
  }
}

function namedFrom(tree: Tree, folder: string, literal: string): string | Group | undefined {
  const hole = literal.search(COMPUTED);
  const fixed = hole < 0 ? literal : literal.slice(0, literal.lastIndexOf("/", hole) + 1);
  const target = /[^./]/.test(fixed) ? resolvePath(folder, fixed) : undefined;
  if (target === undefined) return undefined;
  // A bare word is far more often a key or a command than a file.
  if (tree.isFile(target)) return /[./]/.test(literal) ? target : undefined;
  if (literal.startsWith("/") || !tree.isFolder(target)) return undefined;
  if (literal.startsWith(".") || hole >= 0) return filesBelow(tree, target);
  const data = (): string[] => tree.filesUnder(target).filter((file) => !tree.scans.has(file));
  const holdsCode = tree.filesIn(target).some((file) => tree.scans.has(file));
  if (holdsCode || !/\/|data|fixture|migration|template/.test(literal)) return undefined;
  return groupOf(`the data in ${target}`, data);
}

/** Every file below a folder, prose too: code that names a folder reads it. */
export function filesBelow(tree: Tree, folder: string): Group {
  return groupOf(`the files in ${folder}`, () => tree.filesUnder(folder));
}

/** The files that a glob matches, and those in the folders that it matches. */
export function filesMatching(tree: Tree, glob: string): Group {
  return groupOf(`the files matching ${glob}`, () => matchGlob(tree, glob));
}

/** Like `filesMatching`, as a list. A glob that is too intricate to match quickly takes its whole folder. */
export function matchGlob(tree: Tree, glob: string): readonly string[] {
  if (tree.isFile(glob)) return [glob];
  const wildcard = glob.search(/[*?[{\\]/);
  if (wildcard < 0) return tree.filesUnder(glob);
  const files = tree.filesUnder(folderOf(glob.slice(0, wildcard + 1)));
  if (/[[\\()!]/.test(glob) || glob.split(/\*+|\{/).length > MAX_WILDCARDS) return files;
  return files.filter(treeMatcher([glob]));
}

/** The files in a group, at any depth. */
export function filesOf(group: Group): Set<string> {
  const files = new Set<string>();
  const groups = new Map([[group.name, group]]);
  for (const next of groups.values()) {
    for (const member of next.members()) {
      if (typeof member === "string") files.add(member);
      else groups.getOrInsert(member.name, member);
    }
  }
  return files;
}
