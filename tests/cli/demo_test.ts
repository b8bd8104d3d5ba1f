import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";

Deno.test("the demo tells the whole story", async () => {
  await using place = await TempRepo.create();
  const { code, stdout, stderr } = await place.run([Deno.execPath(), "run", "-A", join(PROJECT, "examples/demo.ts")]);
  assert.equal(code, 0, stderr);
  const story = stdout.replace(/\b[0-9a-f]{8}\b/g, "ID").replace(/[\d.]+ m?s$/gm, "TIME").replace(/^(#.*)?\n/gm, "");
  assert.equal(
    story.slice(story.indexOf("$ assay gate")),
    `$ assay gate
FAIL  level 0: 1 module changed, 1 affected (base: main)
  missing  tests-pass  cart  the check "test" has not run
next: assay prove
$ assay prove --as agent
PROVED  1 run
  passed  tests-pass  cart  ID  1 test, TIME
next: assay review pending accept --reason "what you checked" --as REVIEWER
$ assay review pending accept --reason "read the diff" --as ada
Reviewed 1 claim.
  accepted  ID  tests-pass  cart
next: the gate passes; commit the change together with .assay/
$ assay gate --base origin/main
PASS  level 0: 1 module changed, 1 affected (base: origin/main)
  ok  tests-pass  cart  1 test, accepted by ada
$ assay gate
FAIL  level 1: 2 modules changed, 2 affected (base: main)
  missing  tests-pass  money  the check "test" has not run
  stale    tests-pass  cart   money/round.ts changed after claim ID
next: assay prove
`,
  );
});
