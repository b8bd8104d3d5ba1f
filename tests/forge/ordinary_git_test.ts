import { ci } from "../../mod.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { gate } from "../../mod.ts";
import { refuses, shell } from "../snapshot/support.ts";
import { assert } from "../support/deps.ts";
import { MAIL, MAIL_TESTS } from "../support/shop.ts";
import { pullRequest, script } from "./support.ts";

const policy = { checks: { build: script("") } };

Deno.test("a change that has become its own default base is not taken for no change", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  const clone = await repo.clone();
  for (const judge of [ci, gate]) {
    await refuses(
      judge({ cwd: clone.root }),
      /the default, "origin\/work", is the commit to judge/,
      /--base origin\/main/,
    );
  }
  assert.equal((await ci({ cwd: clone.root, base: "origin/main" })).base, "origin/main");

  await repo.git("switch", "-q", "main");
  const onMain = await repo.clone();
  await shell(onMain, "git commit -qm ahead --allow-empty; git switch -qc new origin/main");
  assert.equal((await ci({ cwd: onMain.root })).verdict, "pass");
});

Deno.test("a sparse checkout that leaves out the ledger still has it, with its lists", async () => {
  await using repo = await pullRequest(MAIL);
  const { runs: [{ claim }] } = await repo.proveAndAccept();
  await repo.commit();
  const whole = await repo.gate();
  await repo.git("sparse-checkout", "set", "shop", "tests");
  await assert.rejects(Deno.stat(repo.path(".assay/ledger")));
  assert.deepEqual([await repo.gate(), whole.verdict], [whole, "pass"]);
  await repo.review(claim, "refute");
  assert.equal((await repo.gate()).rows[0].status, "refuted");
});

Deno.test("in a blobless clone, ci fetches what it lacks in one request, and gate fetches nothing", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  await repo.append("README.md");
  await repo.commit();
  await repo.git("config", "uploadpack.allowFilter", "true");
  const clone = await repo.clone("--filter=blob:none");
  const packs = async () => Number((await clone.git("count-objects", "-v")).match(/^packs: (\d+)/m)[1]);
  const [options, before] = [{ cwd: clone.root, base: "origin/main" }, await packs()];
  await refuses(gate(options), /partial/, /assay ci/);
  assert.deepEqual([(await ci(options)).verdict, await packs()], ["pass", before + 1]);
});

Deno.test("a rule that keeps the ledger out of the commit is named", async () => {
  await using repo = await pullRequest(MAIL, { policy, files: { ".gitignore": "*.jsonl\n" } });
  assert.match((await repo.prove()).gate.notes.join(), /git ignores 1 file of the ledger.*\.gitignore:1:\*\.jsonl/);
  await repo.append(".gitignore", "!.assay/**\n");
  assert.doesNotMatch((await repo.gate()).notes.join(), /ignores/);
});

Deno.test("a file under a filter is unchanged until it is written, and then the filter is named", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  await repo.git("config", "filter.crypt.clean", "tr a-z n-za-m");
  await repo.writeAll({ ".gitattributes": "*.env filter=crypt\n", "prod.env": "plain\n" });
  await Deno.utime(repo.path("prod.env"), 1e9, 1e9);
  await repo.merge();
  assert.deepEqual((await repo.gate()).changedFiles, []);

  await repo.write("prod.env", "other\n");
  const { changedFiles, notes } = await repo.gate();
  assert.deepEqual(changedFiles, ["prod.env"]);
  assert.match(notes.join(), /filter "crypt".*prod\.env/);
});

Deno.test("after a revert of a merged change, one command brings back the ledger", async () => {
  await using repo = await pullRequest(MAIL);
  await repo.proveAndAccept();
  await repo.merge();
  await repo.git("revert", "--no-edit", "HEAD");
  const { problems } = await repo.gate();
  const fixes = new Set(problems.map(({ fix }) => fix));
  assert.deepEqual([problems.length, fixes.size], [2, 1]);
  await shell(repo, problems[0].fix);
  assert.equal(await repo.git("diff", "main", "--", ".assay"), "");
  assert.deepEqual((await repo.gate()).problems, []);
});

Deno.test("a temporary folder that cannot be written is an error, and nothing is signed", async () => {
  await using repo = await pullRequest(MAIL_TESTS);
  const env = { TMPDIR: join(repo.scratch, "none") };
  const { code, stderr } = await repo.cli(["prove", "--base", "main", "--out", join(repo.scratch, "out")], { env });
  assert.equal(code, 3);
  assert.match(stderr, /Cannot write to the temporary folder[^]*TMPDIR/);
  await assert.rejects(Deno.stat(join(repo.scratch, "out")));
});
