// May a source inform an answer? Decided from its provenance alone, never from its content.

import { extensionOf, memoize, treeMatcher } from "../../host/mod.ts";
import { largest } from "./series.ts";

/** The decisions, from the mildest to the strictest. */
export const ADMISSIONS = ["admitted", "review", "excluded"] as const;
/** Whether a source may inform an answer. */
export type AdmissionDecision = typeof ADMISSIONS[number];

/** Where a source came from. Any part may be unknown. */
export interface Provenance {
  /** The permission under which it was obtained, such as "finance-share". */
  readonly grant?: string;
  /** By default, the file's extension without its dot. */
  readonly kind?: string;
  /** An ISO 8601 date or time. */
  readonly modified?: string;
  readonly removed?: boolean;
  /** A newer sibling. */
  readonly supersededBy?: string;
}

/** A file, with what is known of it. */
export interface Source extends Provenance {
  readonly path: string;
}

/** Applies to the sources that meet all of its conditions. */
export interface AdmissionRule {
  readonly name: string;
  readonly decision: AdmissionDecision;
  readonly paths?: readonly string[];
  readonly grants?: readonly string[];
  readonly kinds?: readonly string[];
  readonly olderThanDays?: number;
  readonly removed?: boolean;
  readonly superseded?: boolean;
}

/** The rules of admission, and the provenance that is declared with them. */
export interface AdmissionPolicy {
  readonly rules: readonly AdmissionRule[];
  /** For a source to which no rule is known to apply. By default, `admitted`. */
  readonly otherwise?: AdmissionDecision;
  /** By glob. Later entries add to earlier ones. */
  readonly provenance?: Readonly<Record<string, Provenance>>;
}

/** The decision on one source. */
export interface Admission {
  readonly path: string;
  readonly decision: AdmissionDecision;
  /** The name of the rule that decided, or "otherwise". */
  readonly rule: string;
  readonly reason: string;
}

/** Whether a source meets one condition, and in what words. `holds` is undefined where provenance does not say. */
type ConditionMet = { readonly holds: boolean | undefined; readonly words: string };

const DAY_MS = 86_400_000;
const BUILT_IN: readonly AdmissionRule[] = [
  { name: "removed", decision: "excluded", removed: true },
  { name: "superseded", decision: "review", superseded: true },
];

/** Judges each source. The strictest rule wins. `now` is in milliseconds since 1970. */
export function admit(sources: readonly Source[], policy: AdmissionPolicy, now: number): Admission[] {
  const matcherOf = memoize(treeMatcher);
  return sources.map((source) => {
    const rulings: Omit<Admission, "path">[] = [];
    let isSettled = false;
    for (const rule of [...policy.rules, ...BUILT_IN]) {
      const findings = findingsOf(rule, source, now);
      if (rule.paths) findings.push({ holds: matcherOf(rule.paths)(source.path), words: "its path matches" });
      // Hiding where a source came from must not get it past a rule, nor earn it an admission.
      if (!findings.every(({ holds }) => holds ?? rule.decision !== "admitted")) continue;
      rulings.push({ decision: rule.decision, rule: rule.name, reason: findings.map(({ words }) => words).join(", ") });
      isSettled ||= !BUILT_IN.includes(rule) && findings.every(({ holds }) => holds);
    }
    // Being superseded, or of unknown origin, must not spare a source a stricter default.
    if (!isSettled) {
      rulings.push({ decision: policy.otherwise ?? "admitted", rule: "otherwise", reason: "no rule settles it" });
    }
    return { path: source.path, ...largest(rulings, ({ decision }) => ADMISSIONS.indexOf(decision))! };
  });
}

function findingsOf(rule: AdmissionRule, source: Source, now: number): ConditionMet[] {
  const { removed = false, supersededBy } = source;
  const findings: ConditionMet[] = [];
  if (rule.grants) findings.push(among("grant", rule.grants, source.grant));
  if (rule.kinds) findings.push(among("kind", rule.kinds, source.kind ?? extensionOf(source.path).slice(1)));
  if (rule.olderThanDays !== undefined) {
    const days = (now - Date.parse(source.modified ?? "")) / DAY_MS;
    const known = { holds: days > rule.olderThanDays, words: `it is ${Math.floor(days)} days old` };
    findings.push(Number.isNaN(days) ? { holds: undefined, words: "its age is unknown" } : known);
  }
  if (rule.removed !== undefined) {
    findings.push({ holds: rule.removed === removed, words: removed ? "it was removed" : "it is still there" });
  }
  if (rule.superseded !== undefined) {
    const words = `${supersededBy ?? "nothing"} supersedes it`;
    findings.push({ holds: rule.superseded === (supersededBy !== undefined), words });
  }
  return findings;
}

function among(what: string, wanted: readonly string[], value?: string): ConditionMet {
  if (!value) return { holds: undefined, words: `its ${what} is unknown` };
  return { holds: wanted.some((one) => one.toLowerCase() === value.toLowerCase()), words: `its ${what} is ${value}` };
}
