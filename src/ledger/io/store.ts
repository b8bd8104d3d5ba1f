// The ledger's files on disk.

import { entryAt, readIfPresent, refuseLink, writeAtomically } from "../../host/disk/mod.ts";
import { dirname, join } from "../../host/libraries/os_path.ts";
import { MAX_FILE_BYTES, type StoredFile } from "../file.ts";
import { EVIDENCE_FOLDER, LEDGER_FOLDER } from "../folders.ts";

/** Holds the lock and files that are not finished. It ignores itself, so that a crash leaves nothing to commit. */
export const WORK_FOLDER = ".assay/tmp";

/** The paths of the ledger files in a project. */
export function listLedger(root: string): string[] {
  refuseLinks(root);
  const folder = join(root, LEDGER_FOLDER);
  if (!entryAt(folder)) return [];
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".jsonl"));
  return names.sort().map((name) => `${LEDGER_FOLDER}/${name}`);
}

/** Reads a file of the ledger or of a list. Undefined unless it is a plain file within the size limit. */
export function readStored(root: string, path: string): Uint8Array | undefined {
  const location = join(root, path);
  const info = entryAt(location);
  return info?.isFile && info.size <= MAX_FILE_BYTES ? readIfPresent(location) : undefined;
}

/** Runs `work` while no other process appends. The system drops the lock when its holder dies. */
export async function withLedgerLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  refuseLinks(root);
  const folder = join(root, WORK_FOLDER);
  await Deno.mkdir(folder, { recursive: true });
  const [ignore, lockFile] = [join(folder, ".gitignore"), join(folder, "lock")];
  [ignore, lockFile].forEach(refuseLink);
  if (!entryAt(ignore)?.size) await Deno.writeTextFile(ignore, "*\n");
  using lock = await Deno.open(lockFile, { write: true, create: true });
  await lock.lock(true);
  return await work();
}

/** Writes files in order, each whole or not at all. Call it under the lock. */
export async function writeStored(root: string, files: readonly StoredFile[]): Promise<void> {
  for (const { path, bytes } of files) {
    // Lists share most of their parts.
    if (isSame(readStored(root, path), bytes)) continue;
    await Deno.mkdir(dirname(join(root, path)), { recursive: true });
    await writeAtomically(join(root, path), bytes, join(root, WORK_FOLDER, crypto.randomUUID()));
  }
}

function isSame(stored: Uint8Array | undefined, bytes: Uint8Array): boolean {
  return stored?.length === bytes.length && stored.every((byte, at) => byte === bytes[at]);
}

function refuseLinks(root: string): void {
  for (const folder of [".assay", LEDGER_FOLDER, EVIDENCE_FOLDER, WORK_FOLDER]) refuseLink(join(root, folder));
}
