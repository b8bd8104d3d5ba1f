import { imagesIn } from "../../src/facts/binaries/images.ts";
import { fieldsOf } from "../../src/facts/binaries/protobuf.ts";
import { Reader } from "../../src/facts/binaries/reader.ts";
import { Inconclusive, type Source } from "../../src/facts/kind.ts";
import { assert, fc } from "../support/deps.ts";
import { elf, everySample, fat, LAYOUTS, macho, pe } from "./assemble.ts";

const RUNS = Number(Deno.env.get("FUZZ_RUNS") ?? 250);

/** Bytes, followed by as many zeros as it takes to reach `size`. It counts what is read. */
function sourceOf(bytes: Uint8Array, size = bytes.length) {
  const source: Source & { bytesRead: number } = {
    input: { type: "file", path: "sample", sha256: "", blake3: "", size },
    size,
    bytesRead: 0,
    chunks: () => [bytes],
    read(offset: number, length: number) {
      const part = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
      part.set(bytes.subarray(offset, offset + part.length));
      source.bytesRead += part.length;
      return Promise.resolve(part);
    },
  };
  return source;
}

/** Why the work is inconclusive, if it is. Any other error is a fault of the reader. */
async function causeOf(work: () => Promise<unknown>) {
  try {
    await work();
  } catch (error) {
    if (error instanceof Inconclusive) return error.message;
    throw error;
  }
}

function readAll(source: Source) {
  return causeOf(async () => {
    for (const image of await imagesIn(source)) {
      await image.imports();
      await image.exports();
    }
  });
}

const damage = fc.array(
  fc.record({
    at: fc.nat(),
    bytes: fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 4 }),
      fc.constantFrom("00000000", "ffffffff", "ffffffffffffffff", "7fffffff", "ffffff7f", "80", "01").map((hex) =>
        Uint8Array.fromHex(hex)
      ),
    ),
  }),
  { minLength: 1, maxLength: 6 },
);

for (const [name, sample] of Object.entries(everySample())) {
  Deno.test(`${name}: cut off anywhere, it is inconclusive`, async () => {
    assert.equal(await readAll(sourceOf(sample)), undefined);
    for (let length = sample.length - 1; length >= 4; length -= length > 80 ? 7 : 1) {
      assert.match(await readAll(sourceOf(sample.subarray(0, length))) ?? `whole at ${length}`, /truncated/);
    }
  });

  Deno.test(`${name}: damaged at random, it is read or inconclusive, and read only once`, async () => {
    // Most of a sample is padding, so the damage goes near the bytes that say something.
    const targets = [...sample.keys()].filter((at) => sample.subarray(Math.max(0, at - 3), at + 4).some(Boolean));
    let refused = 0;
    const property = fc.asyncProperty(damage, async (edits) => {
      const bytes = sample.slice();
      for (const edit of edits) {
        const at = targets[edit.at % targets.length]!;
        bytes.set(edit.bytes.subarray(0, bytes.length - at), at);
      }
      const source = sourceOf(bytes);
      if (await readAll(source)) refused++;
      assert.ok(source.bytesRead <= bytes.length + 4);
    });
    await fc.assert(property, { seed: 9, numRuns: RUNS });
    assert.ok(refused > 0 && refused < RUNS, `${refused} of ${RUNS} were refused`);
  });
}

Deno.test("a loop in an export trie, and a load command of no size, end the reading", async () => {
  const looped = macho(LAYOUTS[2]!, { trie: true });
  looped[0x28f] = 0;
  assert.match(await readAll(sourceOf(looped)) ?? "", /trie has a loop/);
  assert.match(await readAll(sourceOf(macho(LAYOUTS[2]!).fill(0, 36, 40))) ?? "", /load command 0 has 0 bytes/);
});

Deno.test("a terabyte that claims billions of sections is given up on at once", async () => {
  const bytes = elf(LAYOUTS[2]!);
  const view = new DataView(bytes.buffer);
  view.setUint16(60, 0, true);
  view.setBigUint64(0x500 + 32, 2n ** 32n, true);
  const source = sourceOf(bytes, 2 ** 40);
  assert.match(await readAll(source) ?? "", /more than Assay reads/);
  assert.ok(source.bytesRead < 2 ** 16);
});

Deno.test("tables far into a huge file are read, and what lies between them is not", async () => {
  const [far, size] = [2 ** 33, 2 ** 40];
  const slice = macho(LAYOUTS[2]!, { trie: true });
  const head = fat(64, slice).slice(0, 0x1000);
  new DataView(head.buffer).setBigUint64(16, BigInt(far));
  const [start, rest] = [sourceOf(head, size), sourceOf(slice, size - far)];
  const read = (at: number, length: number) => at < far ? start.read(at, length) : rest.read(at - far, length);
  const [image] = await imagesIn({ ...start, read });
  assert.deepEqual(await image!.exports(), [{ name: "_in_trie", offset: far + 0x200 }]);
  assert.ok(start.bytesRead + rest.bytesRead < 2 ** 21);
});

Deno.test("names scattered over a huge file, and a table that fills it, are given up on", async () => {
  const [count, symbols] = [1000, 0x340];
  const scattered = new Uint8Array(symbols + 16 * count);
  scattered.set(macho(LAYOUTS[2]!));
  const view = new DataView(scattered.buffer);
  // Where the symbols are, how many, where their names are, and the size of those.
  [symbols, count, 0, 2 ** 31].forEach((value, index) => view.setUint32(216 + 4 * index, value, true));
  for (let index = 0; index < count; index++) {
    view.setUint32(symbols + 16 * index, index * 2 ** 21, true);
    view.setUint8(symbols + 16 * index + 4, 1);
  }
  const filled = macho(LAYOUTS[2]!);
  new DataView(filled.buffer).setUint32(20, 2 ** 31, true);
  for (const source of [sourceOf(scattered, 2 ** 32), sourceOf(filled, 2 ** 32)]) {
    assert.match(await readAll(source) ?? "", /too large or too scattered, which is more than Assay reads/);
    assert.ok(source.bytesRead <= 2 ** 26);
  }
});

Deno.test("a PE file that claims too many directories is read, as Windows reads it", async () => {
  const bytes = pe(32).fill(0xff, 0x58 + 92, 0x58 + 96);
  assert.equal(await readAll(sourceOf(bytes)), undefined);
});

Deno.test("files that are read at the same time are not mixed up", async () => {
  const exportOf = async (exported: string) => {
    const [image] = await imagesIn(sourceOf(macho(LAYOUTS[2]!, { exported })));
    return (await image!.exports())[0]!.name;
  };
  assert.deepEqual(await Promise.all(["one", "two"].map(exportOf)), ["_one", "_two"]);
});

Deno.test("any bytes are a protobuf message whose fields lie in order inside it, or inconclusive", async () => {
  const byte = fc.oneof(fc.nat(24), fc.nat(255));
  const property = fc.asyncProperty(fc.array(byte, { maxLength: 24 }), async (bytes) => {
    let last = 0;
    await causeOf(async () => {
      for await (
        const field of fieldsOf(new Reader(sourceOf(Uint8Array.from(bytes))), { offset: 0, end: bytes.length })
      ) {
        assert.ok(last < field.offset && field.offset <= field.end && field.end <= bytes.length);
        last = field.end;
      }
    });
  });
  await fc.assert(property, { seed: 9, numRuns: 8 * RUNS });
});
