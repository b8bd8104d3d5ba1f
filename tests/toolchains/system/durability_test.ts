// Nothing that was reported as written is lost, and nothing is left half-written.

import * as assay from "../../../mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { assert, fc } from "../../support/deps.ts";
import { MAIL, shop } from "../../support/shop.ts";
import { PROJECT } from "../../support/temp_repo.ts";

const CLI = ["run", "-qA", "--no-config", join(PROJECT, "cli.ts")];
const QUICK = { checks: { build: { predicate: "build-ok", run: ["git", "--version"] } } };
const ATTEST = ["attest", "build-ok", "--subject", "shop", "--json", "--", "git", "--version"];

async function assertHolds(repo, reported) {
  assert.deepEqual((await assay.verify(repo.as())).problems, []);
  const { claims } = await assay.claims(repo.as());
  const statusOf = new Map(claims.map(({ id, status }) => [id, status]));
  for (const [id, statuses] of reported) assert.match(statusOf.get(id) ?? `${id} is lost`, statuses);
  return claims;
}

/** Runs a command, and kills it some time after it has started or, with `watch`, first touched the ledger's folder. */
async function killed(repo, args, afterMs, watch) {
  using changes = Deno.watchFs(repo.path(".assay"));
  const options = { args: [...CLI, ...args, "--json"], cwd: repo.root, env: repo.env, stdout: "piped", stderr: "null" };
  const child = new Deno.Command(Deno.execPath(), options).spawn();
  const ended = child.output();
  if (watch) {
    await Promise.race([
      ended,
      (async () => {
        for await (const { kind } of changes) if (kind === "create") return;
      })(),
    ]);
  }
  const timer = setTimeout(() => child.kill("SIGKILL"), afterMs);
  const { stdout, signal } = await ended;
  clearTimeout(timer);
  const text = new TextDecoder().decode(stdout);
  return { wasKilled: signal !== null, report: text.endsWith("}\n") ? JSON.parse(text) : {} };
}

Deno.test("`prove` and `review` can be killed at any moment", async () => {
  await using repo = await shop({ policy: QUICK });
  await repo.append(MAIL);
  const started = performance.now();
  await repo.cli(["prove"]);
  const usualMs = performance.now() - started;

  const reported = new Map();
  let kills = 0;
  for (const [round, share] of (await fc.sample(fc.nat(100), { seed: 5, numRuns: 30 })).entries()) {
    const moment = round % 2 ? [share / 100 * 1.5 * usualMs, false] : [share / 30, true];
    await repo.append(MAIL);
    const proved = await killed(repo, ["prove"], ...moment);
    proved.report.runs?.forEach(({ claim }) => reported.set(claim, /^(attested|accepted)$/));
    await assertHolds(repo, reported);

    (await repo.prove()).runs.forEach(({ claim }) => reported.set(claim, /^(attested|accepted)$/));
    const judged = await killed(repo, ["review", "pending", "accept", "--as", "critic"], ...moment);
    judged.report.reviewed?.forEach(({ claim }) => reported.set(claim, /^accepted$/));
    await assertHolds(repo, reported);
    kills += Number(proved.wasKilled) + Number(judged.wasKilled);
  }
  assert.ok(kills >= 10, `only ${kills} were killed`);
  await repo.accept();
  await repo.passes();
  assert.doesNotMatch(await repo.git("status", "--porcelain", "-uall"), /\.assay\/tmp/);
});

Deno.test("20 writers at once lose nothing, and only one of 20 rival counters is let in", async () => {
  await using repo = await shop({ policy: QUICK });
  const twenty = (args) => Promise.all(Array.from({ length: 20 }, (_, n) => repo.cli(args(n))));
  const ids = (await twenty((n) => [...ATTEST, `--${n}`])).map(({ stdout }) => JSON.parse(stdout).claim);
  const claims = await assertHolds(repo, ids.map((id) => [id, /^(attested|failed)$/]));
  assert.equal(claims.length, 20);

  const { claim } = JSON.parse((await repo.cli(ATTEST)).stdout);
  const counters = await twenty((n) => ["review", claim, "counter", "--as", "critic", "--reason", `finding ${n}`]);
  assert.deepEqual(counters.map(({ code }) => code).sort(), [0, ...Array(19).fill(1)]);
  await assertHolds(repo, [[claim, /^countered$/]]);
});

Deno.test("a disk that fills up leaves a whole ledger, and a message", async () => {
  await using repo = await shop({ policy: QUICK });
  await Deno.mkdir(repo.path(".assay"));
  const saved = `${repo.scratch}/saved`;
  // A mount namespace of its own gives it a tiny disk, and takes that away again.
  const script = `mount -t tmpfs -o size=24k none .assay || exit 99
    for n in $(seq 12); do "$@" >>${saved}.out 2>${saved}.err || break; done
    cp -r .assay ${saved}`;
  const { code, stderr } = await repo.run([
    "unshare",
    "-rm",
    "sh",
    "-c",
    script,
    "sh",
    Deno.execPath(),
    ...CLI,
    ...ATTEST,
  ]);
  assert.equal(code, 0, stderr);
  assert.match(await Deno.readTextFile(`${saved}.err`), /error: No space left[^]*hint: free some space/);

  await repo.remove(".assay");
  await Deno.rename(saved, repo.path(".assay"));
  const ids = (await Deno.readTextFile(`${saved}.out`)).match(/(?<=^ {2}"claim": ")\w{64}/gm);
  assert.equal((await assertHolds(repo, ids.map((id) => [id, /^attested$/]))).length, ids.length);
  assert.deepEqual([...Deno.readDirSync(repo.path(".assay/tmp"))].map(({ name }) => name).sort(), [
    ".gitignore",
    "lock",
  ]);
});
