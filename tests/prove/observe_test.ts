import { observe } from "../../mod.ts";
import { openChange, openProject } from "../../src/gate/io/mod.ts";
import { extentOf, placesInChange } from "../../src/gate/mod.ts";
import { whyAffected } from "../../src/graph/mod.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

const FILE = "assay.observed";
const [APP, CLOCK] = ["app/app_test.ts", "clock/clock_test.ts"];

/** The app's test hands names to a library outside the project, so no source shows what is opened. */
async function project() {
  const repo = await TempRepo.create();
  await repo.write(
    "../library.mjs",
    `export const load = (name) => import("file://" + Deno.cwd() + "/plugins/" + name + ".ts");
    export const page = (name) => Deno.readTextFileSync("docs/" + name + ".md");`,
  );
  const unit = {
    predicate: "tests-pass",
    run: [Deno.execPath(), "test", "-A", "--no-check", "--junit-path={report}", "{tests}"],
    report: "junit",
    env: { LIBRARY: `file://${repo.path("../library.mjs")}` },
  };
  await repo.writeAll({
    "assay.json": JSON.stringify({ review: "evidence", checks: { unit } }),
    "app/app.ts": "export const start = (library, name) => library.load(name);\n",
    [APP]: `import { start } from "./app.ts";
      const library = await new Function("name", "return im" + "port(name)")(Deno.env.get("LIBRARY"));
      Deno.test("start", async () => { await start(library, "mail"); library.page("guide"); });\n`,
    "clock/clock.ts": "export const noon = 12;\n",
    [CLOCK]: `import "./clock.ts";\nDeno.test("noon", () => Deno.writeTextFileSync("written", ""));\n`,
    "plugins/mail.ts": "export const sign = 1;\n",
    "plugins/post.ts": "export const sign = 2;\n",
    "docs/guide.md": "# Guide\n",
  });
  await repo.commit();
  return repo;
}

const changeIn = async (repo: TempRepo) => openChange(await openProject({ cwd: repo.root }));
const usesOf = (...files: string[]) => files.map((file) => ({ test: APP, file }));

Deno.test("observing", async (t) => {
  await using repo = await project();
  const cwd = repo.root;
  const step = (name: string, run: () => Promise<void>) =>
    t.step(name, () => run().finally(() => repo.git("reset", "-q", "--hard")));

  await step("writes what a test opens and its cone lacks, and nothing else", async () => {
    const { code, stdout, stderr } = await repo.cli(["observe"]);
    assert.equal(code, 0, stdout + stderr);
    assert.match(stderr, /observing 2\/2: clock\/clock_test.ts/);
    assert.match(stdout, /new +plugins\/mail.ts +used by app\/app_test.ts[^]*next: commit assay.observed/);
    assert.deepEqual(JSON.parse(await repo.read(FILE)).uses, [{
      tests: [APP],
      files: ["docs/guide.md", "plugins/mail.ts"],
    }]);
    assert.equal(await repo.git("status", "--porcelain", "--ignored"), `?? ${FILE}`);
  });

  await step("the uses count once the base has them", async () => {
    await repo.append("plugins/mail.ts");
    assert.deepEqual((await changeIn(repo)).impact.affectedFiles, ["plugins/mail.ts"]);
    await repo.git("checkout", ".");
    await repo.commit();
    await repo.append("plugins/mail.ts");
    const { before, after, impact } = await changeIn(repo);
    assert.deepEqual(impact.affectedFiles, [APP, "plugins/mail.ts"]);
    assert.equal(whyAffected(before, after, impact.changedFiles, [APP]).steps[0].kind, "observed");
  });

  await step("code that only an observed use reaches still runs all tests, and prose only its reader", async () => {
    for (const [edited, tests] of [["docs/guide.md", [APP]], ["plugins/mail.ts", [APP, CLOCK]]]) {
      await repo.append(edited);
      const change = await changeIn(repo);
      assert.deepEqual(extentOf(change, change.policy.checks[0]).tests, tests);
    }
  });

  await step("only the tests whose cones changed run again, and a new stamp alone is not out of date", async () => {
    assert.partialDeepStrictEqual(await observe({ cwd }), { passed: true, written: false, unchanged: 2 });
    await repo.append("plugins/mail.ts");
    const { passed, ran } = await observe({ cwd, check: true });
    assert.deepEqual({ passed, ran }, { passed: true, ran: [APP] });
  });

  await step("--check names a new use, and writes nothing", async () => {
    await repo.replace(APP, '"mail"', '"post"');
    const { code, stdout } = await repo.cli(["observe", "--check"]);
    assert.equal(code, 1);
    assert.match(stdout, /OUT OF DATE[^]*new +plugins\/post.ts[^]*dropped +plugins\/mail.ts/);
    assert.equal(await repo.git("diff", "--name-only"), APP);
  });

  await step("a line that is taken out still counts, is shown to a person, and is found again", async () => {
    await repo.replace(FILE, ',\n        "plugins/mail.ts"', "");
    await repo.append("plugins/mail.ts");
    const change = await changeIn(repo);
    assert.ok(change.impact.affectedFiles.includes(APP));
    const [place, ...others] = placesInChange(change);
    assert.deepEqual([place.reason, place.path, others], ["policy", FILE, []]);
    assert.match(place.detail, /drops that app\/app_test.ts uses plugins\/mail.ts$/);
    await repo.git("checkout", "plugins");
    assert.deepEqual((await observe({ cwd, check: true })).added, usesOf("plugins/mail.ts"));
    await repo.remove(FILE);
    assert.match(placesInChange(await changeIn(repo))[0].detail, /is removed$/);
  });

  await step("under the levels, an edit of the file owes a person too", async () => {
    await repo.git("checkout", "-qb", "levels");
    await repo.replace("assay.json", '"review":"evidence",', "");
    await repo.commit();
    await repo.remove(FILE);
    const { code, stdout } = await repo.cli(["gate", "--base", "levels", "--json"]);
    await repo.git("checkout", "-qf", "main");
    assert.deepEqual([code, JSON.parse(stdout).rows.map(({ predicate }) => predicate)], [1, ["human-approved"]]);
  });

  await step("a test that fails loses no use, and is run again", async () => {
    await repo.replace(APP, "await start", "throw 1; await start");
    const { passed, dropped, incomplete } = await observe({ cwd });
    assert.deepEqual([passed, dropped, incomplete.map(({ tests }) => tests)], [false, [], [[APP]]]);
    assert.deepEqual(Object.keys(JSON.parse(await repo.read(FILE)).stamps), [CLOCK]);
  });

  await step("shards add up to the same file", async () => {
    const whole = await repo.read(FILE);
    const merge = [];
    for (const [index, test] of [[1, APP], [2, CLOCK]]) {
      await repo.remove(FILE).catch(() => {});
      assert.deepEqual((await observe({ cwd, shard: { index, count: 2 } })).ran, [test]);
      merge.push(repo.path(`../shard-${index}`));
      await Deno.rename(repo.path(FILE), merge.at(-1));
    }
    assert.deepEqual((await observe({ cwd, merge })).ran, []);
    assert.equal(await repo.read(FILE), whole);
    await assert.rejects(observe({ cwd, merge: ["nowhere"] }), /There is no file nowhere/);
    await assert.rejects(observe({ cwd, shard: { index: 3, count: 2 } }), /no shard 3 of 2/);
  });

  await step("what was seen before an interruption is kept", async () => {
    await repo.remove(FILE);
    const stop = new AbortController();
    await assert.rejects(observe({ cwd, signal: stop.signal, onTests: ({ index }) => index === 2 && stop.abort() }));
    assert.deepEqual(Object.keys(JSON.parse(await repo.read(FILE)).stamps), [APP]);
  });

  await step("a damaged file is an error, and one saved on Windows is not", async () => {
    const text = await repo.read(FILE);
    const damaged = [
      "",
      "[]",
      text.slice(0, -30),
      `<<<<<<< HEAD\n${text}`,
      text.replace(": 1", ": 2"),
      text.replace("docs/", "../"),
    ];
    for (const content of damaged) {
      await repo.write(FILE, content);
      for (const command of [openProject, observe]) {
        await assert.rejects(command({ cwd }), {
          message: /^assay.observed/,
          hint: /delete it and run `assay observe`/,
        });
      }
    }
    await repo.write(FILE, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    assert.partialDeepStrictEqual(await observe({ cwd }), { passed: true, written: false, unchanged: 2 });
  });

  await step("a file that is damaged on the base can be written anew", async () => {
    await repo.write(FILE, "{");
    await repo.commit();
    await repo.remove(FILE);
    await assert.rejects(openProject({ cwd }), { message: /^assay.observed on main/ });
    assert.deepEqual(
      (await observe({ cwd, shard: { index: 1, count: 2 } })).added,
      usesOf("docs/guide.md", "plugins/mail.ts"),
    );
  });
});
