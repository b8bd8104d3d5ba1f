import { buildGraph, DEFAULT_GRAPH_SETTINGS, type Graph, type Step } from "../../graph/mod.ts";
import * as v from "../../host/libraries/valibot.ts";
import { decodeText, isWithin, listed, nameOf, suggestion } from "../../host/mod.ts";
import { snapshotOf } from "../../snapshot/mod.ts";
import { PASSES_ON } from "../change/exports.ts";
import { coneInput, filesAt } from "../code_files.ts";
import type { Span } from "../fact.ts";
import { type Context, defineKind, Inconclusive, type Judgement, type Kind, type Kinds } from "../kind.ts";
import { filledString } from "../params.ts";
import { readWhole, topicOf } from "../source.ts";
import { CHEAP, strengthOf } from "../strength.ts";

const DEPENDENCY_WEIGHT = 0.5;

const EXPORTS_A_VALUE = /\bmodule\.exports\s*=\s*[^\s{=]/;
const EXPORT_STAR = /^\s*export\s+(?:type\s+)?\*\s*from\s*["'][^"']+["'];?\s*$/;

const fileExports = defineKind({
  summary: "the source file exports `name`",
  params: { name: v.optional(v.string(), "") },
  observable: true,
  asserts: ({ name }) => name !== "",
  async judge({ name }, context) {
    const source = await context.subject();
    const bytes = await readWhole(source);
    const file = nameOf(context.path().replaceAll("\\", "/"));
    const alone = buildGraph(snapshotOf({ [file]: bytes }), DEFAULT_GRAPH_SETTINGS);
    if (!alone.languageOf(file) || alone.unscanned.length > 0) {
      throw new Inconclusive(`Assay cannot read the exports of ${file}`);
    }

    const names = alone.exportsOf(file).toSorted();
    const spanOf = (name: string): Span => [topicOf(source, `exports ${name}`), 0, 1];
    const found = { holds: true, actual: name, strength: strengthOf(name), about: [spanOf(name)], quote: name };
    const all = { ...found, actual: names, reveals: names.map(spanOf) };
    if (context.observe) return { ...all, detail: `it exports ${listed(names, 20) || "nothing"}` };
    if (names.includes(name)) return { ...found, detail: `it exports ${name}` };
    const text = decodeText(bytes);
    if (EXPORTS_A_VALUE.test(text) && text.match(/(?<=\.)[\w$]+/g)?.includes(name)) {
      throw new Inconclusive(`it exports a value whose members Assay cannot list, and ${name} may be one`);
    }
    if (PASSES_ON.test(text)) {
      return { ...found, detail: `it exports ${name} from ${await originOf(name, context)}` };
    }
    return { ...all, holds: false, detail: `it does not export ${name}: ${suggestion(name, names)}` };
  },
});

/** Follows `export * from` to the file that declares a name. */
async function originOf(name: string, context: Context): Promise<string> {
  const { graph, nameOf } = await context.code();
  const start = await nameOf(context.path());
  context.restsOn(coneInput(graph, start));
  const files = new Set([start]);
  for (const file of files) {
    if (name !== "default" && graph.exportsOf(file).includes(name)) return file;
    const lines = decodeText(graph.snapshot.read(file) ?? new Uint8Array()).split("\n");
    for (const { to, kind, line = 0, through } of graph.stepsFrom(file)) {
      if (kind === "import" && !through && EXPORT_STAR.test(lines[line - 1] ?? "")) files.add(to);
    }
  }
  throw new Inconclusive(`it does not declare ${name}, and passes on names that Assay cannot list`);
}

function dependencyKind(present: boolean): Kind {
  return defineKind({
    summary: `the file or folder ${
      present ? "depends" : "does not depend"
    } on the file or folder \`on\`, at any remove`,
    params: { on: filledString },
    async judge({ on }, context): Promise<Judgement> {
      const { graph, nameOf } = await context.code();
      const [from, to] = [await nameOf(context.path()), await nameOf(on)];
      context.restsOn(coneInput(graph, from));
      if (from === to) throw new Inconclusive("the claim asserts nothing: both ends are the same");
      const [users, targets] = [filesBeside(graph, from, to), new Set(filesBeside(graph, to, from))];
      if (users.length === 0 || targets.size === 0) {
        context.restsOn(coneInput(graph, to));
        throw new Inconclusive(`the graph has no file at ${users.length === 0 ? from : to}`);
      }

      const about: Span[] = [[`${from} uses ${to}`, 0, 1]];
      const anyChain = graph.chain(users, targets);
      if (!anyChain) {
        return { holds: !present, actual: [], detail: `${from} does not reach ${to}`, strength: CHEAP, about };
      }
      const chain = seenChain(graph, users, targets);
      if (!chain) throw new Inconclusive(`no use was seen, but one cannot be ruled out: ${describe(anyChain)}`);
      return {
        holds: present,
        actual: [chain[0]!.from, ...chain.map((step) => step.to)],
        detail: describe(chain),
        strength: chain.every(({ kind }) => kind !== "config") ? { weight: DEPENDENCY_WEIGHT } : CHEAP,
        // A claimant who was shown one chain of imports can name each folder and file along it.
        about: chain.map((step) => [`${step.from} uses ${step.to}`, 0, 1]),
      };
    },
  });
}

/** The files at a path, without those of another path inside it. */
function filesBeside(graph: Graph, path: string, other: string): string[] {
  return filesAt(graph, path).filter((file) => !isWithin(path, other) || !isWithin(other, file));
}

/** A shortest chain without a guess in it. The graph widens where it is in doubt, and doubt proves no dependency. */
function seenChain(graph: Graph, users: readonly string[], targets: ReadonlySet<string>): Step[] | undefined {
  const unplaced = new Set(graph.unplaced.map(({ file, line }) => `${line} ${file}`));
  const isGuess = ({ from, kind, line, through }: Step): boolean =>
    kind === "assumed" || Boolean(through?.startsWith("everything ")) || unplaced.has(`${line} ${from}`);
  const arrivals = new Map<string, Step | undefined>(users.map((file) => [file, undefined]));
  for (const file of arrivals.keys()) {
    if (targets.has(file)) {
      const chain: Step[] = [];
      for (let step = arrivals.get(file); step; step = arrivals.get(step.from)) chain.unshift(step);
      return chain;
    }
    for (const step of graph.stepsFrom(file)) if (!isGuess(step)) arrivals.getOrInsert(step.to, step);
  }
}

function describe(chain: readonly Step[]): string {
  const steps = chain.map(({ from, line, kind }) => `${from}${line ? `:${line}` : ""} (${kind})`);
  return [...steps, chain.at(-1)!.to].join(" -> ");
}

/** Claims about source code. */
export const CODE_KINDS: Kinds = {
  file_exports: fileExports,
  dependency_present: dependencyKind(true),
  dependency_absent: dependencyKind(false),
};
