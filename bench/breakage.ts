// Breaks one file at a time and runs the whole suite, in two parts: the tests that the graph calls affected, and the
// rest. A failure among the rest is a miss. Files are changed in place and put back, so use a checkout made for this.
// The suite is the tests under FOLDER. PART=2/3 in the environment breaks only the second third of the files.

import { sortedSet } from "../src/host/collections.ts";
import { folderOf, isWithin } from "../src/host/path.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { supposedImpact } from "../src/graph/impact.ts";
import { graphOfCheckout, testFiles, usage } from "./checkout.ts";

const MOST_FILES = { source: 32, other: 10 };
const GARBAGE = ")]} broken on purpose {[(\n";
const TIMEOUT_MS = 300_000;

const [checkout = "", suiteFolder = ".", ...command] = Deno.args;
const byPackage = command.includes("{packages}");
if (!byPackage && !command.includes("{tests}")) usage("bench/breakage.ts CHECKOUT FOLDER COMMAND… {tests}|{packages}");

const graph = await graphOfCheckout(checkout);
const unitOf = (test: string): string => byPackage ? `./${folderOf(test)}` : test;

async function passes(units: readonly string[]): Promise<boolean> {
  if (units.length === 0) return true;
  const [program, ...args] = command.flatMap((word) => word === "{tests}" || word === "{packages}" ? units : [word]);
  const options = {
    args,
    cwd: checkout,
    stdout: "null",
    stderr: "null",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  } as const;
  return (await new Deno.Command(program!, options).output()).success;
}

/** The units that fail, found by halving. */
async function failing(units: readonly string[]): Promise<string[]> {
  if (await passes(units)) return [];
  if (units.length === 1) return [...units];
  const half = units.length >> 1;
  const found = [...await failing(units.slice(0, half)), ...await failing(units.slice(half))];
  return found.length > 0 ? found : [...units];
}

async function withBroken<Result>(path: string, action: () => Promise<Result>): Promise<Result> {
  const file = join(checkout, path);
  const content = await Deno.readFile(file);
  try {
    await Deno.writeTextFile(file, GARBAGE);
    return await action();
  } finally {
    await Deno.writeFile(file, content);
  }
}

/** Evenly spaced, so that each run takes the same files. */
function sample(paths: readonly string[], most: number): string[] {
  const count = Math.min(most, paths.length);
  const [part = 1, parts = 1] = Deno.env.get("PART")?.split("/").map(Number) ?? [];
  const all = Array.from({ length: count }, (_, at) => paths[Math.floor(at * paths.length / count)]!);
  return all.slice(Math.floor((part - 1) * count / parts), Math.floor(part * count / parts));
}

const tests = testFiles(graph).filter((test) => isWithin(suiteFolder, test));
const alreadyFailing = await failing(sortedSet(tests.map(unitOf)));
const suite = sortedSet(tests.map(unitOf)).filter((unit) => !alreadyFailing.includes(unit));
console.log(`${suite.length} to run; left out, as they fail unbroken: ${alreadyFailing.join(" ") || "none"}`);
if (suite.length === 0) {
  usage("bench/breakage.ts CHECKOUT FOLDER COMMAND…: the command must pass before anything is broken");
}

const breakable = [...graph.snapshot.files].filter(([path, { kind }]) =>
  (kind === "file" || kind === "executable") && graph.testRole(path) !== "test"
).map(([path]) => path);
const kinds = Map.groupBy(breakable, (path) => graph.languageOf(path) ? "source" : "other");

let misses = 0;
for (const kind of ["source", "other"] as const) {
  const tally = { broken: 0, noticed: 0, selective: 0, missed: 0 };
  for (const path of sample(kinds.get(kind) ?? [], MOST_FILES[kind])) {
    const { affectedFiles } = supposedImpact(graph, [path]);
    const affected = new Set(affectedFiles.filter((file) => tests.includes(file)).map(unitOf));
    const { due = [], rest = [] } = Object.groupBy(suite, (unit) => affected.has(unit) ? "due" : "rest");
    const [unnoticed, missed] = await withBroken(path, async () => [await passes(due), await failing(rest)] as const);
    tally.broken++;
    if (!unnoticed || missed.length > 0) tally.noticed++;
    if (rest.length > 0) tally.selective++;
    tally.missed += missed.length;
    if (missed.length > 0) console.log(`MISS: breaking ${path} fails ${missed.join(" ")}`);
  }
  console.log(`${kind}: ${Object.entries(tally).map(([name, count]) => `${count} ${name}`).join(", ")}`);
  misses += tally.missed;
}
Deno.exit(misses > 0 ? 1 : 0);
