// Why a row stands as it does. Programs branch on a cause's kind; `reasonText` alone puts it into words.
// A `detail` is a phrase that comes whole from elsewhere: a runner's failure, a rule of the policy, a person's reason.

import { counted, listed } from "../host/mod.ts";
import { shortId } from "../ledger/entry.ts";

/** Why a row has its status. */
export type Cause = RunCause | ReviewCause | ApprovalCause | FactsCause | ContractCause;

/** What the runs of a check showed, or left out. */
export type RunCause =
  | {
    readonly kind: "passed";
    readonly tests?: TestCounts;
    readonly backing: Backing;
    /** The failed tests and the findings that the base has too. */
    readonly inherited?: readonly string[];
  }
  | { readonly kind: "base-fails-too"; readonly check: string; readonly unclear: readonly string[] }
  | { readonly kind: "not-run"; readonly check: string; readonly platform?: string }
  | { readonly kind: "not-scanned" | "no-task" | "base-tests-not-run" | "holding-not-run" | "untested" | "unwitnessed" }
  | { readonly kind: "void-run"; readonly check?: string; readonly detail?: string }
  | { readonly kind: "stale"; readonly claim: string; readonly changed: readonly string[] }
  | { readonly kind: "withdrawn"; readonly claim: string; readonly status: string }
  | { readonly kind: "failed" | "base-tests-failed" | "passed-and-failed"; readonly detail: string }
  | { readonly kind: "flawed" | "must-run-whole" | "base-not-run"; readonly detail: string }
  | { readonly kind: "tests-left-out"; readonly paths: readonly string[] }
  | { readonly kind: "shard-lost"; readonly paths: readonly string[]; readonly shards: readonly string[] }
  | { readonly kind: "few-lines-run"; readonly ran: number; readonly total: number; readonly percent: number }
  | { readonly kind: "lines-not-measured"; readonly percent: number };

/** How many tests of a passing run ended each way. */
export type TestCounts = Readonly<Record<"passed" | "flaky" | "skipped", number>>;

/** Who stands behind a claim, and by what act. */
export interface Backing {
  readonly act: "accepted" | "verified" | "run" | "approved-on-forge";
  readonly by: string;
}

/** What the review of a claim said, or still lacks. */
export type ReviewCause =
  | { readonly kind: "unreviewed" | "base-run-unreviewed"; readonly author: string }
  | { readonly kind: "run-unreviewed"; readonly tests?: number; readonly level: number }
  | { readonly kind: "bare-accept"; readonly by: string; readonly level: number }
  | { readonly kind: "accepted-unread"; readonly by: string; readonly paths: readonly string[] }
  | {
    readonly kind: "countered" | "contested" | "escalated" | "refuted";
    readonly by?: string;
    readonly detail?: string;
  };

/** Why a person must approve, and whether one has. */
export type ApprovalCause =
  | { readonly kind: "needs-person"; readonly details: readonly string[] }
  | { readonly kind: "gave-up"; readonly detail: string }
  | { readonly kind: "approved"; readonly why: Cause; readonly by: readonly string[] }
  | {
    readonly kind: "unapproved";
    readonly why: Cause;
    readonly approvers?: readonly string[];
    readonly stale?: Cause;
  };

/** Where the facts of a required claims file stand. */
export type FactsCause =
  | { readonly kind: "facts-verified"; readonly file: string; readonly count: number; readonly by: readonly string[] }
  | { readonly kind: "facts-unreadable"; readonly detail: string }
  | { readonly kind: "facts-unchecked" | "facts-only-observed" | "facts-unwitnessed"; readonly file: string }
  | { readonly kind: "facts-unreviewed"; readonly file: string; readonly by: readonly string[] }
  | { readonly kind: "facts-stale"; readonly file: string; readonly changed: readonly string[] }
  | {
    readonly kind: "fact-unverified";
    readonly file: string;
    readonly id: string;
    readonly verdict: string;
    readonly detail: string;
    /** The id of the fact that overruled it. */
    readonly because?: string;
  };

/** Where a contract that the change answers to stands. `task` is its name. */
export type ContractCause =
  | { readonly kind: "contract-met" | "contract-unverified"; readonly task: string }
  | { readonly kind: "contract-unchecked"; readonly task: string; readonly conditions: readonly string[] }
  | {
    readonly kind: "contract-broken" | "contract-open";
    readonly task: string;
    readonly condition: string;
    readonly detail: string;
  }
  | { readonly kind: "contract-unapproved"; readonly task: string; readonly approver: string }
  | { readonly kind: "contract-presumed"; readonly why: Cause; readonly worker: string };

/** A cause as a phrase. */
export function reasonText(cause: Cause): string {
  switch (cause.kind) {
    case "passed":
      return [...cause.tests ? countsText(cause.tests) : [], backingText(cause.backing)].join(", ") +
        (cause.inherited?.length ? `; failing on the base too: ${listed(cause.inherited)}` : "");
    case "base-fails-too":
      return `the check "${cause.check}" fails, and the base fails too; nothing shows whether ` +
        `${
          cause.unclear.length > 0 ? `the change is to blame for ${listed(cause.unclear)}` : "the change adds to that"
        }`;
    case "not-run":
      return `the check "${cause.check}" has not run${cause.platform ? ` on ${cause.platform}` : ""}`;
    case "not-scanned":
      return "not scanned";
    case "no-task":
      return "no task is verified";
    case "base-tests-not-run":
      return "tests were edited, so the base's must run on the new code";
    case "holding-not-run":
      return "nothing shows yet whether the tests hold the change";
    case "untested":
      return "no test reaches it, and the policy refuses that";
    case "unwitnessed":
      return "no runner made or replayed it";
    case "void-run":
      return `the run of "${cause.check}" was void: ${cause.detail}`;
    case "stale":
      return `${listed(cause.changed) || "what it rests on"} changed after claim ${shortId(cause.claim)}`;
    case "withdrawn":
      return `claim ${shortId(cause.claim)} ${cause.status}, and nothing has passed since`;
    case "failed":
    case "flawed":
    case "gave-up":
    case "facts-unreadable":
      return cause.detail;
    case "base-tests-failed":
      return `with the base's tests, ${cause.detail}`;
    case "passed-and-failed":
      return `it passed, but also failed on the same code: ${cause.detail}`;
    case "must-run-whole":
      return `the check must run whole, because of ${cause.detail}`;
    case "base-not-run":
      return `${cause.detail}, and nothing shows how that was on the base`;
    case "tests-left-out":
      return `its run left out ${listed(cause.paths)}`;
    case "shard-lost":
      return `no shard ran ${listed(cause.paths)}: there is evidence from ${listed(cause.shards, 8)} only`;
    case "few-lines-run":
      return `tests ran ${cause.ran} of ${counted(cause.total, "changed line")}, ` +
        `and the policy asks for ${cause.percent}%`;
    case "lines-not-measured":
      return `no coverage was recorded for its changed lines, and the policy asks for ${cause.percent}%`;

    case "unreviewed":
      return `${cause.author}'s claim waits for a review`;
    case "base-run-unreviewed":
      return `only ${cause.author}'s run shows how this was on the base, and it waits for a review`;
    case "run-unreviewed":
      return `${cause.tests === undefined ? "it" : counted(cause.tests, "test")} passed, ` +
        `and level ${cause.level} asks for a review`;
    case "bare-accept":
      return `at level ${cause.level}, ${cause.by}'s accept needs a reason or a replay`;
    case "accepted-unread":
      return `${cause.by} accepted without opening ${listed(cause.paths)}`;
    case "countered":
      return `${cause.by} countered: ${cause.detail}`;
    case "contested":
      return `${cause.by} contests the finding: ${cause.detail}`;
    case "escalated":
    case "refuted":
      return `${cause.kind} by ${cause.by}: ${cause.detail}`;

    case "needs-person":
      return cause.details.join("; ");
    case "approved":
      return `approved by ${listed(cause.by)}: ${reasonText(cause.why)}`;
    case "unapproved":
      return [
        reasonText(cause.why),
        ...cause.approvers ? [`${cause.approvers.join(" or ")} must approve`] : [],
        ...cause.stale ? [reasonText(cause.stale)] : [],
      ].join("; ");

    case "facts-verified":
      return `${counted(cause.count, "fact")} in ${cause.file}, checked by ${listed(cause.by)}`;
    case "facts-unchecked":
      return `the claims in ${cause.file} have not been checked`;
    case "facts-only-observed":
      return `${cause.file} only observes`;
    case "facts-unwitnessed":
      return `no runner has checked ${cause.file}`;
    case "facts-unreviewed":
      return `only ${listed(cause.by)} has verified ${cause.file}`;
    case "facts-stale":
      return `${listed(cause.changed)} changed after ${cause.file} was checked`;
    case "fact-unverified":
      return `claim ${cause.id} in ${cause.file} is ${cause.verdict.toLowerCase()}: ` +
        (cause.because === undefined ? cause.detail : `it rests on ${cause.because}`);

    case "contract-met":
      return `the contract "${cause.task}" is met`;
    case "contract-unverified":
      return `only its worker says that the contract "${cause.task}" is met`;
    case "contract-unchecked":
      return `not checked yet for the contract "${cause.task}": ${cause.conditions.join("; ")}`;
    case "contract-broken":
    case "contract-open":
      return `the contract "${cause.task}" asks: ${cause.condition} (${cause.detail})`;
    case "contract-unapproved":
      return `the contract "${cause.task}" asks for ${cause.approver}'s approval`;
    case "contract-presumed":
      return `${reasonText(cause.why)}; if this is not ${cause.worker}'s work, a person's approval says so`;
  }
}

function countsText({ passed, flaky, skipped }: TestCounts): string[] {
  if (passed + flaky === 0) return [];
  return [counted(passed + flaky, "test"), flaky > 0 && `${flaky} flaky`, skipped > 0 && `${skipped} skipped`]
    .filter((part) => part !== false);
}

function backingText({ act, by }: Backing): string {
  return act === "approved-on-forge" ? `approved by ${by} on the pull request` : `${act} by ${by}`;
}
