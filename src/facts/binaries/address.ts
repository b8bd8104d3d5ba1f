// The three ways to name a place in a binary.

import * as v from "../../host/libraries/valibot.ts";
import { oneOf } from "../../host/parsing/mod.ts";
import { Inconclusive } from "../kind.ts";
import { hexOffset } from "../position.ts";
import { addressAt, type Extent, extentAt, type Image } from "./image.ts";

/** An offset in the file, an address relative to the image's base, or a virtual address. */
export type Space = "file" | "rva" | "va";

const SPACES = { file: "file", rva: "rva", va: "va", relative: "rva", virtual: "va" } as const;

/** A space by its short or its long name. */
export const space: v.GenericSchema<unknown, Space> = v.pipe(
  oneOf(["file", "rva", "va", "relative", "virtual"]),
  v.transform((name) => SPACES[name]),
);

/** The bytes of the file at an address. */
export function extentOf(image: Image, address: bigint, space: Exclude<Space, "file">): Extent {
  if (image.mappings.length === 0) throw new Inconclusive("an object file has no addresses yet: give a file offset");
  const extent = extentAt(image.mappings, space === "rva" ? image.base + address : address);
  if (extent) return extent;
  throw new Inconclusive(
    `the file holds no bytes for ${space} ${hexOffset(address)}; its base is ${hexOffset(image.base)}`,
  );
}

/** A virtual address, in each space. The file offset is missing if the file holds no bytes for it. */
export function inEachSpace(image: Image, address: bigint): Partial<Record<Space, bigint>> {
  const offset = extentAt(image.mappings, address)?.offset;
  return { va: address, rva: address - image.base, ...offset !== undefined && { file: BigInt(offset) } };
}

/** The image of a file that loads a byte, and where. */
export function loaderOf(images: readonly Image[], offset: number): { image: Image; address: bigint } | undefined {
  for (const image of images) {
    const address = addressAt(image.mappings, offset);
    if (address !== undefined) return { image, address };
  }
}
