// The invariants of ARCHITECTURE.md that no single file shows.

import { assert } from "../support/deps.ts";
import { loadedBy, outline, SOURCES } from "./sources.ts";

/** A folder imports only from those before it. */
const LAYERS = [
  "version.ts deps common merkle repo graph policy evidence ledger",
  "facts engines coverage tasks gate forge orientation agents ops render mcp cli",
].join(" ").split(" ");

/** Adding to this list is a decision to be made with open eyes. The MCP SDK is named by a value, not imported. */
const LIBRARIES = [
  "node:buffer",
  "node:path",
  "node:util",
  "npm:@dagrejs/dagre",
  "npm:@noble/hashes",
  "npm:@rgrove/parse-xml",
  "npm:@secretlint/secretlint-rule-preset-recommend",
  "npm:@valibot/to-json-schema",
  "npm:csv-parse",
  "npm:diff",
  "npm:fflate",
  "npm:js-yaml",
  "npm:jsonc-parser",
  "npm:leven",
  "npm:re2js",
  "npm:smol-toml",
  "npm:valibot",
  "npm:zeptomatch",
];

const DECIDERS =
  /^src\/(merkle|graph|policy|gate|facts(?!\/disk)|coverage|tasks|forge|orientation|render)\/|lifecycle|ledger\/ledger/;
const NETWORK =
  /^(fetch|WebSocket\w*|EventSource|WebTransport|Deno\.(connect\w*|listen\w*|serve\w*|resolveDns|createHttpClient))$/;
const WORLD =
  /^(Deno|globalThis|performance|navigator|process|console|setTimeout|Date\.now|new Date\(\)|Math\.random|crypto\.(randomUUID|getRandomValues)|import\(\))$/;

const paths = [...SOURCES.keys()];
const layerOf = (path) => LAYERS.indexOf(path.split("/")[1]);
const usesOf = (pattern, { uses = [] } = {}) => [...uses].filter((name) => pattern.test(name));

Deno.test("the outline sees what the other tests look for", () => {
  const text =
    'import type { A } from "./a.ts"; let b: Deno.FileInfo; x.fetch; // fetch\n new Date(); fetch(Date.now());';
  const found = outline("src/x.ts", text);
  assert.deepEqual(found.imports, [{ to: "src/a.ts", how: "type" }]);
  assert.deepEqual([usesOf(WORLD, found), usesOf(NETWORK, found)], [["new Date()", "Date.now"], ["fetch"]]);
});

Deno.test("imports run one way", () => {
  const inner = paths.filter((path) => path.startsWith("src/"));
  assert.deepEqual(inner.filter((path) => layerOf(path) < 0), []);
  const upward = inner.flatMap((path) =>
    SOURCES.get(path).imports.filter(({ to }) => SOURCES.has(to) && (layerOf(to) > layerOf(path) || layerOf(to) < 0))
      .map(({ to }) => `${path} > ${to}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("whatever decides touches no disk, process, clock or chance, nor loads anything that does", () => {
  const impure = [...loadedBy(paths.filter((path) => DECIDERS.test(path)))].flatMap(([path, chain]) => {
    return usesOf(WORLD, SOURCES.get(path)).map((name) => `${chain}: ${name}`);
  });
  assert.deepEqual(impure, []);
});

Deno.test("nothing in the package opens a connection", () => {
  assert.deepEqual(paths.flatMap((path) => usesOf(NETWORK, SOURCES.get(path)).map((name) => `${path}: ${name}`)), []);
});

Deno.test("each library is imported in one place, and none is a client of a model or a network", () => {
  const importsOf = (path) => SOURCES.get(path).imports.map(({ to }) => [path, to]);
  const outside = paths.flatMap(importsOf).filter(([, to]) => /^[a-z]+:/.test(to));
  assert.deepEqual(outside.filter(([path]) => !path.startsWith("src/host/libraries/")), []);
  assert.deepEqual([...new Set(outside.map(([, name]) => name.replace(/@\d.*/, "")))].sort(), LIBRARIES);
});

Deno.test("`gate` loads no cache, and nothing that runs a check or an engine", () => {
  const loaded = loadedBy(["src/cli/commands/gate.ts"]);
  assert.ok(loaded.has("src/gate/decide.ts"));
  const unwanted =
    /^src\/(engines|mcp|facts\/(binaries|behavior|kinds)|evidence\/process)\/|^src\/ops\/(advisory|cache)/;
  assert.deepEqual([...loaded].filter(([path]) => unwanted.test(path)).map(([, chain]) => chain), []);
  assert.ok([...loadedBy(["src/cli/commands/check.ts"]).keys()].filter((path) => unwanted.test(path)).length > 20);
});

Deno.test("nothing that signs evidence or judges it loads the cache", () => {
  const signing = ["prove", "attest", "review", "approve", "respond", "ci", "verify", "replay"];
  assert.equal(loadedBy(signing.map((name) => `src/ops/${name}.ts`)).get("src/agents/io/cache.ts"), undefined);
  assert.ok(loadedBy(["src/cli/commands/blast.ts"]).has("src/agents/io/cache.ts"));
});

Deno.test("every file is reached from the library or the command line", () => {
  const reached = loadedBy(["mod.ts"], ["static", "dynamic", "type"]);
  assert.deepEqual(paths.filter((path) => !reached.has(path)), []);
});
