// Counts the real cl100k tokens of briefs on any checkouts.
//
//   deno run -A bench/brief.ts CHECKOUT…
//
// Each is cloned, given a policy, and briefed as it is and with its main module edited. Exits with 1 over a budget.

import { encode } from "npm:gpt-tokenizer@4.1.2/encoding/cl100k_base";
import { basename, resolve } from "../src/host/libraries/os_path.ts";
import { brief, module } from "../mod.ts";
import { DEFAULT_BRIEF_BUDGET, modulesWithin, renderBrief } from "../src/render/brief.ts";
import { percent, usage } from "./checkout.ts";
import { stagedEntry, Trial } from "./speed/trial.ts";

const BUDGETS = [20, 30, 45, 60, 80, ...Array.from({ length: 38 }, (_, step) => 100 + 50 * step), 4000, 8000];

if (Deno.args.length === 0) usage("bench/brief.ts CHECKOUT…");

const entry = await stagedEntry();
const rows = [];
for (const checkout of Deno.args) {
  using trial = new Trial(entry).setUp(resolve(checkout));
  rows.push({ checkout: basename(resolve(checkout)), ...await measure(trial) });
}
console.table(rows);
Deno.exit(rows.some(({ over }) => over > 0) ? 1 : 0);

async function measure(trial: Trial): Promise<{ over: number } & Record<string, string | number>> {
  const cwd = trial.root;
  const gather = () => brief({ cwd, modules: modulesWithin(BUDGETS.at(-1)!) });
  const clean = await gather();
  const { files } = await module(clean.modules[0]!.name, { cwd });
  for (const path of files) trial.edit(path);
  const edited = await gather();
  const shares = [clean, edited].flatMap((content) => {
    return BUDGETS.map((budget) => encode(renderBrief(content, budget)).length / budget);
  });
  return {
    briefs: shares.length,
    over: shares.filter((share) => share > 1).length,
    fullest: percent(Math.max(...shares), 1, 0),
    [`tokens of ${DEFAULT_BRIEF_BUDGET}`]: encode(renderBrief(edited)).length,
  };
}
