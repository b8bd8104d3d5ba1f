import { AssayError, suggestion } from "../host/mod.ts";

/** What a claim is bound to: a module's own files, its cone, the whole project, or the change's diff. */
export const SCOPES = ["self", "cone", "repo", "change"] as const;
/** What a claim is bound to. */
export type Scope = typeof SCOPES[number];

const SCOPE_OF = {
  "tests-pass": "cone",
  "tests-hold": "cone",
  "build-ok": "cone",
  "typecheck-clean": "cone",
  "behavior-preserved": "cone",
  "spec-satisfied": "cone",
  "lint-clean": "self",
  "no-secrets": "self",
  "human-approved": "change",
} as const;

/** What a claim says. */
export type Predicate = keyof typeof SCOPE_OF | `custom:${string}`;

/** The predicates that Assay knows. */
export const BUILT_IN_PREDICATES: readonly string[] = Object.keys(SCOPE_OF);
/** What a team's own predicate looks like. */
export const CUSTOM_PREDICATE = /^custom:[\w.-]+$/;

/** Whether a value names a predicate. */
export function isPredicate(value: unknown): value is Predicate {
  return typeof value === "string" && (Object.hasOwn(SCOPE_OF, value) || CUSTOM_PREDICATE.test(value));
}

/** What to try in place of a word that names no predicate. */
export function predicateHint(word: string): string {
  return suggestion(word, [...BUILT_IN_PREDICATES, "custom:NAME"]);
}

/** Reads a predicate's name. */
export function parsePredicate(word: string): Predicate {
  if (isPredicate(word)) return word;
  throw new AssayError(`Unknown predicate "${word}"`, predicateHint(word));
}

/** The scope that a predicate binds to, unless a custom one chooses another. */
export function defaultScope(predicate: Predicate): Scope {
  return (SCOPE_OF as Partial<Record<Predicate, Scope>>)[predicate] ?? "cone";
}

/** Whether a claim of one scope meets a requirement of another. A diff is neither wider nor narrower than code. */
export function scopeMeets(claimed: Scope, required: Scope): boolean {
  if (claimed === "change" || required === "change") return claimed === required;
  return SCOPES.indexOf(claimed) >= SCOPES.indexOf(required);
}
