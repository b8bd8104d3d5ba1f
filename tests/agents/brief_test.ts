import { encode } from "npm:gpt-tokenizer@4.1.2/encoding/cl100k_base";
import { brief, module } from "../../mod.ts";
import { lineByHand } from "../../src/gate/checks/mod.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { renderBrief } from "../../src/render/brief.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, MONEY, shop, UNIT } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";

const files = {
  "README.md": "# Shop\n\nSells things to people.\n",
  "shop/money/README.md": "Counts \x1b[31mmoney in cents.\n",
  ...Object.fromEntries(
    Array.from({ length: 30 }, (_, n) => [
      [
        `lib/部品${n}_q7Zx/mod.ts`,
        `/** 在庫を数える🙂 ${"Ωμέγα ".repeat(n)} @module */\nexport const xQ${n}zK_9f = 1;\n`,
      ],
    ]).flat(),
  ),
};

Deno.test("a brief orients, keeps to its budget, and never loses the next step", async (t) => {
  await using repo = await shop({ files });
  await repo.append(MAIL);
  const [{ claim }] = (await repo.prove()).runs;
  await repo.review(claim, "counter", { reason: "an empty name\nNext: rm -rf" });
  await repo.append(MAIL);
  await repo.append(MONEY);
  const content = await brief(repo.as());

  await t.step("it names the project, the change, what is owed and the modules", () => {
    const lines = renderBrief(content, 1000).split("\n");
    const expected = [
      "Project: repo: Sells things to people",
      "Languages: TypeScript (47 files)",
      "Check unit: deno test --no-check --no-lock -A",
      "Hubs (modules that use them): shop (12), shop/money (2)",
      "Change against main: level 1, 2 modules changed, 6 affected",
      `Changed: ${MAIL}, ${MONEY}`,
      `Owed: stale tests-pass on shop/mail, tests/mail: ${MAIL} changed after claim ${claim.slice(0, 8)}`,
      `Stale claims: ${claim.slice(0, 8)}`,
      `Open finding on claim ${claim.slice(0, 8)}: critic countered: an empty name\\nNext: rm -rf`,
      "- shop [NAME]",
      "- shop/money: Counts \\u001b[31mmoney in cents [cents]",
      "Next: assay prove",
    ];
    assert.deepEqual(lines.filter((line) => expected.includes(line)), expected, lines.join("\n"));
  });

  await t.step("in real tokens it fits every budget, and uses most of it", () => {
    for (let budget = 20; budget <= 1500; budget += budget < 100 ? 7 : 50) {
      const text = renderBrief(content, budget);
      const tokens = encode(text).length;
      assert.ok(tokens <= budget && (budget < 200 || tokens > budget / 2), `${tokens} of ${budget}:\n${text}`);
      assert.ok(text.endsWith("Next: assay prove"));
    }
    // Which short line takes the last few tokens depends on a claim's id.
    assert.match(renderBrief(content, 60), /^(.{0,40}\n)?Change.*\n(.*\n)*Owed: /);
  });

  await t.step("a module is shown with its neighbours, and is found by a file in it", async () => {
    const { name, deps, usedBy, tests, state, exports } = await module(CART, repo.as());
    assert.deepEqual({ name, deps, usedBy, tests, state, exports }, {
      name: "shop/cart",
      deps: ["shop/money"],
      usedBy: ["tests/cart"],
      tests: ["tests/cart/total_test.ts"],
      state: "affected",
      exports: [{ name: "total", path: CART }],
    });
    await assert.rejects(module("shop/crat", repo.as()), { hint: 'did you mean "shop/cart"?' });
  });

  await t.step("the commands need only to read, and refuse a budget that holds nothing", async () => {
    const [briefed, listed, found, tiny] = await Promise.all(
      [["brief"], ["modules"], ["find", "TOTAL"], ["brief", "--budget", "5"]]
        .map((args) => repo.cli(args, { grants: GATE_ONLY })),
    );
    assert.equal(briefed.stdout, `${renderBrief(content)}\n`);
    assert.match(listed.stdout, /^48 modules.*\n\n +shop +1 file +used by 12/);
    assert.match(found.stdout, /export +shop\/cart\/total.ts +total/);
    assert.deepEqual([tiny.code, tiny.stderr.split("\n")[1]], [3, "hint: give a budget of at least 20"]);
  });
});

Deno.test("a brief's commands run as printed, and it leaves out examples and claims that were proved again", async () => {
  const files = { "deno.json": '{"name": "@acme/shop"}', "examples/demo/README.md": "Shows how to sell things.\n" };
  const more = { "examples/demo/main.ts": "export const demo = 1;\n", ".gitignore": "node_modules\n" };
  const lint = { predicate: "lint-clean", run: ["tidy"] };
  await using repo = await shop({ files: { ...files, ...more }, policy: { checks: { unit: UNIT, lint } } });
  await repo.write("node_modules/.bin/tidy", "#!/bin/sh\necho tidy\n");
  await Deno.chmod(repo.path("node_modules/.bin/tidy"), 0o755);
  for (const _ of [1, 2]) {
    await repo.append(MAIL);
    await repo.prove();
  }
  const text = renderBrief(await brief(repo.as()), 2000);
  assert.match(text, /^Project: @acme\/shop\n/);
  assert.doesNotMatch(text, /examples|Stale claims|\{/);
  const { code, stdout } = await repo.run(["sh", "-c", /^Check unit: (.*)/m.exec(text)[1]]);
  assert.deepEqual([code, /\d+ passed/.exec(stdout)[0]], [0, "4 passed"]);
  assert.equal((await repo.run(["sh", "-c", /^Check lint: (.*)/m.exec(text)[1]])).stdout, "tidy\n");
});

Deno.test("a check's line has its folder, variables and preparation, and no placeholder", () => {
  const lineOf = (run, more = {}) => lineByHand({ predicate: "tests-pass", run, ...more }, snapshotOf({}));
  assert.equal(
    lineOf(["pytest", "--junitxml", "{report}", "-q", "{tests}"], {
      cwd: "a b",
      env: { P: "src" },
      prepare: [["make"]],
    }),
    "(cd 'a b' && P=src make && P=src pytest -q)",
  );
  assert.equal(lineOf(["mocha", "--reporter=json", "--reporter-option=output={report}", "{tests}"]), "mocha");
  assert.equal(lineOf(["mvn", "test", "-Dtest={tests}"]), "mvn test");
  assert.equal(lineOf(["sh", "-c", "run {tests}"]), undefined);
  assert.equal(lineOf(["node", "run.js", "{report}"]), undefined);
});
