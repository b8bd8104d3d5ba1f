import { listed } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import type { Requirements } from "./requirements.ts";

/** Owes every declared check on all that the change reaches, and the secret scan. Returns notes on what none covers. */
export function oweEveryCheck({ impact, after, policy }: Change, requirements: Requirements): string[] {
  const predicates = new Set(policy.checks.map(({ predicate }) => predicate));
  const untested = [];
  for (const module of impact.radius.filter((module) => after.modules.has(module))) {
    const hasChanged = impact.changed.includes(module);
    const reason = hasChanged ? "it changed" : "the change reaches it";
    const owed = [...predicates].filter((predicate) => requirements.addChecked(predicate, module, reason));
    if (!owed.includes("tests-pass")) untested.push(module);
    if (hasChanged) requirements.addAnyhow("no-secrets", module, reason);
  }
  for (const path of impact.changedFiles) {
    if (after.snapshot.files.has(path) && after.isInert(path)) requirements.addScanOfInert(path);
  }
  return untested.length > 0 ? [`no test check covers ${listed(untested)}`] : [];
}
