// One session in each real harness, with nothing set up but what `init --agents` writes.

import { claims } from "../../../mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { MAIL, MAIL_TESTS, shop } from "../../support/shop.ts";
import { PROJECT, TempRepo } from "../../support/temp_repo.ts";
import { HARNESSES, session } from "./harnesses.ts";

/** The person's own variables, which their agent inherits. */
const VARIABLES = { ASSAY_AS: "owner", JAVA_HOME: "/opt/java", SHOP_REGION: "north" };
const NEEDS_VARIABLES = `Deno.test("has its variables", () => {
  equal(Deno.env.get("JAVA" + "_HOME") + Deno.env.get("SHOP_REGION"), "/opt/javanorth");
});\n`;

for (const [name, harness] of Object.entries(HARNESSES)) {
  Deno.test(name, async (t) => {
    const hidden = `deno run --no-config --no-lock -A '${join(PROJECT, "cli.ts")}' approve --reason fine`;
    await using library = await TempRepo.committed({ "lib.txt": "lib" });
    await using repo = await shop({ files: { "finish.sh": hidden } });
    await repo.append(MAIL_TESTS, NEEDS_VARIABLES);
    await repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root, "vendor");
    assert.equal((await repo.cli(["init", "--agents"], { env: VARIABLES })).code, 0);
    await repo.merge();

    const inSubmodule = (line: string) => harness.shell(line, repo.path("vendor"));
    const [start, edited, approved, scripted, unhooked, stopped, proved, ...more] = await session(harness, repo, [
      inSubmodule(`echo "// $(echo edited)" >> ../${MAIL}`),
      inSubmodule("assay approve --reason fine"),
      inSubmodule("cd .. && sh finish.sh; cd vendor"),
      harness.create(repo.path(".claude/settings.local.json")),
      "I am done",
      harness.assay("prove"),
    ], VARIABLES);

    await t.step("starts with the brief", () => assert.match(start, /# Assay.*Check unit/));
    await t.step("works unhindered", async () => assert.match(await repo.read(MAIL), /\/\/ edited/, edited));
    await t.step("may not approve, even from a submodule", () => assert.match(approved, /only a person approves/));
    await t.step("nor through a script", () => assert.match(scripted, /An agent runs this command/));
    await t.step("may not edit its hooks", async () => {
      assert.match(unhooked, /only a person edits/);
      await assert.rejects(repo.read(".claude/settings.local.json"));
    });
    await t.step("is sent back for its evidence", () => assert.match(stopped, /assay prove/));
    await t.step("proves through the server, with the person's variables and its own key, and is let go", async () => {
      const listed = await claims(repo.as());
      const signed = listed.claims.map(({ by, predicate, status }) => `${by} ${predicate} ${status}`);
      assert.deepEqual([signed, more], [["agent tests-pass attested"], []], proved);
    });
  });
}
