// What a run that failed said about it, made fit to store.

import { CappedBytes, type StreamName } from "../../host/process/mod.ts";
import type { Diagnostic } from "../../ledger/mod.ts";
import { type Hidden, masked, plainText } from "./output_record.ts";

const MAX_PRINTED_BYTES = 32 * 2 ** 20;
const MAX_MESSAGE = 600;
// Far more is masked than is kept, so that a secret which straddles the cut is still whole then.
const MAX_MASKED = 8 * 1024;

/** Keeps all that a command prints, in which a linter's findings are. */
export class Printed {
  readonly #streams = { stdout: new CappedBytes(MAX_PRINTED_BYTES), stderr: new CappedBytes(MAX_PRINTED_BYTES) };

  add(chunk: Uint8Array, stream: StreamName): void {
    this.#streams[stream].add(chunk);
  }

  /** Each stream without colours. None if one was cut short: a part of the findings must not pass for all. */
  texts(): string[] {
    const streams = Object.values(this.#streams);
    return streams.some(({ overflowed }) => overflowed) ? [] : streams.map((stream) => plainText(stream.text()));
  }
}

/** Masks and shortens each message. */
export async function fitDiagnostics(diagnostics: readonly Diagnostic[], hidden: Hidden): Promise<Diagnostic[]> {
  const messages = diagnostics.map(({ message }) => plainText(message.slice(0, MAX_MASKED)));
  // One scan of all costs far less than a scan of each. A secret that spans two messages takes their border with it.
  const together = (await masked(messages.join(BORDER), hidden)).split(BORDER);
  const safe = together.length === messages.length
    ? together
    : await Promise.all(messages.map((message) => masked(message, hidden)));
  return diagnostics.map((diagnostic, index) => ({ ...diagnostic, message: shortened(safe[index]!.trim()) }));
}

const BORDER = "\n\u241e\n";

function shortened(text: string): string {
  return (text.length <= MAX_MESSAGE ? text : `${text.slice(0, MAX_MESSAGE - 1)}…`).toWellFormed();
}
