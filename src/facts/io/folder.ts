import { POLICY_FILE } from "../../gate/policy/policy.ts";
import { isAbsence, statOf } from "../../host/disk/mod.ts";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "../../host/libraries/os_path.ts";
import { AssayError, messageOf } from "../../host/mod.ts";
import { Inconclusive } from "../kind.ts";

/** The folder from which the paths in claims start. */
export class Folder {
  /** @param confineTo No path may lead out of this folder, by `..` or by a link. */
  constructor(readonly cwd: string, readonly confineTo?: string) {}

  /** Where a path leads, with links followed as far as it exists. */
  async locate(path: string): Promise<string> {
    const location = await realLocation(resolve(this.cwd, path)).catch((error) => unreadable(path, error));
    if (this.confineTo === undefined) return location;
    if (pathWithin(await Deno.realPath(this.confineTo), location) !== undefined) return location;
    throw new AssayError(`${path} leads outside the project`, "name a file inside it");
  }
}

/** A location as a path from a root, with forward slashes. Undefined if it lies outside. */
export function pathWithin(root: string, location: string): string | undefined {
  const way = relative(root, location);
  const parts = way.split(sep);
  return isAbsolute(way) || parts[0] === ".." ? undefined : parts.join("/") || ".";
}

/** The root of the project around a folder, as far as it can be told without git and with what may be read. */
export function projectRootAround(folder: string): string | undefined {
  if (Deno.permissions.querySync({ name: "read", path: folder }).state !== "granted") return undefined;
  if (statOf(join(folder, POLICY_FILE)) || statOf(join(folder, ".git"))) return folder;
  return folder === dirname(folder) ? undefined : projectRootAround(dirname(folder));
}

/** Turns the system's refusal into a verdict. A permission that Deno lacks is the user's to grant, and stays an error. */
export function unreadable(path: string, error: unknown): never {
  if (error instanceof Deno.errors.NotCapable || error instanceof Inconclusive) throw error;
  throw new Inconclusive(`cannot read ${path}: ${messageOf(error).replace(/ \(os error.*/s, "")}`);
}

async function realLocation(location: string): Promise<string> {
  try {
    return await Deno.realPath(location);
  } catch (error) {
    if (!isAbsence(error) || dirname(location) === location) throw error;
    const folder = await realLocation(dirname(location));
    // A link to nothing still says where it would lead.
    const target = await Deno.readLink(join(folder, basename(location))).catch(() => undefined);
    return target === undefined ? join(folder, basename(location)) : realLocation(resolve(folder, target));
  }
}
