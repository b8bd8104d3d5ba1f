// Lays out machine code in memory for the emulator.

import type { Json } from "../../host/mod.ts";
import type { Mapping } from "../binaries/image.ts";
import type { MachineCode } from "../binaries/machine_code.ts";
import type { CodeArchitecture } from "../engine.ts";
import { Inconclusive } from "../kind.ts";

const MAX_BYTES = 2 ** 24;
/** How much of a larger segment is loaded on either side of the code. */
const WINDOW = 2 ** 20;
/** Code is moved up by this much if it would lie so low that a null pointer reaches it. */
const SLIDE = 0x1000_0000n;
const LOWEST_ADDRESS = 0x1_0000n;

/** Where each convention passes integer arguments and the result. Arguments beyond the registers are not supported. */
export const CONVENTIONS = {
  sysv: { architecture: "x86-64", registers: ["rdi", "rsi", "rdx", "rcx", "r8", "r9"] },
  win64: { architecture: "x86-64", registers: ["rcx", "rdx", "r8", "r9"] },
  cdecl: { architecture: "x86", registers: undefined },
  aapcs: { architecture: "arm64", registers: ["x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"] },
} as const;

/** The name of a calling convention. */
export type Convention = keyof typeof CONVENTIONS;

/** The width of an architecture's registers. */
export function bitsOf(architecture: CodeArchitecture): 32 | 64 {
  return architecture === "x86" ? 32 : 64;
}

/** The convention that compilers use for some code. */
export function conventionOf({ architecture, image }: MachineCode): Convention {
  if (architecture === "x86-64") return image?.format === "pe" ? "win64" : "sysv";
  return architecture === "x86" ? "cdecl" : "aapcs";
}

/**
 * What the adapter loads, where it starts, and where it may stop without returning. Writable data is left out: no
 * loader has relocated it and no constructor has filled it, so using it would give a wrong result, not a fault.
 */
export async function programOf(code: MachineCode, hasLength: boolean): Promise<Record<string, Json>> {
  const { source, image, offset, end, address } = code;
  const isLinked = Boolean(image?.mappings.length);
  const alone = !isLinked || hasLength;
  const parts = alone ? [{ address, offset, fileSize: Math.min(end - offset, MAX_BYTES) }] : constantParts(code);
  if (hasLength && end - offset > MAX_BYTES) throw new Inconclusive('"length" is more than 16 MiB');
  // In an object file, what a function calls may come before it.
  const section = image?.sections.find((one) => !isLinked && !hasLength && one.offset + one.size === end && one.size);
  if (section && section.size <= MAX_BYTES && section.offset <= offset) {
    parts[0] = { address: BigInt(section.offset), offset: section.offset, fileSize: section.size };
  }
  const slide = parts.some((part) => part.address < LOWEST_ADDRESS) ? SLIDE : 0n;
  const memory = await Promise.all(parts.map(async (part) => ({
    address: String(part.address + slide),
    bytes: (await source.read(part.offset, part.fileSize)).toBase64(),
  })));
  const stopsAtEnd = hasLength || (!image && end - offset <= MAX_BYTES);
  return {
    architecture: code.architecture,
    memory,
    // The references of an object file to its data are not filled in yet, and point into its code.
    readable: !image || isLinked,
    start: String(address + slide),
    end: stopsAtEnd ? String(address + slide + BigInt(end - offset)) : null,
  };
}

type Part = Pick<Mapping, "address" | "offset" | "fileSize">;

function constantParts({ image, offset, end, address }: MachineCode): Part[] {
  const own = image!.mappings.find((one) => offset >= one.offset && one.offset + one.fileSize === end);
  if (!own) {
    throw new Inconclusive(`the byte at offset ${offset} is not loaded: give a "length" to run it all the same`);
  }
  const all = image!.mappings.filter((one) => one === own || (!one.writable && one.fileSize > 0));
  if (all.reduce((size, { fileSize }) => size + fileSize, 0) <= MAX_BYTES) return all;
  const before = Math.min(WINDOW, offset - own.offset);
  const fileSize = before + Math.min(WINDOW, end - offset);
  return [{ address: address - BigInt(before), offset: offset - before, fileSize }];
}
