// Makes true and false claims about the files of any checkouts, and counts the verdicts on each.
//
//   deno run -A bench/facts.ts CHECKOUT…
//
// Exits with 1 if a false claim was verified or a true one refuted.

import { checkFacts, type FactVerdict } from "../mod.ts";
import { claimsAbout } from "./facts_claims.ts";

const tallies = new Map<string, Record<"true" | "false", Partial<Record<FactVerdict, number>>>>();
let mistakes = 0;

if (Deno.args.length === 0) {
  console.error("usage: deno run -A bench/facts.ts CHECKOUT…");
  Deno.exit(3);
}

for (const cwd of Deno.args) {
  await using made = await claimsAbout(cwd);
  const { results } = await checkFacts(made.cases.map(({ claim }) => claim), { cwd });
  for (const [index, { claim, truth }] of made.cases.entries()) {
    const { verdict, detail } = results[index]!;
    for (const kind of [claim.kind, "all"]) {
      const tally = tallies.getOrInsert(kind, { true: {}, false: {} })[`${truth}`];
      tally[verdict] = (tally[verdict] ?? 0) + 1;
    }
    if (verdict !== (truth ? "REFUTED" : "VERIFIED")) continue;
    mistakes++;
    console.error(`${verdict} in ${cwd}: ${JSON.stringify(claim).slice(0, 300)}: ${detail}`);
  }
}

console.log("| kind | true: verified | inconclusive | refuted | false: refuted | inconclusive | verified |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (
  const [kind, tally] of [...tallies].sort(([a], [b]) =>
    Number(a === "all") - Number(b === "all") || a.localeCompare(b)
  )
) {
  const { true: yes, false: no } = tally;
  const counts = [yes.VERIFIED, yes.INCONCLUSIVE, yes.REFUTED, no.REFUTED, no.INCONCLUSIVE, no.VERIFIED];
  console.log(`| ${[kind, ...counts.map((count) => count ?? 0)].join(" | ")} |`);
}
Deno.exit(mistakes === 0 ? 0 : 1);
