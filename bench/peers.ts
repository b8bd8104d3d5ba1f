// `gate` and `blast` beside what Turborepo and Nx take to say which packages an edit affects. It needs Node and npm,
// and installs both. Usage: deno run -A bench/peers.ts CHECKOUT FILE [FOLDER], for a pnpm workspace, a file of it to
// edit, and a folder in which the two stay installed.

import { join, resolve } from "../src/host/libraries/os_path.ts";
import { usage } from "./checkout.ts";
import { beside, type Contender, printTable, race, rounds, settle } from "./speed/race.ts";
import { stagedEntry, Trial } from "./speed/trial.ts";

const ROUNDS = rounds(7);
const PEERS = ["turbo@2.11.13", "nx@24.0.7"];
/** Neither may keep a daemon, or call home. */
const ENVIRONMENT = {
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  TURBO_SCM_BASE: "main",
  NX_DAEMON: "false",
  NX_NO_CLOUD: "true",
  DO_NOT_TRACK: "1",
  CI: "true",
};

/** Both refuse a workspace in which a package has no name, or two have the same. */
function nameEachPackage(trial: Trial): void {
  const taken = new Set<string>();
  for (const path of trial.git("ls-files", "-z", "package.json", "*/package.json").split("\0").slice(0, -1)) {
    const manifest = JSON.parse(Deno.readTextFileSync(join(trial.root, path)).replace(/^\ufeff/, ""));
    if (!manifest.name || taken.has(manifest.name)) {
      trial.write(path, JSON.stringify({ ...manifest, name: `package-${taken.size}` }));
    }
    taken.add(manifest.name && !taken.has(manifest.name) ? manifest.name : path);
  }
}

function setUpPeers(trial: Trial, installed: string): void {
  trial.run("npm", ["install", "--prefix", installed, "--ignore-scripts", "--no-audit", "--silent", ...PEERS]);
  // Nx looks for itself in the folders above the workspace.
  Deno.symlinkSync(join(installed, "node_modules"), join(trial.scratch, "node_modules"), { type: "junction" });
  trial.git("checkout", "--quiet", "main");
  nameEachPackage(trial);
  trial.write("turbo.json", JSON.stringify({ tasks: { test: {} } }));
  trial.write("nx.json", JSON.stringify({ pluginsConfig: { "@nx/js": { analyzeSourceFiles: true } } }));
  trial.write(".gitignore", "\n.nx\n.turbo\n", true);
  // Nx reads pnpm's record of what it hoisted, and the workspace is not installed.
  trial.write("node_modules/.modules.yaml", "hoistedDependencies: {}\n");
  trial.commit();
  trial.git("checkout", "--quiet", "-B", "work");
}

const [checkout, file, folder] = Deno.args;
if (!checkout || !file) usage("bench/peers.ts CHECKOUT FILE [FOLDER]");
using trial = new Trial(await stagedEntry()).setUp(resolve(checkout));
const installed = resolve(folder ?? join(trial.scratch, "peers"));
setUpPeers(trial, installed);
trial.edit(file);
await settle();

const peer = (name: string, ...args: string[]): string =>
  trial.run(join(installed, "node_modules", ".bin", name), args, ENVIRONMENT);
const turbo = (): number => JSON.parse(peer("turbo", "ls", "--affected", "--output=json")).packages.count;
const nx = (): number => JSON.parse(peer("nx", "show", "projects", "--affected", "--base=main", "--json")).length;
const afterEdit = (run: Contender["run"]): Contender => ({ prepare: () => trial.edit(file), run });

const affected = `${turbo()} packages by Turborepo, ${nx()} by Nx`;
const { floor, ...times } = await race(ROUNDS, {
  "floor": trial.floor,
  "`assay gate`": trial.gate,
  "`assay blast`, after an edit": afterEdit(() => trial.assay(["blast"])),
  "`turbo ls --affected`": afterEdit(turbo),
  "`nx show projects --affected`, no cache": {
    prepare: () => Deno.removeSync(join(trial.root, ".nx"), { recursive: true }),
    run: nx,
  },
  "`nx show projects --affected`, after an edit": afterEdit(nx),
});
printTable(["command", "time"], [
  ["the floor", `${floor.toFixed(0)} ms`],
  ...Object.entries(times).map(([name, ms]) => [name, beside(ms, floor)]),
]);
console.log(`Affected: ${affected}.`);
