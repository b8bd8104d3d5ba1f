// A claim in the terms of in-toto: Statement v1, with the predicate test-result v0.1.

import type { Json } from "../../host/mod.ts";
import type { Outcome, Run, Scope } from "../../ledger/mod.ts";
import type { ClaimDetail } from "../commands/claims.ts";

/** What in-toto calls a ResourceDescriptor. */
export interface InTotoResource {
  readonly name: string;
  readonly digest: Readonly<Record<string, string>>;
  readonly annotations?: { readonly [key: string]: Json | undefined };
}

/** One run of a check. */
export interface TestResultStatement {
  readonly _type: "https://in-toto.io/Statement/v1";
  readonly subject: readonly InTotoResource[];
  readonly predicateType: "https://in-toto.io/attestation/test-result/v0.1";
  readonly predicate: {
    readonly result: "PASSED" | "WARNED" | "FAILED";
    readonly configuration: readonly InTotoResource[];
    readonly passedTests: readonly string[];
    readonly warnedTests: readonly string[];
    readonly failedTests: readonly string[];
  };
}

/** A binding is no plain hash of a file's bytes, so each scope has a name of its own as an algorithm. */
const DIGEST_NAMES: Readonly<Record<Scope, string>> = {
  self: "assayModule",
  cone: "assayCone",
  repo: "assayRoot",
  change: "assayDiff",
};

/** States what a claim's run saw. `blocked` says that a failure or a ruling on the same code stands against it. */
export function statementOf(claim: ClaimDetail, run: Run, blocked: boolean): TestResultStatement {
  const { id, predicate, status, by, at, tree, scope, bindings } = claim;
  const { check, commands, platform, tools, shard, exitCode } = run;
  const named = (wanted: Outcome): string[] =>
    claim.tests.filter(({ outcome }) => outcome === wanted).map((test) => test.id);
  const doubted = blocked || check === undefined && commands.length > 0 || named("flaky").length > 0 ||
    status !== "accepted" && status !== "attested";
  const annotations = { predicate, status, by, at, tree, check, commands, platform, tools, shard, exitCode };
  return {
    _type: "https://in-toto.io/Statement/v1",
    subject: Object.entries(bindings).map(([name, hash]) => ({ name, digest: { [DIGEST_NAMES[scope]]: hash } })),
    predicateType: "https://in-toto.io/attestation/test-result/v0.1",
    predicate: {
      result: claim.failure !== undefined || named("failed").length > 0 || exitCode !== 0 || status === "refuted"
        ? "FAILED"
        : doubted
        ? "WARNED"
        : "PASSED",
      configuration: [
        { name: "claim", digest: { assayEntry: id }, annotations: { ...annotations, skippedTests: named("skipped") } },
      ],
      passedTests: named("passed"),
      warnedTests: named("flaky"),
      failedTests: named("failed"),
    },
  };
}
