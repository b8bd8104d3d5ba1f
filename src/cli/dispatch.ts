import { AssayError } from "../host/error.ts";
import { isRecord } from "../host/json.ts";
import { suggestion } from "../host/wording.ts";
import { safe } from "../render/style.ts";
import { asksFor, parseCall, splitName } from "./arguments.ts";
import type { Call, Command, Output } from "./command.ts";
import { COMMANDS, type Listing } from "./commands.ts";
import { explain } from "./failure.ts";
import { commandHelp, overview } from "./help.ts";
import { printLine, styleFor } from "./terminal.ts";

/** Runs the command that the arguments name. Whatever goes wrong ends in a message and a hint. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  const { name, others } = splitName(argv);
  const json = asksFor("--json", others);
  let listing: Listing | undefined;
  try {
    const wantsHelp = name === "help" || asksFor("--help", others) || asksFor("-h", others);
    const wanted = name === "help" ? splitName(others).name : name;
    if (wanted === undefined) {
      const text = overview(styleFor(Deno.stdout), asksFor("--all", others));
      printLine(wantsHelp || argv.length === 0 ? Deno.stdout : Deno.stderr, text);
      return wantsHelp || argv.length === 0 ? 0 : 3;
    }
    listing = commandNamed(wanted);
    const { default: command } = await listing.load();
    if (wantsHelp) {
      printLine(Deno.stdout, commandHelp(listing, command, styleFor(Deno.stdout)));
      return 0;
    }
    const output = await runNamingSigner(command, parseCall(listing.name, command, others));
    if (output) {
      printLine(Deno.stdout, json ? JSON.stringify(output.json, null, 2) : output.text(styleFor(Deno.stdout)));
    }
    return output?.exitCode ?? 0;
  } catch (error) {
    const { message, hint, exitCode, text } = explain(error, listing?.needs, argv);
    printLine(Deno.stderr, text(styleFor(Deno.stderr)));
    if (json) printLine(Deno.stdout, JSON.stringify({ error: message, hint }, null, 2));
    return exitCode;
  }
}

/** Whatever a command signs, it says who signed: in its JSON, and on standard error, even if it then fails. */
async function runNamingSigner(command: Command, call: Call): Promise<Output | undefined> {
  let signedBy: { name: string; roles: readonly string[] } | undefined;
  try {
    const output = await command.run({ ...call, shared: { ...call.shared, onSigned: (by) => void (signedBy = by) } });
    return signedBy && isRecord(output?.json) ? { ...output, json: { ...output.json, signedBy } } : output;
  } finally {
    if (signedBy) printLine(Deno.stderr, safe(`signed as ${signedBy.name} (${signedBy.roles.join(", ")})`));
  }
}

function commandNamed(wanted: string): Listing {
  const listing = COMMANDS.find(({ name }) => name === wanted);
  if (listing) return listing;
  const hint = suggestion(wanted, COMMANDS.map(({ name }) => name));
  throw new AssayError(
    `There is no command "${wanted}"`,
    hint.startsWith("did") ? hint : "`assay --help --all` lists them",
  );
}
