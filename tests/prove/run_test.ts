import { AssayError } from "../../src/host/error.ts";
import { encodeText } from "../../src/host/text.ts";
import { blake3 } from "../../src/snapshot/hashing/blake3.ts";
import { snapshotOf } from "../../src/snapshot/snapshot.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { untimed } from "./results_support.ts";
import { observeIn, script, TOKEN } from "./run_support.ts";

const junit = (name: string, inside = "") => `<testsuite><testcase name="${name}">${inside}</testcase></testsuite>`;
const writes = (path: string, text: string, exitCode = 0) =>
  script("Deno.writeTextFileSync(Deno.args[0], Deno.args[1]); Deno.exit(+Deno.args[2])", path, text, `${exitCode}`);

Deno.test("a real runner's tests, coverage and version are observed", async () => {
  const files = {
    "pkg/sign.js": "export function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\n",
    "pkg/sign_test.js": `import { sign } from "./sign.js";\nDeno.test("positive", () => { sign(2); });`,
  };
  await using repo = await TempRepo.create(files);
  const run = [Deno.execPath(), "test", "--no-config", "--junit-path={report}", "--coverage={coverage}"];
  const check = { cwd: "pkg", report: "junit", coverage: "lcov" } as const;
  const seen = await observeIn(repo, run, check, { snapshot: snapshotOf(files) });
  assert.deepEqual(untimed(seen.tests), [{
    id: "pkg/sign_test.js::positive",
    file: "pkg/sign_test.js",
    outcome: "passed",
  }]);
  const lines = seen.coverage!.files.get("pkg/sign.js")!;
  assert.deepEqual([lines.get(3), lines.get(5)], [false, true]);
  assert.equal(seen.tools.deno, Deno.version.deno);
  assert.deepEqual([seen.exitCode, seen.fault], [0, undefined]);
});

Deno.test("output is hashed whole, arguments meet no shell, and there is no input", async () => {
  await using repo = await TempRepo.create();
  const code = "console.log(Deno.args[0], Deno.stdin.readSync(new Uint8Array(1)))";
  const { output } = await observeIn(repo, script(code, "$HOME; *"));
  const text = "$HOME; * null\n";
  assert.deepEqual(output, { hash: blake3(encodeText(text)), size: text.length, tail: text.trim() });
});

Deno.test("commands run on past a failure, and the first exit code and worst outcome stand", async () => {
  await using repo = await TempRepo.create();
  const commands = [
    writes("{report}", junit("a", "<failure/>"), 7),
    writes("{report}", junit("a"), 9),
    writes("{report}", junit("b")),
  ];
  const seen = await observeIn(repo, commands, { report: "junit" });
  assert.equal(seen.exitCode, 7);
  assert.deepEqual(seen.tests, [{ id: "a", outcome: "failed" }, { id: "b", outcome: "passed" }]);
});

Deno.test("one command's report does not stand in for another's", async () => {
  await using repo = await TempRepo.create();
  const seen = await observeIn(repo, [writes("{report}", junit("a")), script("", "{report}")], { report: "junit" });
  assert.deepEqual([seen.exitCode, seen.fault, seen.tests], [0, "the test report is missing", undefined]);
});

Deno.test("an unreadable report is a fault, and unreadable coverage is only absent", async () => {
  await using repo = await TempRepo.create();
  assert.match((await observeIn(repo, writes("{report}", "<testsuite>"), { report: "junit" })).fault!, /well-formed/);
  const seen = await observeIn(repo, writes("{coverage}", "SF:a.js"), { coverage: "lcov" });
  assert.deepEqual([seen.fault, seen.coverage], [undefined, undefined]);
});

Deno.test("a report that is too large is a fault, and is not read", async () => {
  await using repo = await TempRepo.create();
  const run = script("Deno.createSync(Deno.args[0]).truncateSync(2 ** 29)", "{report}");
  assert.match((await observeIn(repo, run, { report: "junit" })).fault!, /larger than 256 MiB/);
});

Deno.test("a report may be a folder, be named by a variable, and be in UTF-16", async () => {
  await using repo = await TempRepo.create();
  const code = `Deno.mkdirSync(Deno.env.get("OUT")); Deno.chdir(Deno.env.get("OUT"));
    Deno.writeTextFileSync("a.xml", Deno.args[0]); Deno.writeTextFileSync("a.txt", "1 test");
    Deno.writeFileSync("b.xml", Buffer.from("\\ufeff" + Deno.args[1], "utf16le"));`;
  const seen = await observeIn(repo, script(code, junit("a"), junit("é")), {
    report: "junit",
    env: { OUT: "{report}" },
  });
  assert.deepEqual(seen.tests?.map(({ id }) => id), ["a", "é"]);
});

Deno.test("of a runner's own report files, only those that this run wrote are read", async () => {
  await using repo = await TempRepo.create({ "m/out/old.xml": junit("old"), "m/out/new.xml": junit("new") });
  const check = { report: "junit", reportFiles: ["**/out/*.xml"] } as const;
  assert.equal((await observeIn(repo, script(""), check)).fault, "the test report is missing");
  const seen = await observeIn(repo, writes("m/out/new.xml", junit("new")), check);
  assert.deepEqual(seen.tests?.map(({ id }) => id), ["new"]);
});

Deno.test("a printed report is read from standard output alone", async () => {
  await using repo = await TempRepo.create();
  const run = script(`console.log("1..1"); console.error("not ok 2 - noise"); console.log("ok 1 - adds")`);
  assert.deepEqual((await observeIn(repo, run, { report: "tap" })).tests, [{ id: "adds", outcome: "passed" }]);
});

Deno.test("the stored tail is short and has no colours, absolute root or secrets", async () => {
  await using repo = await TempRepo.create();
  const code = `console.log("early\\n".repeat(1e5) + "\\x1b[31mat\\x1b[0m " + Deno.cwd() + "/a.js", Deno.args[0],
    Deno.env.get("DB_PASSWORD"))`;
  const { output } = await observeIn(repo, script(code, TOKEN), { env: { DB_PASSWORD: "correct horse" } });
  assert.match(output.tail, /^(early\n)+at \.\/a\.js \[masked\] \[masked\]$/);
  assert.ok(output.tail.length <= 1000);
});

Deno.test("secrets in test ids are masked, and a password that is a plain word leaves ids alone", async () => {
  await using repo = await TempRepo.create();
  const run = script("console.log(Deno.args[0])", `1..3\nok 1 - a ${TOKEN}\nok 2 - b s3cr3t-v4lue\nok 3 - postgres`);
  const seen = await observeIn(repo, run, { report: "tap", env: { API_KEY: "s3cr3t-v4lue", PGPASSWORD: "postgres" } });
  assert.deepEqual(seen.tests?.map(({ id }) => id), ["a [masked]", "b [masked]", "postgres"]);
});

Deno.test("a check that cannot start is an error with a hint, and no observation", async () => {
  await using repo = await TempRepo.create({ "plain.sh": "true", "orphan.sh": "#!/no/such/shell\n" });
  await Deno.chmod(repo.path("orphan.sh"), 0o755);
  const refuses = (run: string[], words: RegExp, check = {}) =>
    assert.rejects(observeIn(repo, run, check), (e) => e instanceof AssayError && words.test(`${e.message} ${e.hint}`));
  await refuses(["no-such-runner"], /not installed.*install no-such-runner/);
  await refuses(["npm test"], /no shell is involved/);
  await refuses(["./plain.sh"], /not executable.*chmod/);
  await refuses(["./orphan.sh"], /interpreter/);
  await refuses(script(""), /no folder.*`cwd`/, { cwd: "gone" });
});

Deno.test("the project's own programs come first, from any folder below them", async () => {
  await using repo = await TempRepo.create({
    "node_modules/.bin/git": "#!/bin/sh\necho local; python3",
    "pkg/.venv/pyvenv.cfg": "",
    "pkg/.venv/bin/python3": "#!/bin/sh\necho venv",
    "pkg/sub/a": "",
  });
  for (const path of ["node_modules/.bin/git", "pkg/.venv/bin/python3"]) await Deno.chmod(repo.path(path), 0o755);
  assert.equal((await observeIn(repo, ["git"], { cwd: "pkg/sub" })).output.tail, "local\nvenv");
});

Deno.test("a check gets no keys, hook variables or runner switches, unless it declares them", async () => {
  await using repo = await TempRepo.create();
  const withheld = `ASSAY_KEY ASSAY_HOME SSH_AUTH_SOCK GIT_DIR GIT_INDEX_FILE GITHUB_ENV GITHUB_OUTPUT PYTEST_ADDOPTS
    GOFLAGS npm_config_script_shell NEXTEST_RETRIES CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER GTEST_FILTER`
    .split(/\s+/);
  const env = {
    ...Object.fromEntries(withheld.map((name) => [name, "inherited"])),
    GITHUB_SHA: "kept",
    MAVEN_OPTS: "-Xmx1g -DskipTests -Dtest=One",
  };
  const code = "console.log(Deno.args.flatMap((name) => Deno.env.get(name)?.trim() ?? []).join())";
  const run = script(code, ...withheld, "GITHUB_SHA", "MAVEN_OPTS", "PYTHONDONTWRITEBYTECODE");
  const { output } = await observeIn(repo, run, { env: { GOFLAGS: "declared" } }, { env });
  assert.equal(output.tail, "declared,kept,-Xmx1g,1");
});
