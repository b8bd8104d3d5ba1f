// All that a kind of claim must provide, and all that it may ask of the world.

import type { Graph } from "../graph/mod.ts";
import type * as v from "../host/libraries/valibot.ts";
import type { Json } from "../host/mod.ts";
import { closedObject, type Complain, conform } from "../host/parsing/mod.ts";
import type { ChangeView } from "./change/view.ts";
import type { Engines } from "./engine.ts";
import type { FactEngine, FactInput, FileInput, Span } from "./fact.ts";

/** Thrown by a judge that cannot tell. The message gives the cause. */
export class Inconclusive extends Error {
  override readonly name: string = "Inconclusive";

  constructor(message: string, readonly engine?: FactEngine) {
    super(message);
  }
}

/** Thrown by a judge that could tell if Deno were run with these permission flags. */
export class NotGranted extends Inconclusive {
  constructor(needed: string, flags: string) {
    super(`this needs ${needed}: grant ${flags}`);
  }
}

/** Bytes of any length, which are never all in memory unless they are few. */
export interface Source {
  /** Its path and hashes. */
  readonly input: FileInput;
  readonly size: number;
  /** The bytes at an offset: fewer than asked for only at the end. */
  read(offset: number, length: number): Promise<Uint8Array>;
  /** All the bytes, in order. A chunk is good only until the next is asked for. */
  chunks(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** What a judge saw. */
export interface Judgement {
  /** Whether the claim is true. Not looked at when the claim only observes. */
  readonly holds: boolean;
  readonly actual: Json;
  /** What was seen, in words. For a false claim, also whatever helps to correct it. */
  readonly detail: string;
  /** How hard the claim would be to guess, if it holds. */
  readonly strength: Strength;
  /** The knowledge that the claim shows. By default, the claim itself. */
  readonly about?: readonly Span[];
  /** What `actual` and `detail` give away beyond that. */
  readonly reveals?: readonly Span[];
  /** The claimed value as text. The claim has no weight if the claimant was shown that text. */
  readonly quote?: string;
  /** By default, Assay itself. */
  readonly engine?: FactEngine;
  readonly basis?: "proved" | "tested";
  readonly counterexample?: Json;
}

/** The weight that a claim has unless it repeats something. */
export interface Strength {
  readonly weight: number;
  /** Why it is less than the claim's size suggests. */
  readonly discount?: string;
  /** Whether true claims like it can be made up at will, as absences can. Each then counts half of the one before. */
  readonly cheap?: boolean;
}

/** The graph of the project in which claims are judged. */
export interface CodeView {
  readonly graph: Graph;
  /** The name in the graph of a path that a claim gave. Throws `Inconclusive` if it lies outside the project. */
  nameOf(path: string): Promise<string>;
}

/** How a program ended. */
export interface ProgramOutput {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** What judges may ask of the world. Each method throws `Inconclusive` if the thing cannot be had. */
export interface World {
  /** Whether the user has agreed to run code that claims supply or name. */
  readonly allowCode: boolean;
  readonly engines: Engines;
  /** Undefined if there is no such file. */
  open(path: string): Promise<Source | undefined>;
  code(): Promise<CodeView>;
  /** The change against the base, and the ledger's runs of it. */
  change(): Promise<ChangeView>;
  /** Runs git in the folder that paths start from. */
  git(args: readonly string[]): Promise<ProgramOutput>;
  /** Starts a time limit, and gives a function that throws once it has passed. */
  timeLimit(seconds: number): () => void;
}

/** The world as one claim sees it. Files opened through it go into the receipt. */
export interface Context extends Omit<World, "open"> {
  /** Whether the claim only asks for the value. */
  readonly observe: boolean;
  /** The hex bytes that the claim gives in place of a file. */
  readonly data: string | undefined;
  /** Whether the claim or the batch names a file. */
  readonly hasPath: boolean;
  /** The claim's `path`, or else the batch's file. */
  path(): string;
  /** The bytes that the claim speaks of. */
  subject(): Promise<Source>;
  open(path: string): Promise<Source>;
  openIfPresent(path: string): Promise<Source | undefined>;
  /** Names something else that the verdict rests on. */
  restsOn(input: FactInput): void;
}

/** A claim's parameters, read and ready to be judged. */
export interface Statement {
  /** Normalised, so that two spellings of one claim are equal. */
  readonly params: unknown;
  /** Whether it says anything that could be false. */
  readonly asserts: boolean;
  judge(context: Context): Promise<Judgement>;
}

/** One entry in the table of kinds. */
export interface Kind {
  /** What a claim of this kind says, in a line. */
  readonly summary: string;
  /** The names of its parameters. Undefined if it takes any. */
  readonly parameters: readonly string[] | undefined;
  /** Whether it reads a value, and so can be observed. */
  readonly observable: boolean;
  /** Throws what `complain` makes if a parameter is malformed. */
  read(params: Record<string, unknown>, complain: Complain): Statement;
}

/** Kinds by name. */
export type Kinds = Readonly<Record<string, Kind>>;

/** The parameters that a schema gives. */
export type ParamsOf<Entries extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Entries, undefined>>;

/** How a kind is written down. */
export interface KindDefinition<Entries extends v.ObjectEntries> {
  readonly summary: string;
  /** Their output must be JSON, with one spelling for each meaning. */
  readonly params: Entries;
  /** Other names that people reach for, each with the parameter that it stands for. */
  readonly aliases?: Readonly<Record<string, keyof Entries & string>>;
  readonly observable?: boolean;
  /** Whether the parameters say anything that could be false. By default they do. */
  asserts?(params: ParamsOf<Entries>): boolean;
  judge(params: ParamsOf<Entries>, context: Context): Promise<Judgement>;
}

/** Makes an entry for the table of kinds. */
export function defineKind<const Entries extends v.ObjectEntries>(definition: KindDefinition<Entries>): Kind {
  const schema = closedObject(definition.params);
  const aliases = new Map(Object.entries(definition.aliases ?? {}));
  return {
    summary: definition.summary,
    parameters: [...Object.keys(definition.params), ...aliases.keys()],
    observable: definition.observable ?? false,
    read(given, complain) {
      const params = conform(schema, withoutAliases(given, aliases, complain), complain);
      const asserts = definition.asserts?.(params) ?? true;
      return { params, asserts, judge: (context) => definition.judge(params, context) };
    },
  };
}

function withoutAliases(given: object, aliases: ReadonlyMap<string, string>, complain: Complain): object {
  const params = new Map<string, unknown>();
  for (const [key, value] of Object.entries(given)) {
    const name = aliases.get(key) ?? key;
    if (params.has(name)) throw complain([key], `"${name}" is given twice, under two names`, "keep one of them");
    params.set(name, value);
  }
  return Object.fromEntries(params);
}

/** Call this before running code that a claim supplies or names. */
export function requireCodeAllowed(context: Context, what: string): void {
  if (!context.allowCode) throw new Inconclusive(`this would run ${what}: pass --allow-code if you trust it`);
}
