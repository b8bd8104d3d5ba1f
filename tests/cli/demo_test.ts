import { join } from "../../src/host/libraries/os_path.ts";
import { assert } from "../support/deps.ts";
import { PROJECT, TempRepo } from "../support/temp_repo.ts";

Deno.test("the demo goes from a weak test to a pass with nobody, and prints what the README shows", async () => {
  await using place = await TempRepo.create();
  const { code, stdout, stderr } = await place.run([Deno.execPath(), "run", "-A", join(PROJECT, "examples/demo.ts")]);
  assert.equal(code, 0, stderr);
  const [, first, second] = stdout.split("$ assay ci\n");

  const [, shown] = /```\n\$ assay ci\n\n(.*?)\n```/s.exec(await Deno.readTextFile(join(PROJECT, "README.md")));
  const paragraphs = shown.split("\n\n");
  assert.deepEqual(first.split("\n\n").filter((paragraph) => paragraphs.includes(paragraph)), paragraphs);
  assert.match(shown, /^WAITING .*can become `cents > 5000`.*next: write the missing test/s);

  assert.equal(
    second.slice(second.indexOf("PASS"), second.indexOf("Checks:")),
    `PASS  nobody needs to look at the 3 changed lines (base: main)

To skim: 1 line is held, and 2 lines need no test
  cart/total.ts:3  held by ships a large order free, ships free from exactly 50 euros

Tests:
  added  cart/total_test.ts:8  ships a large order free          fails without the change
  added  cart/total_test.ts:9  ships free from exactly 50 euros  fails without the change

`,
  );
});
