import { lineByHand } from "../../gate/checks/mod.ts";
import { judgeWith } from "../../gate/commands/gate.ts";
import { withSecretsMasked } from "../../gate/io/mod.ts";
import {
  addressedTo,
  addresseeIn,
  fixFor,
  isPartlyFresh,
  type NamedCheck,
  openFinding,
  reasonText,
} from "../../gate/mod.ts";
import type { Graph } from "../../graph/mod.ts";
import { basename, join, relative, sep } from "../../host/libraries/os_path.ts";
import { programFolders } from "../../host/process/mod.ts";
import { SUPPLEMENTS } from "../../supplements/mod.ts";
import type { Brief } from "../brief.ts";
import { rankingIn, summariesOf } from "../commands/modules.ts";
import type { RankedModule } from "../orientation/importance.ts";
import { projectNameIn, purposeOf } from "../orientation/purpose.ts";
import type { View } from "./advisory.ts";

const MOST_NAMED = 3;

/** Gathers a brief that describes at most so many modules. */
export async function briefOf(view: View, modules: number): Promise<Brief> {
  const [session, ranking] = await Promise.all([view.session(), rankingIn(view)]);
  const { repo, policy, base, change, journal: { ledger } } = session;
  const agent = addresseeIn(policy.identities);
  const shown = ranking.filter(({ kind }) => kind !== "tests" && kind !== "examples");
  const leading = (measure: "fanIn" | "commits"): RankedModule[] =>
    shown.filter((module) => module[measure] > 1).sort((a, b) => b[measure] - a[measure]).slice(0, MOST_NAMED);
  const standing = [...ledger.histories.values()].reverse().filter(({ status }) => status !== "superseded");
  const findings = standing.flatMap((history) => {
    const open = openFinding(history);
    const matters = open && (!ledger.isMerged(history.claim.id) || isPartlyFresh(change, history.claim));
    return matters
      ? [{ claim: history.claim.id, reason: reasonText(open.cause), fix: fixFor(agent, open.remedy) }]
      : [];
  });
  const purpose = purposeOf(change.after, ".");
  const described = summariesOf(change.after, shown.slice(0, modules));
  const gate = addressedTo(agent, await withSecretsMasked(change, await judgeWith(session, SUPPLEMENTS)));
  const reached = new Set(gate.radius).difference(new Set(gate.changed));
  return {
    name: projectNameIn(change.after) ?? basename(repo.root),
    purpose,
    languages: languagesIn(change.after),
    checks: policy.checks.map((check) => {
      const { name, predicate, run, cwd } = check;
      return {
        name,
        predicate,
        run,
        cwd,
        line: lineByHand(check, change.after.snapshot, programsOf(repo.root, check)),
      };
    }),
    hubs: leading("fanIn"),
    hotSpots: leading("commits"),
    base: base.ref,
    gate,
    reached: ranking.filter(({ name, kind }) => kind !== "examples" && reached.has(name)).map(({ name }) => name),
    staleClaims: [...new Set(gate.rows.flatMap(({ status, claim }) => status === "stale" && claim || []))],
    findings,
    moduleCount: ranking.length,
    modules: described.filter((module) => module.kind === "source" || (module.purpose ?? purpose) !== purpose),
  };
}

/** The project's own folders of programs, which `prove` puts on the path and a shell does not. */
function programsOf(root: string, { cwd = "." }: NamedCheck): string[] {
  const from = join(root, cwd);
  return programFolders(from).map((folder) => relative(from, folder).replaceAll(sep, "/"));
}

function languagesIn(graph: Graph): Brief["languages"] {
  const groups = Map.groupBy(graph.snapshot.files.keys(), (path) => graph.languageOf(path));
  return [...groups].flatMap(([name, paths]) => name ? [{ name, files: paths.length }] : [])
    .sort((a, b) => b.files - a.files);
}
