// Who would have had to look, with tests really run: at a checkout's latest commits or, with `fixes`, at the latest
// whose lines a later fix rewrote. `tests-only` leaves out lint, types and builds. Each commit is one line of JSON, and
// the figures come last.

import type { Look } from "../mod.ts";
import { placesInChange } from "../src/gate/mod.ts";
import { openRepository } from "../src/host/git/mod.ts";
import { laterFixes } from "../src/setup/io/later_fixes.ts";
import { percent, usage } from "./checkout.ts";
import { Stage } from "./replayed.ts";

const [checkout = usage("bench/review.ts CHECKOUT [COMMITS] [fixes] [tests-only]"), wanted = "25", ...words] =
  Deno.args;
const SEARCHED_COMMITS = 300;

await using stage = await Stage.open(checkout);
const fixed = words.includes("fixes") &&
  await laterFixes(await openRepository(checkout), stage.start, SEARCHED_COMMITS);
const commits = (await stage.history(SEARCHED_COMMITS)).filter((commit) => !fixed || fixed.has(commit));
const states: string[] = [];
for (const commit of commits.slice(0, Number(wanted))) {
  const { state, why } = await judge(commit);
  console.log(JSON.stringify({ commit: commit.slice(0, 10), state, why }));
  states.push(state);
}
for (const [state, { length }] of Map.groupBy(states, String)) {
  console.log(`${state}: ${length} of ${states.length}, ${percent(length, states.length, 0)}`);
}

/** One place to look settles that a commit does not pass alone, so no more is run than it takes to find one. */
async function judge(commit: string): Promise<{ state: string; why?: string }> {
  const waits = ({ reason, path, from, detail }: Look) => ({
    state: "stopped",
    why: `${reason} ${path}:${from} ${detail}`,
  });
  await stage.propose(commit, { testsOnly: words.includes("tests-only") });
  const [place] = placesInChange(await stage.proposal());
  if (place) return waits(place);

  const end = await stage.ciUntil();
  if ("detail" in end) return waits(end);
  if (end.state === "fail") return { state: "failed", why: end.rows.find(({ status }) => status !== "ok")?.reason };
  return end.state === "pass" ? { state: "passed alone" } : waits(end.look![0]!);
}
