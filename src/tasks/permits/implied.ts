// What a shell line plainly does besides running its commands: it changes files, and it has Assay sign.
// These are known from a few programs' words, so they are never all that a line does. Only deny rules look at them.

import { nameOf } from "../../host/mod.ts";
import { isOutside } from "./resource.ts";
import { readLine, type ShellCommand } from "./shell_line.ts";

/** Something that a line does. */
export type Implied =
  /** The path starts at the line's folder, and may hold wildcards. If it is a folder, `names` are put into it. */
  | {
    readonly kind: "file";
    readonly effect: "write" | "destroy";
    readonly path: string;
    readonly names?: readonly string[];
  }
  /** A command that another one starts. Assay is called `assay`, however it is started. */
  | { readonly kind: "command"; readonly words: readonly string[] }
  /** Without a name, it is whichever human's key is there. */
  | { readonly kind: "signer"; readonly name?: string };

/** A command from its program on. `operands` are those of its arguments that are no options. */
interface Call extends ShellCommand {
  readonly operands: readonly string[];
}

/** These start a program that stands later among their words. */
const WRAPPER = /^(?:\w+=.*|sudo|doas|env|command|exec|time|timeout|nice|nohup|xargs)$/s;
/** These can start Assay. Their other words are their own: `npm rm` names no file. */
const LAUNCHER = /^(?:deno|node|npx|npm|pnpm|yarn|bunx?)$/;
/** Its command, its package, or a checkout. A relative cli.ts is most likely the project's own. */
const ASSAY =
  /^(?:(?:.*\/)?assay(?:\.(?:exe|cmd|ps1))?|(?:\w+:)?@assay\/cli(?:@.*)?|(?:\/|\w:\/|.*assay).*\/cli\.ts)$/i;

/** By the name of a program, in any case, as Windows has it. */
const PROGRAMS: readonly (readonly [name: RegExp, implies: (call: Call) => Implied[]])[] = [
  [/^(?:rm|unlink|shred|del|erase|rd|remove-item)$/, (call) => files("destroy", call, call.operands)],
  [/^(?:tee|sponge|truncate|chmod|(?:set|add|clear)-content|out-file|new-item)$/, written],
  [
    /^(?:sed|perl|yq)$/,
    (call) => call.words.some((word) => /^-[a-zE0]*i|^--in-?place/.test(word)) ? written(call) : [],
  ],
  [/^(?:cp|ln|copy|copy-item)$/, copied],
  [/^(?:mv|move|ren|(?:move|rename)-item)$/, (call) => [...files("destroy", call, sourcesOf(call)), ...copied(call)]],
  [/^(?:sh|bash|zsh|dash|eval|pwsh|powershell|cmd)$/, scripted],
];

/** What the commands of a line imply. */
export function impliedBy(line: string): Implied[] {
  const { commands } = readLine(line);
  const names = commands.flatMap(({ words }) => words.flatMap((word) => /^ASSAY_AS=(.+)/.exec(word)?.[1] ?? []));
  const implied = commands.flatMap(impliedByCommand);
  const runsAssay = implied.some((each) => each.kind === "command" && each.words[0] === "assay");
  return [...implied, ...runsAssay ? names.map((name) => ({ kind: "signer", name } as const)) : []];
}

function impliedByCommand(command: ShellCommand): Implied[] {
  const { words, paths } = command;
  const outputs = files("write", command, command.outputs);
  const first = programOf(paths[0] ?? "");
  const isWrapped = WRAPPER.test(first);
  const changesFiles = ["rm", "mv"].includes(words[1] ?? "") && !words.includes("--cached");
  for (const [at, path] of paths.entries()) {
    const isProgram = at === 0 || isWrapped || at === 1 && first === "git" && changesFiles;
    const implies = ASSAY.test(path) && (isProgram || LAUNCHER.test(first))
      ? signed
      : isProgram && PROGRAMS.find(([name]) => name.test(programOf(path)))?.[1];
    if (!implies) continue;
    const operands = paths.slice(at + 1).filter((word) => word !== "" && !word.startsWith("-"));
    return [...outputs, ...implies({ ...command, words: words.slice(at), operands })];
  }
  return outputs;
}

function programOf(word: string): string {
  return word.includes("=") ? word : nameOf(word).toLowerCase().replace(/\.exe$/, "");
}

function files(effect: "write" | "destroy", { folders }: ShellCommand, paths: readonly string[]): Implied[] {
  const placed = (path: string): string =>
    folders.reduceRight(
      (below, folder) => isOutside(below) && !below.startsWith("..") ? below : `${folder}/${below}`,
      path,
    );
  return paths.map((path) => ({ kind: "file", effect, path: placed(path) }));
}

function written(call: Call): Implied[] {
  return files("write", call, call.operands);
}

function sourcesOf({ operands }: Call): string[] {
  return operands.slice(0, -1);
}

/** The last operand is a file, or the folder that the others go into. */
function copied(call: Call): Implied[] {
  const names = sourcesOf(call).map(nameOf);
  return files("write", call, call.operands.slice(-1)).map((target) => ({ ...target, names }));
}

/** A shell that is given its script as an argument, or as its input. */
function scripted({ words, input, folders }: Call): Implied[] {
  const flag = words[0] === "eval" ? 0 : words.findIndex((word) => /^(?:-[a-z]*c|-command|\/c)$/i.test(word));
  const { commands } = readLine(flag < 0 ? input ?? "" : words.slice(flag + 1).join(" "), folders);
  return commands.flatMap((command) => [{ kind: "command", words: command.words }, ...impliedByCommand(command)]);
}

function signed({ words: [, ...args] }: Call): Implied[] {
  const own = args.slice(0, args.includes("--") ? args.indexOf("--") : undefined);
  if (own.includes("--help") || own.includes("-h")) return [];
  const name = own.map((word, at) => own[at - 1] === "--as" ? word : /^--as=(.+)/.exec(word)?.[1]).find(Boolean);
  const action = own.find((word, at) => !word.startsWith("-") && !["--as", "--base", "-C"].includes(own[at - 1] ?? ""));
  return [
    { kind: "command", words: ["assay", ...args] },
    ...action === "approve" ? [{ kind: "signer" } as const] : [],
    ...name === undefined ? [] : [{ kind: "signer", name } as const],
  ];
}
