import { parseToml } from "../../../host/libraries/toml.ts";
import { childOf, isRecord } from "../../../host/mod.ts";
import type { Listing } from "./listing.ts";

/** A TOML file's tables. Empty if it is absent, and undefined if it does not parse. */
export function tomlOf(path: string, listing: Listing): Record<string, unknown> | undefined {
  try {
    return parseToml(listing.text(path));
  } catch {
    return undefined;
  }
}

/** The value at a key path in parsed JSON or TOML. */
export function valueAt(value: unknown, ...keys: readonly string[]): unknown {
  return keys.reduce((parent, key) => isRecord(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined, value);
}

/** The name of the Cargo package whose manifest is in a folder. */
export function cargoPackageIn(folder: string, listing: Listing): string | undefined {
  const name = valueAt(tomlOf(childOf(folder, "Cargo.toml"), listing), "package", "name");
  return typeof name === "string" ? name : undefined;
}

/** A setting that may be one string or a list of them. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
