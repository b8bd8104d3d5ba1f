import { graphDiff } from "../../src/gate/commands/graph_diff.ts";
import { moduleGraph } from "../../src/gate/commands/module_graph.ts";
import { fitsMermaid } from "../../src/render/diagram.ts";
import { assert } from "../support/deps.ts";
import { GATE_ONLY, TempRepo } from "../support/temp_repo.ts";

const FILES = {
  "app/main.ts": 'import "../lib/db/db.ts";\nimport "../lib/log/log.ts";\n',
  "lib/db/db.ts": 'import "../log/log.ts";\n',
  "lib/log/log.ts": "",
  "old/old.ts": 'import "../lib/log/log.ts";\n',
};
const arrows = ({ edges }) => edges.map(({ from, to }) => `${from} > ${to}`);

Deno.test("the graph marks the change, and can be folded or cut down to the radius", async () => {
  await using repo = await TempRepo.committed(FILES);
  await repo.append("lib/db/db.ts");
  const graph = (options = {}) => moduleGraph({ cwd: repo.root, ...options });
  assert.deepEqual(arrows(await graph()), ["app > lib/db", "app > lib/log", "lib/db > lib/log", "old > lib/log"]);
  assert.deepEqual(arrows(await graph({ radius: true })), ["app > lib/db"]);
  assert.deepEqual(await graph({ depth: 1 }), {
    modules: [
      { name: "app", files: 1, changed: false, affected: true },
      { name: "lib", files: 2, changed: true, affected: true },
      { name: "old", files: 1, changed: false, affected: false },
    ],
    edges: [{ from: "app", to: "lib" }, { from: "old", to: "lib" }],
  });
  await assert.rejects(graph({ depth: 0 }), /depth of 0/);

  const { stdout } = await repo.cli(["graph", "--radius"], { grants: GATE_ONLY });
  assert.match(stdout, /^flowchart LR\n {2}n0\["app"\]:::affected\n {2}n1\["lib\/db"\]:::changed\n {2}n0 --> n1\n/);
  const mistyped = await repo.cli(["graph", "--format", "mermiad"]);
  assert.deepEqual([mistyped.code, mistyped.stderr], [
    3,
    'error: Unknown format "mermiad"\nhint: did you mean "mermaid"?\n',
  ]);
});

Deno.test("a graph with more edges than Mermaid draws is known as such", () => {
  const star = (size: number) => ({
    modules: Array.from({ length: size + 1 }, (_, n) => ({ name: `m${n}`, files: 1, changed: false, affected: false })),
    edges: Array.from({ length: size }, (_, n) => ({ from: `m${n + 1}`, to: "m0" })),
  });
  assert.deepEqual([500, 501].map(star).map(fitsMermaid), [true, false]);
});

Deno.test("diff names what comes and goes, where, and whether it is in a cycle", async () => {
  await using repo = await TempRepo.committed(FILES);
  await repo.append("app/main.ts", 'import "../lib/db/db.ts";\n');
  assert.deepEqual(Object.values(await graphDiff({ cwd: repo.root })).flat(), []);

  await repo.remove("old");
  await repo.write("cache/cache.ts", "");
  await repo.append("app/main.ts", 'import "../cache/cache.ts";\n');
  await repo.write("lib/log/log.ts", '\nimport "../../app/main.ts";\n');
  const { code, stdout } = await repo.cli(["diff"], { grants: GATE_ONLY });
  assert.equal(code, 0);
  assert.equal(
    stdout,
    `1 module added, 1 module removed, 2 edges added, 1 edge removed

  +  cache
  -  old

  +  lib/log -> app  lib/log/log.ts:2  in a cycle
  +  app -> cache    app/main.ts:4
  -  old -> lib/log  old/old.ts:1
`,
  );
});
