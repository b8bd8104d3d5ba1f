// The brief as text for an agent, within a budget of tokens. It has no colour, and no entry takes more than a line.

import type { ModuleSummary } from "../agents/commands/modules.ts";
import type { Brief } from "../agents/mod.ts";
import { nextSteps } from "../gate/steps.ts";
import { AssayError, clipped, counted, listed } from "../host/mod.ts";
import { shortId } from "../ledger/entry.ts";
import { headline } from "./gate.ts";
import { ALL_DONE, groundsOf, type Step, wordedSteps } from "./steps.ts";
import { safe } from "./style.ts";
import { estimateTokens } from "./tokens.ts";

/** The budget of a brief, unless another is given. */
export const DEFAULT_BRIEF_BUDGET = 600;
/** The least that holds a next step. */
export const LEAST_BRIEF_BUDGET = 20;

/** No module's line is shorter. */
const LEAST_MODULE_TOKENS = 10;
const MOST_LINES = 8;
const MOST_DETAIL = 160;
const MOST_COMMAND = 300;

/** A line of the brief. Lines are given room in the order of their rank, each in the first of its forms that fits. */
interface Line {
  readonly rank: number;
  readonly forms: readonly string[];
}

/** How many modules are worth describing for a budget. */
export function modulesWithin(budget: number): number {
  if (budget >= LEAST_BRIEF_BUDGET) return Math.ceil(budget / LEAST_MODULE_TOKENS);
  throw new AssayError(`A brief does not fit in ${budget} tokens`, `give a budget of at least ${LEAST_BRIEF_BUDGET}`);
}

/** What to do now. */
export function briefNext(brief: Brief): string {
  return stepsIn(brief)[0]!.text;
}

/** A brief is for an agent, whoever asks for it. */
function stepsIn({ gate, checks }: Brief): Step[] {
  const steps = wordedSteps(nextSteps(gate), gate.addressee ?? { names: [], reviews: false });
  if (steps.length > 0) return steps;
  const work = contractsOf(gate).length > 0 ? "do what the contract asks" : "make your change";
  const start = checks.length > 0 ? `${work}, then run assay prove` : "declare the checks with assay init";
  return [{ label: "next", text: gate.changedFiles.length > 0 ? ALL_DONE : start }];
}

/** Writes a brief in at most `budget` tokens. The next step comes first into it, and the modules last. */
export function renderBrief(brief: Brief, budget: number = DEFAULT_BRIEF_BUDGET): string {
  const steps = stepsIn(brief).map(({ label, text }) => `${label[0]!.toUpperCase()}${label.slice(1)}: ${safe(text)}`);
  const next = line(0, steps.join("\n"), steps[0]!, "Next: assay gate");
  const lines = [...projectLines(brief), ...contractLines(brief), ...changeLines(brief)];
  const chosen = new Map<Line, string>();
  const textWith = (modules: readonly string[]): string =>
    [...lines.flatMap((line) => chosen.get(line) ?? []), ...modules].map(safe).concat(chosen.get(next)!).join("\n");
  const fits = (modules: readonly string[] = []): boolean => estimateTokens(textWith(modules)) <= budget;

  for (const line of [next, ...lines.toSorted((a, b) => a.rank - b.rank)]) {
    if (!line.forms.some((form) => chosen.set(line, form) && fits()) && line !== next) chosen.delete(line);
  }
  let count = 0;
  for (let step = 2 ** Math.floor(Math.log2(brief.modules.length || 1)); step >= 1; step /= 2) {
    if (count + step <= brief.modules.length && fits(moduleLines(brief, count + step))) count += step;
  }
  return textWith(moduleLines(brief, count));
}

function line(rank: number, ...forms: string[]): Line {
  return { rank, forms };
}

/** A line that names three of some things, or one. There is none for no things. */
function naming(rank: number, label: string, items: readonly string[]): Line[] {
  return items.length === 0 ? [] : [line(rank, ...[3, 1].map((most) => `${label}: ${listed(items, most)}`))];
}

function projectLines({ name, purpose, languages, checks, hubs, hotSpots }: Brief): Line[] {
  // A command is shown whole or not at all, so that it can be run as it stands.
  const runnable = checks.filter(({ line }) => line && line.length <= MOST_COMMAND).slice(0, MOST_LINES / 2);
  const commands = runnable.map((check, at) => line(at === 0 ? 4 : 6, `Check ${check.name}: ${check.line}`));
  const titles = [[name, purpose].filter(Boolean).join(": "), name ?? ""].filter(Boolean);
  return [
    ...titles.length > 0 ? [line(4, ...titles.map((title) => `Project: ${title}`))] : [],
    ...naming(4, "Languages", languages.map(({ name, files }) => `${name} (${counted(files, "file")})`)),
    ...commands,
    ...naming(6, "Other checks", checks.filter((check) => !runnable.includes(check)).map(({ name }) => name)),
    ...naming(7, "Hubs (modules that use them)", hubs.map(({ name, fanIn }) => `${shown(name)} (${fanIn})`)),
    ...naming(7, "Hot spots (recent commits)", hotSpots.map(({ name, commits }) => `${shown(name)} (${commits})`)),
  ];
}

/** A worker needs its goal and each condition more than anything but the next step. */
function contractLines({ gate }: Brief): Line[] {
  return contractsOf(gate).flatMap(({ name, worker, goal, conditions }, at) => {
    const title = `Contract ${name}, for ${worker}`;
    const rank = at === 0 ? 1 : 3;
    return [
      line(rank, `${title}: ${goal}`, `${title}: ${clipped(goal, MOST_DETAIL)}`, `${title}: see assay task list`),
      line(
        rank,
        conditions.map(({ state, text }) => `[${state}] ${text}`).join("; "),
        `It has ${counted(conditions.length, "condition")}: see assay task list`,
      ),
    ];
  });
}

/** Those of the agent that is addressed, if it is known who that is. */
function contractsOf({ contracts = [], addressee }: Brief["gate"]): NonNullable<Brief["gate"]["contracts"]> {
  return contracts.filter(({ worker }) => !addressee?.names.length || addressee.names.includes(worker));
}

function changeLines({ base, gate, reached = [], staleClaims, findings }: Brief): Line[] {
  const summary = gate.changedFiles.length === 0 ? "none" : headline(gate).replace(":", ",");
  return [
    line(1, `Change against ${base}: ${summary}`, `Change: ${summary}`),
    ...naming(3, "Changed", gate.changedFiles),
    ...naming(3, "Also reaches", reached.map(shown)),
    ...some(2, nextSteps(gate).flatMap(groundsOf).map(owedForms)),
    ...naming(5, "Stale claims", staleClaims.map(shortId)),
    ...some(2, findings.map(({ claim, reason }) => findingForms(shortId(claim), reason))),
    ...some(8, gate.notes.map((note) => [`Note: ${clipped(note, MOST_DETAIL)}`])),
  ];
}

/** The first of several lines has the rank. The others wait for the rest of the brief, so that they cannot crowd it out. */
function some(rank: number, all: readonly string[][]): Line[] {
  const lines = all.slice(0, MOST_LINES).map((forms, at) => line(at === 0 ? rank : Math.max(rank, 4 + at), ...forms));
  return all.length > MOST_LINES ? [...lines, line(rank + 4, "There is more: see assay gate")] : lines;
}

function owedForms(ground: string): string[] {
  return [clipped(ground, 2 * MOST_DETAIL), ground.replace(/: .*/s, "")].map((form) => `Owed: ${form}`);
}

function findingForms(claim: string, reason: string): string[] {
  return [`Open finding on claim ${claim}: ${clipped(reason, MOST_DETAIL)}`, `Open finding on claim ${claim}`];
}

function moduleLines({ modules, moduleCount, purpose }: Brief, count: number): string[] {
  if (count === 0) return [];
  const heading = `Modules [main exports]${
    count < moduleCount ? `, ${count} of ${moduleCount} (see assay modules)` : ""
  }:`;
  return [heading, ...modules.slice(0, count).map((module) => moduleLine(module, purpose))];
}

function moduleLine({ name, purpose, mainExports, codeFiles }: ModuleSummary, ofProject?: string): string {
  const about = purpose && purpose !== ofProject ? `: ${purpose}` : "";
  const offers = mainExports.slice(0, about ? 3 : 4).map((name) => clipped(name, 40)).join(", ");
  return `- ${shown(name)}${about}${offers ? ` [${offers}]` : about ? "" : ` (${counted(codeFiles, "file")})`}`;
}

/** Among words, a lone dot would not be seen as a module. */
function shown(module: string): string {
  return module === "." ? "./" : module;
}
