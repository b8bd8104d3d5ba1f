// What a change does to manifests and lockfiles.

import { attempt, decodeText, sortedSet } from "../../host/mod.ts";
import type { Snapshot } from "../../snapshot/mod.ts";
import {
  type Dependency,
  type Locked,
  lockFormatOf,
  type Manifest,
  manifestReader,
} from "../../graph/manifests/mod.ts";
import type { Change } from "./change.ts";

/** A dependency that a manifest gains or loses, or asks for in another version. */
export interface DependencyChange {
  readonly kind: "added" | "removed" | "bumped";
  readonly name: string;
  /** The manifest. */
  readonly path: string;
  /** The version or range on the base, as written. Absent for one that is added. */
  readonly was?: string;
  /** Absent for one that is removed. */
  readonly now?: string;
}

/** A file's content on the base and in the working tree. */
export interface Both<T> {
  readonly was: T;
  readonly now: T;
}

const NO_MANIFEST: Manifest = { dependencies: [], sources: [], settings: {}, rest: [] };

/** The direct dependencies that a change adds, removes or bumps, by manifest and then by name. */
export function dependencyChanges(change: Change): DependencyChange[] {
  return change.impact.changedFiles.flatMap((path) => {
    const manifests = manifestsAt(change, path);
    if (!manifests) return [];
    const direct = [manifests.was, manifests.now].flatMap(({ dependencies }) => dependencies)
      .filter(({ indirect }) => !indirect);
    return sortedSet(direct.map(({ name }) => name)).flatMap((name): DependencyChange[] => {
      const [was, now] = [manifests.was, manifests.now].map((manifest) => versionsOf(named(manifest, name)));
      if (was === undefined) return [{ kind: "added", name, path, now }];
      if (now === undefined) return [{ kind: "removed", name, path, was }];
      return was === now ? [] : [{ kind: "bumped", name, path, was, now }];
    });
  });
}

/** Whether all that changed in a manifest is dependencies, sources, settings of tools, or what describes the project. */
export function isExplained({ was, now }: Both<Manifest>): boolean {
  const optionsOf = (dependencies: Dependency[]): string[] =>
    dependencies.map(({ options }) => JSON.stringify(options ?? ""));
  // The order of keys counts, since it does in `exports`.
  return JSON.stringify(was.rest) === JSON.stringify(now.rest) && now.dependencies.every(({ name }) => {
    const [old, present] = [optionsOf(named(was, name)), optionsOf(named(now, name))];
    return old.length === 0 || present.every((options) => old.includes(options));
  });
}

/** A manifest's entries for one package. */
export function named({ dependencies }: Manifest, name: string): Dependency[] {
  return dependencies.filter((each) => each.name === name);
}

/** Both versions of a manifest. Undefined if the path names none, or either does not parse. */
export function manifestsAt(change: Change, path: string): Both<Manifest> | undefined {
  const read = manifestReader(path);
  return read && readBoth(change, path, read, NO_MANIFEST);
}

/** Both versions of a lockfile. Undefined if the path names none, or either does not parse. */
export function locksAt(change: Change, path: string): Both<Locked[]> | undefined {
  const format = lockFormatOf(path);
  return format && readBoth(change, path, format.read, []);
}

/** A file's text, with plain line endings. Undefined if it is absent, or is no text. */
export function textAt(snapshot: Snapshot, path: string): string | undefined {
  const bytes = snapshot.files.has(path) && snapshot.files.get(path)?.kind !== "link" ? snapshot.read(path) : undefined;
  return bytes && decodeText(bytes).replaceAll("\r\n", "\n");
}

/** Lockfiles are large, and several questions are asked of each. */
const readings = new WeakMap<Change, Map<string, unknown>>();

function readBoth<T>(change: Change, path: string, read: (text: string) => T, absent: T): Both<T> | undefined {
  const readIn = (snapshot: Snapshot): T | undefined => {
    if (!snapshot.files.has(path)) return absent;
    const text = textAt(snapshot, path);
    return text === undefined ? undefined : attempt(() => read(text));
  };
  return readings.getOrInsert(change, new Map()).getOrInsertComputed(path, () => {
    const [was, now] = [readIn(change.before.snapshot), readIn(change.after.snapshot)];
    return was && now && { was, now };
  }) as Both<T> | undefined;
}

function versionsOf(entries: readonly Dependency[]): string | undefined {
  return entries.length > 0 ? sortedSet(entries.map(({ version }) => version)).join(", ") : undefined;
}
