import type { GraphSettings } from "../../graph/mod.ts";
import type { Identity, Predicate, Scope } from "../../ledger/mod.ts";
import type { Thresholds } from "../obligation/level.ts";
import type { Check } from "./check.ts";
import type { Effects } from "./effects.ts";
import type { Engines } from "./engines.ts";

/** The name of the policy's file, at the project's root. */
export const POLICY_FILE = "assay.json";

/** A check of the policy, with its name. */
export interface NamedCheck extends Check {
  readonly name: string;
  /** What its claims bind to. */
  readonly scope: Scope;
}

/** What a change to certain paths owes, beyond or in place of its level. */
export interface PathRule {
  readonly paths: readonly string[];
  /** Owed by the modules in which these paths changed. */
  readonly require: readonly Predicate[];
  /** Who may give `human-approved` for these paths. The last rule that names any decides, as in CODEOWNERS. */
  readonly approvers?: readonly string[];
  /** The highest level of a change that touches only such paths. */
  readonly maxLevel?: number;
  /** A claims file whose facts must be verified. */
  readonly facts?: string;
}

/** `assay.json`, with its defaults filled in. */
export interface Policy {
  readonly checks: readonly NamedCheck[];
  readonly identities: ReadonlyMap<string, Identity>;
  readonly graph: GraphSettings;
  /** What decides who must look: the published levels, or the evidence that tests hold the change. */
  readonly review: "levels" | "evidence";
  /** Under review by evidence: the most lines of product code that a change may add without a person. */
  readonly maxLines: number;
  /** Under review by evidence: the time that one command may spend on holding. */
  readonly holdingSeconds: number;
  readonly levels: Thresholds;
  readonly rules: readonly PathRule[];
  /** Whether a claim counts only when a `runner` made or replayed it. */
  readonly witness: boolean;
  /** Whether an accept by an agent counts only after it opened every changed file. */
  readonly reviewersRead: boolean;
  /** Whether a changed module that no test reaches can pass without a person. */
  readonly untested: "allow" | "refuse";
  /** The percentage of each module's changed lines that its tests must run. */
  readonly minChangedLines?: number;
  /** Globs of files that `no-secrets` passes over, such as test certificates. */
  readonly allowSecretsIn: readonly string[];
  readonly effects?: Effects;
  readonly engines?: Engines;
}
