import { buildGraph, DEFAULT_GRAPH_SETTINGS } from "../../src/graph/build.ts";
import type { Graph } from "../../src/graph/graph.ts";
import { impactOf, supposedImpact } from "../../src/graph/impact.ts";
import type { Language, Scan } from "../../src/graph/language.ts";
import { whyAffected } from "../../src/graph/why.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert, fc } from "../support/deps.ts";
import { change, type Files, graphOf, link } from "./support.ts";

const SEEDED = { seed: 20260, numRuns: 150 };

const pathOf = (node: number) => `m${node % 4}/f${node}.py`;

/** For each node, the nodes it imports; and the nodes to edit. */
const editedGraph = fc.integer({ min: 1, max: 14 }).chain((size) => {
  const nodes = fc.uniqueArray(fc.nat(size - 1), { maxLength: 3 });
  return fc.tuple(fc.array(nodes, { minLength: size, maxLength: size }), nodes);
});

function sources(imports: number[][]) {
  const source = (targets: number[]) => targets.map((to) => `import m${to % 4}.f${to}\n`).join("");
  return Object.fromEntries(imports.map((targets, node) => [pathOf(node), source(targets)]));
}

/** The oracle: a plain breadth-first search. */
function distances(imports: number[][], start: number) {
  const found = new Map([[start, 0]]);
  for (const [node, distance] of found) for (const to of imports[node]!) found.getOrInsert(to, distance + 1);
  return found;
}

Deno.test("a file is affected if and only if something that it reaches changed, and by the shortest chain", async () => {
  await fc.assert(
    fc.property(editedGraph, ([imports, edited]) => {
      const files = sources(imports);
      const edits = Object.fromEntries(edited.map((node) => [pathOf(node), `${files[pathOf(node)]}# edited\n`]));
      const { before, after, ...impact } = change(files, edits);
      imports.forEach((_, node) => {
        const reached = distances(imports, node);
        const nearest = Math.min(...edited.map((target) => reached.get(target) ?? Infinity));
        assert.equal(impact.affectedFiles.includes(pathOf(node)), nearest < Infinity);
        assert.equal(before.coneOf(pathOf(node)) !== after.coneOf(pathOf(node)), nearest < Infinity);
        assert.equal(
          whyAffected(before, after, impact.changedFiles, [pathOf(node)])?.steps.length ?? Infinity,
          nearest,
        );
        assert.deepEqual(before.reachedFrom([pathOf(node)]), new Set(reached.keys().map(pathOf)));
      });
      assert.deepEqual(supposedImpact(before, edited.map(pathOf)), impact);
    }),
    SEEDED,
  );
});

const anyPath = fc.tuple(
  fc.constantFrom("", "a/", "a/b/", "a/b/c/", "d/", "tests/", "tests/fixtures/", "docs/"),
  fc.constantFrom("x.py", "test_x.py", "conftest.py", "__init__.py", "x.json", "x.md", "x.sh", "pyproject.toml", "l"),
).map((parts) => parts.join(""));
const anyContent = fc.constantFrom<Files[string]>(
  "",
  "import a.x",
  "from . import x",
  "import a.b.x, d.x",
  "open('x.md')",
  "open('d/x.json')",
  "__import__(name)",
  "'''",
  link("../d"),
  link("x.py"),
);
const anyChange = fc.tuple(
  fc.dictionary(anyPath, anyContent, { minKeys: 4, maxKeys: 20, size: "max" }),
  fc.dictionary(anyPath, fc.option(anyContent, { freq: 2 }), { maxKeys: 3 }),
  fc.record({ depth: fc.constantFrom(undefined, 1), cones: fc.constantFrom("file" as const, "module" as const) }),
);

Deno.test("whatever is added, edited or removed, the radius is the modules whose cone differs", async () => {
  await fc.assert(
    fc.property(anyChange, ([files, edits, modules]) => {
      const { before, after, changed, radius, changedFiles, affectedFiles } = change(files, edits, { modules });
      const names = [...new Set([...before.modules.keys(), ...after.modules.keys()])].sort();
      assert.deepEqual(
        radius,
        names.filter((name) => before.modules.get(name)?.cone !== after.modules.get(name)?.cone),
      );
      const paths = [...new Set([...before.snapshot.files.keys(), ...after.snapshot.files.keys()])].sort();
      const liveCone = (graph: Graph, path: string) => graph.isInert(path) ? undefined : graph.coneOf(path);
      assert.deepEqual(affectedFiles, paths.filter((path) => liveCone(before, path) !== liveCone(after, path)));
      assert.deepEqual(changed.filter((name) => !radius.includes(name)), []);
      for (const graph of [before, after]) {
        const reaching = [...graph.reaching(changedFiles)].filter((path) => !graph.isInert(path));
        assert.deepEqual(reaching.filter((path) => !affectedFiles.includes(path)), []);
      }
      for (const path of affectedFiles) {
        assert.ok(changedFiles.includes(whyAffected(before, after, changedFiles, [path])!.cause));
      }
    }),
    { ...SEEDED, numRuns: 400 },
  );
});

Deno.test("a change to inert files alone affects nothing", async () => {
  await fc.assert(
    fc.property(anyChange, ([files, edits]) => {
      const { before, after, changedFiles, radius } = change(files, edits);
      const isQuiet = (path: string) => [before, after].every((graph) => graph.isInert(path) || !graph.coneOf(path));
      if (changedFiles.every(isQuiet)) assert.deepEqual(radius, []);
    }),
    { ...SEEDED, numRuns: 400 },
  );
});

Deno.test("a long chain of imports overflows no stack", () => {
  const size = 20_000;
  const files = Object.fromEntries(Array.from({ length: size }, (_, at) => [`f${at}.py`, `import f${at + 1}`]));
  const graph = graphOf(files);
  const last = `f${size - 1}.py`;
  assert.equal(graph.reaching([last]).size, size);
  assert.equal(graph.chain(["f0.py"], new Set([last]))?.length, size - 1);
  assert.notEqual(graph.coneOf("f0.py"), graph.coneOf(last));
});

Deno.test("a package whose files all see each other is listed once, even for the graph after an edit", () => {
  const calls = { scan: 0, members: 0 };
  const language: Language<Scan> = {
    extensions: { ".toy": "Toy" },
    isManifest: () => false,
    isConfiguration: () => false,
    isTest: () => false,
    scan: () => (calls.scan++, { exports: [] }),
    resolver: (tree) => ({
      dependencies: () => [{ on: { name: "all", members: () => (calls.members++, tree.paths()) }, kind: "package" }],
    }),
  };
  const files = Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`p/f${at}.toy`, ""]));
  const options = { scans: new Map(), languages: [language] };
  const before = buildGraph(snapshotOf(files), DEFAULT_GRAPH_SETTINGS, options);
  assert.deepEqual(calls, { scan: 5000, members: 1 });
  const after = buildGraph(snapshotOf({ ...files, "p/f7.toy": "edited" }), DEFAULT_GRAPH_SETTINGS, options);
  assert.deepEqual(calls, { scan: 5001, members: 1 });
  assert.equal(impactOf(before, after).affectedFiles.length, 5000);
});
