import { report } from "../../src/library/report.ts";
import { reportHtml } from "../../src/render/report/page.ts";
import { assert } from "../support/deps.ts";
import { MONEY, shop } from "../support/shop.ts";
import { GATE_ONLY, TempRepo } from "../support/temp_repo.ts";
import { shopInReview } from "./samples.ts";

Deno.test("a report holds the gate's verdict, each module's way to the change, and each claim's history", async () => {
  await using repo = await shopInReview();
  const found = await report(repo.as());
  assert.deepEqual(found.gate, await repo.gate());

  const cart = found.modules.find(({ name }) => name === "tests/cart")!;
  assert.deepEqual([cart.status, cart.changed, cart.via, cart.cause], ["ok", false, "shop/cart", MONEY]);
  assert.deepEqual(cart.steps.map(({ to }) => to), ["shop/cart/total.ts", MONEY]);
  assert.equal(found.modules.find(({ name }) => name === "shop/checkout")!.status, "stale");

  const tests = found.claims.find(({ predicate }) => predicate === "tests-pass")!;
  assert.deepEqual(tests.history.map(({ move, by }) => [move, by]), [["accept", "critic"]]);
  assert.equal(tests.tests.length, 4);

  const page = reportHtml(found);
  assert.equal(page, reportHtml(await report(repo.as())));
  const ids = [...page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
  assert.equal(new Set(ids).size, ids.length);
  for (const [, target] of page.matchAll(/ href="([^"]+)"/g)) assert.ok(ids.includes(target.slice(1)), target);
});

Deno.test("it needs no more than the gate does, and says when its file has joined the change", async () => {
  await using repo = await TempRepo.committed({ "a.ts": "", ".gitignore": "out/\n" });
  const printed = await repo.cli(["report"], { grants: GATE_ONLY });
  assert.match(printed.stdout, /^<!doctype html>.*PASS.*nothing has changed/s);

  assert.equal((await repo.cli(["report", "--out", "out/new/r.html"])).stdout, "Wrote out/new/r.html\n");
  assert.equal(await repo.read("out/new/r.html"), printed.stdout.trimEnd());
  assert.match((await repo.cli(["report", "--out", "r.html"])).stdout, /r\.html is now part of the change/);

  await Deno.symlink("a.ts", repo.path("link.html"));
  const refused = await repo.cli(["report", "--out", "link.html"]);
  assert.deepEqual([refused.code, await repo.read("a.ts")], [3, ""]);
});

Deno.test("a module that is gone, and one that only holds the policy, are shown", async () => {
  await using repo = await shop();
  await repo.remove("tools/t0");
  await repo.editPolicy((policy) => policy.inert = ["notes/**"]);
  const found = await report(repo.as());
  assert.deepEqual(found.modules.map(({ name, changed, cause }) => [name, changed, cause]), [
    [".", true, "assay.json"],
    ["tools/t0", true, "tools/t0/main.ts"],
  ]);
  assert.match(reportHtml(found), /1 module removed, 1 edge removed/);
});

Deno.test("a secret is not copied into the page, whether it is new, old or not scanned yet", async () => {
  const [fresh, old] = ["wWPw5k4a", "Zq8Lm2Rt"].map((start) =>
    ["ghp", `${start}XcaT4fNP0UcnZwJUVFk6LO0pINUx`].join("_")
  );
  await using repo = await shop({ files: { "shop/keys.ts": `export const old = "${old}";\n` } });
  await repo.append(MONEY, `export const token = "${fresh}";\n`);
  await repo.append("shop/keys.ts", "// harmless\n");
  for (const step of [() => {}, () => repo.prove()]) {
    await step();
    const page = reportHtml(await report(repo.as()));
    assert.equal(page.match(/\[masked\]/g).length, 2);
    assert.match(page, /harmless/);
    assert.ok(!page.includes(fresh) && !page.includes(old));
  }
});
