import type { Shard } from "../gate/mod.ts";
import { AssayError } from "../host/mod.ts";

const MAX_SHARDS = 1000;

/** The shard that was asked for, or all of the work as one. Throws if there can be no such shard. */
export function requireShard({ index, count }: Shard = { index: 1, count: 1 }): Shard {
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new AssayError(`There is no shard ${index} of ${count}`, `count from 1, to at most ${MAX_SHARDS}`);
}
