// What PE, ELF and Mach-O have in common.

/** The formats that can be read. */
export type BinaryFormat = "pe" | "elf" | "mach-o";

/** A stretch of memory, whose start comes from the file. */
export interface Mapping {
  readonly address: bigint;
  readonly size: number;
  /** From the start of the whole file, in a fat file too. */
  readonly offset: number;
  /** Less than `size` where the loader fills the rest with zeros. */
  readonly fileSize: number;
  readonly writable: boolean;
}

/** A named part of a binary. */
export interface Section {
  readonly name: string;
  /** In Mach-O, the segment that holds it. */
  readonly segment?: string;
  readonly address: bigint;
  readonly size: number;
  readonly offset: number;
}

/** A symbol that something else must provide. */
export interface Import {
  /** `#12` for one that PE imports by ordinal. */
  readonly name: string;
  /** Undefined if the file leaves it to the loader. */
  readonly library?: string;
}

/** A symbol that others may use. */
export interface Export {
  readonly name: string;
  /** Where it is in the file. Undefined if it has no bytes here. */
  readonly offset?: number;
}

/** What a binary takes from others. */
export interface Imports {
  readonly libraries: readonly string[];
  readonly symbols: readonly Import[];
}

/** One program, library or object file. A fat file has several. */
export interface Image {
  readonly format: BinaryFormat;
  readonly bits: 32 | 64;
  readonly endian: "le" | "be";
  readonly architecture: string;
  /** The address from which relative addresses count. */
  readonly base: bigint;
  readonly entry?: bigint;
  readonly sections: readonly Section[];
  /** Empty for an object file, which has no addresses yet. */
  readonly mappings: readonly Mapping[];
  imports(): Promise<Imports>;
  exports(): Promise<Export[]>;
}

/** Bytes of the file, from an offset up to an end. */
export interface Extent {
  readonly offset: number;
  readonly end: number;
}

/** Where the file holds an address, and how far its bytes run on. Undefined if it holds none for it. */
export function extentAt(mappings: readonly Mapping[], address: bigint): Extent | undefined {
  for (const { address: start, offset, fileSize } of mappings) {
    const inside = Number(address - start);
    if (inside >= 0 && inside < fileSize) return { offset: offset + inside, end: offset + fileSize };
  }
}

/** The address at which a byte of the file is loaded, if it is. */
export function addressAt(mappings: readonly Mapping[], offset: number): bigint | undefined {
  const mapping = mappings.find((mapping) => offset >= mapping.offset && offset < mapping.offset + mapping.fileSize);
  return mapping && mapping.address + BigInt(offset - mapping.offset);
}

/** Whether a symbol is the one that a claim names. Mach-O puts an underscore before the names of C. */
export function isNamed(image: Image, symbol: { readonly name: string }, name: string): boolean {
  return symbol.name === name || (image.format === "mach-o" && symbol.name === `_${name}`);
}
