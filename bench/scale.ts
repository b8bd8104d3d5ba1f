// How `gate` grows with the repository, on generated ones. Linear work takes about ten times as long for ten times the
// files. Usage: deno run -A bench/scale.ts [PART-OF-A-SHAPE]

import { join } from "../src/host/libraries/os_path.ts";
import { aliased, ALIASED_HUB, chain, goPackage, monorepo, MONOREPO_HUB } from "./speed/generated.ts";
import { beside, printTable, race, rounds } from "./speed/race.ts";
import { stagedEntry, Trial } from "./speed/trial.ts";

const ROUNDS = rounds(3);

const SHAPES = [
  { name: "a workspace", size: 100_000, files: monorepo, edit: MONOREPO_HUB },
  { name: "1,500 aliased packages", size: 15_000, files: aliased, edit: ALIASED_HUB },
  { name: "a chain of imports", size: 100_000, files: chain, edit: "d0/f0.js" },
  { name: "one cycle", size: 50_000, files: (size: number) => chain(size, true), edit: "d0/f0.js" },
  { name: "one Go package", size: 5_000, files: goPackage, edit: "wide/f0.go" },
];

/** Only Linux tells a process its own peak. */
function peakMemory(trial: Trial): string {
  if (Deno.build.os !== "linux") return "not measured";
  const probe = join(trial.scratch, "peak.js");
  Deno.writeTextFileSync(probe, 'onunload = () => console.log(Deno.readTextFileSync("/proc/self/status"));');
  const [, kibibytes] = /^VmHWM:\s*(\d+)/m.exec(trial.assay(["gate"], ["-A", "--preload", probe]))!;
  return `${(Number(kibibytes) / 1024).toFixed(0)} MiB`;
}

const entry = await stagedEntry();
const rows: (string | number)[][] = [];
for (const { name, size, files, edit } of SHAPES.filter(({ name }) => name.includes(Deno.args[0] ?? ""))) {
  using tenth = new Trial(entry).setUp(files(size / 10));
  using whole = new Trial(entry).setUp(files(size));
  for (const trial of [tenth, whole]) trial.edit(edit);
  const { small, large, floor } = await race(ROUNDS, { small: tenth.gate, large: whole.gate, floor: whole.floor });
  const cells = [`${small.toFixed(0)} ms`, beside(large, small), `${floor.toFixed(0)} ms`, peakMemory(whole)];
  rows.push([name, size.toLocaleString("en"), ...cells]);
}
printTable(["shape", "files", "a tenth of them", "all", "the floor for all", "peak memory"], rows);
