// Holding beside Stryker, on the same lines of the same commits. The checkout's tests must run on Mocha, and it must
// have @stryker-mutator/core and @stryker-mutator/mocha-runner installed.

import { numbersOf, questionsOf } from "../src/gate/mod.ts";
import { join } from "../src/host/libraries/os_path.ts";
import { usage } from "./checkout.ts";
import { Stage } from "./replayed.ts";

const [checkout, ...commits] = Deno.args;
if (!checkout || commits.length === 0) usage("bench/stryker.ts CHECKOUT COMMIT...");

await using stage = await Stage.open(checkout);
for (const commit of commits) {
  await stage.propose(commit, { testsOnly: true });
  const change = await stage.proposal();
  const stretches = questionsOf(change).filter(({ kind, path }) => kind === "stretch" && path.endsWith(".js"));
  const { look, seconds, runs } = await stage.ci();
  const open = look!.filter(({ reason }) => reason === "unheld");
  const assay = {
    seconds,
    mutants: runs.find(({ holding }) => holding)?.holding?.mutants,
    lines: open.flatMap((place) => numbersOf(place).map((line) => `${place.path}:${line}`)),
  };
  const { run, tests } = change.policy.checks[0]!;
  const mochaOptions = { spec: tests, require: run.filter((_, at) => run[at - 1] === "--require") };
  const mutate = stretches.map(({ path, from, to }) => `${path}:${from}-${to}`);
  console.log(JSON.stringify({ commit, assay, stryker: await stryker({ mochaOptions, mutate }) }));
}

async function stryker(settings: object): Promise<{ seconds: number; mutants: number; lines: string[] }> {
  const folder = await Deno.makeTempDir();
  const [config, fileName] = [join(folder, "stryker.json"), join(folder, "report.json")];
  const fixed = { testRunner: "mocha", reporters: ["json"], jsonReporter: { fileName }, concurrency: 1 };
  // Tests that serve files fail if Stryker adds its comment to them, or copies them below a name that starts with a dot.
  const plainCopy = { disableTypeChecks: false, tempDirName: "stryker-tmp" };
  await Deno.writeTextFile(config, JSON.stringify({ ...fixed, ...plainCopy, ...settings }));
  const started = performance.now();
  await new Deno.Command("npx", { args: ["stryker", "run", config], cwd: stage.root, stderr: "inherit" }).output();
  const seconds = (performance.now() - started) / 1000;
  const { files } = JSON.parse(await Deno.readTextFile(fileName));
  await Deno.remove(folder, { recursive: true });
  const mutants = Object.keys(files).flatMap((path) =>
    files[path].mutants.map((mutant: object) => ({ ...mutant, path }))
  );
  const alive = mutants.filter(({ status }) => status === "Survived" || status === "NoCoverage");
  const lines = new Set(alive.map(({ path, location }) => `${path}:${location.start.line}`));
  return { seconds, mutants: mutants.length, lines: [...lines] };
}
