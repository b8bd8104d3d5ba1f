// The ledger in a repository: what happens to files that are merged, removed or damaged.

import * as assay from "../../mod.ts";
import { packLines } from "../../src/ledger/file.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, provenLeaf, shop } from "../support/shop.ts";

/** The shop, with the mail's edit merged along with whatever `judge` made of its claim, and then undone and merged. */
async function withMergedPast(judge) {
  const repo = await provenLeaf();
  const edited = await repo.read(MAIL);
  await judge(repo);
  await repo.merge();
  await repo.write(MAIL, edited.slice(0, -1));
  await repo.merge();
  return repo;
}

Deno.test("merged evidence counts again when the code returns to what it was", async () => {
  await using repo = await withMergedPast((repo) => repo.accept());
  await repo.append(MAIL);
  await repo.passes();
});

Deno.test("so does a merged refutation", async () => {
  await using repo = await withMergedPast((repo) => repo.review(repo.claim, "refute"));
  await repo.append(MAIL);
  await repo.proveAndAccept();
  await repo.fails("tests-pass", "shop/mail", "refuted");
});

Deno.test("a merged failure blocks its check far from the change, until a merged override sets it aside", async () => {
  const test = "tests/mail/flaky_test.ts";
  await using repo = await shop();
  const flag = `${repo.scratch}/steady`;
  await repo.write(
    test,
    `import "../../${MAIL}";\nDeno.test("flaky", () => void Deno.statSync(${JSON.stringify(flag)}));\n`,
  );
  await repo.merge();
  await repo.append(MAIL);
  await repo.prove();
  await repo.merge();

  await Deno.writeTextFile(flag, "");
  await repo.append(CART);
  const { runs } = await repo.prove();
  await repo.fails("tests-pass", "shop/cart", "failed", /flaky/);
  await repo.review(runs[0].claim, "accept", { override: true });
  await repo.merge();

  await repo.append(CART);
  await repo.proveAndAccept();
  await repo.passes();
});

Deno.test("a merged file can be neither altered nor removed, though it has no bearing on the change", async () => {
  await using repo = await withMergedPast((repo) => repo.accept());
  const [path] = await repo.ledgerFiles();
  await repo.replace(path, '"at":"2', '"at":"3');
  assert.equal((await repo.hasProblem(/was altered/))[0].file, path);
  await repo.remove(path);
  await repo.commit();
  const [{ fix }] = await repo.hasProblem(/was removed/);
  await repo.git(...fix.split(" ").slice(1));
  await repo.passes();
});

Deno.test("a file that the branch committed cannot be dropped later", async () => {
  await using repo = await provenLeaf();
  await repo.accept();
  const before = await repo.ledgerFiles();
  await repo.review(repo.claim, "refute", { as: "owner" });
  await repo.commit();
  await repo.remove((await repo.ledgerFiles()).find((path) => !before.includes(path)));
  await repo.commit();
  await repo.hasProblem(/was removed: it held owner's verdict/);
});

Deno.test("a damaged or conflicted file shuts the gate, is named, and may be removed", async () => {
  await using repo = await shop();
  const path = `.assay/ledger/${"0".repeat(64)}.jsonl`;
  await repo.write(path, "<<<<<<< HEAD\n{}\n=======\n{}\n>>>>>>> other\n");
  await repo.merge();
  await repo.hasProblem(/0{64}\.jsonl is damaged: it holds a merge conflict/);
  await repo.remove(path);
  await repo.passes();
});

Deno.test("an entry in a newer format is never a pass, and removing it does not help", async () => {
  await using repo = await shop();
  const { path, bytes } = packLines(".assay/ledger", ['{"type":"verdict","v":3}']);
  await repo.write(path, bytes);
  await repo.merge();
  assert.equal((await repo.hasProblem(/from a newer Assay/))[0].fix, "upgrade Assay");
  await repo.remove(path);
  await repo.hasProblem(/from a newer Assay/);
});

Deno.test("`verify` checks the signatures that the gate has no need of, and when strict fails on what is stale", async () => {
  await using repo = await withMergedPast((repo) => repo.accept());
  assert.equal((await assay.verify(repo.as())).verdict, "pass");
  assert.deepEqual((await assay.verify({ ...repo.as(), strict: true })).stale, [repo.claim]);
  assert.equal((await assay.verify({ ...repo.as(), strict: true })).verdict, "fail");

  const [line] = (await repo.read((await repo.ledgerFiles())[0])).split("\n");
  const { path, bytes } = packLines(".assay/ledger", [line.replace(/ed25519:.{4}/, "ed25519:AAAA")]);
  await repo.write(path, bytes);
  await repo.merge();
  await repo.passes();
  assert.match((await assay.verify(repo.as())).problems[0].message, /signature of \w+ does not hold/);
});

Deno.test(
  "the ledger is neither read nor written through a link",
  { ignore: Deno.build.os === "windows" },
  async () => {
    await using repo = await shop();
    await Deno.mkdir(`${repo.scratch}/outside`);
    await Deno.symlink(`${repo.scratch}/outside`, repo.path(".assay"));
    await repo.append(MAIL);
    await assert.rejects(repo.gate(), /is a link/);
    await assert.rejects(repo.prove(), /is a link/);
    assert.deepEqual([...Deno.readDirSync(`${repo.scratch}/outside`)], []);
  },
);
