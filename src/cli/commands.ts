// Every command, in the order of the help. Each is loaded only when it is run.

import type { Command } from "./command.ts";
import type { Needs } from "./grants.ts";

/** A line of the help, and the way to the command. */
export interface Listing {
  readonly name: string;
  readonly summary: string;
  /** What it needs for its usual work. Some options need more, and say so when they are used. */
  readonly needs: Needs;
  load(): Promise<{ default: Command }>;
}

function listing(name: string, needs: Needs, summary: string, load: Listing["load"]): Listing {
  return { name, needs, summary, load };
}

/** The commands, by heading. */
// deno-fmt-ignore
export const SECTIONS: Readonly<Record<string, readonly Listing[]>> = {
  "Get a change through": [
    listing("gate", "git", "decide whether the change may merge", () => import("./commands/gate.ts")),
    listing("prove", "run", "run what the change owes, and sign what was seen", () => import("./commands/prove.ts")),
    listing("ci", "run", "run the checks, read the pull request's approvals, and gate", () => import("./commands/ci.ts")),
    listing("baseline", "run", "keep what passes and fails on the base, for ci to compare with", () => import("./commands/baseline.ts")),
    listing("review", "sign", "judge somebody else's claims", () => import("./commands/review.ts")),
    listing("approve", "sign", "sign, as a human, the approvals that are owed", () => import("./commands/approve.ts")),
    listing("respond", "sign", "answer a reviewer's finding", () => import("./commands/respond.ts")),
    listing("attest", "run", "run one command, and record one claim", () => import("./commands/attest.ts")),
    listing("replay", "run", "run a claim or a receipt again, and compare", () => import("./commands/replay.ts")),
  ],
  "Look": [
    listing("blast", "git", "what a change reaches", () => import("./commands/blast.ts")),
    listing("obligation", "git", "what the change owes", () => import("./commands/obligation.ts")),
    listing("why", "git", "what makes a file affected, or a claim stale", () => import("./commands/why.ts")),
    listing("claims", "git", "the ledger's claims", () => import("./commands/claims.ts")),
    listing("claim", "git", "one claim and its history", () => import("./commands/claim.ts")),
    listing("index", "git", "every module with its hashes", () => import("./commands/index.ts")),
    listing("verify", "git", "check the whole ledger", () => import("./commands/verify.ts")),
    listing("levels", "git", "which of the last commits would have waited for a person", () => import("./commands/levels.ts")),
  ],
  "For agents": [
    listing("brief", "git", "orient in the repository, within a token budget", () => import("./commands/brief.ts")),
    listing("modules", "git", "the modules, by importance", () => import("./commands/modules.ts")),
    listing("module", "git", "one module: purpose, exports, neighbours", () => import("./commands/module.ts")),
    listing("find", "git", "paths, exports and methods that hold a word", () => import("./commands/find.ts")),
    listing("mcp", "run", "serve the Model Context Protocol on stdio", () => import("./commands/mcp.ts")),
    listing("hook", "sign", "answer a coding agent's or git's hook", () => import("./commands/hook.ts")),
    listing("give-up", "sign", "record that the work could not be finished", () => import("./commands/give_up.ts")),
  ],
  "For reviewers": [
    listing("report", "git", "the verdict and its evidence, as one HTML file", () => import("./commands/report.ts")),
    listing("graph", "git", "the module graph, as Mermaid, DOT or JSON", () => import("./commands/graph.ts")),
    listing("diff", "git", "the modules and edges that a change adds and removes", () => import("./commands/diff.ts")),
    listing("export", "sign", "claims as in-toto Statements in DSSE envelopes", () => import("./commands/export.ts")),
  ],
  "Facts and tasks": [
    listing("check", "read", "judge statements about a file, with a receipt", () => import("./commands/check.ts")),
    listing("facts", "git", "the facts that were recorded", () => import("./commands/facts.ts")),
    listing("note", "sign", "leave an unverified note for the next agent", () => import("./commands/note.ts")),
    listing("handoff", "git", "what the next agent may rely on", () => import("./commands/handoff.ts")),
    listing("task", "run", "declare a contract, or verify the work against it", () => import("./commands/task.ts")),
    listing("coverage", "read", "compare the files expected with those opened", () => import("./commands/coverage.ts")),
    listing("document", "read", "whether a document's figures still match their source", () => import("./commands/document.ts")),
    listing("admit", "read", "whether sources may inform an answer", () => import("./commands/admit.ts")),
    listing("permit", "git", "judge what a run may do", () => import("./commands/permit.ts")),
  ],
  "Set up": [
    listing("init", "run", "detect and try the checks, make keys and write assay.json", () => import("./commands/init.ts")),
    listing("observe", "run", "record the files that tests open and their cones lack", () => import("./commands/observe.ts")),
    listing("key", "sign", "add, list, rotate or remove identities", () => import("./commands/key.ts")),
  ],
};

/** All commands. */
export const COMMANDS: readonly Listing[] = Object.values(SECTIONS).flat();
