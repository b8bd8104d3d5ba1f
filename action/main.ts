// The step of the action that talks to GitHub. Assay itself opens no connection.

import { AssayError } from "../src/host/error.ts";
import { suggestion } from "../src/host/wording.ts";
import { occasionOf, reviewedCommit } from "./event.ts";
import { annotate, variable, withHint } from "./github.ts";
import { prepareBaseline, preparePullRequest, projectFolder } from "./prepare.ts";
import { rerun } from "./rerun.ts";

const COMMANDS = ["ci", "prove", "gate", "baseline", "observe", "rerun"];

async function main(): Promise<void> {
  const [command, event] = [variable("ASSAY_COMMAND"), variable("GITHUB_EVENT_NAME")];
  if (!COMMANDS.includes(command)) {
    throw new AssayError(`The action has no command "${command}"`, suggestion(command, COMMANDS));
  }
  const payload = JSON.parse(await Deno.readTextFile(variable("GITHUB_EVENT_PATH")));
  if (command === "rerun") {
    const commit = reviewedCommit(event, payload);
    return console.log(await rerun(variable("ASSAY_WORKFLOW"), commit, Deno.env.get("ASSAY_JOB")));
  }

  const outputs = command === "observe"
    ? { project: projectFolder() }
    : command === "baseline"
    ? await prepareBaseline(event)
    : await preparePullRequest(command, occasionOf(event, payload));
  const lines = Object.entries(outputs).map(([name, value = ""]) => `${name}=${value}\n`);
  await Deno.writeTextFile(variable("GITHUB_OUTPUT"), lines.join(""), { append: true });
}

try {
  await main();
} catch (error) {
  annotate("error", "could not run", withHint(error));
  Deno.exit(3);
}
