// A graph takes over what it can from earlier graphs of its memo. That must change nothing, and must save the work.

import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../../src/graph/build.ts";
import type { Graph, GraphSettings } from "../../src/graph/graph.ts";
import type { Language } from "../../src/graph/language.ts";
import { LANGUAGES } from "../../src/graph/languages/mod.ts";
import {
  pinHashesOf,
  restoredWiring,
  storedResolution,
  storedWiring,
  type Wiring,
  wiringsOf,
} from "../../src/graph/mod.ts";
import { folderOf, nameOf } from "../../src/host/path.ts";
import { assert, fc } from "../support/deps.ts";
import { CASES } from "./cases.ts";
import { type Files, snapshotWith } from "./support.ts";

type Edits = Record<string, Files[string] | null>;

function edited(files: Files, edits: Edits) {
  return Object.fromEntries(Object.entries({ ...files, ...edits }).filter(([, file]) => file !== null)) as Files;
}

function describe(graph: Graph) {
  const files = [...graph.snapshot.files.keys()].map((path) => ({
    path,
    cone: graph.coneOf(path),
    steps: graph.stepsFrom(path),
    more: [graph.exportsOf(path), graph.testRole(path), graph.isInert(path), graph.calledScripts(path)],
  }));
  const modules = [...graph.modules.values()].map(({ name, files, deps }) => [name, files, deps]);
  return { files, modules, unplaced: graph.unplaced, unscanned: graph.unscanned };
}

function throughJson(wiring: Wiring) {
  const copy = (value: unknown) => JSON.parse(JSON.stringify(value));
  return restoredWiring(copy(storedWiring(wiring)), () => copy(storedResolution(wiring.resolution()!)));
}

/** Builds a graph of each state in turn with one memo, and compares each but the first with one built afresh. */
function assertSameAsAfresh(
  [first, ...states]: Files[],
  given: Partial<GraphSettings>,
  name?: string,
  isStored = false,
) {
  const [settings, scans] = [{ ...DEFAULT_GRAPH_SETTINGS, ...given }, new Map()];
  buildGraph(snapshotWith(first!), settings, { scans });
  for (const snapshot of states.map(snapshotWith)) {
    if (isStored) wiringsOf(scans).splice(0, Infinity, ...wiringsOf(scans).map(throughJson));
    assert.deepEqual(
      describe(buildGraph(snapshot, settings, { scans })),
      describe(buildGraph(snapshot, settings)),
      name,
    );
  }
}

Deno.test("in every case, whichever file is shifted, emptied, removed or put back, the graph is as if built afresh", () => {
  for (const { name, files, edits, settings } of CASES) {
    assertSameAsAfresh([files, edited(files, edits)], settings, name);
    for (const [path, text] of Object.entries(files)) {
      const without = edited(files, { [path]: null });
      const rewritten = typeof text === "string" ? [`\n${text}`, ""].map((it) => edited(files, { [path]: it })) : [];
      assertSameAsAfresh([files, ...rewritten, without], settings, `${name}: ${path}`);
      assertSameAsAfresh([without, files], settings, `${name}: ${path} is put back`);
    }
  }
});

Deno.test("after any series of edits, additions, removals and moves, the graph is as if built afresh", async () => {
  const step = fc.record({
    kind: fc.constantFrom("remove", "restore", "copy", "move", "overwrite", "drop a line"),
    first: fc.nat(),
    second: fc.nat(),
  });
  // Cases that stand side by side are in one language, and so meddle with each other.
  const series = fc.tuple(fc.nat(CASES.length - 1), fc.array(step, { minLength: 1, maxLength: 6 }), fc.boolean());
  await fc.assert(
    fc.property(series, ([start, steps, isStored]) => {
      const all: Files = Object.assign({}, ...CASES.slice(start, start + 3).map(({ files }) => files));
      const paths = Object.keys(all);
      const states = [CASES[start]!.files, all];
      for (const { kind, first, second } of steps) {
        const [path, other] = [paths[first % paths.length]!, paths[second % paths.length]!];
        const [file, moved] = [all[path]!, `${folderOf(other)}/${nameOf(path)}`.replace(/^\.\//, "")];
        const lines = String(file).split("\n");
        const edits: Edits = {
          "remove": { [path]: null },
          "restore": all,
          "copy": { [moved]: file },
          "move": { [path]: null, [moved]: file },
          "overwrite": { [other]: file },
          "drop a line": { [path]: lines.toSpliced(second % lines.length, 1).join("\n") },
        }[kind];
        states.push(edited(states.at(-1)!, edits));
      }
      assertSameAsAfresh(states, CASES[start]!.settings, undefined, isStored);
    }),
    { seed: 1905, numRuns: 300 },
  );
});

/** The files that are resolved again for the graph after some edits. */
function resolvedAfter(files: Files, edits: Edits) {
  const resolved: string[] = [];
  const languages = LANGUAGES.map((language): Language => ({
    ...language,
    resolver(tree) {
      const resolver = language.resolver(tree);
      return {
        dependencies: (path, scan) => (resolved.push(path), resolver.dependencies(path, scan)),
        setupFiles: () => resolver.setupFiles?.() ?? [],
      };
    },
  }));
  const options = { scans: new Map(), languages };
  buildGraph(snapshotWith(files), DEFAULT_GRAPH_SETTINGS, options);
  assert.ok(resolved.splice(0).length > 0);
  buildGraph(snapshotWith(edited(files, edits)), DEFAULT_GRAPH_SETTINGS, options);
  return resolved.sort();
}

const WORKSPACE = {
  "package.json": JSON.stringify({ workspaces: ["*"] }),
  "tsconfig.json": "{}",
  "vitest.config.ts": 'export default { test: { setupFiles: ["./setup.ts"] } };',
  "setup.ts": "export {};\ndeclare global { var page: string }",
  "cart/package.json": JSON.stringify({ name: "cart" }),
  "cart/total.ts": 'import "money"; import "./tax";',
  "cart/tax/index.ts": "export const rate = 1;",
  "cart/total.test.ts": 'import "./total";',
  "money/package.json": JSON.stringify({ name: "money" }),
  "money/index.ts": 'export * from "./round";',
  "money/round.ts": "export const round = 1;",
  "report/package.json": JSON.stringify({ name: "report" }),
  "report/print.ts": "export const print = 1;",
};
const PYTHON = {
  "pyproject.toml": "",
  "shop/__init__.py": "",
  "shop/cart.py": "from shop import money",
  "shop/money.py": "import decimal",
  "shop/report.py": "import charts",
  "tests/conftest.py": "",
  "tests/test_cart.py": "import shop.cart",
};
const GO = {
  "go.mod": "module example.test/shop\n",
  "cart/cart.go": 'package cart\nimport "example.test/shop/money"',
  "money/money.go": "package money",
  "report/report.go": "package report",
};

const RESOLVED: [what: string, files: Files, edits: Edits, resolved: string[]][] = [
  ["an edit of a body", WORKSPACE, { "money/round.ts": "export const round = 2;" }, []],
  ["a new import", WORKSPACE, { "money/round.ts": 'import "report/print";' }, ["money/round.ts"]],
  ["a new use of a global", WORKSPACE, { "money/round.ts": "export const round = page;" }, ["money/round.ts"]],
  ["a new test", WORKSPACE, { "cart/tax.test.ts": 'import "./tax";' }, ["cart/tax.test.ts"]],
  ["new prose at the root", WORKSPACE, { "NOTES.md": "" }, []],
  ["a file that takes a name over", WORKSPACE, { "cart/tax.ts": "" }, ["cart/tax.ts", "cart/total.ts"]],
  ["a removal", WORKSPACE, { "money/round.ts": null }, ["money/index.ts"]],
  ["an edit of a manifest", WORKSPACE, { "report/package.json": '{"name":"report","a":1}' }, ["report/print.ts"]],
  ["a new import in Python", PYTHON, { "shop/money.py": "import shop.report" }, ["shop/money.py"]],
  ["a new test in Python", PYTHON, { "tests/test_money.py": "import shop.money" }, ["tests/test_money.py"]],
  ["a module that takes a name over", PYTHON, { "charts.py": "" }, ["charts.py", "shop/report.py"]],
  ["a new file in Go", GO, { "report/page.go": "package report" }, ["report/page.go"]],
];

for (const [what, files, edits, resolved] of RESOLVED) {
  Deno.test(`after ${what}, ${resolved.join(" and ") || "nothing"} is resolved again, and no more`, () => {
    assert.deepEqual(resolvedAfter(files, edits), resolved);
  });
}

Deno.test("resolvers remember results only by way of the traces", () => {
  const untraced = /import \{[^}]*\b(memoize|once)\b[^}]*\} from "[./]*host\//;
  function* sources(folder: URL): Generator<URL> {
    for (const { name, isDirectory } of Deno.readDirSync(folder)) {
      yield* isDirectory ? sources(new URL(`${name}/`, folder)) : [new URL(name, folder)];
    }
  }
  const all = [...sources(new URL("../../src/graph/languages/", import.meta.url))];
  assert.deepEqual(all.filter((url) => untraced.test(Deno.readTextFileSync(url))).map(String), []);
});

Deno.test("with the hashes of its pins at hand, a lockfile is not read", () => {
  const snapshot = snapshotWith(CASES.find(({ name }) => name.startsWith("pnpm-lock-header:"))!.files);
  const coneWith = (scans) => {
    const read = new Set();
    const watched = { ...snapshot, read: (path) => (read.add(path), snapshot.read(path)) };
    return [buildGraph(watched, DEFAULT_GRAPH_SETTINGS, { scans }).coneOf("app/a.js"), read.has("pnpm-lock.yaml")];
  };
  const [first, second] = [new Map(), new Map()];
  const [cone, wasRead] = coneWith(first);
  pinHashesOf(first).forEach((hash, state) => pinHashesOf(second).set(state, hash));
  assert.deepEqual([wasRead, coneWith(second)], [true, [cone, false]]);
});
