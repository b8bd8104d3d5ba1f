import { chunksAt, readIfPresent, statOf, unreadable } from "../../host/disk/mod.ts";
import type { GitEntry } from "../../host/git/mod.ts";
import { sep } from "../../host/libraries/os_path.ts";
import { AssayError, encodeText, folderOf, memoize } from "../../host/mod.ts";
import { hashFile } from "../hashing/blake3.ts";
import type { FileHash } from "../hashing/hash.ts";
import { MAX_SCANNED_SIZE } from "../scannable.ts";
import type { FileEntry } from "../snapshot.ts";
import type { CheckoutSettings } from "./checkout.ts";
import { type Content, contentsOf, type HashedFile, largeContentOf } from "./content.ts";
import type { Survey } from "./stamps.ts";

const OWNER_MAY_EXECUTE = 0o100;
/** Files are hashed once about this much has been read. In between, git's other output can be taken in. */
const BATCH_SIZE = 2 ** 21;

/** Past this much text, files that are as the index has them are not held, but read again when they are needed. */
export const MAX_HELD_SIZE = 2 ** 25;

interface UnhashedFile {
  readonly path: string;
  readonly kind: FileEntry["kind"];
  readonly info: Deno.FileInfo;
  readonly bytes: Uint8Array;
}

/** Knows content by a file's metadata, so that it need not be read. Commands that decide or sign never use one. */
export interface ContentMemory {
  readonly survey: Survey;
  recall(path: string, info: Deno.FileInfo, location: string): Content | undefined;
  remember(path: string, info: Deno.FileInfo, content: Content): void;
}

/** What is on disk at some paths. A pipe, socket or device counts as nothing, as git could not store it. */
export interface DiskEntries {
  readonly files: Map<string, HashedFile>;
  readonly folders: string[];
}

/** Reads a project's files from disk as they are, through no link and from nothing but plain files. */
export class WorkingFiles {
  readonly #root: string;
  readonly #memory: ContentMemory | undefined;
  readonly settings: CheckoutSettings;

  constructor(root: string, settings: CheckoutSettings, memory?: ContentMemory) {
    this.#memory = memory;
    this.#root = root;
    this.settings = settings;
  }

  /** Whether the way to a folder, and the folder itself, is free of links. */
  readonly isRealFolder: (folder: string) => boolean = memoize((folder) =>
    folder === "." || (this.isRealFolder(folderOf(folder)) && statOf(this.absolute(folder))?.isDirectory === true)
  );

  /** Where a path of the project is on this machine. */
  absolute(path: string): string {
    return this.#root + sep + path.replaceAll("/", sep);
  }

  /** Hashes what is at each path. The index says what the file system cannot: which are links or executable. */
  async read(paths: Iterable<string>, index?: ReadonlyMap<string, GitEntry>): Promise<DiskEntries> {
    const found: DiskEntries = { files: new Map(), folders: [] };
    const batch: UnhashedFile[] = [];
    let batchSize = 0;
    let heldSize = 0;
    const add = ({ path, kind, info }: Omit<UnhashedFile, "bytes">, content: Content): void => {
      const isHeld = !content.bytes || (heldSize += content.bytes.length) <= MAX_HELD_SIZE || !info.isFile ||
        content.objectId !== index?.get(path)?.objectId;
      found.files.set(path, { kind, content: isHeld ? content : new ContentOnDisk(this, path, content) });
      if (info.isFile) this.#memory?.remember(path, info, content);
    };
    const hashBatch = async (): Promise<void> => {
      const contents = await contentsOf(batch.map(({ bytes }) => bytes), this.settings.format);
      batch.splice(0).forEach((file, at) => add(file, contents[at]!));
      batchSize = 0;
    };
    for (const path of paths) {
      const info = this.isRealFolder(folderOf(path)) ? this.#infoAt(path) : undefined;
      if (info?.isDirectory) found.folders.push(path);
      if (!info?.isFile && !info?.isSymlink) continue;
      const kind = this.#kindOf(info, index?.get(path)?.kind);
      const known = this.#memory?.recall(path, info, this.absolute(path));
      const content = known ? undefined : this.#load(path, info);
      if (known) {
        found.files.set(path, { kind, content: known });
      } else if (content instanceof Uint8Array) {
        batch.push({ path, kind, info, bytes: content });
        batchSize += content.length;
      } else if (content) {
        add({ path, kind, info }, content);
      }
      if (batchSize > BATCH_SIZE) await hashBatch();
    }
    await hashBatch();
    return found;
  }

  #infoAt(path: string): Deno.FileInfo | undefined {
    return this.#memory ? this.#memory.survey.infoAt(path) : statOf(this.absolute(path));
  }

  /** A file's bytes, or its hashes if it is too large to hold. Undefined if it has just gone. */
  #load(path: string, { isSymlink, size }: Deno.FileInfo): Uint8Array | Content | undefined {
    const absolute = this.absolute(path);
    try {
      if (isSymlink) return encodeText(Deno.readLinkSync(absolute).replaceAll(sep, "/"));
      if (size > MAX_SCANNED_SIZE) return largeContentOf(size, chunksAt(absolute), this.settings.format);
      return Deno.readFileSync(absolute);
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return undefined;
      throw unreadable(path, error);
    }
  }

  #kindOf(info: Deno.FileInfo, trackedAs?: FileEntry["kind"]): FileEntry["kind"] {
    if (info.isSymlink || (trackedAs === "link" && !this.settings.symlinks)) return "link";
    const executable = this.settings.fileMode ? (info.mode ?? 0) & OWNER_MAY_EXECUTE : trackedAs === "executable";
    return executable ? "executable" : "file";
  }
}

/** Text that is read again each time. Its hash shows that it is still the very bytes that were hashed. */
class ContentOnDisk implements Content {
  readonly hash: FileHash;
  readonly objectId: string;

  constructor(readonly disk: WorkingFiles, readonly path: string, { hash, objectId }: Content) {
    [this.hash, this.objectId] = [hash, objectId];
  }

  get bytes(): Uint8Array {
    const bytes = readIfPresent(this.disk.absolute(this.path));
    if (bytes && hashFile(bytes) === this.hash) return bytes;
    throw new AssayError(`${this.path} changed while Assay was at work`, "run the command again");
  }
}
