import type { Snapshot } from "../../snapshot/mod.ts";
import { commandsOfCheck } from "../policy/check_commands.ts";
import type { NamedCheck, Policy } from "../policy/policy.ts";
import { checksBeside } from "./runners/mod.ts";
import { ownCommandOf } from "./runners/own_command.ts";
import { listingOf } from "./selection/listing.ts";

/**
 * A check that was made from a test task, and has no `prepare`, still stands for all of that task. This adds the
 * checks for the rest of it, as the base has it.
 */
export function withImpliedChecks(policy: Policy, base: Snapshot): Policy {
  const listing = listingOf(base);
  const tests = policy.checks.filter(({ predicate }) => predicate === "tests-pass");
  const implied = [...Map.groupBy(tests, ({ cwd = "." }) => cwd)].flatMap(([folder, checks]) => {
    if (checks.some(({ prepare, report }) => prepare || !report)) return [];
    const beside = checksBeside(folder, tests, listing);
    // Most tasks leave nothing over, and telling how a check was made takes reading the project's CI.
    const made = beside.length > 0 && checks.find((check) => ownCommandOf(check, listing)?.isDetected);
    if (!made) return [];
    return beside.map((check, at): NamedCheck => (
      { ...check, name: `${made.name} (task${at > 0 ? ` ${at + 1}` : ""})`, scope: "cone", platform: made.platform }
    ));
  });
  if (implied.length === 0) return policy;
  const otherChecks = [...policy.graph.otherChecks ?? [], ...implied.map(commandsOfCheck)];
  return { ...policy, checks: [...policy.checks, ...implied], graph: { ...policy.graph, otherChecks } };
}
