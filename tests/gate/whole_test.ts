import { assert } from "../support/deps.ts";
import { BOTH, DENO_TEST, MAIL, MAIL_TESTS, shop, UNIT } from "../support/shop.ts";

const RULES = [{ paths: ["**"], maxLevel: 1 }];
const WITH_EXAMPLES = { ...UNIT, run: UNIT.run.toSpliced(DENO_TEST.length, 0, "--doc") };
const EXAMPLE = '/**\n * ```ts\n * if (FEE !== 1) throw new Error("wrong");\n * ```\n */\nexport const FEE = 1;\n';

Deno.test("a file that no test is known to use makes the gate ask for every test, which shards may share", async () => {
  await using repo = await shop({ policy: { rules: RULES } });
  await repo.append(MAIL);
  await repo.write("shop/mail/plugin.ts", "export const on = true;\n");
  await repo.attest(BOTH, [...DENO_TEST, MAIL_TESTS]);
  await repo.fails("tests-pass", "shop/mail", "weak", /left out .*total_test/);

  await repo.prove({ shard: { index: 2, count: 2 } });
  await repo.fails("tests-pass", "shop/mail", "missing", /no shard ran/);
  await repo.prove({ shard: { index: 1, count: 2 } });
  await repo.accept();
  await repo.passes();
});

Deno.test("with a setting that no list of files can say, only the project's own command counts", async () => {
  await using repo = await shop({ policy: { checks: { unit: WITH_EXAMPLES }, rules: RULES } });
  await repo.append(MAIL, EXAMPLE);
  await repo.attest(BOTH, [...DENO_TEST, "--doc", "tests"]);
  await repo.fails("tests-pass", "shop/mail", "weak", /must run whole, because of `--doc`/);

  const shards = [];
  for (const index of [2, 1]) shards.push((await repo.prove({ shard: { index, count: 2 } })).runs.length);
  assert.deepEqual(shards, [0, 1]);
  await repo.accept();
  await repo.passes();

  await repo.replace(MAIL, "FEE = 1", "FEE = 2");
  assert.equal((await repo.prove()).passed, false);
});
