// The step of the action that talks to GitHub. Assay itself opens no connection.

import { AssayError, messageOf } from "../src/host/error.ts";
import { suggestion } from "../src/host/wording.ts";
import { occasionOf, reviewedCommit } from "./event.ts";
import { annotationLines } from "../src/render/annotations.ts";
import { variable } from "./github.ts";
import { prepare } from "./prepare.ts";
import { rerun } from "./rerun.ts";

const COMMANDS = ["ci", "prove", "gate", "rerun"];

async function main(): Promise<void> {
  const [command, event] = [variable("ASSAY_COMMAND"), variable("GITHUB_EVENT_NAME")];
  if (!COMMANDS.includes(command)) {
    throw new AssayError(`The action has no command "${command}"`, suggestion(command, COMMANDS));
  }
  const payload = JSON.parse(await Deno.readTextFile(variable("GITHUB_EVENT_PATH")));
  if (command === "rerun") return console.log(await rerun(variable("ASSAY_WORKFLOW"), reviewedCommit(event, payload)));

  const outputs = Object.entries(await prepare(occasionOf(event, payload)));
  const lines = outputs.map(([name, value]) => `${name}=${value}\n`);
  await Deno.writeTextFile(variable("GITHUB_OUTPUT"), lines.join(""), { append: true });
}

try {
  await main();
} catch (error) {
  const message = error instanceof AssayError ? `${error.message}: ${error.hint}` : messageOf(error);
  console.log(annotationLines([{ severity: "error", title: "could not run", message }]).join("\n"));
  Deno.exit(3);
}
