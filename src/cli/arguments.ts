import { AssayError } from "../host/error.ts";
import { parseArgs } from "../host/libraries/args.ts";
import { isAbsolute, join } from "../host/libraries/os_path.ts";
import { suggestion } from "../host/wording.ts";
import type { Call, Command, Flags } from "./command.ts";
import { styleFor } from "./terminal.ts";

/** The options that mean the same for every command. */
export const SHARED_FLAGS = {
  base: { value: "REF", help: "the branch to compare with (default: the remote's default branch, main or master)" },
  as: { value: "NAME", help: "the identity that signs (default: ASSAY_AS, else the one that fits)" },
  C: { value: "DIR", help: "run as if started in DIR" },
  json: { help: "print JSON" },
} as const satisfies Flags;

/** How a flag is typed. */
export function spelled(name: string): string {
  return name.length === 1 ? `-${name}` : `--${name}`;
}

/** Takes the command's name out of the arguments. The shared options may come before it. */
export function splitName(argv: readonly string[]): { name?: string; others: string[] } {
  const takesValue = (word = ""): boolean => ["--base", "--as", "-C"].includes(word);
  const at = argv.findIndex((word, index) => !word.startsWith("-") && !takesValue(argv[index - 1]));
  return at < 0 ? { others: [...argv] } : { name: argv[at], others: argv.toSpliced(at, 1) };
}

/** Whether a switch is among Assay's own arguments, which end at `--`. */
export function asksFor(flag: string, argv: readonly string[]): boolean {
  return argv.slice(0, argv.includes("--") ? argv.indexOf("--") : undefined).includes(flag);
}

/** Reads a command's arguments, and refuses whatever it does not take. */
export function parseCall(name: string, command: Command, argv: readonly string[]): Call {
  const known: Flags = { ...SHARED_FLAGS, ...command.flags };
  const options = Object.fromEntries(
    Object.entries(known).map(([flag, { value }]) => [flag, { type: value ? "string" as const : "boolean" as const }]),
  );
  const { tokens } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
  const usage = `usage: assay ${name} ${[command.usage].flat().join(`, or: assay ${name} `)}`.trimEnd();

  const given = new Map<string, string[]>();
  const [args, rest]: [string[], string[]] = [[], []];
  let words = args;
  for (const token of tokens) {
    if (token.kind === "positional") words.push(token.value);
    else if (token.kind === "option-terminator") words = command.takesCommand ? rest : args;
    else given.set(token.name, [...given.get(token.name) ?? [], valueOf(token, known, given.has(token.name))]);
  }
  const [least, most] = command.arity ?? [0, 0];
  if (args.length < least) throw new AssayError(`\`assay ${name}\` needs more arguments`, usage);
  if (args.length > most) throw new AssayError(`\`assay ${name}\` does not take "${args[most]}"`, usage);

  const flags = Object.entries(command.flags ?? {}).map(([flag, { value, repeats }]) => {
    if (repeats) return [flag, given.get(flag) ?? []];
    return [flag, value ? given.get(flag)?.[0] : given.has(flag)];
  });
  const cwd = given.get("C")?.[0] ?? ".";
  return {
    args,
    rest,
    flags: Object.fromEntries(flags),
    shared: { cwd, base: given.get("base")?.[0], as: given.get("as")?.[0] },
    progressStyle: styleFor(Deno.stderr),
    path: (typed) => isAbsolute(typed) ? typed : join(cwd, typed),
  };
}

/** Reads a flag's value as a whole number. */
export function wholeNumber(flag: string, text: string | undefined): number | undefined {
  if (text === undefined || /^[1-9]\d{0,8}$/.test(text)) return text === undefined ? undefined : Number(text);
  throw new AssayError(`--${flag} takes a whole number above 0, not "${text}"`, `write it like --${flag} 100`);
}

interface OptionToken {
  readonly name: string;
  readonly rawName: string;
  readonly value?: string;
  readonly inlineValue?: boolean;
}

function valueOf({ name, rawName, value, inlineValue }: OptionToken, known: Flags, seen: boolean): string {
  const flag = Object.hasOwn(known, name) ? known[name] : undefined;
  if (!flag) throw new AssayError(`Unknown option ${rawName}`, suggestion(rawName, Object.keys(known).map(spelled)));
  if (!flag.value) {
    if (value !== undefined) throw new AssayError(`${rawName} takes no value`, `write ${rawName} alone`);
    return "";
  }
  if (value === undefined || (!inlineValue && /^--[\w-]*$/.test(value))) {
    throw new AssayError(
      `${rawName} needs a value`,
      `write ${rawName} ${flag.value}, or ${rawName}=… if it starts with a dash`,
    );
  }
  if (seen && !flag.repeats) throw new AssayError(`${rawName} is given twice`, "keep one of them");
  return value;
}

/** Reads the value of `--shard`. */
export function parseShard(text: string | undefined): { index: number; count: number } | undefined {
  if (text === undefined) return undefined;
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!index) throw new AssayError(`"${text}" names no shard`, "write it like --shard 2/3");
  return { index: Number(index), count: Number(count) };
}
