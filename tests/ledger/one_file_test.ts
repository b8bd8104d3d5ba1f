import * as assay from "../../mod.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { packTests } from "../../src/ledger/run_lists.ts";
import { assert } from "../support/deps.ts";
import { MAIL, shop } from "../support/shop.ts";

const script = (predicate, code) => ({ predicate, run: [Deno.execPath(), "eval", code] });
const KILLS = 'if (Deno.env.get("KILL")) Deno.kill(Deno.ppid, "SIGKILL");';
const policy = {
  review: "evidence",
  checks: { build: script("build-ok", "console.log('chatter')"), lint: script("lint-clean", KILLS) },
};
const predicatesIn = async (repo) => (await assay.claims(repo.as())).claims.map(({ predicate }) => predicate).sort();

Deno.test("one `prove` writes one ledger file, however it ends", async (t) => {
  await using repo = await shop({ policy });
  const afresh = async () => {
    await repo.git("clean", "-fdq");
    await repo.append(MAIL);
  };

  await t.step("to its end, where without a terminal it prints the result and not the log", async () => {
    await afresh();
    const { stdout, stderr } = await repo.cli(["prove"]);
    assert.match(stdout, /^PROVED {2}3 runs/);
    assert.equal(stderr, "signed as agent (doer)\n");
    assert.deepEqual([stdout.includes("chatter"), (await repo.ledgerFiles()).length], [false, 1]);
    assert.deepEqual(await predicatesIn(repo), ["build-ok", "lint-clean", "no-secrets"]);
  });

  await t.step("interrupted, with the runs that had ended", async () => {
    await afresh();
    const [stop, started] = [new AbortController(), []];
    const onStart = ({ predicate }) => predicate === "lint-clean" ? stop.abort() : started.push(predicate);
    await assert.rejects(repo.prove({ signal: stop.signal, onStart }));
    assert.equal((await repo.ledgerFiles()).length, 1);
    assert.deepEqual(await predicatesIn(repo), started.sort());
  });

  await t.step("killed, once the next one has found what it had signed", async () => {
    await afresh();
    await repo.cli(["prove"], { env: { KILL: "1" } });
    assert.deepEqual(await repo.ledgerFiles(), []);
    const { runs } = await repo.prove();
    assert.ok(!runs.some(({ predicate }) => predicate === "build-ok"));
    assert.deepEqual(await predicatesIn(repo), ["build-ok", "lint-clean", "no-secrets"]);
    assert.deepEqual((await assay.verify(repo.as())).problems, []);
    assert.ok(!Deno.readDirSync(repo.path(".assay/tmp")).some(({ name }) => name.endsWith(".spool")));
  });

  await t.step("as a shard for a runner, whose log is kept", async () => {
    await afresh();
    const out = join(repo.scratch, "out");
    assert.match((await repo.cli(["prove", "--shard", "1/1", "--out", out])).stderr, /chatter/);
    assert.equal([...Deno.readDirSync(join(out, "ledger"))].length, 1);
  });
});

Deno.test("the list of some hundred tests is one file", () => {
  const tests = Array.from({ length: 600 }, (_, n) => (
    {
      id: `tests/test_part_${n % 30}.py::test_that_it_does_the_right_thing[${n}]`,
      file: `${n % 30}`,
      outcome: "passed",
    }
  ));
  assert.equal(packTests(tests).files.length, 1);
});
