// From test files to a check's commands, and back again.

import { sortedSet } from "../../../host/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";
import type { Check } from "../../policy/check.ts";
import { ownCommandOf } from "../runners/own_command.ts";
import { type Dialect, dialectOf } from "./dialect.ts";
import { listingOf } from "./listing.ts";
import { between, sameWords, TESTS } from "./words.ts";

export { withPlaceholders } from "./placeholders.ts";

/** Which tests a command asks for. */
export type Selection =
  /** The check has no `{tests}`, and always runs all of them. */
  | { readonly kind: "whole" }
  /** `{tests}` was left empty or filled as the project's own script does, which leaves the choice to the runner. */
  | { readonly kind: "default" }
  | { readonly kind: "chosen"; takesIn(testFile: string): boolean };

/** A command, split around the place of `{tests}`. */
interface Template {
  readonly before: readonly string[];
  readonly after: readonly string[];
  /** The arguments that carry one name, or all of them if the dialect joins them. */
  readonly slot: readonly string[];
}

/** cmd.exe, which runs npx, mvn and gradle on Windows, takes 8,191 characters. The rest is room for temporary paths. */
const MAX_LINE = 7000;
/** A space, and the quotes that Windows may add. */
const PER_ARGUMENT = 3;
/** What is escaped on the way through cmd.exe, by Assay or by npx, and how many characters that can add to each. */
const ESCAPED = /[ !%^&()<>|"\\]/g;
const PER_ESCAPE = 8;

/** The commands that run these test files. `{report}` and `{coverage}` are left to be filled in. */
export function commandsFor(check: Check, testFiles: readonly string[], snapshot: Snapshot): string[][] {
  const dialect = dialectOf(check, listingOf(snapshot));
  const template = templateOf(check.run, dialect);
  if (!template) return [[...check.run]];
  const { before, slot, after } = template;
  const room = MAX_LINE - lengthOf([...before, ...slot, ...after]);
  const cost = (name: string): number => dialect.joins ? escapedLength(name) + 1 : lengthOf(filled(slot, name));
  const groups = sortedSet(testFiles).map(dialect.namesOf);
  return batches(groups, cost, room).map((names) => {
    const values = dialect.joins && names.length > 0 ? [names.join(",")] : names;
    return [...before, ...values.flatMap((value) => filled(slot, value)), ...after];
  });
}

/** The command that leaves the choice of tests to the runner, as the project's own does. Undefined if it is not known. */
export function wholeCommandFor(check: Check, snapshot: Snapshot): string[] | undefined {
  const listing = listingOf(snapshot);
  const own = ownCommandOf(check, listing);
  const template = own && templateOf(check.run, dialectOf(check, listing));
  if (!template) return undefined;
  // With this flag, Jest would take the script's patterns for the names of files.
  const before = template.before.filter((word) => own.places.length === 0 || word !== "--runTestsByPath");
  return [...before, ...own.places, ...template.after];
}

/** What a command selects. Undefined unless it is the check's own, with nothing but tests in place of `{tests}`. */
export function selectionOf(check: Check, command: readonly string[], snapshot: Snapshot): Selection | undefined {
  const dialect = dialectOf(check, listingOf(snapshot));
  const template = templateOf(check.run, dialect);
  if (!template) return sameWords(check.run, command) ? { kind: "whole" } : undefined;
  const words = between(template.before, template.after, command);
  if (words?.length === 0) return { kind: "default" };
  const names = words && namesIn(words, template.slot, dialect);
  const takesIn = names && dialect.takenInBy(names);
  if (takesIn) return { kind: "chosen", takesIn };
  const whole = wholeCommandFor(check, snapshot);
  return whole && sameWords(whole, command) ? { kind: "default" } : undefined;
}

function templateOf(run: readonly string[], { flags = [] }: Dialect): Template | undefined {
  const at = run.findIndex((word) => word.includes(TESTS));
  if (at < 0) return undefined;
  const start = run[at] === TESTS && flags.includes(run[at - 1] ?? "") ? at - 1 : at;
  const lacksFlag = run[start] === TESTS;
  const slot = [...lacksFlag ? flags.slice(0, 1) : [], ...run.slice(start, at + 1)];
  return { before: run.slice(0, start), slot, after: run.slice(at + 1) };
}

function filled(slot: readonly string[], name: string): string[] {
  return slot.map((word) => word.replace(TESTS, () => name));
}

/** Undoes `filled`. A flag and its value may be one argument or two. */
function namesIn(words: readonly string[], slot: readonly string[], dialect: Dialect): string[] | undefined {
  const { flags = [], joins } = dialect;
  const isFlagged = flags.some((flag) => slot[0] === flag || slot[0] === `${flag}=${TESTS}`);
  const forms = isFlagged ? flags.flatMap((flag) => [[flag, TESTS], [`${flag}=${TESTS}`]]) : [slot];
  const names = [];
  for (let at = 0; at < words.length;) {
    const [match] = forms.flatMap((form) => {
      const [prefix = "", suffix = ""] = form.at(-1)?.split(TESTS) ?? [];
      const given = words.slice(at, at + form.length);
      const name = given.at(-1)?.slice(prefix.length, -suffix.length || undefined) ?? "";
      return sameWords(filled(form, name), given) ? [{ name, length: form.length }] : [];
    });
    if (!match) return undefined;
    names.push(match.name);
    at += match.length;
  }
  if (!joins) return names;
  // A second list would replace the first.
  return names.length === 1 ? names[0]?.split(",") : undefined;
}

/** Packs names into lists that fit. The names of one file stay together. */
function batches(groups: readonly string[][], cost: (name: string) => number, room: number): string[][] {
  const full: string[][] = [];
  const seen = new Set<string>();
  let batch = new Set<string>();
  let used = 0;
  for (const names of groups) {
    if (seen.has(names.join())) continue;
    seen.add(names.join());
    const size = names.reduce((sum, name) => sum + cost(name), 0);
    if (batch.size > 0 && used + size > room) {
      full.push([...batch]);
      [batch, used] = [new Set(), 0];
    }
    names.forEach((name) => batch.add(name));
    used += size;
  }
  return [...full, [...batch]];
}

function lengthOf(words: readonly string[]): number {
  return words.reduce((sum, word) => sum + escapedLength(word) + PER_ARGUMENT, 0);
}

function escapedLength(word: string): number {
  return word.length + PER_ESCAPE * (word.match(ESCAPED)?.length ?? 0);
}
