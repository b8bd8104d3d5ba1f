// What to do next, in words. An author who can spare a person the look is told how, before anybody is asked to approve.

import { canTake } from "../gate/addressee.ts";
import type { Addressee, Failure, GateReport, Look, NextStep, Owed } from "../gate/mod.ts";
import { EDITS, fixText } from "../gate/remedy.ts";
import { isEdit, mayBeDeclined, nextSteps } from "../gate/steps.ts";
import { counted, listed } from "../host/mod.ts";
import { safe, type Style } from "./style.ts";

/** One line of what to do, and how it stands to the one before. */
export interface Step {
  readonly label: "next" | "or" | "then";
  readonly text: string;
}

/** What is said once nothing is left. */
export const ALL_DONE = "the gate passes; commit the change together with .assay/";

/** How an agent stops although it has steps to take. */
export const GIVE_UP = 'run assay give-up --reason "what stands in the way"';

/** A pull request's gate gives these, and needs no committed ledger. */
const ON_FORGE: readonly NextStep["action"]["kind"][] = ["push", "approve-pull-request", "review-pull-request"];

/** A report's steps, for whom it is addressed to. None if the gate passes. */
export function stepsOf(report: GateReport): Step[] {
  return wordedSteps(nextSteps(report), report.addressee);
}

/** The steps that can be taken now: what others must do is told once the author no longer has to act. */
export function wordedSteps(steps: readonly NextStep[], agent?: Addressee): Step[] {
  const { own = [], others = [] } = Object.groupBy(
    steps,
    (step) => (agent ? canTake(agent, step) : step.by === "author") ? "own" : "others",
  );
  const isOnForge = steps.some(({ action }) => ON_FORGE.includes(action.kind));
  const commit = isOnForge ? "push the change" : "commit the change together with .assay/";
  const first = ownTexts(own, isOnForge);
  const labelled = (texts: readonly string[], label: Step["label"]): Step[] =>
    texts.map((text, at) => ({ label: at === 0 ? label : "then", text }));
  if (own.length === 0) return labelled(agent ? handOver(others, commit) : [...new Set(others.map(textOf))], "next");

  const approval = others.findLast(({ owed }) => owed.some(({ predicate }) => predicate === "human-approved"));
  if (!approval || own.some(({ approvable }) => !approvable)) return labelled(first, "next");
  const isChoice = approval.places.length === 0 && own.some(({ places }) => places.length > 0);
  const told = isChoice ? [wayOut(own, commit)] : handOver(others, commit);
  return [...labelled(first, "next"), ...labelled(agent ? told : [textOf(approval)], isChoice ? "or" : "then")];
}

/** The closing lines in a terminal. */
export function stepLines(steps: readonly Step[], style: Style): string[] {
  return steps.map(({ label, text }) => `${style.bold(`${label}:`.padStart(5))} ${safe(text)}`);
}

/** The closing lines of a command that moves the gate. */
export function outlook(report: GateReport, style: Style): string[] {
  const steps = stepsOf(report);
  return stepLines(steps.length > 0 ? steps : [{ label: "next", text: ALL_DONE }], style);
}

/** What a step is for, a line each, for a text that has no room to show the whole report. */
export function groundsOf({ action, problems, owed, failures, places }: NextStep): string[] {
  if (action.kind === "review") return [`a review of ${listed(new Set(owed.map(({ predicate }) => predicate)))}`];
  // The row that asks for an approval only lists the places again.
  const rows = owed.filter(({ predicate }) => predicate !== "human-approved" || places.length === 0);
  return [
    ...problems.map(({ message }) => `problem: ${message}`),
    ...rows.map(owedText),
    ...failures.map(failureText),
    ...places.map(({ reason, path, from, detail }) => `${reason} ${path}:${from}: ${detail}`),
  ];
}

/** All the edits go into one line, which ends with the run that they call for. */
function ownTexts(own: readonly NextStep[], isOnForge: boolean): string[] {
  const edits = own.filter(isEdit);
  const line = edits.length === 0
    ? "assay prove"
    : `${[...new Set(edits.map(editText))].join(", ")}, ${isOnForge ? "and push" : "then assay prove"}`;
  // `prove` checks the required facts too.
  const isInLine = (step: NextStep): boolean => isEdit(step) || ["prove", "check-facts"].includes(step.action.kind);
  return [...new Set(own.map((step) => isInLine(step) ? line : textOf(step)))];
}

function editText({ action, places }: NextStep): string {
  switch (action.kind) {
    case "write-test":
      return `write the missing test for ${addressesOf(places)}`;
    case "remove-flag":
      return `remove what is flagged at ${addressesOf(places)}`;
    case "meet-contract":
      return `meet the contract "${action.task}"`;
    case "check-facts":
      return "make the required facts true";
    case "prove":
    case "push":
      return EDITS[action.after!];
    default:
      return "split the change";
  }
}

function textOf(step: NextStep): string {
  const { action } = step;
  switch (action.kind) {
    case "follow":
      return action.fix;
    case "remove-flag":
    case "write-test":
    case "split":
      return editText(step);
    default:
      return fixText(action);
  }
}

/** How an agent leaves its steps to a person, so that the stop hook lets it go. */
function wayOut(own: readonly NextStep[], commit: string): string {
  return own.every(mayBeDeclined)
    ? `if that is not called for (no test can hold a pure refactoring), ${commit}, then stop and tell a person why`
    : `if that cannot honestly be done, ${GIVE_UP}`;
}

/** An agent is never told another's command. */
function handOver(others: readonly NextStep[], commit: string): string[] {
  if (others.length === 0) return [];
  return others.some(({ by }) => by === "person" || by === "author")
    ? [`${commit}, then stop and tell a person what waits for them`]
    : [`${commit}, and stop: the rest is for CI or a reviewer`];
}

function owedText({ status, predicate, modules, reason }: Owed): string {
  const names = modules.map((module) => module === "." ? "./" : module);
  return `${status} ${predicate} on ${names.length > 3 ? counted(names.length, "module") : listed(names)}: ${reason}`;
}

function failureText({ check, test, path, line, message }: Failure): string {
  const place = test ?? ([path, line].filter(Boolean).join(":") || check);
  return `failing ${[place, message?.trim().split("\n")[0]].filter(Boolean).join(": ")}`;
}

function addressesOf(places: readonly Look[]): string {
  return listed(new Set(places.map(({ path, from }) => `${path}:${from}`)));
}
