// The invariants of ARCHITECTURE.md that no single file shows.

import { assert } from "../support/deps.ts";
import { loadedBy, outline, SOURCES } from "./sources.ts";

/** A folder imports only from those before it. */
const LAYERS = "host snapshot graph ledger gate prove facts tasks supplements forge agents setup library render mcp cli"
  .split(" ");

/** These are made of commands and their wording, and define no nouns. */
const FACES = ["library", "render", "mcp", "cli"];

const EVERY_KIND = ["static", "dynamic", "type"];

/** What runs at every start of `--version`, `brief` and `hook`. An agent waits for these at each of its steps. */
const LIGHT = [
  "src/cli/main.ts",
  "src/cli/dispatch.ts",
  "src/cli/commands/brief.ts",
  "src/gate/io/project.ts",
  "src/cli/commands/hook.ts",
  "src/agents/io/hooks/effects.ts",
  "src/agents/io/hooks/reads.ts",
  "src/agents/io/hooks/stop.ts",
];

/** Adding to this list is a decision to be made with open eyes. The MCP SDK and tree-sitter are named by values. */
const LIBRARIES = [
  "node:buffer",
  "node:path",
  "node:util",
  "npm:@dagrejs/dagre",
  "npm:@noble/hashes",
  "npm:@secretlint/secretlint-rule-preset-recommend",
  "npm:@valibot/to-json-schema",
  "npm:cross-spawn",
  "npm:csv-parse",
  "npm:diff",
  "npm:fflate",
  "npm:js-yaml",
  "npm:jsonc-parser",
  "npm:leven",
  "npm:re2js",
  "npm:saxes",
  "npm:smol-toml",
  "npm:unbash",
  "npm:valibot",
  "npm:zeptomatch",
];

/** Where the machine may be touched. All else is pure. */
const WORLDLY =
  /\/(io|commands)\/|^src\/(cli|mcp|library|supplements|host\/(disk|git|process|libraries)|snapshot\/scratch|facts\/engines)\/|^[^/]+$/;
const NETWORK =
  /^(fetch|WebSocket\w*|EventSource|WebTransport|Deno\.(connect\w*|listen\w*|serve\w*|resolveDns|createHttpClient))$/;
const WORLD =
  /^(Deno|globalThis|performance|navigator|process|console|setTimeout|Date\.now|new Date\(\)|Math\.random|crypto\.(randomUUID|getRandomValues)|import\(\))$/;

const paths = [...SOURCES.keys()];
const inner = paths.filter((path) => path.startsWith("src/"));
const layerOf = (path) => LAYERS.indexOf(path.split("/")[1]);
const isDoor = (path) => path.endsWith("/mod.ts");
const importsIn = (path) => SOURCES.get(path).imports.filter(({ to }) => SOURCES.has(to));
const chainsTo = (pattern, loaded) => [...loaded].filter(([path]) => pattern.test(path)).map(([, chain]) => chain);
const usesOf = (pattern, { uses = [] } = {}) => [...uses].filter((name) => pattern.test(name));

Deno.test("the outline sees what the other tests look for", () => {
  const text =
    'import type { A } from "./a.ts"; let b: Deno.FileInfo; x.fetch; // fetch\n new Date(); fetch(Date.now());';
  const found = outline("src/x.ts", text);
  assert.deepEqual(found.imports, [{ to: "src/a.ts", how: "type" }]);
  assert.deepEqual([usesOf(WORLD, found), usesOf(NETWORK, found)], [["new Date()", "Date.now"], ["fetch"]]);
});

Deno.test("imports run one way", () => {
  assert.deepEqual(inner.filter((path) => layerOf(path) < 0), []);
  const upward = inner.flatMap((path) =>
    SOURCES.get(path).imports.filter(({ to }) => SOURCES.has(to) && (layerOf(to) > layerOf(path) || layerOf(to) < 0))
      .map(({ to }) => `${path} > ${to}`)
  );
  assert.deepEqual(upward, []);
});

Deno.test("no import is part of a cycle, not even one of types alone", () => {
  const cycles = paths.flatMap((path) => {
    const back = loadedBy(importsIn(path).map(({ to }) => to), EVERY_KIND).get(path);
    return back ? `${path} > ${back}` : [];
  });
  assert.deepEqual(cycles, []);
});

Deno.test("each folder but the faces has a door, which opens by defining the folder's nouns", () => {
  const undefinedNouns = LAYERS.filter((folder) => !FACES.includes(folder)).filter((folder) => {
    const [opening] = /^(\/\/.*\n)*/.exec(SOURCES.get(`src/${folder}/mod.ts`)?.text ?? "");
    return !/^\/\/ - .*[`*]\w/m.test(opening);
  });
  assert.deepEqual(undefinedNouns, []);
});

Deno.test("another folder is entered by a door or a command", () => {
  // A door loads all that it exports. So a light command, and any lazy import, may go straight to a file behind one.
  const light = loadedBy(LIGHT, ["static"]);
  const behindDoors = new Set(paths.filter(isDoor).flatMap(importsIn).map(({ to }) => to));
  const isOpen = (to) => isDoor(to) || /\/commands\/|^src\/(host\/libraries|library|render|mcp)\//.test(to);
  const intrusions = inner.flatMap((path) =>
    importsIn(path).filter(({ to }) => layerOf(to) !== layerOf(path) && !isOpen(to))
      .filter(({ to, how }) => !(behindDoors.has(to) && (how === "dynamic" || how === "static" && light.has(path))))
      .map(({ to }) => `${path} > ${to}`)
  );
  assert.deepEqual(intrusions, []);
});

Deno.test("whatever decides touches no disk, process, clock or chance, nor loads anything that does", () => {
  const impure = [...loadedBy(paths.filter((path) => !WORLDLY.test(path)))].flatMap(([path, chain]) => {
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

Deno.test("`gate` loads nothing that could run a check or an engine, and no grammar unless it parses", () => {
  // The gate asks a supplement only for its findings. These imports serve `prove` and `review`.
  const proving = [
    "src/facts/commands/supplement.ts > src/facts/commands/record.ts",
    "src/tasks/commands/supplement.ts > src/tasks/io/along_the_way.ts",
  ];
  const loaded = loadedBy(["src/cli/commands/gate.ts"], ["static", "dynamic"], proving);
  assert.ok(loaded.has("src/gate/decide.ts"));
  const unwanted = /^src\/(mcp|prove\/io|host\/process|facts\/(binaries|behavior|engines|kinds))\//;
  assert.deepEqual(chainsTo(unwanted, loaded), []);
  assert.ok(chainsTo(unwanted, loadedBy(["src/cli/commands/check.ts"], ["static"])).length > 20);
  // Deno fetches whatever it can see, so only a specifier that is a value keeps a grammar away until a file is parsed.
  assert.deepEqual(chainsTo(/^npm:.*tree-sitter/, loadedBy(["mod.ts"], EVERY_KIND)), []);
});

Deno.test("nothing that signs evidence or judges it loads the cache", () => {
  const cache = "src/agents/io/cache.ts";
  const judging = ["gate", "prove", "attest", "review", "approve", "respond", "ci", "verify", "replay"];
  const entries = judging.map((name) => `src/cli/commands/${name}.ts`);
  assert.ok(entries.every((path) => SOURCES.has(path)));
  assert.equal(loadedBy(entries).get(cache), undefined);
  assert.ok(loadedBy(["src/cli/commands/blast.ts"]).has(cache));
});

Deno.test("`--version` loads no library, and `brief` and `hook` start without the graph, the ledger or the gate", () => {
  assert.deepEqual(chainsTo(/^\w+:/, loadedBy(["src/cli/main.ts"], ["static"])), []);
  const heavy = /^src\/(graph\/build|ledger\/ledger|gate\/decide)\.ts$|^npm:(js-yaml|smol-toml|csv-parse|diff)@/;
  assert.deepEqual(chainsTo(heavy, loadedBy(LIGHT, ["static"])), []);
  assert.ok(chainsTo(heavy, loadedBy(["src/cli/commands/gate.ts"], ["static"])).length >= 3);
});

Deno.test("every file is reached from the library or the command line", () => {
  const reached = loadedBy(["mod.ts"], EVERY_KIND);
  assert.deepEqual(paths.filter((path) => !reached.has(path) && !isDoor(path)), []);
});
