import * as assay from "../../mod.ts";
import { join } from "../../src/host/libraries/os_path.ts";
import { gateMarkdown } from "../../src/render/markdown.ts";
import { assert } from "../support/deps.ts";
import { HUB, MAIL, MAIL_TESTS, MONEY, UNIT } from "../support/shop.ts";
import { openRows, pullRequest, review, runCi, script, withReviews } from "./support.ts";

/** A policy under which the mail owes this script, and runs no tests. */
const building = (code) => ({ checks: { build: script(code) } });

Deno.test("a leaf needs nobody and no key, and its entries can be kept and judged again", async () => {
  await using repo = await pullRequest(MAIL);
  const out = join(repo.scratch, "out");
  const { verdict, runs, runner } = await runCi(repo, [], { out });
  assert.deepEqual([verdict, runs.map(({ tests }) => tests)], ["pass", [2]]);
  assert.equal(await repo.git("status", "--porcelain", "--ignored"), "");

  await Deno.rename(out, repo.path(".assay"));
  assert.equal((await repo.gate({ trust: [runner] })).verdict, "pass");
  assert.equal((await repo.gate()).verdict, "fail");
});

Deno.test("level 2 takes any reviewer's approval, and level 3 a human's", async () => {
  await using repo = await pullRequest(MONEY);
  const alone = await runCi(repo);
  assert.match(
    gateMarkdown(alone),
    /^## ⏳ Assay: waiting for a review\n[^]*must look at\n\n- Whether .*\n\n.*approve the pull request\n\n### What was shown\n[^#]*: 2 tests passed, and level 2 asks for a review/,
  );
  assert.deepEqual(
    new Set(alone.rows.map(({ status, fix }) => `${status}: ${fix}`)),
    new Set([
      "unreviewed: have a reviewer or a human of the roster approve the pull request",
    ]),
  );
  assert.equal((await runCi(repo, [review(repo.head, "APPROVED", "helper[bot]")])).verdict, "pass");

  await repo.append(HUB);
  const head = await repo.commit();
  assert.deepEqual(openRows(await runCi(repo, [review(head, "APPROVED", "helper[bot]")])), [
    "missing human-approved shop",
    "missing human-approved shop/money",
  ]);
});

Deno.test("an approval excuses edited tests, and never a failing one", async () => {
  await using repo = await pullRequest(MAIL);
  await repo.breakMail();
  const broken = await runCi(repo, [review(await repo.commit())]);
  assert.deepEqual(openRows(broken), ["failed tests-pass shop/mail", "failed tests-pass tests/mail"]);
  assert.deepEqual(broken.marks.map(({ severity, path, line }) => [severity, path, line]), [["error", MAIL_TESTS, 3]]);

  await repo.replace(MAIL_TESTS, "Hello", "Howdy");
  const head = await repo.commit();
  assert.deepEqual(openRows(await runCi(repo)), ["failed behavior-preserved tests/mail"]);
  assert.equal((await runCi(repo, [review(head)])).verdict, "pass");
});

Deno.test("a committed ledger counts: a runner's pass saves the run, a doer's does not, and a refutation holds", async () => {
  await using repo = await pullRequest(MAIL, { policy: building("") });
  const { runs: [{ claim }] } = await repo.proveAndAccept();
  assert.equal((await runCi(repo)).runs.length, 1);
  await repo.prove({ as: "robot", all: true });
  const saved = await runCi(repo);
  assert.deepEqual([saved.verdict, saved.runs], ["pass", []]);

  await repo.review(claim, "refute");
  assert.match(openRows(await runCi(repo, [review(await repo.commit())])).join(), /refuted build-ok shop\/mail/);
});

Deno.test("the policy and the reviews are read before any of the change's code runs", async () => {
  const overwrite = 'Deno.copyFileSync("../approval.json", "../reviews.json")';
  await using repo = await pullRequest(MAIL, {
    policy: { ...building(overwrite), rules: [{ paths: [MAIL], require: ["human-approved"] }] },
  });
  await Deno.writeTextFile(join(repo.scratch, "approval.json"), JSON.stringify([review(repo.head)]));
  assert.deepEqual(openRows(await runCi(repo)), ["missing human-approved shop/mail"]);
  assert.match(await Deno.readTextFile(join(repo.scratch, "reviews.json")), /APPROVED/);

  const onStart = () => assert.fail("a check ran");
  await assert.rejects(runCi(repo, "[{", { onStart }), /is not JSON/);
});

Deno.test("what a run leaves behind neither stays nor spoils the verdict, and the user's files stay", async () => {
  const litter = `
    if ([...Deno.readDirSync(".")].some((e) => e.name === "out")) Deno.exit(1);
    for (const folder of ["out/deep", "notes", ".assay", "empty"]) Deno.mkdirSync(folder, { recursive: true });
    for (const path of ["out/deep/a.js", "shop/mail/version.ts", "shop/mail/log.txt", "notes/run.md", ".assay/x", "empty/x"]) {
      Deno.writeTextFileSync(path, "litter");
    }
    Deno.writeTextFileSync("README.md", "rewritten");
    Deno.writeTextFileSync(".gitignore", "out\\n");
    Deno.removeSync("docs", { recursive: true });`;
  const picture = new Uint8Array([137, 0, 0, 1, 2]);
  await using repo = await pullRequest(MAIL, {
    files: { ".gitignore": ".env\n", "docs/logo.png": picture },
    policy: { checks: { build: script(litter), types: script(litter, "typecheck-clean") } },
  });
  await repo.writeAll({ ".env": "mine", "notes/mine.md": "mine", "README.md": "not committed" });
  await Deno.mkdir(repo.path("empty"));
  const state = async () => [
    await repo.git("status", "--porcelain", "--ignored", "-uall"),
    await repo.git("diff"),
    await repo.git("ls-files", "--others", "--directory"),
  ];
  const before = await state();

  const { verdict, runs } = await runCi(repo);
  assert.deepEqual([verdict, runs.map(({ result }) => result)], ["pass", ["passed", "passed"]]);
  assert.deepEqual(await state(), before);
  assert.deepEqual(await Deno.readFile(repo.path("docs/logo.png")), picture);
});

Deno.test("a run that rewrites its own inputs is void, and no claim from a desk stands in for it", async () => {
  await using repo = await pullRequest(MAIL, {
    policy: building(`if (Deno.env.get("PWD").includes("assay-scratch-")) Deno.writeTextFileSync("${MAIL}", "")`),
  });
  await repo.proveAndAccept();
  assert.equal((await repo.gate()).verdict, "pass");
  const report = await runCi(repo, [review(await repo.commit())]);
  assert.deepEqual(openRows(report), ["missing build-ok shop/mail", "missing build-ok tests/mail"]);
  assert.equal(report.rows[0].reason, `the run of "build" was void: ${MAIL} changed during the run`);
  assert.equal(await repo.git("status", "--porcelain"), "");
});

Deno.test("what a person saves meanwhile stays, and the verdict is on the files as they were", async () => {
  await using repo = await pullRequest(MAIL);
  const edits = { [MAIL]: "half a thought", "README.md": "an hour of writing", "notes.md": "new" };
  const onStart = () => Object.entries(edits).forEach(([path, text]) => Deno.writeTextFileSync(repo.path(path), text));
  const { verdict, notes } = await runCi(repo, [], { onStart });
  assert.equal(verdict, "pass");
  assert.match(notes.join(), /README.md, notes.md.* shop\/mail\/mail.ts changed meanwhile/);
  for (const [path, text] of Object.entries(edits)) assert.equal(await repo.read(path), text);
});

for (const inPlace of [false, true]) {
  Deno.test(`a refutation that is signed meanwhile stays and counts, ${inPlace ? "in place" : "in a copy"}`, async () => {
    await using repo = await pullRequest(MAIL, { policy: building("console.log(1)") });
    const { runs: [{ claim }] } = await repo.proveAndAccept();
    let refuting;
    const onOutput = async () => void await (refuting ??= repo.review(claim, "refute"));
    for (const report of [await runCi(repo, [], { onOutput, inPlace }), await repo.gate()]) {
      assert.match(openRows(report).join(), /refuted build-ok shop\/mail/);
    }
  });
}

Deno.test("an approval that is signed meanwhile does not count", async () => {
  await using repo = await pullRequest(MAIL, {
    policy: { ...building("console.log(1)"), rules: [{ paths: [MAIL], require: ["human-approved"] }] },
  });
  let approving;
  const onOutput = async () => void await (approving ??= repo.approve());
  assert.deepEqual(openRows(await runCi(repo, [], { onOutput })), ["missing human-approved shop/mail"]);
  assert.equal((await runCi(repo)).verdict, "pass");
});

Deno.test("with CI set, checks run in the checkout, and what they write stays", async () => {
  await using repo = await pullRequest(MAIL, { policy: building('Deno.writeTextFileSync("shop/mail/made.ts", "")') });
  for (const [CI, status] of [["false", ""], ["true", "?? shop/mail/made.ts"]]) {
    const { code, stdout } = await repo.cli(["ci"], { env: { CI } });
    assert.deepEqual([code, await repo.git("status", "--porcelain")], [0, status]);
    assert.match(stdout, /^PASS .*\(base: main\)$/m);
  }
});

Deno.test("facts that a rule requires are checked by the one-off runner", async () => {
  const claims = (text) => JSON.stringify([{ kind: "string_present", path: MAIL, value: text }]);
  await using repo = await pullRequest(MAIL, {
    files: { "claims.json": claims("Hello") },
    policy: { ...building(""), rules: [{ paths: [MAIL], facts: "claims.json" }] },
  });
  assert.equal((await runCi(repo)).verdict, "pass");
  await repo.breakMail();
  assert.deepEqual(openRows(await runCi(repo)), ["refuted custom:facts shop/mail"]);
});

Deno.test("a check that is not installed is an error, and one for another system stays owed", async () => {
  const platform = Deno.build.os === "windows" ? "linux" : "windows";
  await using repo = await pullRequest(MAIL, { policy: { checks: { there: { ...UNIT, platform } } } });
  assert.match((await runCi(repo)).rows[0].reason, new RegExp(`there.* has not run on ${platform}`));
  await repo.editPolicy((policy) => policy.checks = { unit: { ...UNIT, run: ["no-such-runner", "{report}"] } });
  await repo.merge();
  await repo.append(MAIL);
  await assert.rejects(runCi(repo), assay.AssayError);
});

Deno.test("an error that quotes the change gives the log no command", async () => {
  await using repo = await pullRequest(MAIL);
  await repo.editPolicy((policy) => policy["##[error]made up"] = true);
  const { code, stderr } = await repo.cli(["gate", "--base", "main", "--format", "github"]);
  assert.equal(code, 3);
  assert.match(stderr, /## \[error\]made up/);
  assert.doesNotMatch(stderr, /##\[/);
});

Deno.test("on GitHub, checks get no token and give no command, and advice fails nothing", async () => {
  const noisy = `console.log(Object.values(Deno.env.toObject()).filter((value) => value.startsWith("forge-")).join());
    console.log("::error::made up\\n  ::stop-commands::x\\r::add-mask::y and ##[error]old"); Deno.exit(1)`;
  await using repo = await pullRequest(MAIL, { policy: building(noisy) });
  const summary = join(repo.scratch, "summary.md");
  const tokens = ["GITHUB_TOKEN", "GH_TOKEN", "CI_JOB_TOKEN", "ACTIONS_RUNTIME_TOKEN", "ASSAY_GITLAB_TOKEN"];
  const env = { ...Object.fromEntries(tokens.map((name) => [name, "forge-token"])), OTHER: "forge-plain" };
  const { reviews } = await withReviews(repo, []);
  const { code, stdout, stderr } = await repo.cli(
    ["ci", "--base", "main", "--reviews", reviews, "--author", "visitor", "--format", "github", "--advisory"],
    { env: { ...env, GITHUB_STEP_SUMMARY: summary } },
  );
  assert.equal(code, 0);
  assert.match(stderr, /^forge-plain\n\|::error::made up$/m);
  assert.doesNotMatch(stderr, /^\s*::|##\[/m);
  assert.deepEqual(stdout.match(/^::.*/gm), [
    `::warning title=Assay%2C build-ok%3A failed,file=${MAIL},line=12::exit code 1; the base fails too; ` +
    "forge-plain ::error::made up ::stop-commands::x ::add-mask::y and ## [error]old; mend it, and push",
  ]);
  assert.match(await Deno.readTextFile(summary), /^## ⚠️ Assay: would fail/);
});
