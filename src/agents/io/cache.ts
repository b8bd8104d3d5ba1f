// The cache is for commands that only advise. It lives in git's own folder, and whatever is wrong with it is a miss.

import { entryAt } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { dirname, join } from "../../host/libraries/os_path.ts";
import { decodeText, encodeText, VERSION } from "../../host/mod.ts";
import { blake3, hashFields } from "../../snapshot/hashing/blake3.ts";

/** What was last stored under this name, provided that it was stored with this key and is whole. */
export function readCache<Value>(repo: Repository, name: string, key = ""): Value | undefined {
  try {
    const location = locationOf(repo, name);
    if (!entryAt(location)?.isFile) return undefined;
    const bytes = Deno.readFileSync(location);
    const end = bytes.indexOf("\n".charCodeAt(0));
    const body = bytes.subarray(end + 1);
    return decodeText(bytes.subarray(0, end)) === sealOf(key, body) ? JSON.parse(decodeText(body)) : undefined;
  } catch {
    return undefined;
  }
}

/** Stores plain JSON, if that is allowed and possible. A write that is cut short or overlaps another breaks its seal. */
export function writeCache(repo: Repository, name: string, value: unknown, key = ""): void {
  const location = locationOf(repo, name);
  // Asked first, so that Deno does not prompt for it.
  if (Deno.permissions.querySync({ name: "write", path: location }).state !== "granted") return;
  try {
    if ([dirname(location), location].some((path) => entryAt(path)?.isSymlink)) return;
    const body = encodeText(JSON.stringify(value));
    Deno.mkdirSync(dirname(location), { recursive: true });
    Deno.writeTextFileSync(location, `${sealOf(key, body)}\n`);
    Deno.writeFileSync(location, body, { append: true });
  } catch {
    // The next call only takes longer.
  }
}

function locationOf({ gitDir, prefix }: Repository, name: string): string {
  return join(gitDir, "assay-cache", hashFields("cache-name", [prefix, name]).slice(0, 16));
}

function sealOf(key: string, body: Uint8Array): string {
  return hashFields("cache-seal", [VERSION, key, blake3(body)]);
}
