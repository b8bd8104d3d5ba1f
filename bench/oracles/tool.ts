// What the oracles that run a toolchain share.

import { relative, resolve, sep } from "../../src/host/libraries/os_path.ts";

/** One file's need of another. */
export type Edge = [from: string, to: string];

/** Runs a command and gives what it printed. Throws if it fails. */
export async function outputOf(cwd: string, [command = "", ...args]: readonly string[]): Promise<string> {
  const { success, stdout } = await new Deno.Command(command, { args, cwd, stderr: "inherit" }).output();
  if (!success) throw new Error(`${command} ${args.slice(0, 3).join(" ")} failed`);
  return new TextDecoder().decode(stdout);
}

/** A path as the graph names it. `base` is where a relative one starts. */
export function inCheckout(checkout: string, base: string, path: string): string {
  return relative(checkout, resolve(base, path)).replaceAll(sep, "/");
}

/** An edge from each of some files to each of others. */
export function between(from: readonly string[], to: readonly string[]): Edge[] {
  return from.flatMap((user) => to.map((used): Edge => [user, used]));
}

/** What the first rule of a compiler's Makefile fragment depends on. */
export function prerequisites(rules: string): string[] {
  const [rule = ""] = rules.replace(/\\\r?\n/g, " ").split("\n");
  const words = rule.slice(rule.indexOf(": ") + 2).match(/(\\ |\S)+/g) ?? [];
  return words.map((word) => word.replaceAll("\\ ", " "));
}
