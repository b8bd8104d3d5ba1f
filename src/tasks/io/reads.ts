// Reads are noted by the harness, with the file's hash, and signed into the ledger when something rests on them.

import { Folder, pathWithin } from "../../facts/io/mod.ts";
import { Log } from "../../gate/io/log.ts";
import type { Session } from "../../gate/io/mod.ts";
import { chunksAt, entryAt } from "../../host/disk/mod.ts";
import { openRepository, type Repository } from "../../host/git/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError } from "../../host/mod.ts";
import type { RecordBody } from "../../ledger/mod.ts";
import { signedReads } from "../../ledger/reads.ts";
import { hashChunks, hashFile } from "../../snapshot/hashing/blake3.ts";
import type { Reader } from "../commands/coverage.ts";
import { readNamed } from "./listing.ts";

/** Who reads, and where. */
export interface ReadOptions {
  /** The identity that the harness acts for. */
  readonly reader: string;
  /** Any folder of the project, from which a relative path starts. By default, the current one. */
  readonly cwd?: string;
}

/** A read that was noted. */
export interface NotedRead {
  /** From the project's root, with links followed. */
  readonly path: string;
  /** BLAKE3 of the bytes on disk. */
  readonly hash: string;
}

const readSchema = v.object({ path: v.string(), hash: v.string() });

/** Reads a file of the project, and notes that `reader` has seen these very bytes. */
export async function readAndRecord(path: string, options: ReadOptions): Promise<NotedRead & { bytes: Uint8Array }> {
  const { repo, location, inside } = await locate(path, options);
  if (inside === undefined) throw new AssayError(`${path} leads outside the project`, "name a file inside it");
  const bytes = readNamed(location, path);
  return { ...await logOf(repo, options.reader).append(() => ({ path: inside, hash: hashFile(bytes) })), bytes };
}

/** Notes that `reader` has just read a file by other means. Undefined if it is no file of the project. */
export async function recordRead(path: string, options: ReadOptions): Promise<NotedRead | undefined> {
  const { repo, location, inside } = await locate(path, options);
  const hash = inside && hashOnDisk(location);
  return inside && hash ? logOf(repo, options.reader).append(() => ({ path: inside, hash })) : undefined;
}

async function locate(
  path: string,
  { cwd = "." }: ReadOptions,
): Promise<{ repo: Repository; location: string; inside?: string }> {
  const [repo, location] = await Promise.all([openRepository(cwd), new Folder(resolve(cwd)).locate(path)]);
  return { repo, location, inside: pathWithin(repo.root, location) };
}

/** The record to sign for those of an identity's noted reads that still hold, and that the ledger lacks. */
export function pendingReadRecords(session: Session, name: string): RecordBody[] {
  const signed = signedHashes(session, name);
  const fresh = [...notedHashes(session.repo, name)].flatMap(([path, hashes]) => {
    const hash = isStillThere(session, path, hashes) && hashNow(session, path);
    return hash && !signed.get(path)?.has(hash) ? [[path, hash]] : [];
  });
  return fresh.length === 0 ? [] : [{ type: "record", kind: "read", data: { files: Object.fromEntries(fresh) } }];
}

/** What an identity has read: by its signed records, and by the notes in this checkout. */
export function readerOf(session: Session, name: string): Reader {
  const { root } = session.repo;
  const [signed, noted] = [signedHashes(session, name), notedHashes(session.repo, name)];
  const hasRead: Reader["hasRead"] = (named) => {
    const path = pathWithin(root, Deno.realPathSync(join(root, named))) ?? named;
    if (!signed.has(path) && !noted.has(path)) return "unopened";
    const isCurrent = signed.get(path)?.has(hashNow(session, path) ?? "") ||
      isStillThere(session, path, noted.get(path));
    return isCurrent ? "read" : "changed";
  };
  return { base: root, known: [...signed.keys(), ...noted.keys()], hasRead };
}

/** A file's hash as the snapshot has it, which is the same in every checkout. One that git ignores is hashed as it is. */
export function hashNow({ repo, change }: Session, path: string): string | undefined {
  return change.after.snapshot.files.get(path)?.hash ?? hashOnDisk(join(repo.root, path));
}

function isStillThere({ repo }: Session, path: string, hashes?: ReadonlySet<string>): boolean {
  return hashes?.has(hashOnDisk(join(repo.root, path)) ?? "") ?? false;
}

function hashOnDisk(location: string): string | undefined {
  return entryAt(location)?.isFile ? hashChunks(chunksAt(location)) : undefined;
}

function logOf(repo: Repository, name: string): Log<NotedRead> {
  return new Log(repo, "reads", name, readSchema);
}

function notedHashes(repo: Repository, name: string): Map<string, Set<string>> {
  return hashesByPath(logOf(repo, name).lines().map(({ path, hash }) => [path, hash]));
}

function signedHashes({ journal }: Session, name: string): Map<string, Set<string>> {
  return hashesByPath(signedReads(journal.ledger, name).flatMap(Object.entries));
}

function hashesByPath(reads: readonly (readonly [string, unknown])[]): Map<string, Set<string>> {
  const hashes = new Map<string, Set<string>>();
  for (const [path, hash] of reads) hashes.getOrInsertComputed(path, () => new Set()).add(String(hash));
  return hashes;
}
