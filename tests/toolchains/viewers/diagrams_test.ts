import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { AWKWARD_NAMES } from "../../views/samples.ts";
import { openPage, TOOLS } from "./tools.ts";

const NAMES = [...AWKWARD_NAMES, "line\nbreak", "plain/snake_case-1.2"];
const LABELS = [...NAMES.map((name) => name.replace("\n", "\\n")), "hub"].sort();

async function awkwardGraph() {
  const users = NAMES.map((name) => [`${name}/use.ts`, `import "${name.replace(/[^/]+/g, "..")}/hub/hub.ts";\n`]);
  const repo = await TempRepo.committed({ "hub/hub.ts": "", ...Object.fromEntries(users) });
  await repo.append("hub/hub.ts");
  return repo;
}

Deno.test("Graphviz draws each name as it is", async () => {
  await using repo = await awkwardGraph();
  const { stdout: source } = await repo.cli(["graph", "--format", "dot"]);
  const { code, stdout, stderr } = await repo.run(["dot", "-Tjson"], { stdin: source });
  assert.deepEqual([code, stderr], [0, ""]);
  const { objects, edges } = JSON.parse(stdout);
  const drawn = objects.map(({ _ldraw_ }) => _ldraw_.filter(({ op }) => op === "T").map(({ text }) => text).join("\n"));
  assert.deepEqual(drawn.toSorted(), LABELS);
  assert.deepEqual(edges.map(({ head }) => drawn[head]), NAMES.map(() => "hub"));
});

Deno.test("Mermaid draws each name as it is, even at its loosest", async () => {
  await using repo = await awkwardGraph();
  const { stdout: source } = await repo.cli(["graph", "--format", "mermaid"]);
  await using opened = await openPage();
  const { page } = opened;
  await page.addScriptTag({ path: join(TOOLS, "node_modules/mermaid/dist/mermaid.min.js") });
  await page.evaluate(async (source) => {
    mermaid.initialize({ securityLevel: "loose" });
    document.body.innerHTML = (await mermaid.render("graph", source)).svg;
  }, source);
  assert.deepEqual((await page.locator(".node").allTextContents()).sort(), LABELS);
  assert.equal(await page.locator(".node :is(img, a, i, em, strong, li, math)").count(), 0);
  assert.equal(await page.locator("path.flowchart-link").count(), NAMES.length);
  assert.deepEqual(await page.locator(".node.changed").allTextContents(), ["hub"]);
});
