// What clears a row. Programs branch on a remedy's kind; `fixText` alone puts it into words.

import { commandLine } from "../host/mod.ts";
import { shortId } from "../ledger/entry.ts";

/** The edit that must come before another run can help. */
export type RemedyEdit = "mend" | "add-a-test" | "add-tests";

/** The step that clears a row. A `claim` is the id of the claim to act on. */
export type Remedy =
  | { readonly kind: "prove"; readonly after?: RemedyEdit }
  | { readonly kind: "push"; readonly after: RemedyEdit }
  | { readonly kind: "stop-writing-inputs" }
  | { readonly kind: "respond"; readonly claim: string; readonly author: string }
  | { readonly kind: "check-facts"; readonly after?: "mend" }
  | { readonly kind: "meet-contract"; readonly task: string }
  | { readonly kind: "prove-elsewhere"; readonly platform: string }
  | { readonly kind: "run-lost-shard" }
  | { readonly kind: "replay"; readonly claim: string }
  | { readonly kind: "witness-facts" }
  | { readonly kind: "review" }
  | { readonly kind: "review-pull-request" }
  | { readonly kind: "answer-contest"; readonly claim: string }
  | { readonly kind: "override-failure"; readonly claim: string }
  | { readonly kind: "review-facts-with-code" }
  | { readonly kind: "verify-task"; readonly task?: string }
  | { readonly kind: "approve-task"; readonly task: string; readonly approver: string }
  | { readonly kind: "approve"; readonly approver?: string }
  | { readonly kind: "approve-pull-request" }
  | { readonly kind: "settle-escalation"; readonly claim: string }
  | { readonly kind: "lift-refutation"; readonly claim: string }
  | { readonly kind: "mend-claims-file"; readonly hint: string };

/** Who can take a step: the change's author, a runner, a reviewer (who may be an agent), or only a person. */
export type Party = "author" | "runner" | "reviewer" | "person";

const PARTIES: Readonly<Record<Remedy["kind"], Party>> = {
  "prove": "author",
  "push": "author",
  "stop-writing-inputs": "author",
  "respond": "author",
  "check-facts": "author",
  "meet-contract": "author",
  "prove-elsewhere": "runner",
  "run-lost-shard": "runner",
  "replay": "runner",
  "witness-facts": "runner",
  "review": "reviewer",
  "review-pull-request": "reviewer",
  "answer-contest": "reviewer",
  "override-failure": "reviewer",
  "review-facts-with-code": "reviewer",
  "verify-task": "reviewer",
  "approve-task": "person",
  "approve": "person",
  "approve-pull-request": "person",
  "settle-escalation": "person",
  "lift-refutation": "person",
  // A claims file is read from the base, so the change that owes it cannot mend it.
  "mend-claims-file": "person",
};

/** Who can carry out a remedy. */
export function partyFor({ kind }: Remedy): Party {
  return PARTIES[kind];
}

/** Each edit in words. */
export const EDITS: Readonly<Record<RemedyEdit, string>> = {
  "mend": "mend it",
  "add-a-test": "add a test",
  "add-tests": "add tests",
};
const CHECK_FACTS = "assay check --required --record";

/** A remedy as a command or a sentence. */
export function fixText(remedy: Remedy): string {
  switch (remedy.kind) {
    case "prove":
      return remedy.after ? `${EDITS[remedy.after]}, then assay prove` : "assay prove";
    case "push":
      return `${EDITS[remedy.after]}, and push`;
    case "stop-writing-inputs":
      return "commit what the check writes, or have git ignore it";
    case "respond":
      return `assay respond ${shortId(remedy.claim)} accept-finding|contest --reason "…" --as ${remedy.author}`;
    case "check-facts":
      return remedy.after ? `make it true, then ${CHECK_FACTS}` : CHECK_FACTS;
    case "meet-contract":
      return `meet the contract "${remedy.task}", then assay prove`;
    case "prove-elsewhere":
      return `on ${remedy.platform}, assay prove`;
    case "run-lost-shard":
      return "run the lost shard, and copy its files into .assay";
    case "replay":
      return commandLine(["assay", "replay", shortId(remedy.claim), "--as", "RUNNER"]);
    case "witness-facts":
      return `${CHECK_FACTS} --as RUNNER`;
    case "review":
      return 'assay review pending accept --reason "what you checked" --as REVIEWER';
    case "review-pull-request":
      return "have a reviewer or a human of the roster approve the pull request";
    case "answer-contest":
      return `assay review ${shortId(remedy.claim)} accept|counter --reason "…" --as REVIEWER`;
    case "override-failure":
      return `assay review ${shortId(remedy.claim)} accept --override --reason "…" --as REVIEWER`;
    case "review-facts-with-code":
      return `${CHECK_FACTS} --allow-code --as REVIEWER`;
    case "verify-task":
      return remedy.task ? `assay task verify ${remedy.task} --as REVIEWER` : "assay task verify";
    case "approve-task":
      return `assay task approve ${remedy.task} --as ${remedy.approver}`;
    case "approve":
      return `assay approve --reason "why it is right" --as ${remedy.approver ?? "HUMAN"}`;
    case "approve-pull-request":
      return "have a human of the roster approve the pull request";
    case "settle-escalation":
      return `assay review ${shortId(remedy.claim)} accept|refute --reason "…" --as HUMAN`;
    case "lift-refutation":
      return `assay review ${shortId(remedy.claim)} accept --reason "…" --as HUMAN`;
    case "mend-claims-file":
      return remedy.hint;
  }
}
