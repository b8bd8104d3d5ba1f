import { once, treeMatcher } from "../host/mod.ts";
import type { Case } from "./case.ts";
import type { Cause } from "./cause.ts";
import type { BadNews } from "./evidence/bad_news.ts";
import { rulingConclusion, staleConclusion } from "./evidence/judge_duty.ts";
import { isFreshFor } from "./evidence/freshness.ts";
import type { Conclusion } from "./report.ts";

const TOPIC = { predicate: "human-approved" } as const;

/** Judges whether the right people approved this change, for a module and the reason that it needs them. */
export function judgeApproval(judged: Case, news: BadNews): (module: string, why: Cause) => Conclusion {
  const { change, ledger, forge } = judged;
  // A merged approval no longer counts: if the same diff comes back, as when a revert is undone, it is a new change.
  const claims = [...ledger.histories.values()].reverse().filter(({ claim }) =>
    claim.predicate === TOPIC.predicate && claim.scope === "change" && !ledger.isMerged(claim.id)
  );
  const onForge = (forge?.approvals ?? []).filter(({ roles }) => roles.includes("human"));
  const approversIn = namedApprovers(judged);
  const staleIn = staleConclusion(judged, claims, { kind: "approve" });

  return (module, why) => {
    const [ruling] = news.rulingsOn(TOPIC, module);
    if (ruling) return { ...rulingConclusion(ruling, []), remedy: { kind: "approve" }, needsApproval: true };
    const fresh = claims.filter(({ claim }) => isFreshFor(change, claim, module));
    const signed = fresh.filter(({ status }) => status === "attested" || status === "accepted");
    const names = new Set([...signed.map(({ claim }) => claim.by.name), ...onForge.map(({ name }) => name)]);
    const absent = approversIn(module).find((approvers) => !approvers.some((name) => names.has(name)));
    if (names.size > 0 && !absent) {
      return { status: "ok", claim: signed[0]?.claim.id ?? null, cause: { kind: "approved", why, by: [...names] } };
    }
    const stale = fresh.length === 0 ? staleIn(module) : undefined;
    return {
      status: stale ? "stale" : "missing",
      claim: stale?.claim ?? null,
      cause: { kind: "unapproved", why, approvers: absent, stale: stale?.cause },
      remedy: { kind: "approve", ...absent?.[0] && { approver: absent[0] } },
      needsApproval: true,
    };
  };
}

/** For each changed file of a module that a rule names approvers for: those approvers. */
function namedApprovers({ change }: Case): (module: string) => (readonly string[])[] {
  const rules = change.policy.rules.flatMap(({ paths, approvers }) => {
    return approvers ? [{ matches: treeMatcher(paths), approvers }] : [];
  });
  const filesIn = once(() => Map.groupBy(change.impact.changedFiles, change.moduleOf));
  return (module) =>
    (filesIn().get(module) ?? []).flatMap((path) => {
      const rule = rules.findLast(({ matches }) => matches(path));
      return rule ? [rule.approvers] : [];
    });
}
