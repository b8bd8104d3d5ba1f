import { clipped } from "../host/mod.ts";

const MOST = 120;

/** A value as JSON on one line, cut short if it is long. */
export function shown(value: unknown): string {
  return clipped(JSON.stringify(value), MOST);
}
