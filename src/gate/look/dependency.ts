// Where a change brings in code from somewhere new.

import type { Lines } from "../../graph/syntax/mod.ts";
import { childOf, folderOf, foldersAbove, listed, nameOf, relativePath, sortedSet } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import { type Both, dependencyChanges, locksAt, manifestsAt, named, textAt } from "../change/dependencies.ts";
import { editOf, hunkAdding, wholeSpan } from "../change/edits.ts";
import {
  admits,
  type Dependency,
  isPackageFile,
  LOCK_FORMATS,
  type Locked,
  lockFormatOf,
  type Manifest,
  manifestReader,
} from "../../graph/manifests/mod.ts";
import type { Look } from "./look.ts";

/** Something to say of a file, and the words by which its line can be found. */
interface Remark {
  readonly path: string;
  readonly words: readonly string[];
  readonly detail: string;
}

/** New dependencies, new sources, and manifests that are at odds with their lockfiles. */
export function dependencyPlaces(change: Change): Look[] {
  const changed = change.impact.changedFiles.filter(isPackageFile);
  if (changed.length === 0) return [];
  const manifests = [...change.after.snapshot.files.keys().filter(manifestReader)];
  const remarks = [
    ...changed.flatMap((path) => lockFormatOf(path) ? onLockfile(change, path) : onManifest(change, path)),
    ...manifests.flatMap((path) => lockfilesOf(change, path).flatMap((lock) => onPair(change, path, lock))),
  ];
  return remarks.map(({ path, words, detail }) => (
    { reason: "dependency", path, ...lineWith(change, path, words), detail }
  ));
}

function onManifest(change: Change, path: string): Remark[] {
  const manifests = manifestsAt(change, path);
  if (!manifests) return [unreadable(path)];
  const { was, now } = manifests;
  const packages = now.dependencies.flatMap(({ name, version, source, indirect }): Remark[] => {
    const former = named(was, name);
    if (former.length === 0 && !(indirect && hasBump(was.dependencies, now.dependencies))) {
      return [{
        path,
        words: [name],
        detail: `a new dependency: ${[name, version, source && `from ${source}`].filter(Boolean).join(" ")}`,
      }];
    }
    // A private package that goes back to the usual registry has a new source too.
    const isKnown = former.length === 0 ? source === undefined : former.some((each) => each.source === source);
    const detail = `${name} now comes from ${source ?? "the usual registry"}`;
    return isKnown ? [] : [{ path, words: [source ?? name, name], detail }];
  });
  const sources = now.sources.filter((source) => !was.sources.includes(source)).map((source) => (
    {
      path,
      words: source.split(" ").toSorted((a, b) => b.length - a.length),
      detail: `a new source of packages: ${source}`,
    }
  ));
  // Without its source, a private package's name is looked up in the usual registry.
  const dropped = sources.length > 0 ? [] : was.sources.filter((source) => !now.sources.includes(source));
  return [
    ...packages,
    ...sources,
    ...dropped.map((source) => ({ path, words: [], detail: `packages no longer come from ${source}` })),
  ];
}

function onLockfile(change: Change, path: string): Remark[] {
  if (!change.after.snapshot.files.has(path)) return [{ path, words: [], detail: "this lockfile is removed" }];
  const locks = locksAt(change, path);
  if (!locks) return [unreadable(path)];
  const { was, now } = locks;
  const former = Map.groupBy(was, ({ name }) => name);
  const sources = new Set(was.map(({ source }) => source));
  const [oldSums, newSums] = [checksumsOf(was), checksumsOf(now)];
  const remark = (packages: readonly Locked[], words: string[], detail: string): Remark[] => {
    const names = sortedSet(packages.map(({ name }) => name));
    return names.length > 0 ? [{ path, words: [...words, names[0]!], detail: `${detail}: ${listed(names)}` }] : [];
  };

  const moved = now.filter(({ name, source }) =>
    former.get(name)?.every((each) => each.source !== source) ?? (source !== undefined && !sources.has(source))
  );
  // A release may gain files, so only a checksum that takes another's place counts.
  const altered = now.filter((each) => {
    const [old, present] = [oldSums.get(releaseOf(each)), newSums.get(releaseOf(each))!];
    return old && !moved.includes(each) && !old.isSubsetOf(present) && !present.isSubsetOf(old);
  });
  const isAskedFor = hasBump(was, now) ||
    dependencyChanges(change).some(({ kind, path: manifest }) =>
      kind !== "removed" && lockfilesOf(change, manifest).includes(path)
    );
  const strays = isAskedFor ? [] : now.filter((each) => !former.has(each.name) && !moved.includes(each));
  return [
    ...[...Map.groupBy(moved, ({ source }) => source)].flatMap(([source, packages]) =>
      remark(packages, source ? [source] : [], `the lockfile now takes from ${source ?? "the usual registry"}`)
    ),
    ...remark(altered, [...altered[0]?.checksums ?? []], "the lockfile has another checksum for the same version"),
    ...remark(strays, [], "the lockfile gains what no new or bumped dependency asks for"),
  ];
}

/** Where a manifest and its lockfile disagree, unless they already did on the base. */
function onPair(change: Change, path: string, lock: string): Remark[] {
  const { changedFiles } = change.impact;
  if (!changedFiles.includes(path) && !changedFiles.includes(lock)) return [];
  const [manifests, locks] = [manifestsAt(change, path), locksAt(change, lock)];
  if (!manifests) return [];
  const unmet = (side: keyof Both<Manifest>): Dependency[] =>
    manifests[side].dependencies.filter(({ name, version, source, unlocked }) =>
      !unlocked && source === undefined &&
      locks?.[side].every((each) => each.name !== name || !admits(version, each.version))
    );
  const before = unmet("was");
  // What the base's lockfile never held, such as an unused entry of a workspace, is not expected of it now.
  const wasAbsent = (name: string): boolean => locks?.was.every((each) => each.name !== name) ?? true;
  const fresh = unmet("now").filter(({ name, version }) =>
    !before.some((old) => old.name === name && (old.version === version || wasAbsent(name)))
  );
  if (fresh.length > 0) {
    return fresh.map(({ name, version }) => (
      { path, words: [name], detail: `${lock} has no version of ${name} that fits ${version || "this"}` }
    ));
  }
  if (changedFiles.includes(lock) || !lockFormatOf(lock)!.recordsRanges) return [];
  return dependencyChanges(change).filter((each) => each.path === path)
    .filter(({ name }) =>
      [manifests.was, manifests.now].some((each) => named(each, name).some(({ unlocked }) => !unlocked))
    )
    .map(({ name, kind }) => ({ path, words: [name], detail: `${name} is ${kind}, and ${lock} is not updated` }));
}

/** The nearest lockfiles that are made from a manifest. One in a folder above must name the package or its folder. */
function lockfilesOf(change: Change, path: string): string[] {
  const { snapshot } = change.after;
  const formats = LOCK_FORMATS.filter(({ locks }) => locks.includes(nameOf(path)));
  const nearest = foldersAbove(path)
    .map((folder) => formats.map(({ name }) => childOf(folder, name)).filter((lock) => snapshot.files.has(lock)))
    .find((locks) => locks.length > 0);
  return (nearest ?? []).filter((lock) => {
    if (folderOf(lock) === folderOf(path)) return true;
    const name = manifestsAt(change, path)?.now.name;
    const signs = [relativePath(folderOf(lock), folderOf(path)), ...name ? [name] : []];
    const text = textAt(snapshot, lock) ?? "";
    return signs.some((sign) => text.includes(`"${sign}"`) || text.includes(` ${sign}:`) || text.includes(`:${sign}"`));
  });
}

/** Whether a package that was there has a new version, which may bring others with it. */
function hasBump(was: readonly (Dependency | Locked)[], now: readonly (Dependency | Locked)[]): boolean {
  const [names, releases] = [new Set(was.map(({ name }) => name)), new Set(was.map(releaseOf))];
  return now.some((each) => names.has(each.name) && !releases.has(releaseOf(each)));
}

function releaseOf({ name, version }: Dependency | Locked): string {
  return `${name} ${version}`;
}

function checksumsOf(packages: readonly Locked[]): Map<string, Set<string>> {
  return new Map(
    Map.groupBy(packages, releaseOf).entries()
      .map(([release, group]) => [release, new Set(group.flatMap(({ checksums }) => checksums))]),
  );
}

function unreadable(path: string): Remark {
  return { path, words: [], detail: "this file cannot be read, so nothing shows which packages it brings in" };
}

/** The first added line with one of these words, or else the first line at all. Punctuation in a name may vary. */
function lineWith(change: Change, path: string, words: readonly string[]): Lines {
  const edit = editOf(change, path);
  const lines = [...edit?.now.lines.entries() ?? []].map(([index, text]) => ({ line: index + 1, text }));
  // A name such as "group:artifact" may be spread over two lines.
  const patterns = words.flatMap((word) => [word, word.split(":").at(-1)!]).map((word) =>
    new RegExp(`(?<![\\w-])${word.split(/[-_.]/).map(RegExp.escape).join("[-_.]")}(?![\\w-])`, "i")
  );
  for (const candidates of [lines.filter(({ line }) => hunkAdding(edit!, line)), lines]) {
    for (const pattern of patterns) {
      const found = candidates.find(({ text }) => pattern.test(text));
      if (found) return { from: found.line, to: found.line };
    }
  }
  return wholeSpan(change, path);
}
