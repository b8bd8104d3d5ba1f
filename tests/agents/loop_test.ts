import { ci } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { projectWithContract, SHIPPING, work } from "./scripted_agent.ts";

Deno.test("an agent that only follows our steps gets from a contract to a gate that passes with nobody", async () => {
  await using repo = await projectWithContract();
  const messages = (await work(repo)).slice(2);

  const survivor = `meet the contract "free-shipping", write the missing test for ${SHIPPING}:2, then assay prove`;
  assert.deepEqual(messages.map(({ from, text }) => [from, /^next: (.*)/im.exec(text)?.[1]]), [
    ["SessionStart", "do what the contract asks, then run assay prove"],
    ["read_file", undefined],
    ["prove", survivor],
    ["Stop", survivor],
    ["prove", "commit the change together with .assay/, and stop: the rest is for CI or a reviewer"],
  ]);
  for (const { text } of messages) assert.doesNotMatch(text, /assay (approve|review)|--as /);

  const added = await repo.git("diff", "--name-only", "main", "--", ".assay/ledger");
  assert.equal(added.split("\n").length, 2);

  const clone = await repo.clone();
  const { state, look, contracts, steps } = await ci({ cwd: clone.root, base: "origin/main" });
  assert.deepEqual({ state, look, steps }, { state: "pass", look: [], steps: [] });
  assert.deepEqual(new Set(contracts[0].conditions.map(({ state }) => state)), new Set(["met"]));
});
