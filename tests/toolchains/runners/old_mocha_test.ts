import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";
import { runDetected, TOOLS } from "./sample_repo.ts";

Deno.test("the report of Mocha 6 is read from its output, whatever the tests print", async () => {
  await using repo = await TempRepo.committed({
    ".gitignore": "node_modules\n",
    "package.json": '{"scripts": {"test": "mocha"}}',
    "test/a.js": 'it("talks", () => console.log("{ noise }"));\nit("fails", () => { throw new Error("no"); });\n',
  });
  await Deno.symlink(`${TOOLS}/old-mocha/node_modules`, repo.path("node_modules"));
  const { tests, fault } = await runDetected(repo);
  assert.deepEqual([fault, tests.map(({ id, outcome }) => `${id} ${outcome}`)], [undefined, [
    "fails failed",
    "talks passed",
  ]]);
});
