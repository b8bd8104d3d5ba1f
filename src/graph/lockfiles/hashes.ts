// The hashes of pins. Whatever cannot be read makes a pin stand for all of its lockfile.

import { attempt, decodeText, folderOf, memoize, once, relativePath } from "../../host/mod.ts";
import { hashFields, type Snapshot } from "../../snapshot/mod.ts";
import { lockFormatOf, type Manifest, manifestReader, withoutGoPins } from "../manifests/mod.ts";
import type { ScanMemo } from "../scans.ts";
import type { Pin, Pins } from "./pins.ts";
import { Workspace } from "./workspace.ts";

/** The start of a word, as far as it could be a package's name. */
const NAME = /(?:@[\w.-]+\/)?\w[\w.-]*/g;

/** The sides of a change mostly have one lockfile between them, so the graphs of a memo share the latest readings. */
const readings = new WeakMap<ScanMemo, Map<string, Workspace | undefined>>();
const READINGS_KEPT = 8;

const hashes = new WeakMap<ScanMemo, Map<string, string>>();

/** The hashes of the pins that were asked for with a memo, each by a hash of all that it rests on. The latest are last. */
export function pinHashesOf(memo: ScanMemo): Map<string, string> {
  return hashes.getOrInsert(memo, new Map());
}

/** Gives the hash of each pin in a snapshot. A lockfile is parsed for the first pin that the memo lacks. */
export function pinHasher(pins: Pins, snapshot: Snapshot, memo: ScanMemo): (pin: Pin) => string {
  const hashOf = (path: string): string => snapshot.files.get(path)!.hash;
  const versionOf = (path: string): string[] => [path, snapshot.files.get(path)!.kind, hashOf(path)];
  const textOf = (path: string): string => {
    const bytes = snapshot.files.get(path)?.kind === "link" ? undefined : snapshot.read(path);
    if (!bytes) throw new SyntaxError(`Cannot read ${path} as text`);
    return decodeText(bytes);
  };
  const manifestAt = memoize((path: string) => attempt(() => manifestReader(path)?.(textOf(path))));

  function read(lockfile: string): Workspace {
    const manifests = once(() =>
      new Map(pins.manifests[lockfile]!.flatMap((path): [string, Manifest][] => {
        const manifest = manifestAt(path);
        return manifest ? [[relativePath(folderOf(lockfile), folderOf(path)), manifest]] : [];
      }))
    );
    const format = lockFormatOf(lockfile)!.workspace!;
    return new Workspace(format.read(textOf(lockfile), manifests), format.isHoisted);
  }

  /** Stands for all that a lockfile's reading rests on. */
  const stateOf = memoize((lockfile: string) =>
    hashFields("lockfile", [lockfile, ...pins.manifests[lockfile] ?? []].flatMap(versionOf))
  );

  const workspaceOf = memoize((lockfile: string): Workspace | undefined => {
    const [kept, key] = [readings.getOrInsert(memo, new Map()), stateOf(lockfile)];
    if (!kept.has(key) && kept.size >= READINGS_KEPT) kept.delete(kept.keys().next().value!);
    return kept.getOrInsertComputed(key, () => attempt(() => read(lockfile)));
  });

  /** A manifest also lists packages that it only overrides or offers, which is no use of them. */
  const namesIn = memoize((path: string): string[] => {
    const manifest = manifestAt(path);
    const asked = manifest?.dependencies.filter(({ unlocked }) => !unlocked).map(({ name }) => name) ?? [];
    const text = manifest ? JSON.stringify([manifest.settings, manifest.rest]) : attempt(() => textOf(path));
    return [...asked, ...text?.match(NAME) ?? []];
  });

  function partsOf(pin: Pin): string[] | undefined {
    if (pin.kind === "no module") return attempt(() => [withoutGoPins(textOf(pin.lockfile))]);
    const [workspace, folder] = [workspaceOf(pin.lockfile), relativePath(folderOf(pin.lockfile), pin.folder)];
    if (pin.kind === "import") return workspace?.ofImport(folder, pin.imported);
    return workspace?.ofProject(folder, new Set(pin.settings.flatMap(namesIn)));
  }

  return memoize((pin: Pin) => {
    const settings = pin.kind === "project" ? pin.settings.flatMap(versionOf) : [];
    const state = hashFields("pin-state", [stateOf(pin.lockfile), JSON.stringify(pin), ...settings]);
    return pinHashesOf(memo).getOrInsertComputed(
      state,
      () => hashFields("pin", partsOf(pin) ?? [hashOf(pin.lockfile)]),
    );
  });
}
