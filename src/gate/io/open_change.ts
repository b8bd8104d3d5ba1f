import type { Graph, ScanMemo } from "../../graph/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { isAbsolute, relative, sep } from "../../host/libraries/os_path.ts";
import { AssayError, resolvePath, suggestion } from "../../host/mod.ts";
import { snapshotPair } from "../../snapshot/io/mod.ts";
import { type Change, changeBetween } from "../change/change.ts";
import type { Project } from "./project.ts";

/** Hashes the working tree and the merge base, and compares them. Nothing is taken from a cache. */
export async function openChange({ repo, base, policy }: Project, scans?: ScanMemo): Promise<Change> {
  const { before, after } = await snapshotPair(repo, base.mergeBase);
  return changeBetween(policy, before, after, scans);
}

/** A path as somebody typed it, from the project's root. Like git, it is taken from the folder that they are in. */
export function projectPath(
  { root, prefix, startPrefix }: Repository,
  typed: string,
  exists: (path: string) => boolean,
): string {
  const slashed = (isAbsolute(typed) ? relative(root, typed) : typed).replaceAll(sep, "/");
  const here = isAbsolute(typed) ? "." : startPrefix.slice(prefix.length, -1) || ".";
  const [fromHere, fromRoot] = [resolvePath(here, slashed), resolvePath(".", slashed)];
  // What Assay prints is from the root, and should work when it is pasted anywhere.
  if (fromRoot !== undefined && exists(fromRoot) && !(fromHere !== undefined && exists(fromHere))) return fromRoot;
  if (fromHere !== undefined) return fromHere;
  throw new AssayError(`${typed} is outside the project`, `name a path below ${root}`);
}

/** The module that somebody named. */
export function moduleNamed(graph: Graph, typed: string): string {
  const name = resolvePath(".", typed.replaceAll(sep, "/")) ?? typed;
  if (graph.modules.has(name)) return name;
  const hint = graph.snapshot.files.has(name)
    ? `that is a file of the module "${graph.moduleOf(name)}"`
    : suggestion(name, graph.modules.keys());
  throw new AssayError(`There is no module "${typed}"`, hint);
}
