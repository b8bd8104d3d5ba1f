import { encodeText } from "../text.ts";

/** How to start a program. Both of its outputs are piped. */
export interface SpawnOptions extends Omit<Deno.CommandOptions, "stdin" | "stdout" | "stderr"> {
  /** All of its standard input. */
  readonly input?: string | Uint8Array;
  /** What it reads if it has no `input`: by default, nothing. */
  readonly stdin?: "null" | "inherit";
}

/** The one place where Assay starts a program. It needs no permission but to run that program. */
export function spawn(program: string, { input, stdin = "null", ...options }: SpawnOptions): Deno.ChildProcess {
  const streams = { stdin: input === undefined ? stdin : "piped", stdout: "piped", stderr: "piped" } as const;
  const child = new Deno.Command(program, { ...options, ...streams }).spawn();
  if (input !== undefined) {
    const writer = child.stdin.getWriter();
    // A program may end without reading its input, and its exit code then says why.
    writer.write(typeof input === "string" ? encodeText(input) : input).then(() => writer.close()).catch(() => {});
  }
  return child;
}
