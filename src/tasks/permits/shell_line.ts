// Reads the line that an agent gives its shell. Nothing is expanded, and PowerShell is read as if it were Bash.

import { type Command, forEachChild, parseShell, type SyntaxNode } from "../../host/libraries/unbash.ts";
import type { Resource } from "./resource.ts";

/** One program and its arguments, wherever in a line it stands. */
export interface ShellCommand {
  /** With the assignments before it, and without quotes. */
  readonly words: readonly string[];
  /** The same words, with each backslash taken for the separator of a Windows path. */
  readonly paths: readonly string[];
  /** The files that its output is sent to. */
  readonly outputs: readonly string[];
  /** The text that the line gives it to read. */
  readonly input?: string;
  /** The folders that `cd` has moved through before it. */
  readonly folders: readonly string[];
}

/** All else expands, redirects or decides. */
const PLAIN = new Set([
  ...["Script", "Statement", "AndOr", "Pipeline", "Command", "Assignment"],
  ...["Word", "Literal", "SingleQuoted", "DoubleQuoted", "Glob"],
]);
const OWN_PROCESS = new Set(["Subshell", "CommandExpansion", "ProcessSubstitution"]);
/** Bash passes over a stray bracket, where PowerShell would run what is in it. */
const BRACKETS = /[$(){}\\]/;
const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs;
const HARMLESS_REDIRECTION = /^(?:2>&1|[12]?> ?\/dev\/null)$/;

/** The commands of a line, and whether the line does nothing but run them as they are written. */
export function readLine(text: string, start: readonly string[] = []): { commands: ShellCommand[]; isPlain: boolean } {
  const line = text.replace(/\r\n?/g, "\n");
  const script = parseShell(line);
  const commands: ShellCommand[] = [];
  let [isPlain, folders] = [!script.errors?.length && !BRACKETS.test(line.replace(QUOTED, "")), start];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Redirect" && HARMLESS_REDIRECTION.test(line.slice(node.pos, node.end))) return;
    isPlain &&= PLAIN.has(node.type);
    const before = folders;
    if (node.type === "Redirected") commands.push({ words: [], paths: [], outputs: outputsOf(node), folders });
    if (node.type === "Command") commands.push(commandOf(node, folders));
    const { words: [program = ""] = [], paths = [] } = node.type === "Command" ? commands.at(-1)! : {};
    forEachChild(node, visit);
    if (OWN_PROCESS.has(node.type)) folders = before;
    if (/^(?:cd|pushd|set-location)$/i.test(program)) folders = [...folders, paths.length > 1 ? paths.at(-1)! : "~"];
  };
  visit(script);
  return { commands, isPlain };
}

/** Each command of a shell line. A line with expansions or redirections may also do anything at all. */
export function commandsOf(line: string): Resource[] {
  const { commands, isPlain } = readLine(line);
  const named = commands.flatMap(({ words }): Resource[] => words.length > 0 ? [{ kind: "command", words }] : []);
  return isPlain && named.length > 0 ? named : [...named, { kind: "any" }];
}

function commandOf(command: Command, folders: readonly string[]): ShellCommand {
  const given = [...command.prefix.filter((part) => part.type === "Assignment"), command.name ?? [], ...command.args];
  const parts = given.flat().map((part) => part.type === "Word" ? part : assigned(part.name, part.value));
  const input = command.redirects.map((each) =>
    each.type === "HereDoc" ? each.body.text : each.type === "HereString" ? each.target?.value : undefined
  ).findLast(Boolean);
  return {
    words: parts.map(({ value }) => value),
    paths: parts.map(pathOf),
    outputs: outputsOf(command),
    input,
    folders,
  };
}

function assigned(name: string, value: SyntaxNode): { text: string; value: string } {
  const word = `${name}=${value.type === "Word" ? value.value : ""}`;
  return { text: word, value: word };
}

function outputsOf({ redirects }: Pick<Command, "redirects">): string[] {
  return redirects.flatMap((each) =>
    each.type === "Redirect" && each.operator.includes(">") && each.target ? [pathOf(each.target)] : []
  ).filter((path) => !/^(?:\d|-|\/dev\/.*|\$null|nul)$/i.test(path));
}

/** Before a letter or a dot, a backslash has nothing to escape. */
function pathOf({ text, value }: { text: string; value: string }): string {
  return /\\[\w.]/.test(text) ? text.replace(/["']/g, "").replaceAll("\\", "/") : value;
}
