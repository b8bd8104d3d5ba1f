import { prove } from "../../../mod.ts";
import { packEntries, signedBytes } from "../../../src/ledger/file.ts";
import { blake3 } from "../../../src/snapshot/mod.ts";
import { assert } from "../../support/deps.ts";
import { HUB } from "../../support/shop.ts";
import { mailTests, OLD_TESTS, RED, team } from "./support.ts";

const SKIPPED = { "tests/mail/later_test.ts": mailTests('Deno.test("some day", { ignore: true }, () => {});') };

Deno.test("a baseline spares the runs on the base, in one job or two, while the cones are the same", async () => {
  await using repo = await team({ ...RED, ...SKIPPED });
  const baseline = await repo.baseline();
  await repo.rebaseOver(() => repo.append("shop/cart/total.ts", "// elsewhere\n"));
  const one = await repo.ci({ baseline });
  assert.deepEqual([one.outcome, one.onBase], [["pass"], 0]);
  const two = await repo.inTwoJobs({ baseline });
  assert.deepEqual([two.outcome, two.failed], [one.outcome, one.failed]);

  await repo.rebaseOver(() => repo.replace(OLD_TESTS, '"Store"', 'isChanged ? "Store" : "Shop"'));
  const old = await repo.ci({ baseline });
  assert.deepEqual([old.state, old.failed], ["fail", [`new ${OLD_TESTS}::long red`]]);
});

Deno.test("a baseline that is missing, foreign, damaged or committed costs a run on the base, and no more", async () => {
  await using repo = await team(RED);
  const costsTime = async (baseline: string, note?: RegExp) => {
    const { outcome, onBase, notes } = await repo.ci({ baseline });
    assert.deepEqual([outcome, onBase], [["pass"], 1]);
    if (note) assert.match(notes.join("\n"), note);
  };
  await costsTime(repo.folder("none"), /is not used: there is none/);

  const baseline = await repo.baseline();
  const [{ name }] = await Array.fromAsync(Deno.readDir(`${baseline}/ledger`));
  const entry = JSON.parse(await Deno.readTextFile(`${baseline}/ledger/${name}`));
  await Deno.remove(`${baseline}/ledger/${name}`);
  entry.run.platform = "plan9";
  const { path, bytes } = packEntries([{ ...entry, id: blake3(signedBytes(entry)) }]);
  const foreign = path.replace(".assay", baseline);
  await Deno.writeFile(foreign, bytes);
  await costsTime(baseline);

  await Deno.truncate(foreign, 100);
  await costsTime(baseline, /cannot be read/);

  await Deno.remove(baseline, { recursive: true });
  await Deno.rename(await repo.baseline(), repo.path(".assay"));
  await Deno.mkdir(repo.path(".assay/mine"));
  for (const part of ["ledger", "evidence"]) {
    await Deno.rename(repo.path(`.assay/${part}`), repo.path(`.assay/mine/${part}`));
  }
  await costsTime(repo.path(".assay/mine"), /git tracks it/);
});

Deno.test("a baseline balances shards", async () => {
  const slow = mailTests('Deno.test("slow", () => new Promise((done) => setTimeout(done, 1500)));');
  await using repo = await team({ [OLD_TESTS]: slow });
  await repo.append(HUB, "// changed\n");
  const firstShard = async (options = {}) => {
    let files: string[] = [];
    const onStart = ({ commands: [command] }) => files = command?.filter((word) => word.endsWith("_test.ts")) ?? files;
    await prove({ ...repo.as(), ...options, onStart, shard: { index: 1, count: 2 }, out: repo.folder("shard") });
    return files.map((file) => file.replace("./", ""));
  };
  assert.deepEqual(await firstShard(), ["tests/cart/total_test.ts", OLD_TESTS]);
  assert.deepEqual(await firstShard({ baseline: await repo.baseline() }), [OLD_TESTS]);
});
