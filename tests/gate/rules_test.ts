import * as assay from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { DENO_TEST, HUB, MAIL, MAIL_TESTS, MONEY, shop, UNIT } from "../support/shop.ts";

const owed = async (repo) => {
  const { requirements } = await assay.obligation(repo.as());
  return requirements.map(({ predicate, module }) => `${predicate} ${module}`);
};

Deno.test("a module that no test check covers owes a build, and with none of those a person", async () => {
  const build = { predicate: "build-ok", run: ["deno", "--version"], covers: ["tools/t0"] };
  await using repo = await shop({ policy: { checks: { unit: { ...UNIT, covers: ["shop", "tests"] }, build } } });
  await repo.append("tools/t0/main.ts");
  await repo.append("tools/t1/main.ts");
  assert.deepEqual(await owed(repo), ["build-ok tools/t0", "human-approved tools/t1"]);
  await repo.proveAndAccept();
  await repo.approve();
  await repo.passes();
});

Deno.test("with no linter, lint is shown as not checked; a deleted module owes no check of its own", async () => {
  await using repo = await shop({ policy: { checks: { unit: UNIT } } });
  await repo.append(MONEY);
  await repo.remove("tools/t0");
  assert.match((await assay.obligation(repo.as())).notes.join(), /lint-clean is not checked on shop\/money/);
  assert.deepEqual((await owed(repo)).filter((each) => /lint|tools/.test(each)), []);
});

Deno.test("a change to a CI definition owes a person", async () => {
  await using repo = await shop();
  await repo.write(".github/workflows/test.yml", "on: push\n");
  await repo.fails("human-approved", ".", "missing", /test.yml changed/);
  await repo.approve();
  await repo.append(".github/workflows/test.yml", "jobs: {}\n");
  await repo.fails("human-approved", ".", "stale");
});

Deno.test("a rule adds predicates, and names who may approve", async () => {
  await using repo = await shop();
  await assay.addKey("postmaster", { ...repo.as(), roles: ["human"] });
  await repo.editPolicy((policy) => {
    policy.checks.audit = { predicate: "custom:audit", scope: "repo", run: ["deno", "--version"] };
    policy.rules = [{ paths: ["shop/mail"], require: ["custom:audit", "human-approved"], approvers: ["postmaster"] }];
  });
  await repo.merge();
  await repo.append(MAIL);
  await repo.proveAndAccept();
  await repo.approve("owner");
  await repo.fails("human-approved", "shop/mail", "missing", /postmaster must approve/);
  await repo.approve("postmaster");
  await repo.passes();
  await repo.append("README.md");
  await repo.fails("custom:audit", "shop/mail", "stale", /README.md/);
});

Deno.test("a rule caps the level only of a change that touches nothing else", async () => {
  await using repo = await shop({ policy: { rules: [{ paths: ["deno.json"], maxLevel: 1 }] } });
  await repo.append("deno.json");
  assert.equal((await repo.gate()).level, 1);
  await repo.append(MAIL);
  assert.equal((await repo.gate()).level, 3);
});

Deno.test("a threshold can be switched off alone", async () => {
  await using repo = await shop({ policy: { levels: { 3: { share: false } } } });
  await repo.append(HUB);
  assert.equal((await repo.gate()).level, 2);
});

Deno.test("the gate shows the changed lines that no test ran, and holds them to the policy's floor", async () => {
  const script = `const [report, coverage, ...tests] = Deno.args;
const deno = (...args) => new Deno.Command("deno", { args }).outputSync().code;
const profile = Deno.makeTempDirSync();
const code = deno(...${
    JSON.stringify(DENO_TEST.slice(1))
  }, "--junit-path=" + report, "--coverage=" + profile, ...tests);
deno("coverage", "--lcov", "--output=" + coverage, profile);
Deno.removeSync(profile, { recursive: true });
Deno.exit(code);
`;
  const unit = {
    ...UNIT,
    run: ["deno", "run", "-A", "cover.js", "{report}", "{coverage}", "{tests}"],
    coverage: "lcov",
  };
  await using repo = await shop({ files: { "cover.js": script }, policy: { checks: { unit }, minChangedLines: 80 } });
  await repo.append(MAIL, "export function shout(text) {\n  const loud = text.toUpperCase();\n  return loud;\n}\n");
  await repo.proveAndAccept();
  const row = await repo.fails("tests-pass", "shop/mail", "weak", /of 4 changed lines, and the policy asks for 80%/);
  assert.ok(row.linesNotRun[MAIL].includes(13));

  await repo.append(
    MAIL_TESTS,
    `import { shout } from "../../${MAIL}";\nDeno.test("shouts", () => equal(shout("a"), "A"));\n`,
  );
  await repo.proveAndAccept();
  assert.equal((await repo.passes()).rows.some(({ linesNotRun }) => linesNotRun), false);
});

Deno.test("with `reviewersRead`, an agent's accept counts only after it opened every changed file", async () => {
  await using repo = await shop({ policy: { reviewersRead: true } });
  await repo.append(MAIL);
  await repo.proveAndAccept();
  await repo.fails("tests-pass", "shop/mail", "unreviewed", /critic accepted without opening shop\/mail\/mail.ts/);
  await assay.recordRead(MAIL, { cwd: repo.root, reader: "critic" });
  await repo.accept();
  await repo.passes();
});

Deno.test("a rule can require facts, and the gate has a row for them", async () => {
  const facts = JSON.stringify([{ kind: "string_present", path: "README.md", value: "# Shop" }]);
  await using repo = await shop({
    files: { "shop/money/facts.json": facts },
    policy: { rules: [{ paths: ["shop/mail"], facts: "shop/money/facts.json" }] },
  });
  await repo.append(MAIL);
  await repo.fails("custom:facts", "shop/mail", "missing");
  assert.deepEqual((await repo.prove()).facts, [{ claimsFile: "shop/money/facts.json", hold: true }]);
  await repo.fails("custom:facts", "shop/mail", "unreviewed", /only agent/);
  assert.deepEqual((await repo.prove()).facts, []);
  assert.deepEqual((await repo.accept()).facts, ["shop/money/facts.json"]);
  await repo.passes();
  assert.deepEqual((await repo.prove()).facts, []);

  await repo.write("README.md", "# Store\n");
  await repo.fails("custom:facts", "shop/mail", "stale");
  assert.equal((await repo.prove()).passed, false);
  await repo.fails("custom:facts", "shop/mail", "refuted");
});
