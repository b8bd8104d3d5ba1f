import * as v from "../../host/libraries/valibot.ts";
import { canonicalJson, listed, suggestion } from "../../host/mod.ts";
import { inEachSpace, space } from "../binaries/address.ts";
import { architecture, architecturesOf, imageFor, imagesFor } from "../binaries/architecture.ts";
import { type Image, isNamed } from "../binaries/image.ts";
import { imagesIn } from "../binaries/images.ts";
import type { Span } from "../fact.ts";
import { type Context, defineKind, Inconclusive, type Judgement, type Kinds, type Strength } from "../kind.ts";
import { bigInteger, filledString, spelling } from "../params.ts";
import { hexOffset } from "../position.ts";
import { type Source, topicOf } from "../source.ts";
import { CHEAP, strengthOf } from "../strength.ts";

const ADDRESS_WEIGHT = 0.5;
const IMPORT_WEIGHT = 0.3;
const MOST_LISTED = 2000;

/** What toolchains put into nearly every binary. */
const USUAL_SECTIONS = [
  "text data rodata rdata idata edata pdata xdata bss tbss tls const cstring noptr rsrc",
  "got plt stub la_ nl_ rel dyn sym strtab shstrtab hash interp init fini",
  "eh_ unwind debug zdebug comment note gnu go",
].join(" ").split(" ");
const USUAL_SECTION = new RegExp(`^(\\.|__)(${USUAL_SECTIONS.join("|")})`);
const USUAL_SYMBOL = /^(_.*|main|malloc|free|exit|abort|mem(cpy|set)|strlen|(Exit|GetCurrent)Process|GetProcAddress)$/;

const ARCH = { arch: v.optional(architecture) };

const binaryFormat = defineKind({
  summary: 'the binary\'s format is `expected` ("pe", "elf" or "mach-o"), with `bits` and `endian`',
  params: {
    ...ARCH,
    expected: v.optional(spelling(["pe", "elf", "mach-o"])),
    bits: v.optional(v.picklist([32, 64])),
    endian: v.optional(v.pipe(spelling(["le", "be", "little", "big"]), v.transform((word) => `${word[0]}e`))),
  },
  aliases: { format: "expected" },
  observable: true,
  asserts: ({ expected, bits, endian }) => (expected ?? bits ?? endian) !== undefined,
  judge: (claimed, context) =>
    inEachImage(context, claimed.arch, ({ format, bits, endian }, source) => ({
      holds: format === (claimed.expected ?? format) && bits === (claimed.bits ?? bits) &&
        endian === (claimed.endian ?? endian),
      actual: { format, bits, endian },
      detail: `${format}, ${bits}-bit, ${endian === "le" ? "little" : "big"}-endian`,
      strength: CHEAP,
      about: [spanOf(source, "format")],
    })),
});

const binaryArchitecture = defineKind({
  summary: 'the binary holds code for `expected`, such as "x86-64" or "arm64"',
  params: { expected: v.optional(architecture) },
  aliases: { arch: "expected" },
  observable: true,
  asserts: ({ expected }) => expected !== undefined,
  async judge({ expected }, context) {
    const source = await context.subject();
    const images = await imagesIn(source);
    const all = images.map((image) => image.architecture);
    return {
      holds: all.includes(expected!),
      actual: all.length === 1 ? all[0]! : all,
      detail: `it holds code for ${architecturesOf(images)}`,
      strength: CHEAP,
      about: [spanOf(source, "architecture")],
    };
  },
});

const entryPoint = defineKind({
  summary: 'the entry point is `expected`; `space` is "va", "rva" or "file"',
  params: { ...ARCH, expected: v.optional(bigInteger), space: v.optional(space, "va") },
  aliases: { address: "expected" },
  observable: true,
  asserts: ({ expected }) => expected !== undefined,
  async judge({ expected, space, arch }, context) {
    const source = await context.subject();
    const image = imageFor(await imagesIn(source), arch);
    const known = { strength: { weight: ADDRESS_WEIGHT }, about: [spanOf(source, `entry ${image.architecture}`)] };
    if (image.entry === undefined) return { ...known, holds: false, actual: null, detail: "it has no entry point" };
    const places = inEachSpace(image, image.entry);
    const entry = places[space];
    if (entry === undefined) throw new Inconclusive("the file holds no bytes for its entry point");
    const spelled = Object.entries(places).map(([space, address]) => `${space} ${hexOffset(address)}`);
    const detail = `the entry point is at ${spelled.join(", ")}`;
    return { ...known, holds: String(entry) === expected, actual: hexOffset(entry), detail };
  },
});

const sectionPresent = defineKind({
  summary: "the binary has the section `name`, at `address` and of `size` if those are given",
  params: {
    ...ARCH,
    name: v.optional(v.string(), ""),
    address: v.optional(bigInteger),
    space: v.optional(space, "va"),
    size: v.optional(bigInteger),
  },
  aliases: { section: "name" },
  observable: true,
  asserts: ({ name }) => name !== "",
  judge: ({ name, address, space, size, arch }, context) =>
    inEachImage(context, arch, (image, source) => {
      const named = image.sections.filter((one) => one.name === name || `${one.segment},${one.name}` === name);
      if (named.length === 0) return absence(source, "section", name, image.sections, context);
      const startOf = (one: typeof named[0]): bigint =>
        space === "file" ? BigInt(one.offset) : inEachSpace(image, one.address)[space]!;
      const match = named.find((one) =>
        String(startOf(one)) === (address ?? String(startOf(one))) && String(one.size) === (size ?? String(one.size))
      );
      const section = match ?? named[0]!;
      const start = hexOffset(startOf(section));
      const byName = USUAL_SECTION.test(section.name) ? CHEAP : strengthOf(section.name);
      return {
        holds: match !== undefined,
        actual: { name: section.name, address: start, size: section.size },
        detail: `${section.name} is at ${space} ${start} and has ${section.size} bytes`,
        strength: byName.cheap && (address ?? size) !== undefined ? { weight: ADDRESS_WEIGHT } : byName,
        about: [spanOf(source, `section ${section.name}`)],
      };
    }),
});

const importPresent = defineKind({
  summary: "the binary imports the symbol `name`, or the `library`, or the one from the other",
  params: { ...ARCH, name: v.optional(v.string(), ""), library: v.optional(filledString) },
  aliases: { function: "name", symbol: "name", lib: "library", dll: "library" },
  observable: true,
  asserts: ({ name, library }) => name !== "" || library !== undefined,
  judge: ({ name, library, arch }, context) =>
    inEachImage(context, arch, async (image, source) => {
      const { libraries, symbols } = await image.imports();
      const isWanted = (other: string | undefined): boolean => isLibrary(image, other ?? "", library ?? "");
      const needed = libraries.find(isWanted);
      if (library !== undefined && needed === undefined) {
        return absence(source, "library", library, libraries.map((name) => ({ name })), context);
      }
      if (name === "" && needed !== undefined) {
        const about = [spanOf(source, `library ${needed}`)];
        return { holds: true, actual: { library: needed }, detail: `it needs ${needed}`, strength: CHEAP, about };
      }

      const named = symbols.filter((symbol) => isNamed(image, symbol, name));
      if (named.length === 0) return absence(source, "import", name, symbols, context);
      const match = named.find((symbol) => library === undefined || isWanted(symbol.library));
      if (!match && named.some((symbol) => symbol.library === undefined)) {
        throw new Inconclusive(`it imports ${name} and needs ${needed}, but does not say which library provides it`);
      }
      const symbol = match ?? named[0]!;
      return {
        holds: match !== undefined,
        actual: { ...symbol },
        detail: `it imports ${symbol.name}${symbol.library ? ` from ${symbol.library}` : ""}`,
        strength: symbolStrength(image, symbol.name, { weight: IMPORT_WEIGHT }),
        about: [spanOf(source, `import ${symbol.name}`)],
        quote: name,
      };
    }),
});

const exportPresent = defineKind({
  summary: "the binary exports the symbol `name`",
  params: { ...ARCH, name: v.optional(v.string(), "") },
  aliases: { function: "name", symbol: "name" },
  observable: true,
  asserts: ({ name }) => name !== "",
  judge: ({ name, arch }, context) =>
    inEachImage(context, arch, async (image, source) => {
      const exports = await image.exports();
      const symbol = exports.find((symbol) => isNamed(image, symbol, name));
      if (!symbol) return absence(source, "export", name, exports, context);
      return {
        holds: true,
        actual: { ...symbol },
        detail: `it exports ${symbol.name}${symbol.offset === undefined ? "" : ` at file ${hexOffset(symbol.offset)}`}`,
        strength: symbolStrength(image, symbol.name, strengthOf(symbol.name)),
        about: [spanOf(source, `export ${symbol.name}`)],
        quote: name,
      };
    }),
});

/** Judges each image of a file. A claim that names no `arch` has a verdict only if they all give the same. */
async function inEachImage(
  context: Context,
  arch: string | undefined,
  judge: (image: Image, source: Source) => Judgement | Promise<Judgement>,
): Promise<Judgement> {
  const source = await context.subject();
  const images = imagesFor(await imagesIn(source), arch);
  const findings: Judgement[] = [];
  for (const image of images) findings.push(await judge(image, source));
  const first = findings[0]!;
  if (images.length === 1) return first;
  const outcomes = new Set(findings.map(({ holds, actual }) => context.observe ? canonicalJson(actual) : holds));
  if (outcomes.size > 1) {
    throw new Inconclusive(`the slices of this fat file differ: choose from ${architecturesOf(images)} with "arch"`);
  }
  return { ...first, detail: `${first.detail} (${images[0]!.architecture}; the other slices agree)` };
}

/** The judgement for a name that is not among those of its sort, which is also how they are all observed. */
function absence(
  source: Source,
  sort: string,
  name: string,
  all: readonly { name: string }[],
  how: Context,
): Judgement {
  const names = [...new Set(all.slice(0, MOST_LISTED).map((one) => one.name))];
  const hint = how.observe ? `it has ${listed(names, 20)}` : suggestion(name, names);
  const more = all.length > MOST_LISTED ? ` (of the first ${MOST_LISTED} of ${all.length})` : "";
  const lack = name === "" ? "" : `it has no ${sort} ${name}: `;
  return {
    holds: false,
    actual: how.observe ? names : names.filter((other) => hint.includes(other)),
    detail: names.length === 0 ? `it has no ${sort} at all` : lack + hint + more,
    strength: CHEAP,
    reveals: names.filter((other) => how.observe || hint.includes(other)).map((one) =>
      spanOf(source, `${sort} ${one}`)
    ),
  };
}

/** A library may be named without its folder, and a DLL in any case and without its extension. */
function isLibrary({ format }: Image, actual: string, claimed: string): boolean {
  if (format !== "pe") return actual === claimed || actual.endsWith(`/${claimed}`);
  return [claimed, `${claimed}.dll`].some((name) => name.toLowerCase() === actual.toLowerCase());
}

function symbolStrength({ format }: Image, name: string, otherwise: Strength): Strength {
  const inSource = name.replace(format === "mach-o" ? /^_/ : "", "");
  // The names of C++ and Rust start with an underscore too, and are anything but usual.
  return USUAL_SYMBOL.test(inSource) && !/^_[ZR]/.test(inSource) ? CHEAP : otherwise;
}

function spanOf(source: Source, aspect: string): Span {
  return [topicOf(source, aspect), 0, 1];
}

/** Claims about PE, ELF and Mach-O files. */
export const BINARY_KINDS: Kinds = {
  binary_format: binaryFormat,
  architecture: binaryArchitecture,
  entry_point: entryPoint,
  section_present: sectionPresent,
  import_present: importPresent,
  export_present: exportPresent,
};
