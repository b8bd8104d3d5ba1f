// Finds the machine code that a claim speaks of.

import * as v from "../../host/libraries/valibot.ts";
import { listed, suggestion } from "../../host/mod.ts";
import { CODE_ARCHITECTURES, type CodeArchitecture } from "../engine.ts";
import { type Context, Inconclusive, type ParamsOf, type Source } from "../kind.ts";
import { memorySource } from "../memory_source.ts";
import { bigInteger, filledString, hexBytes, integer } from "../params.ts";
import { extentOf, loaderOf, space } from "./address.ts";
import { architecture, imageFor, imagesFor } from "./architecture.ts";
import { extentAt, type Image, isNamed } from "./image.ts";
import { imagesIfAny, imagesIn } from "./images.ts";

/** The parameters by which a claim names machine code. */
export const CODE_PLACE = {
  offset: v.optional(bigInteger),
  space: v.optional(space, "file"),
  symbol: v.optional(filledString),
  length: v.optional(v.pipe(integer, v.minValue(1))),
  code: v.optional(hexBytes),
  arch: v.optional(architecture),
};

/** Those parameters, read. */
export type CodePlace = ParamsOf<typeof CODE_PLACE>;

/** Where some code starts. */
export interface MachineCode {
  readonly source: Source;
  readonly offset: number;
  /** The end of its `length`, or else of its segment, its section or the file. */
  readonly end: number;
  /** Its virtual address. For code that has none, its offset. */
  readonly address: bigint;
  readonly architecture: CodeArchitecture;
  /** The binary that it is part of, if any. */
  readonly image?: Image;
  /** Whether the claim brought it along. */
  readonly isInline: boolean;
}

/** The code at a place in the claim's file, in the file at `path`, or in the claim itself. */
export async function machineCodeAt(place: CodePlace, context: Context, path?: string): Promise<MachineCode> {
  const { code, length } = place;
  const source = code !== undefined
    ? memorySource("code", Uint8Array.fromHex(code))
    : await (path === undefined ? context.subject() : context.open(path));
  const { offset, image } = await startOf(place, source);
  if (offset < 0 || offset >= source.size) {
    throw new Inconclusive(`offset ${offset} is out of range: the size is ${source.size}`);
  }
  const address = image && loaderOf([image], offset)?.address;
  const limit = image ? limitOf(image, offset, address) ?? source.size : source.size;
  if (offset + (length ?? 0) > limit) throw new Inconclusive(`only ${limit - offset} bytes follow offset ${offset}`);
  return {
    source,
    offset,
    end: length === undefined ? limit : offset + length,
    address: address ?? BigInt(offset),
    architecture: supported(image?.architecture ?? place.arch),
    image,
    isInline: code !== undefined,
  };
}

async function startOf(place: CodePlace, source: Source): Promise<{ offset: number; image?: Image }> {
  if (place.symbol !== undefined) {
    if (place.offset !== undefined) throw new Inconclusive('give "symbol" or "offset", not both');
    const image = imageFor(await imagesIn(source), place.arch);
    return { image, offset: await offsetOfSymbol(image, place.symbol) };
  }
  if (place.space !== "file") {
    if (place.offset === undefined) throw new Inconclusive('"space" needs an "offset"');
    const image = imageFor(await imagesIn(source), place.arch);
    return { image, offset: extentOf(image, BigInt(place.offset), place.space).offset };
  }
  const images = place.code === undefined ? await imagesIfAny(source) : [];
  const offset = Number(place.offset ?? 0);
  if (images.length === 0) return { offset };
  if (place.offset === undefined) throw new Inconclusive('say where the code is, with "offset" or "symbol"');
  const owner = loaderOf(images, offset)?.image;
  return { offset, image: imageFor(owner ? imagesFor([owner], place.arch) : images, place.arch) };
}

async function offsetOfSymbol(image: Image, name: string): Promise<number> {
  const exports = await image.exports();
  const offsets = new Set(exports.filter((symbol) => isNamed(image, symbol, name)).map(({ offset }) => offset));
  if (offsets.size === 0) {
    throw new Inconclusive(`it does not export ${name}: ${suggestion(name, exports.map((symbol) => symbol.name))}`);
  }
  const [offset] = offsets;
  if (offsets.size > 1) throw new Inconclusive(`it exports ${name} in several versions: give an "offset"`);
  if (offset === undefined) throw new Inconclusive(`the bytes of ${name} are not in this file`);
  return offset;
}

function limitOf(image: Image, offset: number, address: bigint | undefined): number | undefined {
  if (address !== undefined) {
    const extent = extentAt(image.mappings, address);
    return extent?.offset === offset ? extent.end : undefined;
  }
  const section = image.sections.find((section) => offset >= section.offset && offset < section.offset + section.size);
  return section && section.offset + section.size;
}

function supported(name: string | undefined): CodeArchitecture {
  const known = CODE_ARCHITECTURES.find((known) => known === (name === "arm64e" ? "arm64" : name));
  if (known) return known;
  const problem = name === undefined ? 'bare code needs an "arch"' : `code for ${name} is not supported`;
  throw new Inconclusive(`${problem}: Assay knows ${listed(CODE_ARCHITECTURES)}`);
}
