import { AssayError } from "../error.ts";
import { IS_WINDOWS } from "./program.ts";

/** A program and its arguments, in the form in which the system starts it. */
export interface Launch {
  readonly program: string;
  readonly args: string[];
  readonly windowsRawArguments?: boolean;
}

/** No AutoRun commands, and no expansion of `!name!`. The quoting of `%` needs the extensions. */
const CMD_SWITCHES = ["/d", "/e:on", "/v:off", "/s", "/c"];
const LONGEST_CMD_LINE = 8191;

/** How to start a program. Only a shell can join two streams or start a batch file, and it expands nothing. */
export async function launchOf(
  program: string,
  args: readonly string[],
  joinStreams: boolean,
  windows = IS_WINDOWS,
): Promise<Launch> {
  const isBatch = windows && /\.(cmd|bat)$/i.test(program);
  if (!isBatch && !joinStreams) return { program, args: [...args] };
  if (!windows) return { program: "/bin/sh", args: ["-c", 'exec "$0" "$@" 2>&1', program, ...args] };

  const refusal = (what: string): AssayError =>
    new AssayError(`Cannot run ${program}: cmd.exe takes no ${what}`, "put the command into a script, and run that");
  if (args.some((word) => /[\r\n]/.test(word))) throw refusal("argument with a line break");
  const { quoteArgument, quoteProgram } = await import("../libraries/cmd_quoting.ts");
  const line = [quoteProgram(program), ...args.map(quoteArgument), ...joinStreams ? ["2>&1"] : []].join(" ");
  const words = [...CMD_SWITCHES, `"${line}"`];
  if (`cmd.exe ${words.join(" ")}`.length > LONGEST_CMD_LINE) throw refusal("more than 8,191 characters");
  return { program: "cmd.exe", args: words, windowsRawArguments: true };
}
