import { decodeText, extensionOf, once } from "../host/mod.ts";
import type { FileHash, Snapshot } from "../snapshot/mod.ts";
import { FileIndex } from "./file_index.ts";
import type { Language, Scan } from "./language.ts";

/** Scans by a file's hash and path, as plain JSON. `null` stands for a file that could not be scanned. */
export interface ScanMemo {
  get(key: string): Scan | null | undefined;
  set(key: string, scan: Scan | null): unknown;
}

/** The key of the facts about all of a language's scans together. No path looks like it. */
export function allScansOf(language: Language): string {
  return `/${Object.keys(language.extensions)[0]}`;
}

/** Scans the files of a snapshot, unless the memo has them already. A link counts as the file that it leads to. */
export class Scanner {
  readonly index: () => FileIndex = once(() => new FileIndex(this.snapshot));
  readonly #byExtension: ReadonlyMap<string, Language>;

  constructor(readonly snapshot: Snapshot, readonly languages: readonly Language[], readonly memo: ScanMemo) {
    this.#byExtension = new Map(languages.flatMap((it) => Object.keys(it.extensions).map((ending) => [ending, it])));
  }

  /** The language that would scan a file of this name. */
  languageOf(path: string): Language | undefined {
    return this.#byExtension.get(extensionOf(path));
  }

  /** Undefined if the file is absent, is no code, or makes no sense. */
  scan(path: string): Scan | undefined {
    const [language, real] = [this.languageOf(path), this.#contentPath(path)];
    if (!language || real === undefined) return undefined;
    const key = keyOf(path, this.snapshot.files.get(real)!.hash);
    let scan = this.memo.get(key);
    if (scan === undefined) {
      const text = this.text(real);
      const found = text === undefined || text.includes("\0") ? null : language.scan(text, path) ?? null;
      // A copy, because V8 keeps a file's whole text alive for as long as any slice of it.
      this.memo.set(key, scan = JSON.parse(JSON.stringify(found)) as Scan | null);
    }
    return scan ?? undefined;
  }

  /** What the memo has for another version of a file. */
  remembered(path: string, hash: FileHash): Scan | null | undefined {
    return this.memo.get(keyOf(path, hash));
  }

  text(path: string): string | undefined {
    const real = this.#contentPath(path);
    const bytes = real === undefined ? undefined : this.snapshot.read(real);
    return bytes && decodeText(bytes);
  }

  #contentPath(path: string): string | undefined {
    const { files } = this.snapshot;
    const real = files.get(path)?.kind === "link" ? this.index().real(path) : path;
    const kind = files.get(real ?? "")?.kind;
    return kind === "file" || kind === "executable" ? real : undefined;
  }
}

function keyOf(path: string, hash: FileHash): string {
  return `${hash} ${path}`;
}
