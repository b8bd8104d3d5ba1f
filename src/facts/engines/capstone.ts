// Capstone, through the `cstool` that comes with it.

import { once } from "../../host/mod.ts";
import type { Engines, Instruction } from "../engine.ts";
import { Inconclusive } from "../kind.ts";
import { failureOf, type Launcher } from "./launcher.ts";
import { identify } from "./version.ts";

const CAPSTONE = {
  title: "Capstone",
  install: "install Capstone, with `apt install capstone-tool` or `brew install capstone`",
};
const SECONDS = 20;
/** The address, the bytes, the mnemonic with its prefixes, and the operands. */
const LINE = /^ *[\da-f]+ {2}((?:[\da-f]{2} )+) +([^\t\r\n]+)\t(.*)$/gm;

/** Disassembles with Capstone. */
export function capstone(launcher: Launcher): Engines["disassemble"] {
  const identity = once(() => identify(launcher, "capstone", { ...CAPSTONE, argv: ["cstool", "-v"] }));
  return async (code, architecture, address) => {
    const engine = await identity();
    const arm64 = parseInt(engine.version) >= 6 ? "aarch64" : "arm64";
    const mode = { "x86": "x32", "x86-64": "x64", arm64 }[architecture];
    const argv = ["cstool", mode, code.toHex(), address.toString(16)];
    const output = await launcher.run({ ...CAPSTONE, argv, seconds: SECONDS });
    const instructions = [...output.stdout.matchAll(LINE)].map((
      [, bytes = "", mnemonic = "", operands = ""],
    ): Instruction => (
      { size: bytes.length / 3, mnemonic, operands: operands.trim() }
    ));
    const isAnswer = output.exitCode === 0 ? instructions.length > 0 : output.stdout.includes("invalid assembly code");
    if (isAnswer) return { engine, instructions };
    throw new Inconclusive(`cstool gave no instructions, and ${failureOf(output, SECONDS)}`, engine);
  };
}
