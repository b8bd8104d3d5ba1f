import oracle from "npm:blake3-wasm@2.1.5";
import { blake3, Blake3Stream, hashFields, hashFiles } from "../../src/snapshot/hashing/blake3.ts";
import { memory } from "../../src/snapshot/hashing/assay.wasm";
import { digest } from "../../src/snapshot/hashing/digest.ts";
import { PIECE_SIZE } from "../../src/snapshot/hashing/wasm_input.ts";
import { assert, fc } from "../support/deps.ts";

const BLOCK = 64;
const CHUNK = 1024;
const DATA = new Uint8Array(3 * PIECE_SIZE + 1).map((_, index) => index % 251);

const expected = (bytes: Uint8Array) => oracle.hash(bytes).toString("hex");
const around = (step: number, count: number) =>
  Array.from({ length: count }, (_, index) => [-1, 0, 1].map((by) => (index + 1) * step + by)).flat();
const BOUNDARIES = [0, 1, ...around(BLOCK, 80), ...around(CHUNK, 65), ...around(PIECE_SIZE, 3)];

Deno.test("BLAKE3 agrees with blake3-wasm at every block, chunk and piece boundary, alone and in a batch", () => {
  const inputs = BOUNDARIES.map((size) => DATA.subarray(0, size));
  const hashes = inputs.map(expected);
  assert.deepEqual(inputs.map(blake3), hashes);
  assert.deepEqual(hashFiles(inputs), hashes);
  assert.deepEqual(hashFiles(inputs.toReversed()), hashes.toReversed());
  assert.deepEqual(hashFiles([]), []);
});

Deno.test("streams that are fed in turn, in pieces of any size, do not disturb each other", async () => {
  const feeds = fc.array(fc.tuple(fc.nat(2), fc.nat(5000)), { maxLength: 30 });
  await fc.assert(
    fc.property(feeds, (steps) => {
      const streams = [0, 1, 2].map(() => ({ stream: new Blake3Stream(), size: 0 }));
      for (const [which, size] of steps) {
        const open = streams[which]!;
        open.stream.update(DATA.subarray(open.size, open.size += size));
        assert.equal(open.stream.digest(), blake3(DATA.subarray(0, open.size)));
      }
      for (const { stream, size } of streams) assert.equal(stream.digest(), expected(DATA.subarray(0, size)));
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a large input is hashed without the module's memory growing to hold it", () => {
  const size = () => (memory as WebAssembly.Memory).buffer.byteLength;
  blake3(DATA);
  const before = size();
  blake3(new Uint8Array(before + 1));
  assert.equal(size(), before);
});

Deno.test("SHA-1 and SHA-256 agree with Web Crypto", async () => {
  for (const size of [0, 55, 56, ...around(BLOCK, 3), ...around(PIECE_SIZE, 1)]) {
    const bytes = DATA.slice(0, size);
    for (const [ours, theirs] of [["sha1", "SHA-1"], ["sha256", "SHA-256"]] as const) {
      const hash = new Uint8Array(await crypto.subtle.digest(theirs, bytes)).toHex();
      assert.equal(digest(ours, bytes.subarray(0, 1), bytes.subarray(1)), hash);
    }
  }
});

Deno.test("fields are hashed as UTF-8, each after its length, with the tag first", () => {
  assert.equal(hashFields("t", ["", "é"]), expected(Uint8Array.fromHex("01000000740000000002000000c3a9")));
  const long = "x".repeat(2 * PIECE_SIZE);
  assert.equal(hashFields("t", [long]), expected(new TextEncoder().encode(`\x01\0\0\0t\0\0\x08\0${long}`)));
});

Deno.test("fields may come from a generator that hashes as it goes", () => {
  const inner = () => ["a", "b"].values().map((field) => hashFields("inner", [field]));
  assert.equal(hashFields("outer", inner()), hashFields("outer", [...inner()]));
});
