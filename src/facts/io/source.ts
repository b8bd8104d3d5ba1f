import { isAbsence } from "../../host/disk/mod.ts";
import { sha256 } from "../../host/libraries/sha256.ts";
import { Blake3Stream } from "../../snapshot/mod.ts";
import { Inconclusive } from "../kind.ts";
import type { Source } from "../source.ts";
import { unreadable } from "./folder.ts";

const CHUNK_SIZE = 2 ** 20;

/** Hashes a file, and gives its bytes for as long as it stays as it was then. Undefined if there is no such file. */
export async function diskSource(path: string, location: string): Promise<Source | undefined> {
  const info = await Deno.stat(location).catch((error) => isAbsence(error) ? undefined : unreadable(path, error));
  if (!info) return undefined;
  // A pipe or a device could block, or never end.
  if (!info.isFile) throw new Inconclusive(`${path} is ${info.isDirectory ? "a folder" : "not a regular file"}`);

  const file = new UnchangedFile(path, location, info);
  const sha = sha256.create();
  const blake = new Blake3Stream();
  for await (const chunk of file.chunks()) {
    sha.update(chunk);
    blake.update(chunk);
  }
  return {
    input: { type: "file", path, sha256: sha.digest().toHex(), blake3: blake.digest(), size: info.size },
    size: info.size,
    read: (offset, length) => file.read(offset, length),
    chunks: () => file.chunks(),
  };
}

/** Opens the file anew for each read, so that a batch over many files holds no handles. */
class UnchangedFile {
  constructor(private readonly path: string, private readonly location: string, private readonly info: Deno.FileInfo) {}

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.info.size - offset)));
    if (bytes.length === 0) return bytes;
    using file = await this.#open();
    await file.seek(offset, Deno.SeekMode.Start);
    await this.#fill(file, bytes);
    return bytes;
  }

  async *chunks(): AsyncGenerator<Uint8Array> {
    using file = await this.#open();
    const buffer = new Uint8Array(Math.min(CHUNK_SIZE, this.info.size));
    for (let left = this.info.size; left > 0; left -= buffer.length) {
      const chunk = buffer.subarray(0, left);
      await this.#fill(file, chunk);
      yield chunk;
    }
    if (await file.read(new Uint8Array(1)) !== null) throw this.#changed();
  }

  #open(): Promise<Deno.FsFile> {
    return Deno.open(this.location).catch((error) => unreadable(this.path, error));
  }

  async #fill(file: Deno.FsFile, bytes: Uint8Array): Promise<void> {
    for (let filled = 0; filled < bytes.length;) {
      const count = await file.read(bytes.subarray(filled)).catch((error) => unreadable(this.path, error));
      if (count === null) throw this.#changed();
      filled += count;
    }
    if (stamp(file.statSync()) !== stamp(this.info)) throw this.#changed();
  }

  #changed(): Inconclusive {
    return new Inconclusive(`${this.path} changed while it was being read`);
  }
}

function stamp({ size, ino, mtime, ctime }: Deno.FileInfo): string {
  return [size, ino, mtime?.getTime(), ctime?.getTime()].join();
}
