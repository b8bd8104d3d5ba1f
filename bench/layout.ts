// Counts the verdicts of "only comments, layout or types changed" that hide a change of behaviour, as Python's `ast`,
// `go/ast` and TypeScript's emitted code see it: on a checkout's last commits, and on seeded edits of its files.

import { essenceOf } from "../src/graph/syntax/mod.ts";
import { parserFor } from "../src/graph/syntax/io/load.ts";
import { percent, usage } from "./checkout.ts";
import { meaningsOf } from "./oracles/layout.ts";

const [checkout = usage("bench/layout.ts CHECKOUT [COMMITS] [EDITS]"), commits = "100", edits = "1000"] = Deno.args;
const JUDGED = /\.(py|go|[cm]?[jt]s|[jt]sx)$/;
/** Seeded edits go to files up to this length, since each edit is a whole parse. */
const MAX_LENGTH = 8000;

/** Edits that look like layout, and often are not. */
const EDITS: readonly (readonly [RegExp, string])[] = [
  [/ /g, "\n"],
  [/ /g, ""],
  [/ /g, "  "],
  [/ /g, " /*\n*/ "],
  [/\n\s*/g, " "],
  [/^( {2,4}|\t)/gm, ""],
  [/^(?=.)/gm, "    "],
  [/[,;]/g, ""],
  [/[)\]}]/g, ",$&"],
  [/[)\n]/g, ";$&"],
  [/\(([^()]*)\)/g, " $1"],
  [/[\w.]+ (\W{1,3}|and|or|in|as) [\w.]+/g, "($&)"],
  [/\b\w+\b/g, "($&)"],
  [/(["'])([^"'\n]*)\1/g, "'$2'"],
  [/(\/\/|#) ?/g, ""],
  [/\b(type|readonly|private|declare|async|static) /g, ""],
  [/: [\w.]+/g, ""],
  [/[?!]/g, ""],
  [/\b\w+\b/g, "x"],
];

interface Pair {
  readonly path: string;
  readonly origin: string;
  readonly before: string;
  readonly after: string;
}

function git(...args: string[]): string {
  const { success, stdout } = new Deno.Command("git", { args, cwd: checkout, stderr: "inherit" }).outputSync();
  if (!success) Deno.exit(3);
  return new TextDecoder().decode(stdout);
}

function* realDiffs(): Generator<Pair> {
  const log = git("log", `-${commits}`, "--no-merges", "--raw", "--no-abbrev", "--no-renames", "--format=");
  for (const [, before = "", after = "", path = ""] of log.matchAll(/^:\d+ \d+ (\w+) (\w+) M\t(.*)$/gm)) {
    if (JUDGED.test(path)) {
      yield { path, origin: `git diff ${before} ${after}`, before: git("show", before), after: git("show", after) };
    }
  }
}

function* seededEdits(files: readonly (readonly [string, string])[]): Generator<Pair> {
  let seed = 1;
  const pick = <T>(items: readonly T[]): T | undefined => items[(seed = seed * 48271 % 0x7fffffff) % items.length];
  for (let made = 0; made < Number(edits) && files.length > 0;) {
    const [[path, before], [pattern, replacement]] = [pick(files)!, pick(EDITS)!];
    const match = pick([...before.matchAll(pattern)]);
    if (match === undefined) continue;
    const here = Object.assign(new RegExp(pattern.source, "my"), { lastIndex: match.index });
    const after = before.replace(here, replacement);
    if (after === before) continue;
    made++;
    yield { path, origin: JSON.stringify(after.slice(Math.max(0, match.index - 30), match.index + 40)), before, after };
  }
}

const paths = git("ls-files", "-z").split("\0").filter((path) => JUDGED.test(path));
const parse = await parserFor(["a.py", "a.go", "a.js", "a.ts", "a.tsx"]);
const files = paths.map((path) => [path, git("show", `HEAD:${path}`)] as const);
const parsing = files.filter(([path, text]) => parse(path, text) !== undefined);
console.log(`${parsing.length} of ${files.length} files parse (${percent(parsing.length, files.length)})`);
for (const [path] of files.filter((file) => !parsing.includes(file))) console.log(`  does not parse  ${path}`);

const essences = new Map<string, string | undefined>();

function essence(path: string, text: string): string | undefined {
  const syntax = parse(path, text);
  return syntax && essenceOf(syntax, "layout");
}

function isLayout({ path, before, after }: Pair): boolean {
  const key = `${path}\0${before}`;
  if (!essences.has(key)) essences.set(key, essence(path, before));
  return essences.get(key) !== undefined && essences.get(key) === essence(path, after);
}

async function report(name: string, pairs: readonly Pair[]): Promise<void> {
  const verdicts = pairs.filter(isLayout);
  const [hidden, broken]: [Pair[], Pair[]] = [[], []];
  for (const [ending, group] of Map.groupBy(verdicts, ({ path }) => path.replace(/.*\./, ""))) {
    const meanings = await meaningsOf(ending, group.flatMap(({ before, after }) => [before, after]));
    group.forEach((pair, index) => {
      const [before, after] = meanings.slice(2 * index);
      if (before === null || after === null) broken.push(pair);
      else if (before !== after) hidden.push(pair);
    });
  }
  console.log(
    `${name}: ${pairs.length}, ${verdicts.length} called layout, of which ${hidden.length} hide a change of behaviour and ${broken.length} a syntax error`,
  );
  for (const { path, origin } of hidden) console.log(`  behaviour  ${path}  ${origin}`);
  for (const { path, origin } of broken) console.log(`  syntax     ${path}  ${origin}`);
  if (hidden.length > 0) Deno.exitCode = 1;
}

await report("real diffs of one file", [...realDiffs()]);
await report("seeded edits", [...seededEdits(parsing.filter(([, text]) => text.length <= MAX_LENGTH))]);
