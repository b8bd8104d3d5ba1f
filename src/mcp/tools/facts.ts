// Paths stay inside the project, and no claim may start an engine or run code.

import { checkFacts } from "../../facts/commands/check.ts";
import { addNote, handoff } from "../../facts/commands/handoff.ts";
import { listFacts } from "../../facts/commands/list.ts";
import { checkRequiredFacts, recordFacts } from "../../facts/commands/record.ts";
import { replayReceipt, replayRecordedFacts } from "../../facts/commands/replay_facts.ts";
import { KINDS } from "../../facts/kinds/mod.ts";
import type { FactReplay } from "../../facts/mod.ts";
import { openProject, openSession } from "../../gate/io/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { AssayError, decodeText, isRecord } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";
import { findClaim, findEntry, shortId } from "../../ledger/mod.ts";
import { replayClaim, type RunOptions } from "../../prove/io/mod.ts";
import { renderFactReport, renderFacts } from "../../render/facts.ts";
import { renderFactReplay } from "../../render/facts_replay.ts";
import { DEFAULT_HANDOFF_BUDGET, renderHandoff } from "../../render/handoff.ts";
import { claimReplayText } from "../../render/runs.ts";
import { paragraphs, PLAIN, safe } from "../../render/style.ts";
import { estimateTokens } from "../../render/tokens.ts";
import type { Connection } from "../connection.ts";
import { type Answer, anyObject, flag, text, type Tool, tool, whole } from "../tool.ts";
import { fileAt } from "./read.ts";

const NO_PROGRAMS = { runEngines: false, allowCode: false } as const;
const KIND_LIST = Object.entries(KINDS).map(([name, { summary }]) => `${name}: ${summary}`).join("\n");

/** The tools for single statements, and for what the next agent may rely on. */
export const FACT_TOOLS: Readonly<Record<string, Tool>> = {
  check: tool({
    description: "Judges statements about files with a deterministic checker, and gives a receipt. A claim is like " +
      '{"kind": "field", "path": "package.json", "pointer": "/name", "expected": "shop"}, and may have id, depends_on ' +
      `and observe. Kinds that need an engine or run code are inconclusive here. The kinds:\n${KIND_LIST}`,
    access: "writes",
    input: {
      claims: v.optional(v.array(anyObject), []),
      file: v.optional(text("The file of the claims that name no path")),
      record: flag("Sign the results into the ledger, for the gate and the hand-off"),
      required: flag("Judge the claims files that the policy requires of this change, in place of claims"),
    },
    async call({ claims, file, record, required = false }, connection) {
      if (required === claims.length > 0) throw new AssayError("Cannot tell what to check", "give claims, or required");
      const options = { ...record ? connection.signer() : connection.project, ...NO_PROGRAMS };
      if (required) {
        const reports = await checkRequiredFacts({ ...options, record });
        const texts = reports.map((report) => `${safe(report.claimsFile)}: ${renderFactReport(report, PLAIN)}`);
        return { json: { reports }, text: paragraphs(...texts) || "This change owes no facts." };
      }
      await reachAll(connection, { file, claims });
      const report = await (record ? recordFacts : checkFacts)(claims, {
        ...options,
        file,
        confineTo: connection.repo.root,
      });
      return { json: report, text: renderFactReport(report, PLAIN) };
    },
  }),

  facts: tool({
    description: "The facts that were recorded, newest first, each with its verdict and whether it is fresh.",
    access: "reads",
    input: {},
    async call(_, { project }) {
      const facts = await listFacts(project);
      return { json: { facts }, text: renderFacts(facts, PLAIN) };
    },
  }),

  handoff: tool({
    description: "What you may rely on from earlier work: fresh facts, constraints, what to check again, and notes.",
    access: "reads",
    input: { budget: v.optional(whole(20, "The most tokens to write"), DEFAULT_HANDOFF_BUDGET) },
    async call({ budget }, { project }) {
      const text = renderHandoff(await handoff(project), budget);
      return { json: { text, tokens: estimateTokens(text), budget }, text };
    },
  }),

  note: tool({
    description: "Leaves a note for the next agent, labelled as unverified. For what can be checked, use check.",
    access: "writes",
    input: { text: text("What the next agent should know") },
    async call({ text }, connection) {
      const note = await addNote(text, connection.signer());
      return { json: note, text: `Recorded ${shortId(note.record)} as an unverified note.` };
    },
  }),

  replay: tool({
    description: "Does again what a ledger entry or a receipt stands for, and compares. It signs nothing.",
    access: "runs",
    input: {
      id: v.optional(text("The id of a claim, or of recorded facts")),
      receipt: v.optional(v.union([text("A receipt's file"), anyObject])),
    },
    async call({ id, receipt }, connection, run) {
      if (id !== undefined && receipt === undefined) return replayEntry(id, connection, run);
      if (id !== undefined || receipt === undefined) {
        throw new AssayError("Cannot tell what to replay", "give one of id and receipt");
      }
      const given = typeof receipt === "string" ? decodeText((await fileAt(connection, receipt)).bytes) : receipt;
      const report = typeof given === "string" ? tryJsonc(given) : given;
      if (isRecord(report)) await reachAll(connection, isRecord(report.receipt) ? report.receipt : report);
      return factsAnswer(
        await replayReceipt(given, { cwd: connection.repo.root, confineTo: connection.repo.root, ...NO_PROGRAMS }),
      );
    },
  }),
};

/** A refutation shows what a file holds, so checking a file is reading it. */
async function reachAll(connection: Connection, { file, claims }: { file?: unknown; claims?: unknown }): Promise<void> {
  const paths = [file, ...Array.isArray(claims) ? claims.filter(isRecord).map(({ path }) => path) : []];
  for (const path of new Set(paths)) if (typeof path === "string") await connection.reach(path);
}

async function replayEntry(id: string, { project }: Connection, run: RunOptions): Promise<Answer> {
  const session = await openSession(await openProject(project));
  const { ledger } = session.journal;
  const entry = findEntry(ledger, id);
  if (entry.type === "record") return factsAnswer(await replayRecordedFacts(entry, { ...project, ...NO_PROGRAMS }));
  const replay = await replayClaim(session, findClaim(ledger, id).claim, undefined, { ...run, onlyPolicyChecks: true });
  return { json: { of: "claim", ...replay }, text: claimReplayText(replay, PLAIN) };
}

function factsAnswer(replay: FactReplay): Answer {
  return { json: { of: "facts", ...replay }, text: renderFactReplay(replay, PLAIN) };
}
