import { approveTask, judgeToolCall, listTasks, permitContract, recordDocument, submitTask } from "../../mod.ts";
import { gate } from "../../src/library/gate.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { openSession } from "../../src/gate/io/session.ts";
import { signerFor } from "../../src/gate/io/signer.ts";
import { recordOf } from "../../src/tasks/progress/records.ts";
import { assert } from "../support/deps.ts";
import { office, REPORTS } from "./office.ts";

const QUARTER = { kind: "series", folder: "reports", request: "Q1 2024" };
const SUMMARY = { kind: "figures", path: "summary.md", sources: ["reports"] };
const PASSES = { kind: "exists", paths: ["src"] };
const exits = (code: number) => ({ predicate: "build-ok", run: [Deno.execPath(), "eval", `Deno.exit(${code})`] });

Deno.test("a task goes from failing, through awaiting context and approval, to verified", async () => {
  await using repo = await office();
  await repo.declare({ context: [QUARTER], postconditions: [SUMMARY], approvals: ["ada"] });
  await repo.write("summary.md", "Revenue in 2024 was 300.80.\n");
  assert.match((await repo.verify()).results[0]!.detail, /no source has 300.80 \(line 1\)/);

  await repo.write("summary.md", "Revenue in 2024 was 300.75.\n");
  await repo.open(REPORTS.slice(0, 2));
  await repo.open(REPORTS, "rev");
  const waiting = await repo.verify();
  assert.deepEqual([waiting.outcome, waiting.claim], ["awaiting_context", null]);
  assert.match(waiting.reason, /not opened: 03\/2024/);

  await repo.open(REPORTS);
  assert.equal((await repo.verify()).outcome, "awaiting_approval");
  await assert.rejects(approveTask("job", { ...repo.at, as: "rev" }), /does not ask for an approval by rev/);
  await approveTask("job", { ...repo.at, as: "ada" });
  const done = await repo.verify();
  assert.equal(done.outcome, "verified_complete");
  assert.ok(done.claim);

  await repo.append("summary.md", "An afterthought.\n");
  assert.equal((await repo.verify()).outcome, "awaiting_approval");
});

Deno.test("the worker cannot verify its own task, though it is a reviewer", async () => {
  await using repo = await office();
  await repo.declare({ postconditions: [PASSES] });
  await assert.rejects(repo.verify({ as: "bot" }), /bot is the worker, and cannot verify its own task/);
});

Deno.test("the worker can tighten its contract but not weaken it, and a reviewer can", async () => {
  await using repo = await office();
  const untouched = { kind: "untouched", paths: ["reports"] };
  const first = await repo.declare({ postconditions: [untouched] }, "bot");
  assert.equal((await repo.declare({ postconditions: [untouched] }, "bot")).id, first.id);
  await repo.append(REPORTS[0]!);
  await assert.rejects(repo.declare({}, "bot"), /bot cannot weaken the contract "job": this drops "untouched reports"/);
  await assert.rejects(repo.declare({ postconditions: [untouched], worker: "rev" }, "bot"), /changes the worker/);

  await repo.declare({ postconditions: [untouched, PASSES] }, "bot");
  assert.equal((await repo.verify()).outcome, "verification_failed");
  await repo.declare({ postconditions: [PASSES] }, "rev");
  assert.equal((await repo.verify()).outcome, "verified_complete");
});

Deno.test("what the worker adds to its contract neither verifies it nor widens its permissions", async () => {
  await using repo = await office();
  const idle = { kind: "file", path: "out.md", when: ["src"] };
  await repo.declare({ postconditions: [idle] });
  await repo.declare({ postconditions: [idle, PASSES] }, "bot");
  await repo.declare({ postconditions: [idle, PASSES, { kind: "exists", paths: ["**"] }] }, "bot");
  assert.equal((await repo.verify()).outcome, "complete_unverified");
  assert.deepEqual((await permitContract("job", repo.at)).flags, ["--allow-write=out.md"]);
  await repo.declare({ postconditions: [PASSES] });
  assert.equal((await repo.verify()).outcome, "verified_complete");
});

Deno.test("a weaker contract that the worker writes straight into the ledger is never the one in force", async () => {
  await using repo = await office();
  const { id, contract } = await repo.declare({ postconditions: [SUMMARY] });
  const session = await openSession(await openProject(repo.at));
  const bot = await signerFor(session, { ...repo.at, as: "bot" }, []);
  const write = (replaces: string[]) => {
    const data = { worker: "bot", contract: { ...contract, postconditions: [PASSES] }, baseline: {}, replaces };
    return session.journal.append(bot, () => ({ bodies: [recordOf("contract", data)] }));
  };
  await write([id]);
  assert.deepEqual((await listTasks(repo.at)).map((task) => task.id), [id]);
  await write([]);
  await assert.rejects(repo.verify(), /"job" has several contracts/);
});

Deno.test("a mistyped claim is refused at the declaration, not after the work", async () => {
  await using repo = await office();
  const declare = (claim: object) =>
    repo.declare({ forbidden: [{ kind: "fact", claim: { path: "a.txt", ...claim } }] });
  await assert.rejects(declare({ kind: "string_present", text: "x" }), /forbidden\[0\].claim.text: unknown key/);
  await assert.rejects(declare({ kind: "bytes_at", offset: 0 }), /forbidden\[0\].claim: this claim asserts nothing/);
});

Deno.test("each verifier looks at the world", async () => {
  const elsewhere = { ...exits(0), platform: Deno.build.os === "linux" ? "darwin" : "linux" };
  await using repo = await office({ checks: { good: exits(0), bad: exits(1), elsewhere } });
  const field = (path: string, expected: number) => ({
    kind: "fact",
    claim: { kind: "field", path, pointer: "/n", expected },
  });
  const cases: [object, string][] = [
    [field("out.json", 1), "pass"],
    [field("out.json", 2), "fail"],
    [field("never.json", 1), "fail"],
    [{ kind: "fact", claim: { kind: "telepathy" } }, "unsupported"],
    [{ kind: "check", name: "good" }, "pass"],
    [{ kind: "check", name: "bad" }, "fail"],
    [{ kind: "check", name: "elsewhere" }, "unsupported"],
    [{ kind: "check", name: "bad", when: ["src"] }, "not_applicable"],
    [{ kind: "gate" }, "fail"],
    [{ kind: "coverage", of: { kind: "files", paths: [REPORTS[0]] } }, "pass"],
    [{ kind: "coverage", of: { kind: "files", paths: [REPORTS[0], "nothing/*.csv"] } }, "fail"],
    [{ kind: "file", path: "out.json" }, "pass"],
    [{ kind: "file", path: "out.json", format: "pdf" }, "fail"],
    [{ kind: "file", path: "never.json" }, "fail"],
    [{ kind: "file", path: "out.dwg" }, "unsupported"],
    [{ kind: "current", path: "out.json" }, "pass"],
    [{ kind: "current", path: "out.dwg" }, "fail"],
    [{ kind: "untouched", paths: ["src/**"] }, "pass"],
    [{ kind: "untouched", paths: [".env"] }, "fail"],
    [{ kind: "untouched", paths: ["*.dwg"] }, "fail"],
    [{ kind: "manual", statement: "It reads well" }, "unsupported"],
  ];
  const forbidden = [{ kind: "changed", paths: ["reports"] }, field("out.json", 1)];
  await repo.declare({ postconditions: cases.map(([condition]) => condition), forbidden });
  await repo.writeAll({ "out.json": '{"n": 1}', "out.dwg": "lines", ".env": "GREETING=bye\n" });
  await recordDocument("out.json", REPORTS, repo.at);
  await repo.open([REPORTS[0]!]);
  const { results } = await repo.verify();
  cases.forEach(([, status], at) => assert.equal(results[at]!.status, status, JSON.stringify(results[at])));
  assert.deepEqual(results.slice(cases.length).map(({ status }) => status), ["pass", "fail"]);
});

Deno.test("removing a report does not shrink what is expected, and an excluded one earns nothing", async () => {
  await using repo = await office();
  const admission = { rules: [{ name: "draft", decision: "excluded", paths: [REPORTS[0]] }] };
  await repo.declare({ context: [{ kind: "series", folder: "reports" }], admission, allowPartial: true });
  await repo.open(REPORTS);
  await repo.remove(REPORTS[2]!);
  const { outcome, context } = await repo.verify();
  assert.deepEqual([outcome, ...context[0]!.items.map(({ status }) => status)], [
    "partial",
    "excluded",
    "read",
    "removed",
  ]);
});

Deno.test("a verified contract satisfies the gate, and goes stale with its cone and not otherwise", async () => {
  await using repo = await office({ rules: [{ paths: ["src/cart"], require: ["spec-satisfied"] }] });
  const status = async () => (await gate(repo.at)).rows.find(({ predicate }) => predicate === "spec-satisfied")?.status;
  const claim = { kind: "string_present", path: "src/cart/total.ts", value: "discount" };
  await repo.declare({ postconditions: [{ kind: "fact", claim }] });
  await repo.append("src/cart/total.ts", "export const discount = 0;\n");
  assert.equal(await status(), "missing");
  assert.equal((await repo.verify()).outcome, "verified_complete");
  await repo.append("src/other/main.ts");
  assert.equal(await status(), "ok");
  await repo.append("src/money/round.ts");
  assert.equal(await status(), "stale");
});

Deno.test("a verification does not outlive its contract", async () => {
  await using repo = await office({ rules: [{ paths: ["src/cart"], require: ["spec-satisfied"] }] });
  const status = async () => (await gate(repo.at)).rows.find(({ predicate }) => predicate === "spec-satisfied")?.status;
  const postconditions = [{ kind: "exists", paths: ["src/cart/total.ts"] }];
  await repo.declare({ postconditions });
  await repo.append("src/cart/total.ts");
  await repo.verify();
  await repo.declare({ postconditions: [...postconditions, { kind: "changed", paths: ["src/cart"] }] });
  assert.equal(await status(), "weak");
  await repo.append("src/cart/total.ts");
  await repo.verify();
  assert.equal(await status(), "ok");
});

Deno.test("a claim also goes stale with a file outside the cone that its contract looked at", async () => {
  await using repo = await office({ rules: [{ paths: ["src/cart"], require: ["spec-satisfied"] }] });
  const status = async () => (await gate(repo.at)).rows.find(({ predicate }) => predicate === "spec-satisfied")?.status;
  await repo.declare({ postconditions: [SUMMARY] });
  await repo.append("src/cart/total.ts");
  await repo.write("summary.md", "300.75\n");
  await repo.verify();
  assert.equal(await status(), "ok");
  await repo.write("summary.md", "999\n");
  assert.equal(await status(), "stale");
});

Deno.test("reads that the worker submits count in another checkout, whatever its line endings", async () => {
  await using repo = await office();
  await repo.declare({ context: [QUARTER], postconditions: [PASSES] });
  await repo.open(REPORTS);
  assert.deepEqual([await submitTask("job", repo.at), await submitTask("job", repo.at)], [{ reads: 3 }, { reads: 0 }]);
  await repo.commit();
  const clone = await repo.clone("--config", "core.autocrlf=true");
  assert.match(await clone.read(REPORTS[0]!), /\r\n/);
  assert.equal((await repo.verify({ cwd: clone.root, base: "origin/main" })).outcome, "verified_complete");
});

Deno.test("a call that the rules stopped blocks the task", async () => {
  await using repo = await office({ effects: { rules: [{ name: "look", decision: "allow", effects: ["read"] }] } });
  await repo.declare({ postconditions: [PASSES] });
  await judgeToolCall({ effect: "write", resource: "a.txt", run: "r1" }, repo.at);
  assert.equal((await repo.verify({ run: "r1" })).outcome, "blocked_by_policy");
  await assert.rejects(repo.verify({ run: "r2" }), /No call of the run "r2"/);
});

Deno.test("the command line declares and verifies, and names what a contract gets wrong", async () => {
  await using repo = await office();
  const contract = { name: "job", goal: "Do it", worker: "bto", postconditions: [PASSES] };
  await repo.write("task.json", JSON.stringify(contract));
  const mistyped = await repo.cli(["task", "declare", "task.json"]);
  assert.deepEqual([mistyped.code, /did you mean "bot"/.test(mistyped.stderr)], [3, true]);
  await repo.replace("task.json", "bto", "bot");
  assert.match((await repo.cli(["task", "declare", "task.json"])).stdout, /^Declared job/);
  const stopped = await repo.cli(["task", "verify", "--ended", "budget", "--as", "rev", "--json"]);
  assert.deepEqual([stopped.code, JSON.parse(stopped.stdout).outcome], [1, "stopped_on_budget"]);
  const done = await repo.cli(["task", "verify", "job", "--as", "rev"]);
  assert.deepEqual([done.code, done.stdout.split("\n")[0]], [0, "VERIFIED_COMPLETE  job: 1 postcondition passed"]);
});
