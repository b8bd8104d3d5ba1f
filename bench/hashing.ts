// Hashing speed on a large buffer, beside blake3-wasm and, if it is installed, one thread of native b3sum.
// Usage: deno run -A bench/hashing.ts

import baseline from "npm:blake3-wasm@2.1.5";
import { blake3 } from "../src/snapshot/hashing/blake3.ts";

const SIZE = 256 * 2 ** 20;
const ROUNDS = 7;
const TARGET_RATIO = 2;

interface Contender {
  readonly name: string;
  readonly hash: () => string;
  readonly times: number[];
}

function b3sum(...args: string[]): string {
  return new TextDecoder().decode(new Deno.Command("b3sum", { args }).outputSync().stdout).trim();
}

function hasB3sum(): boolean {
  try {
    return b3sum("--version") !== "";
  } catch {
    return false;
  }
}

/** Takes turns, so that a busy moment of the machine falls on all alike. */
function race(contenders: readonly Contender[], expected: string): void {
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, hash, times } of contenders) {
      const start = performance.now();
      const result = hash();
      times.push(performance.now() - start);
      if (result !== expected) throw new Error(`${name} gave ${result}, not ${expected}`);
    }
  }
}

function megabytesPerSecond({ times }: Contender): number {
  return SIZE / 1000 / times.toSorted((a, b) => a - b)[ROUNDS >> 1]!;
}

const data = new Uint8Array(SIZE).map((_, index) => index % 251);
const file = await Deno.makeTempFile();
const ours: Contender = { name: "Assay", hash: () => blake3(data), times: [] };
const wasm: Contender = { name: "blake3-wasm 2.1.5", hash: () => baseline.hash(data).toString("hex"), times: [] };
const native: Contender = { name: "b3sum", hash: () => b3sum("--num-threads=1", "--no-names", file), times: [] };
const contenders = hasB3sum() ? [ours, wasm, native] : [ours, wasm];
try {
  await Deno.writeFile(file, data);
  race(contenders, blake3(data));
} finally {
  await Deno.remove(file);
}

console.log(`| hasher | MB/s, median of ${ROUNDS} | Assay's speed ÷ this |\n|---|---|---|`);
for (const contender of contenders) {
  const speed = megabytesPerSecond(contender);
  console.log(`| ${contender.name} | ${speed.toFixed(0)} | ${(megabytesPerSecond(ours) / speed).toFixed(2)} |`);
}
if (megabytesPerSecond(ours) < TARGET_RATIO * megabytesPerSecond(wasm)) {
  console.error(`Below the target of ${TARGET_RATIO} times ${wasm.name}.`);
  Deno.exitCode = 1;
}
