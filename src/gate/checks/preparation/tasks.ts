// What a Makefile's `test` target and Deno's `test` task have done first.

import { rulesFor } from "../../../graph/mod.ts";
import { childOf, extensionOf, nameOf, simpleCommands } from "../../../host/mod.ts";
import { tryJsonc } from "../../../host/parsing/mod.ts";
import type { Listing } from "../selection/listing.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import { BUILD_WORD } from "./npm.ts";

const RUNNER = /^(pytest|unittest|manage\.py|django|go|cargo|deno|rspec|jest|vitest|mocha|node|mvnw?|gradlew?)$/;

/**
 * Makes the uncommitted files that `make test` needs, if it starts the check's runner. Other prerequisites are left
 * alone: they install tools and start services as often as they build.
 */
export function makeSteps(run: readonly string[], cwd: string, listing: Listing): string[][] {
  const runner = run.map(nameOf).find((word) => RUNNER.test(word));
  const rules = runner ? rulesFor(listing.text(childOf(cwd, "Makefile")), ["test"]) : [];
  if (!rules.some(({ lines }) => lines.some((line) => line.split(/[\s/]+/).includes(runner!)))) return [];
  const isGenerated = (name: string): boolean =>
    /^\w[\w./-]*$/.test(name) && !/venv|node_modules|stamp/.test(name) && extensionOf(name) !== "" &&
    !listing.has(childOf(cwd, name));
  const generated = new Set(rules.map(({ target }) => target).filter(isGenerated));
  return generated.size > 0 ? [["make", ...generated]] : [];
}

/** Runs the tasks that the `test` task depends on, and the builds that it calls. */
export function denoSteps(config: string): string[][] {
  const task = valueAt(tryJsonc(config), "tasks", "test");
  const [script = ""] = stringsOf(valueAt(task, "command") ?? task);
  const called = simpleCommands(script).flatMap(([program, verb, name = ""]) =>
    program === "deno" && verb === "task" && BUILD_WORD.test(name) ? [name] : []
  );
  return [...stringsOf(valueAt(task, "dependencies")), ...called].map((name) => ["deno", "task", name]);
}
