import { stripVTControlCharacters } from "../../host/libraries/terminal_codes.ts";
import { joinBytes, type StreamName } from "../../host/process/mod.ts";
import type { Observation } from "../../ledger/mod.ts";
import { Blake3Stream } from "../../snapshot/mod.ts";
import { maskSecrets, maskValues } from "../../host/secrets/mod.ts";

/** What stored text must not show. */
export interface Hidden {
  readonly secrets: readonly string[];
  /** For each absolute path, what stands in its place. */
  readonly folders: Readonly<Record<string, string>>;
}

const TAIL_LENGTH = 1000;
// More output is kept than is shown, so that a secret which straddles the cut is still whole when it is masked.
const KEPT_BYTES = 32 * 1024;
const NEWLINE = 10;

/** Hashes all that a check prints, and remembers its end, in bounded memory. */
export class OutputRecord {
  readonly #hash = new Blake3Stream();
  #size = 0;
  #lines: Uint8Array = new Uint8Array();
  /** Only whole lines join the record, lest one stream split a secret that the other is in the middle of. */
  readonly #unfinished: Record<StreamName, Uint8Array> = { stdout: new Uint8Array(), stderr: new Uint8Array() };

  add(chunk: Uint8Array, stream: StreamName): void {
    this.#hash.update(chunk);
    this.#size += chunk.length;
    const pending = lastBytes([this.#unfinished[stream], chunk]);
    const end = pending.lastIndexOf(NEWLINE) + 1;
    if (end > 0) this.#lines = lastBytes([this.#lines, pending.subarray(0, end)]);
    this.#unfinished[stream] = pending.subarray(end);
  }

  /** What a claim stores. */
  async summary(hidden: Hidden): Promise<Observation["output"]> {
    const { stdout, stderr } = this.#unfinished;
    const between = stdout.length > 0 ? Uint8Array.of(NEWLINE) : new Uint8Array();
    const text = new TextDecoder().decode(joinBytes([this.#lines, stdout, between, stderr]));
    return { hash: this.#hash.digest(), size: this.#size, tail: await fitToStore(text, hidden) };
  }
}

/** The last lines of a text, with no control codes, secrets or absolute paths. */
export async function fitToStore(output: string, hidden: Hidden): Promise<string> {
  return lastLines(await masked(output, hidden));
}

/** A text with no control codes, secrets or absolute paths. */
export function masked(output: string, { secrets, folders }: Hidden): Promise<string> {
  let text = maskValues(plainText(output), secrets);
  const longestFirst = Object.entries(folders).sort(([a], [b]) => b.length - a.length);
  for (const [path, name] of longestFirst) {
    // On Windows, many tools print forward slashes, and some double each backslash.
    for (const mark of ["\\", "/", "\\\\"]) text = text.replaceAll(path.replaceAll("\\", mark), name);
  }
  return maskSecrets(text);
}

/** Output without colours or other control codes. */
export function plainText(output: string): string {
  return stripVTControlCharacters(output).replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "");
}

function lastBytes(chunks: readonly Uint8Array[]): Uint8Array {
  return joinBytes(chunks.map((chunk) => chunk.subarray(-KEPT_BYTES))).subarray(-KEPT_BYTES);
}

function lastLines(text: string): string {
  const whole = text.trimEnd();
  if (whole.length <= TAIL_LENGTH) return whole;
  const tail = whole.slice(-TAIL_LENGTH).toWellFormed();
  const lineEnd = tail.indexOf("\n");
  return lineEnd >= 0 && lineEnd < TAIL_LENGTH / 2 ? tail.slice(lineEnd + 1) : tail;
}
