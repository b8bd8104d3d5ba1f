import { AssayError, messageOf } from "../host/error.ts";
import { entryPointOf, npmFolderOf } from "../host/version.ts";
import { commandLine } from "../host/wording.ts";
import { defused } from "../render/annotations.ts";
import { safe, type Style } from "../render/style.ts";
import { GRANTS, type Needs } from "./grants.ts";

/** What to tell somebody whose command did not finish. */
export interface Failure {
  readonly message: string;
  readonly hint: string;
  readonly exitCode: number;
  text(style: Style): string;
}

/** What a shell reports for a process that Ctrl-C ended. */
const INTERRUPTED = 130;

/** Turns anything that was thrown into a message and a hint. */
export function explain(error: unknown, needs: Needs | undefined, argv: readonly string[]): Failure {
  if (error instanceof AssayError) return failure(error.message, error.hint, error.exitCode);
  const message = messageOf(error);
  if (error instanceof Deno.errors.NotCapable) {
    const line = lineToRun(grantsFor(message, needs), argv);
    return failure(`Deno has not granted what this command needs: ${message.split(", run again")[0]}`, `run: ${line}`);
  }
  if (error instanceof DOMException && error.name === "AbortError") {
    return failure("Interrupted", "the run under way was not recorded", INTERRUPTED);
  }
  if (/\(os error \d+\)/.test(message)) {
    const isFull = /no space|not enough space|quota/i.test(message);
    return failure(
      message,
      isFull ? "free some space and run it again: nothing was half-written" : "check that path and its permissions",
    );
  }
  return failure(
    `Assay failed unexpectedly: ${message}`,
    "this is a fault in Assay: please report it, with the command that you ran",
  );
}

/** The command line that starts Assay again, with these permissions and arguments. */
export function lineToRun(grants: readonly string[], argv: readonly string[]): string {
  const main = Deno.mainModule;
  const start = npmFolderOf(main) ? ["assay", ...grants] : ["deno", "run", ...grants, entryPointOf(main)];
  return commandLine([...start, ...argv]);
}

function failure(message: string, hint: string, exitCode = 3): Failure {
  // An error may quote a file of the change, in a log that obeys commands.
  const text = (style: Style): string =>
    defused(`${style.bad("error:")} ${safe(message)}\n${style.bold("hint:")} ${safe(hint)}`);
  return { message, hint, exitCode, text };
}

/** The command's usual permissions, or the next wider set if it is an option that asked for more. */
function grantsFor(refusal: string, needs: Needs | undefined): readonly string[] {
  const usual = GRANTS[needs ?? "run"];
  const [, kind = "", what = ""] = /Requires (\w+) access(?: to "([^"]*)")?/.exec(refusal) ?? [];
  if (what === "ASSAY_HMAC_KEY" && !usual.some((grant) => grant === "--allow-env")) {
    return [...usual, `--allow-env=${what}`];
  }
  const allows = (grant: string): boolean => {
    const [flag, names] = grant.split("=");
    return flag === `--allow-${kind}` && (names === undefined || names.split(",").includes(what));
  };
  const sets = Object.values(GRANTS);
  return sets.slice(sets.indexOf(usual)).find((grants) => grants.some(allows)) ?? [...usual, `--allow-${kind}`];
}
