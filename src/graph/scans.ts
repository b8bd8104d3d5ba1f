import { decodeText, extensionOf, once } from "../host/mod.ts";
import type { FileHash, Snapshot } from "../snapshot/mod.ts";
import { FileIndex } from "./file_index.ts";
import type { Language, Scan, Scans } from "./language.ts";

/**
 * Scans by a file's hash and path, as JSON text. "null" stands for a file that could not be scanned. Text takes half
 * the memory of objects, and does not keep a whole source alive as a slice of it would.
 */
export type ScanMemo = Map<string, string>;

/** The scan of a file that has none. */
export const UNSCANNED = "null";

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
    return JSON.parse(this.json(path)) ?? undefined;
  }

  /** A file's scan as the memo has it. */
  json(path: string): string {
    const [language, real] = [this.languageOf(path), this.#contentPath(path)];
    if (!language || real === undefined) return UNSCANNED;
    const key = keyOf(path, this.snapshot.files.get(real)!.hash);
    let json = this.memo.get(key);
    if (json === undefined) {
      const text = this.text(real);
      const scan = text === undefined || text.includes("\0") ? null : language.scan(text, path) ?? null;
      this.memo.set(key, json = JSON.stringify(scan));
    }
    return json;
  }

  /** What the memo has for another version of a file. */
  remembered(path: string, hash: FileHash): Scan | null | undefined {
    const json = this.memo.get(keyOf(path, hash));
    return json && JSON.parse(json);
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

/** One language's scans, each parsed when it is asked for. */
export class ParsedScans implements Scans {
  readonly #json = new Map<string, string>();
  readonly #kept = new Map<string, Scan>();

  add(path: string, json: string): void {
    this.#json.set(path, json);
  }

  has(path: string): boolean {
    return this.#json.has(path);
  }

  /** Gives the same object each time. */
  get(path: string): Scan | undefined {
    if (this.#json.has(path) && !this.#kept.has(path)) this.#kept.set(path, JSON.parse(this.#json.get(path)!));
    return this.#kept.get(path);
  }

  keys(): MapIterator<string> {
    return this.#json.keys();
  }

  /** A pass over all scans keeps none, so that those of a large project are never in memory together. */
  *[Symbol.iterator](): Generator<[string, Scan]> {
    for (const [path, json] of this.#json) yield [path, this.#kept.get(path) ?? JSON.parse(json)];
  }
}
