// What a harness notes as a run goes on. It is kept in git's own folder, where it is no part of any change.

import { readIfPresent } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { dirname, join } from "../../host/libraries/os_path.ts";
import * as v from "../../host/libraries/valibot.ts";
import { decodeText } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { hashFields } from "../../snapshot/hashing/blake3.ts";

/** A list that only grows, and that several processes may add to at once. */
export class Log<Line> {
  readonly #file: string;
  readonly #schema: v.GenericSchema<Line>;

  constructor(
    { gitDir, prefix }: Pick<Repository, "gitDir" | "prefix">,
    topic: string,
    key: string,
    schema: v.GenericSchema<Line>,
  ) {
    this.#file = join(gitDir, "assay", topic, `${hashFields(topic, [prefix, key]).slice(0, 32)}.jsonl`);
    this.#schema = schema;
  }

  /** A line that a crash cut short is passed over. */
  lines(): Line[] {
    const text = decodeText(readIfPresent(this.#file) ?? new Uint8Array());
    return text.split("\n").filter(Boolean).map(tryJsonc).filter((line) => v.is(this.#schema, line));
  }

  /** Adds what `next` gives. It runs under a lock, so it sees every earlier line. */
  async append<Added extends Line>(next: () => Added): Promise<Added> {
    await Deno.mkdir(dirname(this.#file), { recursive: true });
    using lock = await Deno.open(`${this.#file}.lock`, { write: true, create: true });
    await lock.lock(true);
    const line = next();
    Deno.writeTextFileSync(this.#file, `\n${JSON.stringify(line)}`, { append: true });
    return line;
  }
}
