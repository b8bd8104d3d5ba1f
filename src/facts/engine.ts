// What judges may ask of other programs. `engines/` answers.

import type { Json } from "../host/mod.ts";
import type { FactEngine, FactVerdict } from "./fact.ts";

/** The processors whose code can be disassembled and emulated. */
export const CODE_ARCHITECTURES = ["x86", "x86-64", "arm64"] as const;
/** One of them. */
export type CodeArchitecture = typeof CODE_ARCHITECTURES[number];

/** The languages whose functions can be run. */
export type Language = "typescript" | "javascript" | "python" | "c";

/** One instruction, as Capstone spells it. */
export interface Instruction {
  readonly size: number;
  readonly mnemonic: string;
  readonly operands: string;
}

/** The instructions at the start of some bytes, up to the first that is invalid or cut off. */
export interface Disassembly {
  readonly engine: FactEngine;
  readonly instructions: readonly Instruction[];
}

/** A solver's answer. */
export interface Solution {
  readonly engine: FactEngine;
  /** Values that satisfy the assertions, by name. Undefined if it is proved that none do. */
  readonly model?: ReadonlyMap<string, bigint>;
}

/** A judgement by an engine that speaks the protocol of docs/engines.md. */
export interface EngineVerdict {
  readonly engine: FactEngine;
  readonly verdict: Exclude<FactVerdict, "INCONCLUSIVE" | "INVALIDATED">;
  readonly actual: Json;
  readonly detail: string;
  readonly basis?: "proved" | "tested";
  readonly counterexample?: Json;
  readonly weight?: number;
  /** The other files that the verdict rests on, from the engine's folder. */
  readonly reads: readonly string[];
}

/** Source code, in which "module:0", "module:1", … stand for the scripts that it imports. */
export interface LinkedSource {
  readonly source: string;
  /** Each imports only those before it. */
  readonly modules: readonly { readonly source: string; readonly language: Language }[];
}

/** A function in source code. */
export interface SourceFunction extends LinkedSource {
  readonly language: Language;
  /** By default, the only one. */
  readonly name?: string;
}

/** How one call ended. `changed` holds the arguments afterwards, if the call altered them. */
export type Outcome = { readonly value: Json; readonly changed?: Json } | { readonly fault: string };

/** What a function did. */
export interface Calls {
  readonly engine: FactEngine;
  /** What the function turned out to be called. Empty if it has no name. */
  readonly name: string;
  /** How many parameters it declares. */
  readonly arity: number;
  /** In the order of the inputs. They stop early only after a fault that ended the process. */
  readonly outcomes: readonly Outcome[];
}

/** Each method throws `Inconclusive` if its program may not run, is missing, or gives no answer in time. */
export interface Engines {
  disassemble(code: Uint8Array, architecture: CodeArchitecture, address: bigint): Promise<Disassembly>;
  /** Takes declarations and assertions over bit vectors, in SMT-LIB. */
  solve(script: string, seconds: number): Promise<Solution>;
  /** Takes a claim for the Unicorn adapter. */
  emulate(claim: Json, seconds: number): Promise<EngineVerdict>;
  call(subject: SourceFunction, inputs: readonly (readonly Json[])[], seconds: number): Promise<Calls>;
}
