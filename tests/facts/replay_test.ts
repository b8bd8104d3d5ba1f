import { checkFacts, replayReceipt } from "../../mod.ts";
import { renderFactReplay } from "../../src/render/facts_replay.ts";
import { PLAIN } from "../../src/render/style.ts";
import { assert } from "../support/deps.ts";
import { bytesAt, folderWith, MZ } from "./support.ts";

const CLAIMS = [bytesAt(0, "4d5a"), bytesAt(0, "7f45")];

Deno.test("a replay tells the same verdict, a different one and a changed input apart", async () => {
  await using folder = await folderWith({ f: MZ });
  const scope = { cwd: folder.root };
  const report = await checkFacts(CLAIMS, { ...scope, file: "f" });
  for (const form of [report, report.receipt, JSON.stringify(report), JSON.stringify(report.receipt)]) {
    assert.equal((await replayReceipt(form, scope)).outcome, "same verdict");
  }
  const forged = await replayReceipt(JSON.stringify(report).replace('"REFUTED"', '"VERIFIED"'), scope);
  assert.deepEqual(forged.results.map(({ outcome }) => outcome), ["same verdict", "different verdict"]);

  await folder.write("f", Uint8Array.of(...MZ, 0));
  assert.match(renderFactReplay(await replayReceipt(report, scope), PLAIN), /^the input has changed: f\n/);
  await folder.remove("f");
  assert.equal((await replayReceipt(report, scope)).outcome, "the input has changed");
});

Deno.test("a verdict that moves only because a premise's input changed is not called different", async () => {
  await using folder = await folderWith({ a: MZ, b: MZ });
  const claims = [bytesAt(0, "4d", { path: "a", id: "a" }), bytesAt(0, "4d", { path: "b", depends_on: ["a"] })];
  const report = await checkFacts(claims, { cwd: folder.root });
  await folder.write("a", "other");
  const { outcome, results } = await replayReceipt(report, { cwd: folder.root });
  assert.deepEqual([outcome, results[1]!.now], ["the input has changed", "INVALIDATED"]);
});

Deno.test("a receipt's command is never run, and one that contradicts itself is refused", async () => {
  await using folder = await folderWith({ f: MZ });
  const scope = { cwd: folder.root };
  const { receipt } = await checkFacts(CLAIMS, { ...scope, file: "f" });
  await replayReceipt({ ...receipt, replay: `git init ${folder.path("ran")}` }, scope);
  assert.deepEqual([...Deno.readDirSync(folder.root)].map(({ name }) => name), ["f"]);

  await assert.rejects(replayReceipt({ ...receipt, claims: CLAIMS.toReversed() }, scope), /do not match their hash/);
  await assert.rejects(replayReceipt({ ...receipt, results: [] }, scope), /do not match the claims/);
  await assert.rejects(replayReceipt({ ...receipt, sha256: "00" }, scope), /sha256/);
  await assert.rejects(replayReceipt({ ...receipt, format: 2 }, scope), /this version of Assay/);
  for (const text of ["[]", "{}", "", "null"]) await assert.rejects(replayReceipt(text, scope), { name: "AssayError" });
});
