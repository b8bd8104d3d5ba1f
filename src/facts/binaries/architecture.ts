import * as v from "../../host/libraries/valibot.ts";
import { Inconclusive } from "../kind.ts";
import type { Image } from "./image.ts";

const SYNONYMS = new Map(
  Object.entries({
    "x86": ["i386", "i686", "386", "x86-32", "ia32"],
    "x86-64": ["amd64", "x64"],
    "arm64": ["aarch64"],
    "arm": ["arm32", "armv6", "armv7"],
    "ppc": ["powerpc"],
    "ppc64": ["powerpc64"],
    "loongarch64": ["loong64"],
  }).flatMap(([name, others]) => others.map((other) => [other, name])),
);

const NAMES = [
  ...new Set(SYNONYMS.values()),
  ..."arm64e arm64-32 avr bpf ia64 loongarch32 mips mips64 riscv32 riscv64 s390 s390x sparc sparc64 xtensa".split(" "),
];

/** A processor by any of its usual names. */
export const architecture: v.GenericSchema<unknown, string> = v.pipe(
  v.string(),
  v.transform((given) => {
    const name = given.toLowerCase().replaceAll("_", "-");
    return SYNONYMS.get(name) ?? name;
  }),
  v.check(
    (name) => NAMES.includes(name) || /^machine \d+$/.test(name),
    ({ received }) => `unknown architecture ${received}\nchoose from ${NAMES.join(", ")}`,
  ),
);

/** The architectures of a file's images, for people. */
export function architecturesOf(images: readonly Image[]): string {
  return images.map((image) => image.architecture).join(", ");
}

/** The images for an architecture, or all of them if none is named. The list is never empty. */
export function imagesFor(images: readonly Image[], wanted: string | undefined): readonly Image[] {
  const chosen = wanted === undefined ? images : images.filter((image) => image.architecture === wanted);
  if (chosen.length > 0) return chosen;
  throw new Inconclusive(`it holds no code for ${wanted}, only for ${architecturesOf(images)}`);
}

/** The one image that a claim speaks of. */
export function imageFor(images: readonly Image[], wanted: string | undefined): Image {
  const chosen = imagesFor(images, wanted);
  if (chosen.length === 1) return chosen[0]!;
  throw new Inconclusive(`it is a fat file: choose from ${architecturesOf(chosen)} with "arch"`);
}
