// Reads the files of package managers.
//
// - A `Manifest` says which packages a project asks for. It may also hold settings of tools, and much else.
// - A *lockfile* pins each package that is installed, as a `Locked`.
// - An `Installation` is those packages with what each needs, for a lockfile that serves several projects.
// - A *source* is where a package comes from, if that is not the usual registry.

import { nameOf } from "../../host/mod.ts";
import { BUNDLER } from "./bundler.ts";
import { CARGO } from "./cargo.ts";
import { GO } from "./go.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { JVM } from "./jvm.ts";
import type { LockFormat, Manifest } from "./manifest.ts";
import { PYTHON } from "./python.ts";

export { withoutGoPins } from "./go.ts";
export type { Dependency, Installation, Installed, Locked, LockFormat, Manifest, WorkspaceFormat } from "./manifest.ts";
export { admits } from "./ranges.ts";

const ECOSYSTEMS = [JAVASCRIPT, PYTHON, GO, CARGO, JVM, BUNDLER];
const MANIFESTS = ECOSYSTEMS.flatMap(({ manifests }) => manifests);
/** Where tests keep sample projects, whose packages nobody installs. */
const SAMPLE = /(^|\/)(_*fixtures?_*|testdata)\//;

/** Every kind of lockfile. */
export const LOCK_FORMATS: readonly LockFormat[] = ECOSYSTEMS.flatMap(({ lockfiles }) => lockfiles);

/** The reader of a manifest, if a path names one. It throws if the text does not parse. */
export function manifestReader(path: string): ((text: string) => Manifest) | undefined {
  return SAMPLE.test(path) ? undefined : MANIFESTS.find(([paths]) => paths.test(path))?.[1];
}

/** The format of a lockfile, if a path names one. */
export function lockFormatOf(path: string): LockFormat | undefined {
  return SAMPLE.test(path) ? undefined : LOCK_FORMATS.find(({ name }) => name === nameOf(path));
}

/** Whether a path names a manifest or a lockfile. */
export function isPackageFile(path: string): boolean {
  return manifestReader(path) !== undefined || lockFormatOf(path) !== undefined;
}
