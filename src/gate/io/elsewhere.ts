import type { Case } from "../case.ts";
import { jobsOwed } from "../plan.ts";
import { fixMembers, type Row } from "../report.ts";

/** Hands to a runner the rows that wait only for checks which are tied to another system than this one. */
export function withRunsElsewhere(judged: Case, rows: readonly Row[]): readonly Row[] {
  const isForeign = (platform: string = Deno.build.os): boolean => platform !== Deno.build.os;
  if (!judged.change.policy.checks.some(({ platform }) => isForeign(platform))) return rows;
  const jobs = jobsOwed(judged);
  return rows.map((row) => {
    const owed = jobs.filter(({ predicate, modules }) => predicate === row.predicate && modules.includes(row.module));
    const isElsewhere = owed.length > 0 && owed.every(({ check }) => isForeign(check?.platform));
    return isElsewhere && row.remedy?.kind === "prove" && !row.remedy.after
      ? { ...row, ...fixMembers({ kind: "prove-elsewhere", platform: owed[0]!.check!.platform! }) }
      : row;
  });
}
