// Entries that are signed and wait to go into one ledger file. They are kept on disk meanwhile, so that the runs of a
// process which is killed are not lost: the next `prove` finds them. Make and take them under the ledger's lock.

import { entryAt } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { decodeText } from "../../host/mod.ts";
import { packLines, type StoredFile } from "../file.ts";
import { LEDGER_FOLDER } from "../folders.ts";
import { WORK_FOLDER } from "./store.ts";

const ENDING = ".spool";

/** One process's waiting entries. It holds a lock on their file, which the system drops when the process dies. */
export class Spool implements Disposable {
  readonly #path: string;
  readonly #file: Deno.FsFile;

  private constructor(path: string, file: Deno.FsFile) {
    this.#path = path;
    this.#file = file;
  }

  /** Starts an empty one. */
  static async create(root: string): Promise<Spool> {
    const path = join(root, WORK_FOLDER, crypto.randomUUID() + ENDING);
    const file = await Deno.open(path, { read: true, write: true, createNew: true });
    await file.lock(true);
    return new Spool(path, file);
  }

  /** Whether there is any, of a process that is alive or not. */
  static areAny(root: string): boolean {
    return pathsIn(root).length > 0;
  }

  /** Takes over, one by one, those whose process is gone. */
  static async *abandoned(root: string): AsyncGenerator<Spool> {
    for (const path of pathsIn(root)) {
      using spool = new Spool(path, await Deno.open(path, { read: true, write: true }));
      if (await spool.#file.tryLock(true)) yield spool;
    }
  }

  /** Adds the lines of a ledger file. */
  async add({ bytes }: StoredFile): Promise<void> {
    for (let written = 0; written < bytes.length;) written += await this.#file.write(bytes.subarray(written));
    await this.#file.sync();
  }

  /** The ledger file of all whole lines, if there are any. */
  async packed(): Promise<StoredFile | undefined> {
    const bytes = new Uint8Array((await this.#file.stat()).size);
    await this.#file.seek(0, Deno.SeekMode.Start);
    for (let read = 0; read < bytes.length;) read += await this.#file.read(bytes.subarray(read)) ?? Infinity;
    const lines = decodeText(bytes).split("\n").slice(0, -1);
    return lines.length > 0 ? packLines(LEDGER_FOLDER, [...new Set(lines)]) : undefined;
  }

  /** Removes it, once its entries are in the ledger. */
  remove(): Promise<void> {
    return Deno.remove(this.#path);
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}

function pathsIn(root: string): string[] {
  const folder = join(root, WORK_FOLDER);
  const entries = entryAt(folder)?.isDirectory ? [...Deno.readDirSync(folder)] : [];
  return entries.filter(({ name, isFile }) => isFile && name.endsWith(ENDING)).map(({ name }) => join(folder, name));
}
