import { commandLine } from "../../../host/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";
import type { Check } from "../../policy/check.ts";
import { preparationOf } from "../preparation/mod.ts";
import { withoutOutputs } from "./placeholders.ts";
import { commandsFor, wholeCommandFor } from "./selection.ts";
import { OUTPUT_PLACEHOLDER, TESTS } from "./words.ts";

/**
 * A line for `sh` that runs a whole check from the project's root. Undefined if it cannot do without a placeholder.
 * `programs` are the folders that must come first on the path, from the check's own.
 */
export function lineByHand(check: Check, snapshot: Snapshot, programs: readonly string[] = []): string | undefined {
  // An argument with a space is a script of its own, which cannot be left out.
  if (check.run.some((word) => /\s/.test(word) && (word.includes(TESTS) || OUTPUT_PLACEHOLDER.test(word)))) return;
  const command = withoutOutputs(wholeCommandFor(check, snapshot) ?? commandsFor(check, [], snapshot)[0]!);
  if (!command) return undefined;
  const variables = Object.entries(check.env ?? {}).filter(([, value]) => !OUTPUT_PLACEHOLDER.test(value))
    .map(([name, value]) => `${name}=${commandLine([value])} `).join("");
  const path = programs.length > 0
    ? `PATH=${programs.map((folder) => `"$PWD"/${commandLine([folder])}:`).join("")}"$PATH" `
    : "";
  const line = [...preparationOf(check, snapshot), command].map((words) => path + variables + commandLine(words)).join(
    " && ",
  );
  return (check.cwd ?? ".") === "." ? line : `(cd ${commandLine([check.cwd!])} && ${line})`;
}
