// Whole commands beside the floor, with the most imported file edited.
// Usage: deno run -A bench/commands.ts CHECKOUT…

import { Client } from "npm:@modelcontextprotocol/client@2.6.0";
import { StdioClientTransport } from "npm:@modelcontextprotocol/client@2.6.0/stdio";
import { basename, join, resolve } from "../src/host/libraries/os_path.ts";
import { graphOfCheckout, usage } from "./checkout.ts";
import { beside, type Contender, printTable, race, rounds, settle } from "./speed/race.ts";
import { DENO_RUN, stagedEntry, Trial } from "./speed/trial.ts";

const ROUNDS = rounds(15);

async function hubOf(root: string): Promise<string> {
  const graph = await graphOfCheckout(root);
  const imports = [...graph.snapshot.files.keys()].flatMap((path) => graph.stepsFrom(path))
    .filter(({ kind, through, to }) => kind === "import" && !through && graph.languageOf(to));
  const [hub] = [...Map.groupBy(imports, ({ to }) => to)].sort(([, a], [, b]) => b.length - a.length);
  return hub?.[0] ?? graph.snapshot.files.keys().find((path) => graph.languageOf(path))!;
}

/** An edit that the graph must resolve. Each imports another name, so that no earlier graph fits. */
function addImport(trial: Trial, path: string): void {
  const name = `absent_${crypto.randomUUID().slice(0, 8)}`;
  trial.write(path, path.endsWith(".py") ? `import ${name}\n` : `import "${name}";\n`, true);
}

function stopHook({ entry, root, home }: Trial): Contender {
  return {
    async run() {
      const args = [...DENO_RUN, "-A", entry, "hook", "stop"];
      const options = { args, cwd: root, env: { ASSAY_HOME: home }, stdin: "piped", stdout: "null" } as const;
      const child = new Deno.Command(Deno.execPath(), options).spawn();
      await new Blob([JSON.stringify({ session_id: crypto.randomUUID() })]).stream().pipeTo(child.stdin);
      if (!(await child.status).success) throw new Error("The hook failed");
    },
  };
}

async function measure(checkout: string, entry: string): Promise<[warm: string[], edited: string[]]> {
  using trial = new Trial(entry).setUp(resolve(checkout));
  const hub = await hubOf(trial.root);
  trial.edit(hub);
  const client = new Client({ name: "bench", version: "1" });
  const [args, env] = [[...DENO_RUN, "-A", entry, "mcp"], { ...Deno.env.toObject(), ASSAY_HOME: trial.home }];
  await client.connect(new StdioClientTransport({ command: Deno.execPath(), args, cwd: trial.root, env }));
  await settle();

  const { floor, ...times } = await race(ROUNDS, {
    floor: trial.floor,
    gate: trial.gate,
    brief: { run: () => trial.assay(["brief"]) },
    blast: { run: () => trial.assay(["blast"]) },
    hook: stopHook(trial),
    mcp: { run: () => client.callTool({ name: "get_blast_radius", arguments: {} }) },
  });
  await client.close();
  const { floor: secondFloor, ...edited } = await race(ROUNDS, {
    floor: trial.floor,
    blast: { prepare: () => trial.edit(hub), run: () => trial.assay(["blast"]) },
    hook: { prepare: () => trial.edit(hub), run: stopHook(trial).run },
    moved: { prepare: () => addImport(trial, hub), run: () => trial.assay(["blast"]) },
  });
  const name = basename(resolve(checkout));
  const rowOf = (floor: number, times: Record<string, number>): string[] => [
    `${floor.toFixed(0)} ms`,
    ...Object.values(times).map((ms) => beside(ms, floor)),
  ];
  return [[name, `\`${hub}\``, ...rowOf(floor, times)], [name, ...rowOf(secondFloor, edited)]];
}

async function startUp(entry: string): Promise<void> {
  using trial = new Trial(entry);
  trial.write("empty.js", "");
  const args = [...DENO_RUN, join(trial.root, "empty.js")];
  const { empty, version } = await race(4 * ROUNDS + 1, {
    empty: { run: () => new Deno.Command(Deno.execPath(), { args }).outputSync() },
    version: { run: () => trial.assay(["--version"], []) },
  });
  printTable(["an empty script", "`--version`"], [[`${empty.toFixed(0)} ms`, beside(version, empty)]]);
}

if (Deno.args.length === 0) usage("bench/commands.ts CHECKOUT…");
const entry = await stagedEntry();
const rows: [warm: string[], edited: string[]][] = [];
for (const checkout of Deno.args) rows.push(await measure(checkout, entry));
const heads = ["`gate`", "`brief`", "`blast`", "stop hook", "MCP call"];
printTable(["repository", "edited", "floor", ...heads], rows.map(([warm]) => warm));
const afterEdits = ["`blast` after an edit", "stop hook after an edit", "`blast` after a new import"];
printTable(["repository", "floor", ...afterEdits], rows.map(([, edited]) => edited));
await startUp(entry);
