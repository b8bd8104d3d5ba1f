// The five experiments of arXiv 2609.36170, in its model and in our default, beside the figures that it reports.
// `--only` picks experiments, and may be repeated. Exits with 1 if a story of E4 does not end as it should.

import { parseArgs } from "../src/host/libraries/args.ts";
import { usage } from "./checkout.ts";
import { bindings } from "./paper/bindings.ts";
import { Clone } from "./paper/clone.ts";
import { adopt, type Experiment, type Figures, MODELS } from "./paper/experiment.ts";
import { radius } from "./paper/radius.ts";
import { rebuild } from "./paper/rebuild.ts";
import { reportedFor } from "./paper/reported.ts";
import { size } from "./paper/size.ts";
import { tellStories } from "./paper/stories.ts";
import { tokens } from "./paper/tokens.ts";
import { printTable } from "./speed/race.ts";

/** E4 is not among them, as it has a sample project of its own. */
const ON_CHECKOUTS: readonly { id: string; title: string; run: Experiment }[] = [
  { id: "size", title: "Size", run: size },
  { id: "E1", title: "E1: tokens to orient", run: tokens },
  { id: "E2", title: "E2: rebuild times", run: rebuild },
  { id: "E3", title: "E3: claims re-verified", run: bindings },
  { id: "E5", title: "E5: radius and levels", run: radius },
];
const IDS = [...ON_CHECKOUTS.map(({ id }) => id), "E4"];

/** All that is known of one checkout. */
interface Column {
  readonly name: string;
  readonly reported: Figures;
  /** By experiment, then by model. */
  readonly measured: Record<string, Record<string, Figures>>;
}

async function measure(checkout: string, experiments: typeof ON_CHECKOUTS): Promise<Column> {
  using clone = new Clone(checkout);
  const column: Column = { name: clone.name, reported: reportedFor(clone.git("rev-parse", "HEAD")), measured: {} };
  for (const [name, model] of Object.entries(MODELS)) {
    await adopt(clone, model);
    for (const { id, run } of experiments) (column.measured[id] ??= {})[name] = await run(clone);
  }
  return column;
}

/** A row for each figure and source. Models that agree on a figure share its row. */
function rowsOf(id: string, columns: readonly Column[]): string[][] {
  const figures = new Set(columns.flatMap(({ measured }) => Object.values(measured[id]!).flatMap(Object.keys)));
  return [...figures].flatMap((figure) => {
    const rowOf = (
      source: string,
      pick: (column: Column) => Figures,
    ): string[] => [source, ...columns.map((column) => pick(column)[figure] ?? "")];
    const ours = Object.keys(MODELS).map((model) => rowOf(model, ({ measured }) => measured[id]![model]!));
    const agree = new Set(ours.map((row) => row.slice(1).join())).size === 1;
    const rows = [rowOf("paper", ({ reported }) => reported), ...agree ? [ours[0]!.with(0, "both models")] : ours];
    return rows.filter((row) => row.slice(1).some(Boolean)).map((row, at) => [at === 0 ? figure : "", ...row]);
  });
}

const { values: { only = IDS }, positionals: checkouts } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { only: { type: "string", multiple: true } },
});
const chosen = ON_CHECKOUTS.filter(({ id }) => only.includes(id));
if (!only.every((id) => IDS.includes(id)) || (chosen.length > 0 && checkouts.length === 0)) {
  usage(`bench/paper.ts [--only ${IDS.join("|")}] CHECKOUT…`);
}

const columns: Column[] = [];
for (const checkout of chosen.length > 0 ? checkouts : []) columns.push(await measure(checkout, chosen));
for (const { id, title } of chosen) {
  console.log(`## ${title}\n`);
  printTable(["figure", "from", ...columns.map(({ name }) => name)], rowsOf(id, columns));
}
if (only.includes("E4")) {
  console.log("## E4: gate stories\n");
  const { rows, held } = await tellStories();
  printTable(["story", "paper", ...Object.keys(MODELS)], rows);
  if (!held) Deno.exitCode = 1;
}
