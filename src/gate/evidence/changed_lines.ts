import { memoize, once } from "../../host/mod.ts";
import { bestVouched, isWitnessed } from "../../ledger/mod.ts";
import type { Case } from "../case.ts";
import { fileStep } from "../change/change.ts";
import type { Evidence } from "./evidence.ts";

/** How much of what changed in a module its tests ran. */
export interface ChangedLines {
  readonly ran: number;
  readonly total: number;
  /** By file. */
  readonly missed: Readonly<Record<string, readonly number[]>>;
}

/** Gives each module's changed lines, over all the runs that count. Undefined where no run measured them. */
export function changedLinesOf(
  { change, witness }: Case,
  evidence: Evidence,
): (module: string) => ChangedLines | undefined {
  const claims = once(() => {
    const sound = [...new Set(evidence.duty.modules.flatMap((module) => evidence.sound(module)))];
    const witnessed = witness ? sound.filter(isWitnessed) : [];
    return bestVouched(witnessed.length > 0 ? witnessed : sound);
  });
  const filesIn = once(() => Map.groupBy(change.impact.changedFiles, change.moduleOf));
  return memoize((module) => {
    const lines = { ran: 0, total: 0, missed: {} as Record<string, number[]> };
    for (const path of filesIn().get(module) ?? []) {
      if (!change.after.languageOf(path) || !change.after.snapshot.files.has(path)) continue;
      const step = fileStep(change, path);
      const runs = claims().flatMap(({ claim }) => claim.change?.files[path] === step && claim.run?.lines || []);
      if (runs.length === 0) return undefined;
      const [first, ...others] = runs.flatMap(({ files }) => Object.hasOwn(files, path) && files[path] || []);
      if (!first) continue;
      // A run that never loaded the file counts every line as missed, even comments, so it is the least exact.
      const missed = first.missed.filter((line) => others.every((other) => other.missed.includes(line)));
      const total = Math.min(...[first, ...others].map((each) => each.ran + each.missed.length));
      lines.total += total;
      lines.ran += total - missed.length;
      if (missed.length > 0) lines.missed[path] = missed;
    }
    return lines;
  });
}
