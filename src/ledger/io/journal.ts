// The ledger as one command sees it: the files on disk, held against the base and the branch's history.

import { type Base, filesAddedBetween, listTree, readBlobs, type Repository } from "../../host/git/mod.ts";
import { AssayError, folderOf, Refusal } from "../../host/mod.ts";
import { filesLeftOut } from "../../snapshot/io/mod.ts";
import { Archive } from "../archive.ts";
import type { Body, Entry } from "../entry.ts";
import { packEntries, type StoredFile } from "../file.ts";
import { LEDGER_FOLDER } from "../folders.ts";
import { assembleLedger, type Ledger, type Problem, type SignedFile } from "../ledger.ts";
import { sealEntries, type Signer } from "../signing/signer.ts";
import { sharedKeyLine } from "../signing/verify.ts";
import { damaged, type Trust, verifyFile } from "../trust.ts";
import { Spool } from "./spool.ts";
import { listLedger, readStored, withLedgerLock, writeStored } from "./store.ts";

/** Where a ledger is, and whose new signatures it takes. */
export interface LedgerHome {
  readonly repo: Repository;
  readonly base: Base;
  readonly policy: Pick<Trust, "identities">;
}

/** What to append: entries to sign, and the files of the lists that they name. */
export interface Draft {
  readonly bodies: readonly Body[];
  readonly lists?: readonly StoredFile[];
}

/** How to open the ledger. */
export interface JournalOptions {
  /** The public keys of one-off runners whose entries count. */
  readonly runners?: readonly string[];
  /** Read the disk once, and keep what is appended in memory. */
  readonly inMemory?: boolean;
  /** Which merged entries are wanted, along with all that is tied to them. By default, all. */
  readonly only?: Promise<(entry: Entry) => boolean>;
}

/** A path of the ledger that some commit held, and the blob that it held there. */
interface Held {
  readonly path: string;
  readonly objectId: string;
  /** The commit, if it is one of the base. */
  readonly commit?: string;
}

/** What `asOneFile` has gathered so far. */
interface Batch {
  /** Each append, as the file that it would have been. */
  readonly appends: SignedFile[];
  spool?: Spool;
}

/** Reads the ledger, and appends to it. */
export class Journal {
  /** What was appended, where it is kept in memory. */
  readonly unsaved = new Map<string, Uint8Array>();
  /** Whether nothing that is appended reaches the disk. */
  readonly inMemory: boolean;
  readonly #project: LedgerHome;
  readonly #trust: Trust;
  readonly #merged = new Set<string>();
  readonly #files = new Map<string, SignedFile | Problem>();
  readonly #archive = new Archive();
  /** The files that a sparse checkout keeps off the disk. */
  #leftOut: ReadonlyMap<string, Uint8Array> = new Map();
  #ledger: Ledger | undefined;
  #batch: Batch | undefined;

  private constructor(project: LedgerHome, { runners = [], inMemory = false }: JournalOptions) {
    this.#project = project;
    this.#trust = { identities: project.policy.identities, runners, secretFor };
    this.inMemory = inMemory;
  }

  /** Reads and verifies a project's ledger. */
  static async open(project: LedgerHome, options: JournalOptions = {}): Promise<Journal> {
    const { repo, base } = project;
    const journal = new Journal(project, options);
    const heldAt = async (commit: string): Promise<Held[]> =>
      [...await listTree(repo, commit, LEDGER_FOLDER)].map(([path, objectId]) => ({ path, objectId, commit }));
    const [wanted, leftOut, atMergeBase, atTip, onBranch] = await Promise.all([
      options.only,
      filesLeftOut(repo, ".assay"),
      heldAt(base.mergeBase),
      base.tip === base.mergeBase ? [] : heldAt(base.tip),
      base.head === base.mergeBase ? [] : filesAddedBetween(repo, base.mergeBase, base.head, LEDGER_FOLDER),
    ]);
    journal.#leftOut = leftOut;
    for (const { path } of [...atMergeBase, ...atTip]) journal.#merged.add(path);
    await journal.#readDisk(wanted);
    await journal.#recall([...atMergeBase, ...onBranch], (file, { path, objectId, commit }) => {
      const how = journal.#files.has(path) ? "altered" : "removed";
      const message = `${path} was ${how}: it held ${file.entries[0]?.by.name}'s ${
        file.entries[0]?.type
      }, and the ledger only grows`;
      // A revert takes out many files, with their lists. A checkout brings back all of them, and removes none.
      const fix = commit ? `git checkout ${commit} -- .assay` : `git cat-file blob ${objectId} > ${path}`;
      return { file: path, message, fix };
    });
    // What the base has gained since the branch left it will be there after the merge, so it counts now.
    await journal.#recall(atTip.filter(({ path }) => !journal.#files.has(path)), (file) => file);
    await journal.#readTied();
    return journal;
  }

  /** The ledger, with all that this process has appended. */
  get ledger(): Ledger {
    const all = [...this.#files.values(), ...this.#batch?.appends ?? []];
    return this.#ledger ??= assembleLedger(
      all.filter((file) => "entries" in file),
      all.filter((file) => "message" in file),
      (path) => this.unsaved.get(path) ?? this.#read(path),
    );
  }

  /** The paths of the ledger's files that are on disk or in git, and that the base lacks. */
  get unmerged(): string[] {
    return [...this.#files.keys()].filter((path) => !this.#merged.has(path) && !this.unsaved.has(path));
  }

  /** Reads what others have appended since the ledger was opened. Tells whether there was anything. */
  async catchUp(): Promise<boolean> {
    const known = this.#files.size;
    await this.#readDisk();
    await this.#readTied();
    return this.#files.size > known;
  }

  /** Signs entries into one new file. `draft` sees the ledger as it is under the lock, and may refuse by throwing. */
  append(signer: Signer, draft: (ledger: Ledger) => Draft): Promise<Entry[]> {
    return this.#exclusively(async () => {
      if (!this.inMemory) await this.catchUp();
      const { bodies, lists = [] } = draft(this.ledger);
      if (bodies.length === 0) return [];
      const entries = await sealEntries(bodies, signer, new Date());
      const file = packEntries(entries);
      const signed = await verifyFile(file, false, this.#trust);
      if ("message" in signed) throw new Refusal(`The gate would not take this entry: ${signed.message}`, signed.fix);
      // Lists first, so that no entry is ever there without the list that it names.
      await this.#save(lists);
      await (this.#batch ? this.#gather(this.#batch, file, signed) : this.#publish(file, signed));
      return entries;
    });
  }

  /** Puts all that `work` appends into one file, which is written when it ends, in whatever way. */
  async asOneFile<T>(work: () => Promise<T>): Promise<T> {
    const batch: Batch = this.#batch = { appends: [] };
    try {
      return await work();
    } finally {
      using spool = batch.spool;
      this.#batch = undefined;
      const entries = [
        ...new Map(batch.appends.flatMap(({ entries }) => entries).map((one) => [one.id, one])).values(),
      ];
      if (entries.length > 0) {
        await this.#exclusively(async () => {
          const file = packEntries(entries);
          await this.#publish(file, { path: file.path, entries, merged: false });
          await spool?.remove();
        });
      }
    }
  }

  /** Writes to the ledger what a process had gathered when it was killed. */
  async recover(): Promise<void> {
    const { root } = this.#project.repo;
    if (this.inMemory || !Spool.areAny(root)) return;
    await this.#exclusively(async () => {
      for await (const spool of Spool.abandoned(root)) {
        const file = await spool.packed();
        const signed = file && await verifyFile(file, false, this.#trust);
        // What this branch's roster does not take stays where it is, and shuts no gate.
        if (signed && "message" in signed) continue;
        if (signed) await this.#publish(file, signed);
        await spool.remove();
      }
    });
    await this.#readTied();
  }

  #exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.inMemory ? work() : withLedgerLock(this.#project.repo.root, work);
  }

  async #gather(batch: Batch, file: StoredFile, signed: SignedFile): Promise<void> {
    if (!this.inMemory) await (batch.spool ??= await Spool.create(this.#project.repo.root)).add(file);
    batch.appends.push(signed);
    this.#ledger = undefined;
  }

  async #publish(file: StoredFile, signed: SignedFile): Promise<void> {
    await this.#save([file]);
    this.#put(file.path, signed);
  }

  async #save(files: readonly StoredFile[]): Promise<void> {
    if (this.inMemory) files.forEach(({ path, bytes }) => this.unsaved.set(path, bytes));
    else await writeStored(this.#project.repo.root, files);
  }

  #put(path: string, file: SignedFile | Problem): void {
    this.#files.set(path, file);
    this.#ledger = undefined;
  }

  #read(path: string): Uint8Array | undefined {
    return readStored(this.#project.repo.root, path) ?? this.#leftOut.get(path);
  }

  async #readDisk(wanted?: (entry: Entry) => boolean): Promise<void> {
    const leftOut = this.#leftOut.keys().filter((path) => folderOf(path) === LEDGER_FOLDER && path.endsWith(".jsonl"));
    const verifying: Promise<unknown>[] = [];
    for (const path of new Set([...listLedger(this.#project.repo.root), ...leftOut])) {
      if (this.#files.has(path) || this.#archive.has(path)) continue;
      const bytes = this.#read(path);
      if (bytes && wanted && this.#merged.has(path) && this.#archive.setAside({ path, bytes }, wanted)) continue;
      verifying.push(this.#verify(path, bytes));
    }
    await Promise.all(verifying);
  }

  /** Brings back from the archive whatever is tied to the entries at hand, so that no history is seen in part. */
  async #readTied(files = [...this.#files.values()]): Promise<void> {
    const paths = this.#archive.takeTiedTo(files.flatMap((file) => "entries" in file ? file.entries : []));
    if (paths.length === 0) return;
    await this.#readTied(await Promise.all(paths.map((path) => this.#verify(path, this.#read(path)))));
  }

  async #verify(path: string, bytes: Uint8Array | undefined): Promise<SignedFile | Problem> {
    const file = bytes
      ? await verifyFile({ path, bytes }, this.#merged.has(path), this.#trust)
      : damaged(path, "it is not a plain file of at most 64 MiB");
    this.#put(path, file);
    return file;
  }

  /** Reads from git those of these files that the disk has no good copy of, and deals with the validly signed ones. */
  async #recall(held: readonly Held[], use: (file: SignedFile, from: Held) => SignedFile | Problem): Promise<void> {
    const lacking = held.filter(({ path }) =>
      path.endsWith(".jsonl") && !this.#archive.has(path) && !("entries" in (this.#files.get(path) ?? {}))
    );
    const blobs = await readBlobs(this.#project.repo, lacking.map(({ objectId }) => objectId));
    const recalled = new Set<string>();
    for (const [index, from] of lacking.entries()) {
      const bytes = blobs[index];
      if (!bytes) {
        throw new AssayError(`This clone lacks the content of ${from.path}`, "fetch it in full, with no --filter");
      }
      const file = await verifyFile({ path: from.path, bytes }, this.#merged.has(from.path), this.#trust);
      if (recalled.has(from.path) || !("entries" in file || file.newer)) continue;
      recalled.add(from.path);
      this.#put(from.path, "entries" in file ? use(file, from) : file);
    }
  }
}

function secretFor(key: string): string {
  const secret = Deno.env.get("ASSAY_HMAC_KEY");
  if (secret && sharedKeyLine(secret) === key) return secret;
  throw new AssayError(
    `The ledger has entries under the shared key, and ASSAY_HMAC_KEY ${secret ? "holds another" : "is not set"}`,
    "set ASSAY_HMAC_KEY to the team's secret",
  );
}
