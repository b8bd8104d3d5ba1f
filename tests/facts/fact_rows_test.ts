import { checkRequiredFacts, recordFacts } from "../../mod.ts";
import { owedFactRows } from "../../src/facts/commands/list.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { openSession } from "../../src/gate/io/session.ts";
import { assert } from "../support/deps.ts";
import type { TempRepo } from "../support/temp_repo.ts";
import { asBot, projectWith } from "./support.ts";

const TARGET = { kind: "field", path: "deploy/target.json", pointer: "/region", expected: "eu" };
const FILES = { "deploy/run.ts": "export {};\n", "deploy/target.json": '{"region": "eu"}' };
const RULES = [{ paths: ["deploy/**"], facts: "claims.json" }];

async function changedProject(files: object = { "claims.json": JSON.stringify([TARGET]) }, policy = {}) {
  const repo = await projectWith({ ...FILES, ...files }, { rules: RULES, ...policy });
  await repo.append("deploy/run.ts");
  return repo;
}

async function rowOf(repo: TempRepo) {
  const rows = await owedFactRows(await openSession(await openProject({ cwd: repo.root })));
  assert.deepEqual(rows.map(({ predicate, module }) => [predicate, module]), [["custom:facts", "deploy"]]);
  return rows[0]!;
}

function record(repo: TempRepo, as = "ci") {
  return checkRequiredFacts({ ...asBot(repo), as, record: true });
}

Deno.test("required facts are missing, then ok, then stale, then refuted", async () => {
  await using repo = await changedProject();
  assert.equal((await rowOf(repo)).status, "missing");
  await record(repo);
  assert.equal((await rowOf(repo)).reason, "1 fact in claims.json, checked by ci");
  await repo.write("deploy/target.json", '{"region": "us"}');
  assert.equal((await rowOf(repo)).status, "stale");
  await record(repo);
  const { status, reason } = await rowOf(repo);
  assert.deepEqual([status, reason], ["refuted", 'claim #1 in claims.json is refuted: /region is "us"']);
  await repo.git("restore", "deploy/target.json");
  assert.equal((await rowOf(repo)).status, "ok");
});

Deno.test("a change cannot pass by editing the claims, or by checking them against other files", async () => {
  await using repo = await changedProject();
  const weaker = [{ ...TARGET, expected: "us" }];
  await repo.writeAll({ "deploy/target.json": '{"region": "us"}', "claims.json": JSON.stringify(weaker) });
  await repo.write("decoy/deploy/target.json", FILES["deploy/target.json"]);
  assert.equal((await recordFacts(weaker, asBot(repo))).verified, 1);
  assert.equal((await recordFacts([TARGET], asBot(repo, "decoy"))).verified, 1);
  assert.equal((await rowOf(repo)).status, "missing");
  assert.equal((await record(repo))[0]!.refuted, 1);
});

Deno.test("a new claims file comes from the change, and one that proves nothing does not pass", async () => {
  await using repo = await changedProject({});
  assert.equal((await rowOf(repo)).reason, "there is no claims file claims.json");
  await repo.write("claims.json", "[]");
  assert.equal((await rowOf(repo)).status, "missing");
  const statuses = [];
  for (const claim of [{ ...TARGET, observe: true }, { ...TARGET, kind: "feld" }, TARGET]) {
    await repo.write("claims.json", JSON.stringify([claim]));
    await record(repo);
    statuses.push((await rowOf(repo)).status);
  }
  assert.deepEqual(statuses, ["weak", "weak", "ok"]);
});

Deno.test("the author's own record is not enough, nor is another's that has gone stale", async () => {
  await using repo = await changedProject();
  await record(repo, "bot");
  const { status, reason } = await rowOf(repo);
  assert.deepEqual([status, reason], ["unreviewed", "only bot has verified claims.json"]);
  await record(repo, "ci");
  assert.equal((await rowOf(repo)).status, "ok");
  await repo.write("deploy/target.json", '{"region": "eu", "size": 2}');
  await record(repo, "bot");
  assert.equal((await rowOf(repo)).status, "unreviewed");
});

Deno.test("where the policy wants a witness, only a runner's record counts", async () => {
  await using repo = await changedProject(undefined, { witness: true });
  await record(repo, "bot");
  assert.equal((await rowOf(repo)).status, "weak");
  await record(repo, "ci");
  await record(repo, "bot");
  assert.equal((await rowOf(repo)).status, "ok");
});

Deno.test("the gate's part loads no checker", async () => {
  const entry = import.meta.resolve("../../src/facts/commands/list.ts");
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["info", "--json", entry] }).output();
  const loaded = JSON.parse(new TextDecoder().decode(stdout)).modules.map(({ specifier }: { specifier: string }) =>
    specifier
  );
  assert.ok(loaded.some((url: string) => url.endsWith("facts/gate_rows.ts")));
  assert.deepEqual(loaded.filter((url: string) => /facts\/(kinds|judge)|re2js/.test(url)), []);
});
