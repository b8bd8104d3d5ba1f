// Counts the real cl100k tokens that Assay sends a scripted agent, from a contract to a change that needs nobody.
//
//   deno run -A bench/loop.ts [--show]

import { encode } from "npm:gpt-tokenizer@4.1.2/encoding/cl100k_base";
import { projectWithContract, work } from "../tests/agents/scripted_agent.ts";
import { sum } from "./paper/figures.ts";
import { printTable } from "./speed/race.ts";

await using repo = await projectWithContract();
const messages = await work(repo);
if (Deno.args.includes("--show")) { for (const { from, text } of messages) console.log(`## ${from}\n\n${text}\n`); }

const counts = messages.map(({ from, text }) => [from, encode(text).length] as const);
printTable(["from", "tokens"], [...counts, ["**all**", sum(counts.map(([, tokens]) => tokens))]]);
