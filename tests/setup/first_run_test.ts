import { ci, init, prove } from "../../mod.ts";
import { GRANTS } from "../../src/cli/grants.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

const test = (name: string) =>
  `import { n } from "./${name}.ts";\nDeno.test("${name}", () => {\n  if (n !== 1) throw new Error("no");\n});\n`;
const tasks = (tasks: object) => JSON.stringify({ lock: false, tasks });
const FILES = {
  "deno.json": tasks({ test: "deno test --no-check -A" }),
  "cart/cart.ts": "export const n = 1;\n",
  "cart/cart_test.ts": test("cart"),
  "mail/mail.ts": "export const n = 1;\n",
  "mail/mail_test.ts": test("mail"),
};
const at = (repo: TempRepo) => ({ cwd: repo.root, home: repo.home, as: "ada" });
const written = async (repo: TempRepo) => JSON.parse(await repo.read("assay.json")).checks;

Deno.test("init tries a check in a copy, and a quick suite then always runs whole", async () => {
  await using repo = await TempRepo.committed(FILES);
  const { stdout, stderr } = await repo.cli(["init", "--as", "ada"]);
  assert.match(stderr, /trying test/);
  assert.match(stdout, /passed +test +[\d.]+ s, 2 tests, always runs whole/);
  assert.equal((await repo.git("status", "--porcelain")).trim(), "?? assay.json");

  await repo.commit();
  await repo.git("switch", "-qc", "work");
  await repo.append("mail/mail.ts", "// Mail.\n");
  const { runs } = await ci({ cwd: repo.root, base: "main" });
  assert.deepEqual(runs.flatMap(({ tests }) => tests ?? []), [2]);
});

const WRITES = `Deno.test("writes", () => {
  Deno.mkdirSync("cart/out/deep", { recursive: true });
  for (const path of ["cart/out/deep/a.ts", "cart/out/b", "mail/run[1].bin"]) Deno.writeTextFileSync(path, "");
});
`;

Deno.test("init has git ignore what the checks write, so that their runs count", async () => {
  await using repo = await TempRepo.committed({ ...FILES, "out_test.ts": WRITES, ".gitignore": "\ufeffa\r\nb" });
  const { steps } = await init({ ...at(repo), try: true });
  assert.deepEqual(steps.map(({ path, action }) => `${action} ${path}`), ["updated .gitignore"]);
  assert.equal(
    new TextDecoder("utf-8", { ignoreBOM: true }).decode(await Deno.readFile(`${repo.root}/.gitignore`)),
    "\ufeffa\r\nb\r\n\r\n# Written by the tests and other checks\r\n/cart/out/\r\n/mail/run\\[1].bin\r\n",
  );
  assert.equal(await repo.git("status", "--porcelain", "--ignored").then((text) => text.includes("out/")), false);

  await repo.commit();
  await repo.git("switch", "-qc", "work");
  await repo.append("mail/mail.ts", "// Mail.\n");
  const { passed, runs } = await prove({ ...at(repo), as: "agent", base: "main" });
  assert.deepEqual([passed, runs.flatMap(({ leftBehind }) => leftBehind)], [true, []]);
});

Deno.test("run again, init only says what the checks write or change", async () => {
  await using repo = await TempRepo.committed(FILES);
  await init(at(repo));
  await repo.write("out_test.ts", WRITES);
  await repo.write("mail/run[1].bin", "old");
  const { steps, notes } = await init({ ...at(repo), try: true });
  assert.deepEqual(steps, []);
  assert.match(notes.join("\n"), /"test" changes mail\/run\[1\]\.bin: commit.*\nthe checks write \/cart\/out\/: add/);
});

Deno.test("init says what already fails, and leaves out a linter that is missing", async () => {
  const lint = { "package.json": '{"scripts": {"lint": "no-such-linter ."}}' };
  await using repo = await TempRepo.committed({ ...FILES, ...lint, "mail/mail.ts": "export const n = 2;\n" });
  const { tried } = await init({ ...at(repo), try: true });
  const said = tried.map(({ check, result, detail }) => `${check} ${result} ${detail}`).join("\n");
  assert.match(
    said,
    /^lint cannot-start .*no-such-linter.*not installed.*\ntest failed 1 failing: mail\/mail_test.ts::mail$/,
  );
  assert.deepEqual(Object.keys(await written(repo)), ["test"]);
  assert.deepEqual((await init(at(repo))).drift.map(({ check }) => check), ["lint"]);
});

Deno.test("a test check that cannot start is kept, and init does not pretend that it works", async () => {
  const files = { "deno.json": tasks({ test: "no-such-runner" }) };
  await using repo = await TempRepo.committed(files);
  const { stdout } = await repo.cli(["init", "--as", "ada"]);
  assert.match(stdout, /cannot start +test .*no-such-runner[^]*next: install what is missing/);
  assert.deepEqual(Object.keys(await written(repo)), ["test"]);
});

Deno.test("nothing is tried with --no-try, or by the library unless it is asked", async () => {
  await using repo = await TempRepo.committed(FILES);
  assert.deepEqual(JSON.parse((await repo.cli(["init", "--no-try", "--json"])).stdout).tried, []);
  assert.equal((await written(repo)).test.whole, undefined);
  const { tried, drift } = await init(at(repo));
  assert.deepEqual({ tried, drift }, { tried: [], drift: [] });
});

Deno.test("with no assay.json, ci runs the checks that the base has, whatever the change makes of them", async () => {
  await using repo = await TempRepo.committed(FILES);
  await repo.git("switch", "-qc", "work");
  await repo.write("mail/mail.ts", "export const n = 2;\n");
  await repo.write("deno.json", tasks({ test: "deno test --no-check -A cart" }));
  const { state, notes, failures } = await ci({ cwd: repo.root, base: "main" });
  assert.equal(state, "fail");
  assert.deepEqual(failures.map(({ test }) => test), ["mail/mail_test.ts::mail"]);
  assert.match(notes.join(), /there is no assay.json, so the checks detected on main are used \(test\)/);
});

Deno.test("with no assay.json, ci gives no verdict without a detected linter, and points to init", async () => {
  await using repo = await TempRepo.committed({ ...FILES, "package.json": '{"scripts": {"lint": "no-such-linter"}}' });
  await repo.git("switch", "-qc", "work");
  await repo.append("mail/mail.ts", "// Mail.\n");
  await assert.rejects(ci({ cwd: repo.root, base: "main" }), { message: /no-such-linter/, hint: /run `assay init`/ });
});

Deno.test("with leave to start only git and ssh-keygen, init writes the checks untried and says so", async () => {
  await using repo = await TempRepo.committed(FILES);
  const { code, stdout } = await repo.cli(["init"], { grants: [...GRANTS.sign] });
  assert.equal(code, 0);
  assert.match(stdout, /Wrote assay.json[^]*the checks were not tried/);
});
