import { judgeWith } from "../../gate/commands/gate.ts";
import { withSecretsMasked } from "../../gate/io/mod.ts";
import {
  addressedTo,
  addresseeIn,
  fixFor,
  isPartlyFresh,
  openFinding,
  reasonText,
  staleSubjects,
} from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { SUPPLEMENTS } from "../../supplements/mod.ts";
import type { Brief } from "../brief.ts";
import { rankingIn, summariesOf } from "../commands/modules.ts";
import type { RankedModule } from "../orientation/importance.ts";
import { purposeOf } from "../orientation/purpose.ts";
import type { View } from "./advisory.ts";

const MOST_NAMED = 3;

/** Gathers a brief that describes at most so many modules. */
export async function briefOf(view: View, modules: number): Promise<Brief> {
  const [session, ranking] = await Promise.all([view.session(), rankingIn(view)]);
  const { policy, base, change, journal: { ledger } } = session;
  const agent = addresseeIn(policy.identities);
  const leading = (measure: "fanIn" | "commits"): RankedModule[] =>
    ranking.filter((module) => module[measure] > 1).sort((a, b) => b[measure] - a[measure]).slice(0, MOST_NAMED);
  const standing = [...ledger.histories.values()].reverse().filter(({ status }) => status !== "superseded");
  const stale = standing.filter(({ claim }) => !ledger.isMerged(claim.id) && staleSubjects(change, claim).length > 0);
  const findings = standing.flatMap((history) => {
    const open = openFinding(history);
    const matters = open && (!ledger.isMerged(history.claim.id) || isPartlyFresh(change, history.claim));
    return matters
      ? [{ claim: history.claim.id, reason: reasonText(open.cause), fix: fixFor(agent, open.remedy) }]
      : [];
  });
  const purpose = purposeOf(change.after, ".");
  const described = summariesOf(change.after, ranking.filter(({ kind }) => kind !== "tests").slice(0, modules));
  return {
    purpose,
    languages: languagesIn(change.after),
    checks: policy.checks.map(({ name, predicate, run, cwd }) => ({ name, predicate, run, cwd })),
    hubs: leading("fanIn"),
    hotSpots: leading("commits"),
    base: base.ref,
    gate: addressedTo(agent, await withSecretsMasked(change, await judgeWith(session, SUPPLEMENTS))),
    staleClaims: stale.map(({ claim }) => claim.id),
    findings,
    moduleCount: ranking.length,
    modules: described.filter((module) => module.kind === "source" || (module.purpose ?? purpose) !== purpose),
  };
}

function languagesIn(graph: Graph): Brief["languages"] {
  const groups = Map.groupBy(graph.snapshot.files.keys(), (path) => graph.languageOf(path));
  return [...groups].flatMap(([name, paths]) => name ? [{ name, files: paths.length }] : [])
    .sort((a, b) => b.files - a.files);
}
