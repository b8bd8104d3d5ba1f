import { check, weightsOf } from "../facts/support.ts";
import { assert } from "../support/deps.ts";
import { CODE, elf, fat, LAYOUTS, macho, pe } from "./assemble.ts";
import { type Expectation, expectVerdicts } from "./support.ts";

const [LE32, BE32, LE64] = [LAYOUTS[0]!, LAYOUTS[1]!, LAYOUTS[2]!];
const ARCHITECTURES = { "32le": "i386", "32be": "powerpc", "64le": "x86_64", "64be": "ppc64" };

const SAMPLES = [
  ...LAYOUTS.flatMap((layout) => [
    { ...layout, format: "elf", bytes: elf(layout), va: 0x400200, rva: 0x200, text: ".text", library: "libc.so.6" },
    {
      ...layout,
      format: "mach-o",
      bytes: macho(layout),
      va: 0x1200,
      rva: 0x200,
      text: "__text",
      library: "libSystem.B.dylib",
    },
  ]),
  ...[LE32, LE64].map((layout) => (
    { ...layout, format: "pe", bytes: pe(layout.bits), va: 0x401000, rva: 0x1000, text: ".text", library: "msvcrt" }
  )),
];

for (const { format, bits, endian, bytes, va, rva, text, library } of SAMPLES) {
  Deno.test(`${format}, ${bits}-bit ${endian}: true claims are verified and false ones refuted`, async () => {
    const inEachSpace = Object.entries({ file: 0x200, rva, va }).flatMap(([space, offset]): Expectation[] => [
      [{ kind: "entry_point", expected: offset, space }, "VERIFIED"],
      [{ kind: "entry_point", expected: offset + 1, space }, "REFUTED", /file 0x200/],
      [{ kind: "bytes_at", offset, space, expected: CODE }, "VERIFIED"],
      [{ kind: "u32_at", offset: offset + 1, space, expected: 43 }, "REFUTED", /42/],
      [{ kind: "section_present", name: text, address: offset, space, size: 6 }, "VERIFIED"],
    ]);
    await expectVerdicts({ app: bytes }, [
      [{ kind: "binary_format", expected: format.toUpperCase(), bits, endian }, "VERIFIED"],
      [{ kind: "binary_format", expected: format === "pe" ? "elf" : "pe" }, "REFUTED", new RegExp(format)],
      [{ kind: "binary_format", expected: format, bits: 96 - bits }, "REFUTED"],
      [{ kind: "architecture", expected: ARCHITECTURES[`${bits}${endian}`] }, "VERIFIED"],
      [{ kind: "architecture", expected: "aarch64" }, "REFUTED"],
      ...inEachSpace,
      [{ kind: "section_present", name: text, size: 7 }, "REFUTED", /has 6 bytes/],
      [{ kind: "section_present", name: `${text}x` }, "REFUTED", /did you mean/],
      [{ kind: "import_present", function: "puts" }, "VERIFIED"],
      [{ kind: "import_present", library }, "VERIFIED"],
      [{ kind: "import_present", name: "puts", library }, format === "elf" ? "INCONCLUSIVE" : "VERIFIED"],
      [{ kind: "import_present", name: "puts", library: "libm" }, "REFUTED"],
      [{ kind: "import_present", name: "answer" }, "REFUTED"],
      [{ kind: "export_present", name: "answer" }, "VERIFIED", /at file 0x200/],
      [{ kind: "export_present", name: "puts" }, "REFUTED"],
      [{ kind: "export_present" }, "INCONCLUSIVE", /asserts nothing/],
      [{ kind: "export_present", observe: true }, "OBSERVED", /answer/],
    ]);
  });
}

Deno.test("an address that the file holds no bytes for is never read from somewhere else", async () => {
  await expectVerdicts({ app: pe(64) }, [
    [{ kind: "bytes_at", offset: 0, space: "rva", expected: "4d5a" }, "VERIFIED"],
    [{ kind: "bytes_at", offset: "0x1005", space: "rva", expected: "c300" }, "INCONCLUSIVE", /only 1 bytes/],
    [{ kind: "bytes_at", offset: "0x2400", space: "rva", expected: "00" }, "INCONCLUSIVE", /no bytes for rva 0x2400/],
    [{ kind: "bytes_at", offset: "0x1000", space: "virtual", expected: "b8" }, "INCONCLUSIVE", /base is 0x400000/],
  ]);
});

Deno.test("addresses above 2^53 are exact", async () => {
  await expectVerdicts({ kernel: elf(LE64, { base: 0xffffffff81000000n }) }, [
    [{ kind: "entry_point", expected: "0xffffffff81000200" }, "VERIFIED"],
    [{ kind: "entry_point", expected: "0xffffffff81000201" }, "REFUTED"],
    [{ kind: "u32_at", offset: "0xffffffff81000201", space: "va", expected: 42 }, "VERIFIED"],
  ]);
});

Deno.test("symbols are found by ordinal, without section headers, and in an export trie", async () => {
  const files = { dll: pe(32), bare: elf(BE32, { sections: false }), dylib: macho(LE64, { trie: true }) };
  await expectVerdicts(files, [
    [{ kind: "import_present", name: "#12", dll: "msvcrt.DLL" }, "VERIFIED"],
    [{ kind: "export_present", name: "#6" }, "VERIFIED", /0x205/],
    [{ kind: "import_present", path: "bare", name: "puts" }, "VERIFIED"],
    [{ kind: "section_present", path: "bare", name: ".text" }, "REFUTED"],
    [{ kind: "export_present", path: "dylib", name: "in_trie" }, "VERIFIED", /_in_trie at file 0x200/],
    [{ kind: "export_present", path: "dylib", name: "answer" }, "REFUTED"],
    [{ kind: "section_present", path: "dylib", name: "__TEXT,__text" }, "VERIFIED"],
  ]);
});

Deno.test("a trie's exports are observed level by level, as stored receipts list them", async () => {
  const dylib = macho(LE64, { trie: true });
  const [root, a, leaf] = ["0002" + "610008" + "62000f", "020000" + "01" + "780013", "02000000"];
  dylib.set(Uint8Array.fromHex(root + a + leaf + leaf), 0x280);
  await expectVerdicts({ dylib }, [[{ kind: "export_present", observe: true }, "OBSERVED", /\ba, b\b.* ax\b/]]);
});

for (const bits of [32, 64] as const) {
  Deno.test(`a ${bits}-bit fat file has a verdict only where its slices agree, or one is named`, async () => {
    await expectVerdicts({ app: fat(bits, macho(BE32, { exported: "old" }), macho(LE64)) }, [
      [{ kind: "binary_format", expected: "macho" }, "VERIFIED"],
      [{ kind: "architecture", expected: "ppc" }, "VERIFIED", /ppc, x86-64/],
      [{ kind: "import_present", name: "puts" }, "VERIFIED"],
      [{ kind: "import_present", name: "gets" }, "REFUTED"],
      [{ kind: "export_present", name: "answer" }, "INCONCLUSIVE", /slices of this fat file differ/],
      [{ kind: "export_present", name: "answer", arch: "amd64" }, "VERIFIED", /file 0x2200/],
      [{ kind: "export_present", name: "answer", arch: "ppc" }, "REFUTED"],
      [{ kind: "export_present", name: "answer", arch: "arm64" }, "INCONCLUSIVE", /no code for arm64/],
      [{ kind: "entry_point", expected: 0x1200 }, "INCONCLUSIVE", /"arch"/],
      [{ kind: "entry_point", expected: 0x2200, space: "file", arch: "x64" }, "VERIFIED"],
      [{ kind: "bytes_at", offset: 0x1200, space: "va", arch: "ppc", expected: CODE }, "VERIFIED"],
    ]);
  });
}

Deno.test("what is no binary is inconclusive, with the cause", async () => {
  const files = {
    text: "hello",
    empty: "",
    java: Uint8Array.fromHex("cafebabe0000003d0010"),
    dos: "MZ".padEnd(99, "\0"),
  };
  const claim = (path: string) => ({ kind: "import_present", name: "puts", path });
  await expectVerdicts(files, [
    [claim("text"), "INCONCLUSIVE", /not a PE, ELF or Mach-O file: it starts with 68656c6c/],
    [claim("empty"), "INCONCLUSIVE", /it is empty/],
    [claim("java"), "INCONCLUSIVE", /Java class/],
    [claim("dos"), "INCONCLUSIVE", /no PE signature/],
  ]);
});

Deno.test("what every binary has cannot ground a batch, and saying a thing twice adds nothing", async () => {
  const usual = [
    { kind: "binary_format", expected: "pe" },
    { kind: "binary_format", bits: 64 },
    { kind: "architecture", expected: "x64" },
    { kind: "section_present", name: ".text" },
    { kind: "section_present", name: ".rdata" },
    { kind: "import_present", library: "msvcrt" },
  ];
  const report = await check({ app: pe(64) }, usual);
  assert.equal(report.verified, usual.length);
  assert.ok(report.weight < 0.4);
  const weights = await weightsOf({ app: pe(64) }, [
    { kind: "entry_point", expected: 0x401000 },
    { kind: "entry_point", expected: 0x1000, space: "rva" },
    { kind: "bytes_at", offset: 0x200, expected: "b82a" },
    { kind: "bytes_at", offset: 0x1000, space: "rva", expected: "b82a" },
    { kind: "import_present", name: "puts" },
    { kind: "export_present", name: "answr" },
    { kind: "export_present", name: "answer" },
  ]);
  assert.deepEqual(weights, [0.5, 0, 0.5, 0, 0.3, 0, 0]);
});

Deno.test("a parameter under two of its names is an error", async () => {
  const claim = { kind: "import_present", name: "puts", function: "gets" };
  await assert.rejects(check({ app: pe(32) }, [claim]), /claim 1, field "function": "name" is given twice/);
});
