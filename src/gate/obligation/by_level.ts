import { listed } from "../../host/mod.ts";
import { type Change, governs } from "../change/change.ts";
import { appliesTo } from "../change/check_reach.ts";
import type { Level } from "./level.ts";
import type { Requirements } from "./requirements.ts";

/** Owes what the published levels ask for. Returns notes on what that leaves unchecked. */
export function oweByLevel(change: Change, requirements: Requirements, level: Level, reason: string): string[] {
  const { changed, changedFiles, radius } = change.impact;
  const notes: string[] = [];
  for (const path of changedFiles.filter(governs)) {
    requirements.add("human-approved", change.moduleOf(path), `${path} changed`);
  }
  if (level === 3) changed.forEach((module) => requirements.add("human-approved", module, `level 3: ${reason}`));
  for (const module of level === 0 ? changed : radius) {
    requirements.addTests(module, changed.includes(module) ? "it changed" : "the change reaches it");
  }
  if (level === 0) requirements.addTestHolders();
  if (level >= 2) {
    const present = changed.filter((module) => change.after.modules.has(module));
    const unlinted = present.filter((module) => !requirements.addChecked("lint-clean", module, "it changed"));
    if (unlinted.length > 0) notes.push(`lint-clean is not checked on ${listed(unlinted)}: no linter is declared`);
    for (const module of present) requirements.addAnyhow("no-secrets", module, "it changed");
  }
  return notes;
}

/** Names the declared checks that cover what the change reaches, and that nothing asks for. */
export function notesOnIdleChecks({ policy, after, impact }: Change, requirements: Requirements): string[] {
  const idle = policy.checks.filter((check) =>
    !requirements.isOwed(check.name) && impact.radius.some(appliesTo(check, after))
  );
  if (idle.length === 0) return [];
  return [
    `not run at this level: ${listed(idle.map(({ name }) => name), idle.length)}. ` +
    'With "review": "evidence" in assay.json, every declared check runs on every change',
  ];
}
