import {
  byteSink,
  type GitEntry,
  missingContent,
  type Repository,
  type Sink,
  streamBlobs,
} from "../../host/git/mod.ts";
import { encodeText } from "../../host/mod.ts";
import { Blake3Stream, hashFile, hashFiles } from "../hashing/blake3.ts";
import { digest, DigestStream } from "../hashing/digest.ts";
import type { FileHash } from "../hashing/hash.ts";
import { MAX_SCANNED_SIZE, scannable } from "../scannable.ts";
import type { FileEntry, Snapshot } from "../snapshot.ts";

/** From this size on, Web Crypto is worth the cost of a call: it has the processor's SHA instructions. */
const NATIVE_SIZE = 2 ** 14;

/** The hash that a repository names its objects by. */
export type ObjectFormat = "sha1" | "sha256";

/** Some content, under both of its names. */
export interface Content {
  readonly hash: FileHash;
  /** Git's id for this content. For a working file it is computed from the bytes, never taken from the index. */
  readonly objectId: string;
  /** Absent if the content is binary or too large to scan. */
  readonly bytes: Uint8Array | undefined;
}

/** A path's kind and content. */
export interface HashedFile {
  readonly kind: FileEntry["kind"];
  readonly content: Content;
}

/** A snapshot that knows git's ids, so that another can take over the content that they share. */
export class GitSnapshot implements Snapshot {
  readonly files: Map<string, FileEntry> = new Map();
  readonly #hashed: ReadonlyMap<string, HashedFile>;

  constructor(hashed: ReadonlyMap<string, HashedFile>) {
    this.#hashed = hashed;
    for (const path of [...hashed.keys()].sort()) {
      const { kind, content } = hashed.get(path)!;
      this.files.set(path, { kind, hash: content.hash });
    }
  }

  readonly read = (path: string): Uint8Array | undefined => this.contentAt(path)?.bytes;

  /** The content at a path, if there is any. */
  contentAt(path: string): Content | undefined {
    return this.#hashed.get(path)?.content;
  }
}

/** Hashes content that is in memory. */
export function contentOf(bytes: Uint8Array, format: ObjectFormat): Content {
  return { hash: hashFile(bytes), objectId: blobId(bytes, format), bytes: scannable(bytes) };
}

/** Like `contentOf` for many at once, which is faster. */
export async function contentsOf(batch: readonly Uint8Array[], format: ObjectFormat): Promise<Content[]> {
  const ids = Promise.all(batch.map((bytes) => (bytes.length < NATIVE_SIZE ? blobId : nativeBlobId)(bytes, format)));
  const hashes = hashFiles(batch);
  return (await ids).map((objectId, index) => ({ hash: hashes[index]!, objectId, bytes: scannable(batch[index]!) }));
}

/** Hashes content that is too large to keep. */
export function largeContentOf(size: number, pieces: Iterable<Uint8Array>, format: ObjectFormat): Content {
  const [hash, objectId] = [new Blake3Stream(), new DigestStream(format).update(blobHeader(size))];
  for (const piece of pieces) {
    hash.update(piece);
    objectId.update(piece);
  }
  return { hash: hash.digest() as FileHash, objectId: objectId.digest(), bytes: undefined };
}

/** Content that is a short text standing for something else, such as a submodule's state. */
export function standIn(text: string): Content {
  return { hash: hashFile(encodeText(text)), objectId: text, bytes: encodeText(text) };
}

/** Hashes entries from git's own store. Content that `known` has under the right id is not read again. */
export async function hashEntries(
  repo: Repository,
  entries: Iterable<readonly [string, GitEntry]>,
  known?: (path: string) => Content | undefined,
): Promise<Map<string, HashedFile>> {
  const files = new Map<string, HashedFile>();
  const wanted: (readonly [string, GitEntry])[] = [];
  for (const [path, entry] of entries) {
    const content = entry.kind === "submodule" ? standIn(entry.objectId) : known?.(path);
    if (content?.objectId === entry.objectId) files.set(path, { kind: entry.kind, content });
    else wanted.push([path, entry]);
  }
  const contents = await streamBlobs(repo, wanted.map(([, { objectId }]) => objectId), blobSink);
  wanted.forEach(([path, { kind }], index) => {
    const content = contents[index];
    if (content === undefined) throw missingContent(path);
    files.set(path, { kind, content });
  });
  return files;
}

function blobSink(size: number, objectId: string): Sink<Content> {
  const hash = new Blake3Stream();
  const kept = size > MAX_SCANNED_SIZE ? undefined : byteSink(size);
  return {
    write(piece) {
      hash.update(piece);
      kept?.write(piece);
    },
    close: () => ({ hash: hash.digest() as FileHash, objectId, bytes: kept && scannable(kept.close()) }),
  };
}

function blobId(bytes: Uint8Array, format: ObjectFormat): string {
  return digest(format, blobHeader(bytes.length), bytes);
}

async function nativeBlobId(bytes: Uint8Array, format: ObjectFormat): Promise<string> {
  const header = blobHeader(bytes.length);
  const blob = new Uint8Array(header.length + bytes.length);
  blob.set(header);
  blob.set(bytes, header.length);
  return new Uint8Array(await crypto.subtle.digest(format === "sha1" ? "SHA-1" : "SHA-256", blob)).toHex();
}

function blobHeader(size: number): Uint8Array {
  return encodeText(`blob ${size}\0`);
}
