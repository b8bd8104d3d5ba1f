import * as v from "../../host/libraries/valibot.ts";
import { counted } from "../../host/mod.ts";
import { oneOf } from "../../host/parsing/mod.ts";
import { CODE_PLACE, type MachineCode, machineCodeAt } from "../binaries/machine_code.ts";
import type { Instruction } from "../engine.ts";
import { defineKind, Inconclusive, type Kinds, type Strength } from "../kind.ts";
import { integer } from "../params.ts";
import { byteSpan, hexOffset } from "../position.ts";
import { findBytes } from "../search.ts";
import { SELF_SUPPLIED, strengthOf } from "../strength.ts";

const LONGEST_INSTRUCTION = 15;
const SEARCHED_BYTES = 256;
/** The bytes go into one argument of a command. */
const MAX_BYTES = 8192;
const OBSERVED_INSTRUCTIONS = 10;

/** Other names for one and the same instruction, with Capstone's. */
const SYNONYMS = new Map(Object.entries({ retn: "ret", jz: "je", jnz: "jne", jc: "jb", jnc: "jae", movabs: "mov" }));
const OPERAND_SIZE = /\b(byte|[dqx]?word|tbyte|[xyz]mmword) ptr ?/g;

const lines = v.pipe(
  v.unknown(),
  v.transform((given) => typeof given === "string" ? given.split(/[;\n]/).filter((line) => line.trim()) : given),
  v.array(v.pipe(v.string(), v.transform(normalised), v.nonEmpty('this is empty\nwrite it like "mov rbp, rsp"'))),
);

const matching = v.pipe(
  oneOf(["exact", "subsequence", "contains"]),
  v.transform((mode) => mode === "exact" ? mode : "subsequence"),
);

/** An instruction, and where it is in the file. */
interface Placed extends Instruction {
  readonly offset: number;
}

const instructions = defineKind({
  summary: 'the code at `offset` or `symbol` is the instructions `expected`; `mode` is "exact" or "subsequence"',
  params: {
    ...CODE_PLACE,
    expected: v.optional(lines, []),
    operands: v.optional(v.array(v.nullable(v.string()))),
    mode: v.optional(matching, "exact"),
    count: v.optional(v.pipe(integer, v.minValue(1))),
  },
  aliases: { mnemonics: "expected", instructions: "expected" },
  observable: true,
  asserts: ({ expected }) => expected.length > 0,
  async judge(params, context) {
    const { mode, operands, length } = params;
    if (operands && operands.length !== params.expected.length) {
      throw new Inconclusive('"operands" needs one entry for each mnemonic: null stands for any');
    }
    if (params.count !== undefined && !context.observe) throw new Inconclusive('"count" is only for observing');
    const expected = params.expected.map((line, index) => normalised(`${line} ${operands?.[index] ?? ""}`));
    const count = context.observe ? params.count ?? (length ? Infinity : OBSERVED_INSTRUCTIONS) : expected.length;
    const code = await machineCodeAt(params, context);
    const enough = mode === "subsequence" ? SEARCHED_BYTES : count * LONGEST_INSTRUCTION;
    const size = Math.min(code.end - code.offset, length ?? enough);
    if (size > MAX_BYTES) throw new Inconclusive(`at most ${MAX_BYTES} bytes are disassembled for one claim`);

    const bytes = await code.source.read(code.offset, size);
    const { engine, instructions } = await context.engines.disassemble(bytes, code.architecture, code.address);
    let end = code.offset;
    const all = instructions.map((one): Placed => ({ ...one, offset: (end += one.size) - one.size }));
    const seen = mode === "exact" || context.observe ? all.slice(0, count) : all;
    const matched = context.observe ? seen : matches(seen, expected, mode);
    const holds = matched.length === (context.observe ? Math.max(1, seen.length) : count);
    const ranOut = mode === "exact" || context.observe
      ? matched.length === seen.length
      : seen.length === 0 || code.offset + size - end >= LONGEST_INSTRUCTION;
    if (!holds && ranOut) {
      const read = counted(all.length, "instruction");
      throw new Inconclusive(`after ${read}, there is no whole, valid one at file ${hexOffset(end)}`, engine);
    }

    const shown = holds ? matched : seen;
    const place = `${mode === "exact" ? "at" : `in ${size} bytes from`} ${hexOffset(code.address)}`;
    const miss = `instruction ${matched.length + 1} of the claim, "${expected[matched.length]}", is not there`;
    const spansOf = (some: Placed[]) => some.map(({ offset, size }) => byteSpan(code.source, offset, size));
    return {
      holds,
      engine,
      actual: shown.map(textOf),
      detail: `${holds ? "" : `${miss}; `}${place}: ${shown.map(textOf).join("; ")}`,
      strength: holds && !context.observe ? await strengthOfMatch(code, matched, expected, mode) : { weight: 0 },
      about: spansOf(shown),
    };
  },
});

/** The instructions that answer to the start of a claim, for as far as any do. */
function matches(seen: readonly Placed[], expected: readonly string[], mode: "exact" | "subsequence"): Placed[] {
  const matched: Placed[] = [];
  for (const instruction of seen) {
    if (matched.length === expected.length) break;
    if (isAsClaimed(instruction, expected[matched.length]!)) matched.push(instruction);
    else if (mode === "exact") break;
  }
  return matched;
}

/** A claim may leave out all operands, or the sizes of those in memory. */
function isAsClaimed(instruction: Instruction, claimed: string): boolean {
  const whole = normalised(textOf(instruction));
  return [normalised(instruction.mnemonic), whole, whole.replace(OPERAND_SIZE, "").replace(/ \[/g, "[")].includes(
    claimed,
  );
}

function textOf({ mnemonic, operands }: Instruction): string {
  return `${mnemonic} ${operands}`.trim();
}

/** Case, spacing, `#` and the base of a number make no difference. */
function normalised(text: string): string {
  return text.toLowerCase().replaceAll("#", " ").trim().replace(/\s+/g, " ").replace(/ ?([^\w ]) ?/g, "$1")
    .replace(/\b(0x[\da-f]+|\d+)\b/g, (number) => hexOffset(BigInt(number)))
    .replace(/^\w+/, (mnemonic) => SYNONYMS.get(mnemonic) ?? mnemonic);
}

/**
 * The strength of a claim about instructions is that of their bytes, halved where operands are left open, and halved
 * again for a subsequence.
 */
async function strengthOfMatch(
  { source, isInline }: MachineCode,
  matched: readonly Placed[],
  expected: readonly string[],
  mode: "exact" | "subsequence",
): Promise<Strength> {
  if (isInline) return SELF_SUPPLIED;
  const parts = await Promise.all(matched.map(({ offset, size }) => source.read(offset, size)));
  const bytes = Uint8Array.from(parts.flatMap((part) => [...part]));
  const longest = parts.reduce((longest, part) => part.length > longest.length ? part : longest);
  const { weight, discount } = strengthOf(bytes, (await findBytes(source, mode === "exact" ? bytes : longest)).length);
  const isOpen = matched.some(({ mnemonic, operands }, index) => operands && normalised(mnemonic) === expected[index]);
  const halvings = [isOpen && "it leaves operands open", mode !== "exact" && "it is a subsequence"].filter(Boolean);
  return {
    weight: weight / 2 ** halvings.length,
    discount: [discount, ...halvings].filter(Boolean).join(", and ") || undefined,
  };
}

/** Claims about disassembly. */
export const INSTRUCTION_KINDS: Kinds = { instructions };
