// One message a line. The SDK's own transport drops a malformed line in silence, and closes on a very long one.

import type { McpSdk, Message, Transport } from "../host/libraries/mcp.ts";
import { encodeText, isRecord } from "../host/mod.ts";
import { tryJsonc } from "../host/parsing/mod.ts";

const MAX_LINE = 16 * 2 ** 20;
/** How long calls under way may still take once the client has closed its end. */
const GRACE_MS = 10_000;
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

/** Carries messages over a pair of streams, and answers with an error whatever is not one. */
export class LineTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  readonly #input: ReadableStream<BufferSource>;
  readonly #output: WritableStreamDefaultWriter<Uint8Array>;
  readonly #parse: McpSdk["deserializeMessage"];
  readonly #unanswered = new Set<Message["id"]>();
  readonly #end = Promise.withResolvers<void>();
  #isDraining = false;
  #isClosed = false;

  constructor(input: ReadableStream<BufferSource>, output: WritableStream<Uint8Array>, sdk: McpSdk) {
    this.#input = input;
    this.#output = output.getWriter();
    this.#parse = sdk.deserializeMessage;
  }

  /** Settles once the connection is over. */
  get closed(): Promise<void> {
    return this.#end.promise;
  }

  start(): Promise<void> {
    this.#read().catch(() => this.close());
    return Promise.resolve();
  }

  async send(message: Message): Promise<void> {
    await this.#write(message);
    if (message.method === undefined) this.#unanswered.delete(message.id);
    if (this.#isDraining && this.#unanswered.size === 0) await this.close();
  }

  close(): Promise<void> {
    if (!this.#isClosed) {
      this.#isClosed = true;
      this.onclose?.();
      this.#end.resolve();
    }
    return this.closed;
  }

  async #read(): Promise<void> {
    let line = "";
    for await (const chunk of this.#input.pipeThrough(new TextDecoderStream())) {
      for (const [at, piece] of chunk.split("\n").entries()) {
        if (at > 0) await this.#receive(line);
        line = at > 0 ? piece : line.length > MAX_LINE ? line : line + piece;
      }
    }
    await this.#receive(line);
    this.#isDraining = true;
    const timer = setTimeout(() => this.close(), this.#unanswered.size === 0 ? 0 : GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  async #receive(line: string): Promise<void> {
    if (line.length > MAX_LINE) return this.#refuse(null, INVALID_REQUEST, "A message may have at most 16 MiB");
    if (line.trim() === "") return;
    let message: Message;
    try {
      message = this.#parse(line);
    } catch (error) {
      if (error instanceof SyntaxError) return this.#refuse(null, PARSE_ERROR, "This line is not JSON");
      const sent = tryJsonc(line);
      const id = isRecord(sent) && ["string", "number"].includes(typeof sent.id) ? sent.id : null;
      return await this.#refuse(id, INVALID_REQUEST, "This is not a JSON-RPC 2.0 message");
    }
    if (message.method !== undefined && message.id !== undefined) this.#unanswered.add(message.id);
    this.onmessage?.(message);
  }

  #refuse(id: unknown, code: number, message: string): Promise<void> {
    return this.#write({ jsonrpc: "2.0", id, error: { code, message } });
  }

  /** A client that no longer listens has gone. */
  #write(message: object): Promise<void> {
    return this.#output.write(encodeText(`${JSON.stringify(message)}\n`)).catch(() => this.close());
  }
}
