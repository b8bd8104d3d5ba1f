// What a merged ledger of 10,000 claims adds to `gate`. Usage: deno run -A bench/long_ledger.ts CHECKOUT

import { decodeText, encodeText } from "../src/host/text.ts";
import { resolve } from "../src/host/libraries/os_path.ts";
import type { Body, ClaimBody } from "../src/ledger/entry.ts";
import { packEntries } from "../src/ledger/file.ts";
import { sealEntries, type Signer } from "../src/ledger/signing/signer.ts";
import { blake3 } from "../src/snapshot/hashing/blake3.ts";
import { openProject } from "../src/gate/io/project.ts";
import { signerFor } from "../src/gate/io/signer.ts";
import { graphOfCheckout, usage } from "./checkout.ts";
import { seeded } from "./speed/generated.ts";
import { beside, printTable, race } from "./speed/race.ts";
import { stagedEntry, Trial } from "./speed/trial.ts";

const CLAIMS = 10_000;
const ROUNDS = 11;

const random = seeded(1);
const someHash = (): string => blake3(encodeText(String(random())));

function claimOn(modules: readonly string[], check: string, fails: boolean): ClaimBody {
  const hashes = (): Record<string, string> => Object.fromEntries(modules.map((module) => [module, someHash()]));
  return {
    type: "claim",
    predicate: check === "lint" ? "lint-clean" : "tests-pass",
    scope: check === "lint" ? "self" : "cone",
    subjects: hashes(),
    change: { base: someHash().slice(0, 40), files: { [`${modules[0]}/index.ts`]: someHash().slice(0, 34) } },
    run: {
      check,
      commands: [[check, ...modules]],
      setup: someHash().slice(0, 32),
      platform: "linux",
      exitCode: fails ? 1 : 0,
      durationMs: 1200,
      output: { hash: someHash(), size: 4000, tail: "a line that the runner printed\n".repeat(fails ? 30 : 8) },
      tools: { [check]: "1.0.0" },
      failing: fails ? { tests: ["adds up"], files: {}, modules: hashes() } : undefined,
    },
  };
}

/** Each change leaves what `prove` and `review` would: a file for each of two claims, and one for their accepts. */
async function writeHistory(trial: Trial, modules: readonly string[]): Promise<number> {
  const options = { cwd: trial.root, home: trial.home };
  const project = await openProject(options);
  const [agent, owner] = [await signerFor(project, options, ["doer"]), await signerFor(project, options, ["human"])];
  let files = 0;
  const append = async (signer: Signer, ...bodies: Body[]): Promise<string> => {
    const entries = await sealEntries(bodies, signer, new Date());
    const { path, bytes } = packEntries(entries);
    trial.write(path, decodeText(bytes));
    files++;
    return entries[0]!.id;
  };
  for (let change = 0; change < CLAIMS / 2; change++) {
    const radius = Array.from({ length: 1 + change % 8 }, () => modules[Math.floor(random() * modules.length)]!);
    const fails = change % 5 === 0;
    const ids = [
      await append(agent, claimOn(radius, "test", fails)),
      await append(agent, claimOn(radius, "lint", false)),
    ];
    const accept = (id: string): Body => ({
      type: "verdict",
      move: "accept",
      claim: id,
      follows: [id],
      reason: "read",
    });
    await append(owner, ...ids.slice(fails ? 1 : 0).map(accept));
  }
  trial.commit();
  trial.git("branch", "--force", "main");
  trial.git("repack", "-adq");
  return files;
}

const checkout = resolve(Deno.args[0] ?? usage("bench/long_ledger.ts CHECKOUT"));
const entry = await stagedEntry();
using bare = new Trial(entry).setUp(checkout);
using long = new Trial(entry).setUp(checkout);
const graph = await graphOfCheckout(bare.root);
const files = await writeHistory(long, [...graph.modules.keys()]);
const hub = [...graph.modules.values()].reduce((a, b) => b.fanIn > a.fanIn ? b : a);
for (const trial of [bare, long]) trial.edit(hub.files.find((path) => graph.languageOf(path))!);

const times = await race(ROUNDS, { floor: bare.floor, without: bare.gate, with: long.gate, ledgerFloor: long.floor });
printTable(["ledger files", "floor", "`gate` without", "`gate` with", "added", "added to the floor itself"], [[
  files.toLocaleString("en"),
  ...[times.floor, times.without, times.with].map((ms) => `${ms.toFixed(0)} ms`),
  beside(times.with - times.without, times.floor),
  beside(times.ledgerFloor - times.floor, times.floor),
]]);
