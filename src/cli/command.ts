import type { SignerOptions } from "../gate/io/mod.ts";
import type { Style } from "../render/style.ts";

/** An option of a command. */
export interface Flag {
  /** What its value is called in the help, such as "FILE". A switch has none. */
  readonly value?: string;
  readonly repeats?: true;
  readonly help: string;
}

/** A command's own options, by their long names. */
export type Flags = Readonly<Record<string, Flag>>;

type ValueOf<F extends Flag> = F extends { repeats: true } ? string[]
  : F extends { value: string } ? string | undefined
  : boolean;

/** One call of a command. */
export interface Call<F extends Flags = Flags> {
  /** Its arguments, as many as it takes. */
  readonly args: readonly string[];
  /** What follows `--`, for a command that runs it. */
  readonly rest: readonly string[];
  readonly flags: { readonly [Name in keyof F]: ValueOf<F[Name]> };
  /** What `-C`, `--base` and `--as` say, to be passed on to the library. */
  readonly shared: Omit<SignerOptions, "home"> & { readonly cwd: string };
  /** For standard error, where progress goes. */
  readonly progressStyle: Style;
  /** A path that was typed, as seen from the folder that `-C` names. */
  path(typed: string): string;
}

/** What a command has to say. */
export interface Output {
  /** Printed for `--json`. */
  readonly json: unknown;
  /** Printed otherwise. */
  text(style: Style): string;
  /** 0 holds, 1 does not hold, 2 a fact was refuted. By default 0. */
  readonly exitCode?: 0 | 1 | 2;
}

/** A thin face over one call of the library. */
export interface Command<F extends Flags = Flags> {
  /** What follows its name, such as "ID [--strict]". One for each form. */
  readonly usage: string | readonly string[];
  /** What the one-line summary leaves out. */
  readonly about?: string;
  readonly example: string;
  /** How many arguments it takes: the least and the most. By default none. */
  readonly arity?: readonly [least: number, most: number];
  /** Whether what follows `--` is a command to run, not more arguments. */
  readonly takesCommand?: boolean;
  readonly flags?: F;
  /** Undefined if it has printed all that there is, as a server does. */
  run(call: Call<F>): Promise<Output | undefined>;
}

/** Declares a command, so that its flags' types follow from their descriptions. */
export function command<const F extends Flags = Record<never, Flag>>(definition: Command<F>): Command {
  return definition as Command;
}
