// What the ledger holds. docs/formats.md specifies the bytes.

import type { Json } from "../host/mod.ts";
import type { Holding } from "./holding.ts";
import type { Outcome } from "./observation.ts";
import type { Predicate, Scope } from "./predicate.ts";
import type { Role } from "./roster.ts";

/** The formats that this release reads, oldest first. */
export const FORMATS = [1, 2] as const;
/** The format of an entry. */
export type Format = typeof FORMATS[number];

/** What a reviewer can say of a claim. */
export const VERDICTS = ["accept", "counter", "refute", "escalate"] as const;
/** What a reviewer says of a claim. */
export type VerdictKind = typeof VERDICTS[number];

/** What the attestor can say of its own claim. */
export const RESPONSES = ["accept-finding", "contest", "supersede"] as const;
/** What the attestor says of its own claim. */
export type ResponseKind = typeof RESPONSES[number];

/** The code that a claim is about, where that is not the working tree. */
export type OtherTree = "base" | "base-tests";

/** Who signed an entry. The roles are part of it, so that it keeps its meaning after the roster changes. */
export interface Author {
  readonly name: string;
  readonly key: string;
  readonly roles: readonly Role[];
}

/** What signing adds to every entry. */
export interface Seal {
  readonly v: Format;
  /** BLAKE3 of the signed bytes. */
  readonly id: string;
  /** For people to read. No decision rests on it. */
  readonly at: string;
  readonly by: Author;
  readonly signature: string;
}

/** Which of a file's changed lines ran. */
export interface LinesRun {
  readonly ran: number;
  readonly missed: readonly number[];
}

/** What a failure rests on: it holds while any of `files`, or else all of `modules`, keep these cone hashes. */
export interface Failing {
  /** The first few failing tests or findings. */
  readonly tests: readonly string[];
  readonly files: Readonly<Record<string, string>>;
  /** Set where some of the failure could not be traced to a file. */
  readonly modules?: Readonly<Record<string, string>>;
}

/** Programs with their arguments. */
export type Commands = readonly (readonly string[])[];

/** A run as a claim holds it: long commands are a list beside the ledger. */
export interface StoredRun extends Omit<Run, "commands"> {
  readonly commands: Commands | { readonly list: string };
}

/** What Assay ran for a claim, and what it saw. */
export interface Run {
  /** The policy's check that the commands belong to, if any. */
  readonly check?: string;
  /** With `{report}` and `{coverage}` left in place. Empty for the built-in scan for secrets. */
  readonly commands: Commands;
  /** A hash of the check's folder, environment and report format, which shape a run as much as its command does. */
  readonly setup: string;
  readonly platform: string;
  /** "2/3" if this is one of several runs that share the tests. */
  readonly shard?: string;
  readonly exitCode: number;
  readonly durationMs: number;
  readonly output: { readonly hash: string; readonly size: number; readonly tail: string };
  readonly tools: Readonly<Record<string, string>>;
  /** How many tests had each outcome, and the hash of their list. */
  readonly tests?: Readonly<Record<Outcome, number>> & { readonly list: string };
  /** Milliseconds for the slowest test files, by which later runs are split into shards. */
  readonly slowest?: Readonly<Record<string, number>>;
  readonly lines?: { readonly files: Readonly<Record<string, LinesRun>>; readonly unmatched: readonly string[] };
  /** Why it failed whatever its exit code, such as a timeout. */
  readonly fault?: string;
  readonly failing?: Failing;
  /** The hash of the list of what failed tests said, or of the findings. */
  readonly diagnostics?: string;
  /** Set if it failed and the base does too. It then stands as a pass would, and the gate compares the two again. */
  readonly inherited?: true;
}

/** A statement about modules, bound to their hashes, with every member that can be stored. */
export interface ClaimBody {
  readonly type: "claim";
  readonly predicate: Predicate;
  readonly scope: Scope;
  /** Each module's binding. */
  readonly subjects: Readonly<Record<string, string>>;
  readonly tree?: OtherTree;
  /** The merge base, and each changed file's step from it: what is needed to say later which file made it stale. */
  readonly change?: { readonly base: string; readonly files: Readonly<Record<string, string>> };
  readonly run?: StoredRun;
  readonly reason?: string;
  /** The id of the task contract that it rests on, in place of a run. */
  readonly contract?: string;
  /** What holding found, in place of a run. */
  readonly holding?: Holding;
  /** The refuted or escalated claims that a human sets aside with this one. */
  readonly overrides?: readonly string[];
}

/** A claim that rests on what Assay ran. */
export interface RunClaim extends ClaimBody {
  readonly predicate: Exclude<Predicate, "human-approved" | "tests-hold">;
  readonly contract?: never;
  readonly holding?: never;
}

/** A claim that rests on undoing and breaking a change, to see whether its tests notice. */
export interface HoldingClaim extends ClaimBody {
  readonly predicate: "tests-hold";
  readonly holding: Holding;
  readonly contract?: never;
  readonly run?: never;
  readonly tree?: never;
}

/** A person's approval of a change. */
export interface ApprovalClaim extends ClaimBody {
  readonly predicate: "human-approved";
  readonly contract?: never;
  readonly holding?: never;
  readonly run?: never;
  readonly tree?: never;
}

/** A verifier's word that a task met its contract. */
export interface TaskClaim extends ClaimBody {
  readonly predicate: "spec-satisfied";
  readonly contract: string;
  readonly holding?: never;
  readonly run?: never;
  readonly tree?: never;
}

/** Where a move stands in a claim's history. */
export interface Placed {
  readonly claim: string;
  /** The latest entries of that history that its author saw: several, once branches have merged. */
  readonly follows: readonly string[];
  readonly reason?: string;
}

/** A reviewer's judgement of a claim. */
export interface VerdictBody extends Placed {
  readonly type: "verdict";
  readonly move: VerdictKind;
  /** The failed, refuted or escalated claims that this accept sets aside. */
  readonly overrides?: readonly string[];
}

/** The attestor's answer. */
export interface ResponseBody extends Placed {
  readonly type: "response";
  readonly move: ResponseKind;
}

/** Somebody ran a claim's commands again. */
export interface ReplayBody {
  readonly type: "replay";
  readonly claim: string;
  readonly agrees: boolean;
  /** How the outcomes differed. */
  readonly reason?: string;
}

/** Anything else that is worth signing: facts, contracts, reads, notes. Each kind's owner knows its data. */
export interface RecordBody {
  readonly type: "record";
  readonly kind: string;
  readonly data: Json;
}

/** An entry before it is signed. */
export type Body = ClaimBody | VerdictBody | ResponseBody | ReplayBody | RecordBody;

/** A signed claim whose members fit its kind. Only such a claim gets a history, so no decision sees a stray member. */
export type Claim = (RunClaim | HoldingClaim | ApprovalClaim | TaskClaim) & Seal;
/** A signed verdict. */
export type Verdict = VerdictBody & Seal;
/** A signed step in a claim's history. */
export type Move = (VerdictBody | ResponseBody) & Seal;
/** A signed replay. */
export type Replay = ReplayBody & Seal;
/** A signed record. */
export type LedgerRecord = RecordBody & Seal;
/** One line of the ledger. */
export type Entry = Body & Seal;

/** Whether a stored claim has only the members of one kind. */
export function isOfOneKind(claim: ClaimBody & Seal): claim is Claim {
  const hasNoRun = claim.run === undefined && claim.tree === undefined;
  if (claim.holding !== undefined || claim.predicate === "tests-hold") {
    return claim.holding !== undefined && claim.predicate === "tests-hold" && hasNoRun && claim.contract === undefined;
  }
  if (claim.contract !== undefined) return claim.predicate === "spec-satisfied" && hasNoRun;
  return claim.predicate !== "human-approved" || hasNoRun;
}

/** The oldest format that can hold an entry. It is written in that one, so that older releases read all they can. */
export function formatOf(body: Body): Format {
  if (body.type !== "claim") return 1;
  const { predicate, holding, run } = body;
  return predicate === "tests-hold" || (holding ?? run?.diagnostics ?? run?.inherited) !== undefined ? 2 : 1;
}

/** The start of an id, as it is shown. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}
