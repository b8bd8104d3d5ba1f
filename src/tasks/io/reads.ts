// Reads are noted by the harness, with the file's hash, and signed into the ledger when something rests on them.

import { Folder, pathWithin } from "../../facts/io/mod.ts";
import { Log } from "../../gate/io/log.ts";
import type { Session } from "../../gate/io/mod.ts";
import { chunksAt, entryAt } from "../../host/disk/mod.ts";
import { openRepository, type Repository } from "../../host/git/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, encodeText } from "../../host/mod.ts";
import type { RecordBody } from "../../ledger/mod.ts";
import { signedReads } from "../../ledger/reads.ts";
import { hashChunks, hashFile } from "../../snapshot/hashing/blake3.ts";
import type { Reader } from "../commands/coverage.ts";
import type { Task } from "../lineage.ts";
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

/**
 * The records to sign for those of an identity's noted reads that still hold, and that the ledger lacks. For the worker
 * of `tasks`, a read that came before its own edit holds too.
 */
export function pendingReadRecords(session: Session, name: string, tasks: readonly Task[] = []): RecordBody[] {
  const signed = signedHashes(session, name);
  const fresh = [...notedHashes(session.repo, name)].flatMap(([path, noted]) => {
    const former = versionsBeforeEdit(session, path, tasks).find(({ onDisk }) =>
      onDisk.some((each) => noted.has(each))
    );
    const hashes = [former?.hash, isStillThere(session, path, noted) ? hashNow(session, path) : undefined];
    return hashes.filter((hash) => hash && !signed.get(path)?.has(hash)).map((hash, turn) => ({
      path,
      hash: hash!,
      turn,
    }));
  });
  // A record has one hash for each path.
  return [...Map.groupBy(fresh, ({ turn }) => turn).values()].map((reads) => (
    { type: "record", kind: "read", data: { files: Object.fromEntries(reads.map(({ path, hash }) => [path, hash])) } }
  ));
}

/** What an identity has read: by its signed records, and by the notes in this checkout. `tasks` is as above. */
export function readerOf(session: Session, name: string, tasks: readonly Task[] = []): Reader {
  const { root } = session.repo;
  const [signed, noted] = [signedHashes(session, name), notedHashes(session.repo, name)];
  const hasRead: Reader["hasRead"] = (named) => {
    const path = pathWithin(root, Deno.realPathSync(join(root, named))) ?? named;
    if (!signed.has(path) && !noted.has(path)) return "unopened";
    const counts = signed.get(path)?.has(hashNow(session, path) ?? "") ||
      isStillThere(session, path, noted.get(path)) ||
      versionsBeforeEdit(session, path, tasks).some(({ hash, onDisk }) =>
        signed.get(path)?.has(hash) || onDisk.some((each) => noted.get(path)?.has(each))
      );
    return counts ? "read" : "changed";
  };
  return { base: root, known: [...signed.keys(), ...noted.keys()], hasRead };
}

/**
 * What a worker may have read of a file that its change edits: the merge base's version, or the one at a declaration
 * on that same base. `onDisk` has the hashes that a checkout of it can have.
 */
function versionsBeforeEdit(
  { change: { before, impact }, base }: Session,
  path: string,
  tasks: readonly Task[],
): { hash: string; onDisk: string[] }[] {
  if (tasks.length === 0 || !impact.changedFiles.includes(path)) return [];
  const declared = tasks.filter(({ agreed: { opening } }) => !opening || opening.base === base.mergeBase)
    .flatMap(({ agreed }) => Object.values(agreed.baseline)).flatMap((files) => files[path]?.split(" ")[1] ?? [])
    .map((hash) => ({ hash, onDisk: [hash] }));
  const [hash, bytes] = [before.snapshot.files.get(path)?.hash, before.snapshot.read(path)];
  if (!hash || !bytes) return declared;
  const withCrlf = encodeText(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes).replace(/\r?\n/g, "\r\n"));
  return [{ hash, onDisk: [hash, hashFile(withCrlf)] }, ...declared];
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
