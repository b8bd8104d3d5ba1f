// No input here is a command: whatever runs is a check of the base's policy.

import { giveUp } from "../../agents/commands/give_up.ts";
import { claim, claims } from "../../gate/commands/claims.ts";
import { gate } from "../../library/gate.ts";
import { respond } from "../../gate/commands/respond.ts";
import type { GateReport } from "../../gate/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { oneOf } from "../../host/parsing/mod.ts";
import { SCOPES, VERDICTS } from "../../ledger/mod.ts";
import { attest } from "../../prove/commands/attest.ts";
import { prove } from "../../library/prove.ts";
import { review } from "../../library/review.ts";
import type { RunResult } from "../../prove/io/mod.ts";
import { claimsText, claimText } from "../../render/claims.ts";
import { giveUpText } from "../../render/give_up.ts";
import { respondText, reviewText } from "../../render/review.ts";
import { attestText, proveText } from "../../render/runs.ts";
import { paragraphs, PLAIN } from "../../render/style.ts";
import { gateText } from "../../render/summary/text.ts";
import type { Connection } from "../connection.ts";
import { flag, text, type Tool, tool, whole } from "../tool.ts";

const id = text("A claim's id, or any unique start of it");

/** The tools that make, judge and show evidence. */
export const EVIDENCE_TOOLS: Readonly<Record<string, Tool>> = {
  gate: tool({
    description: "Decides whether the change may merge, and says what is left to do. It runs nothing.",
    access: "reads",
    input: {},
    async call(_, connection) {
      const report = connection.told(await gate(connection.project));
      return { json: report, text: gateText(report, PLAIN) };
    },
  }),

  list_claims: tool({
    description: "The ledger's latest claims, oldest first, each with its status and whether it is fresh.",
    access: "reads",
    input: { limit: v.optional(whole(1, "The most to list"), 40) },
    async call({ limit }, { project }) {
      const all = await claims(project);
      const latest = { ...all, claims: all.claims.slice(-limit) };
      return { json: { total: all.claims.length, ...latest }, text: claimsText(latest, PLAIN) };
    },
  }),

  get_claim: tool({
    description:
      "One claim: what ran, the tests that did not pass, the end of its output, and all that was said of it.",
    access: "reads",
    input: { id },
    async call({ id }, { project }) {
      const detail = await claim(id, project);
      const tests = detail.tests.filter(({ outcome }) => outcome !== "passed");
      return { json: { ...detail, tests }, text: claimText(detail, PLAIN) };
    },
  }),

  prove: tool({
    description:
      "Runs every check that the change owes and has no fresh pass for, signs what was seen, and says what is left.",
    access: "runs",
    input: { all: flag("Run every check whole") },
    async call({ all }, connection, run) {
      const report = withGateTold(await prove({ ...connection.signer(), ...run, all }), connection);
      const output = await failedOutput(report.runs, connection);
      return { json: { ...report, output }, text: proveText(report, PLAIN) };
    },
  }),

  attest: tool({
    description: "Runs the policy's check for one predicate on some modules, and signs one claim. Prefer prove.",
    access: "runs",
    input: {
      predicate: text("Such as tests-pass or lint-clean"),
      subjects: v.array(text("A module")),
      scope: v.optional(oneOf(SCOPES)),
      supersedes: v.optional(text("The id of your own claim that this one replaces")),
    },
    async call(input, connection, run) {
      const report = await attest({ ...input, ...connection.signer(), ...run });
      const output = await failedOutput([report], connection);
      const text = paragraphs(attestText(report, PLAIN), output && `It ended with:\n${output}`);
      return { json: { ...report, output }, text };
    },
  }),

  review: tool({
    description: "Judges somebody else's claim. It needs a server that was started as a reviewer.",
    access: "runs",
    input: {
      id: text('A claim\'s id, or "pending" for all fresh claims that wait'),
      verdict: oneOf(VERDICTS),
      reason: v.optional(text("What you checked, or what you found")),
      replay: flag("Run the claim's check again, and accept only if the outcomes agree"),
      override: flag("Accept although the same check also failed on this code"),
    },
    async call(input, connection, run) {
      const report = withGateTold(
        await review({ ...input, ...connection.signer(), ...run, onlyPolicyChecks: true }),
        connection,
      );
      return { json: report, text: reviewText(report, PLAIN) };
    },
  }),

  respond: tool({
    description: "Answers a reviewer's counter to your claim: accept-finding withdraws it, contest hands it back.",
    access: "writes",
    input: {
      id,
      response: oneOf(["accept-finding", "contest"]),
      reason: v.optional(text("For a contest: the harm that following the finding would do")),
    },
    async call(input, connection) {
      const report = await respond({ ...input, ...connection.signer() });
      return { json: report, text: respondText(report, PLAIN) };
    },
  }),

  give_up: tool({
    description: "Records, for a person, that you could not finish. The gate stays shut, and you may stop.",
    access: "writes",
    input: { reason: text("What stands in the way") },
    async call({ reason }, connection) {
      const report = withGateTold(await giveUp({ ...connection.signer(), reason }), connection);
      return { json: report, text: giveUpText(report, PLAIN) };
    },
  }),
};

function withGateTold<Report extends { gate: GateReport }>(report: Report, connection: Connection): Report {
  return { ...report, gate: connection.told(report.gate) };
}

/** The end of the first failed check's output, since a client has no terminal that would have shown it. */
async function failedOutput(runs: readonly RunResult[], { project }: Connection): Promise<string | undefined> {
  const failed = runs.find(({ result, tree }) => result === "failed" && tree !== "base")?.claim;
  return failed ? (await claim(failed, project)).run?.output.tail || undefined : undefined;
}
