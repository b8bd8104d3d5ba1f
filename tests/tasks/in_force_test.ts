// Which contracts a change answers to. The changes here are prose, so that no test needs to run.

import { listTasks } from "../../mod.ts";
import { openProject, openSession, signerFor } from "../../src/gate/io/mod.ts";
import { recordOf } from "../../src/tasks/progress/records.ts";
import { withReviews } from "../forge/support.ts";
import { assert } from "../support/deps.ts";
import { MAIL, MAIL_TESTS } from "../support/shop.ts";
import { contractors, fact, owed, SHOUTS, states } from "./team.ts";

const writes = (path: string) => ({ postconditions: [{ kind: "file", path }] });
const GUIDE = { ...writes("guide.md"), forbidden: [{ kind: "changed", paths: ["README.md"] }] };

Deno.test("a declaration can be merged with its file, binds the next change, and ends with the work", async () => {
  await using repo = await contractors();
  const { contract } = await repo.declare(GUIDE);
  await repo.write("task.json", JSON.stringify(contract));
  assert.deepEqual(owed(await repo.gate()), []);
  await repo.merge();

  await repo.write("other.md", "Other\n");
  assert.deepEqual(states(await repo.ci()), ["shout: broken, met"]);
  await repo.write("guide.md", "Guide\n");
  assert.equal((await repo.ci()).state, "pass");
  // `ci` leaves nothing in the ledger.
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout finished"]);

  await repo.remove("guide.md");
  await repo.merge();
  await repo.append("README.md", "Later work\n");
  const later = (await repo.prove()).gate;
  assert.deepEqual([later.contracts, owed(later)], [undefined, []]);
});

Deno.test("a contract that names a new test outlasts other work on its file, and does not come back", async () => {
  await using repo = await contractors();
  await repo.declare({ postconditions: [fact("test_fixed", { test: SHOUTS })] });
  await repo.declare({ name: "bare", postconditions: [fact("test_fixed", { test: "shouts" })] });
  await repo.append(MAIL_TESTS, 'Deno.test("shouts_twice", () => {});\n');
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout open", "bare open"]);
  await repo.shout();
  await repo.merge();
  await repo.replace(MAIL_TESTS, '"shouts"', '"yells"');
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout finished", "bare finished"]);
});

Deno.test("a contract that names nothing new ends when the base changes in its subjects, and can be given again", async () => {
  await using repo = await contractors();
  const terms = { subjects: ["shop/mail"], postconditions: [{ kind: "untouched", paths: [MAIL_TESTS] }] };
  await repo.declare(terms);
  await repo.append("README.md", "Other work\n");
  await repo.merge();
  await repo.append("README.md", "More of it\n");
  assert.deepEqual([states(await repo.gate()), await repo.tasks()], [[], ["shout open"]]);
  await repo.append(MAIL_TESTS);
  assert.deepEqual(states(await repo.gate()), ["shout: broken"]);
  await repo.append(MAIL);
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout finished"]);

  await repo.declare(terms);
  await repo.append(MAIL);
  assert.deepEqual(states(await repo.gate()), ["shout: met"]);
});

Deno.test("the worker cannot delete a contract, replace it, put it off, or branch from before it", async () => {
  await using repo = await contractors();
  const before = (await repo.git("rev-parse", "HEAD")).trim();
  await repo.declare(GUIDE);
  await repo.commit();
  const [file] = await repo.ledgerFiles();
  await repo.git("rm", "-q", file);
  await repo.hasProblem(/was removed/);
  await repo.git("checkout", "HEAD", "--", file);
  await repo.merge();

  await assert.rejects(repo.declare({}, "agent"), /cannot weaken/);
  await repo.git("switch", "-qc", "early", before);
  await repo.declare({ name: "easy", ...writes("easy.md") }, "agent");
  await repo.write("easy.md", "Easy\n");
  const report = await repo.ci();
  assert.deepEqual([report.state, states(report)], ["fail", ["shout: broken, met", "easy: met"]]);
});

Deno.test("the worker cannot end a contract by merging an amendment", async () => {
  await using repo = await contractors();
  await repo.declare(writes("guide.md"));
  await repo.write("guide.md", "For a moment\n");
  await repo.declare({ postconditions: [...writes("guide.md").postconditions, { kind: "gate" }] }, "agent");
  await repo.remove("guide.md");
  await repo.append("README.md", "Other work\n");
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout open"]);
});

Deno.test("a person can amend a contract, or withdraw it by asking nothing", async () => {
  await using repo = await contractors();
  await repo.declare(GUIDE);
  await repo.merge();
  await repo.append("README.md", "More\n");
  await repo.declare({ postconditions: [{ kind: "changed", paths: ["shop"] }] });
  assert.deepEqual(states(await repo.gate()), ["shout: broken"]);
  await repo.declare({});
  assert.deepEqual([(await repo.ci()).state, await repo.tasks()], ["pass", ["shout withdrawn"]]);
});

Deno.test("a contract on the base holds up its worker, presumes a stranger's change to be the worker's, and spares others", async () => {
  await using repo = await contractors();
  await repo.declare(GUIDE);
  await repo.merge();
  await repo.write("other.md", "Other\n");
  const anonymous = await repo.ci();
  assert.equal(anonymous.state, "fail");
  assert.match(anonymous.rows.at(-1).reason, /if this is not agent's work, a person's approval says so/);
  await repo.approve();
  assert.equal((await repo.ci()).state, "pass");

  await repo.write("guide.md", "Guide\n");
  await repo.append("README.md", "Forbidden\n");
  await repo.approve();
  assert.deepEqual(owed(await repo.ci()), ["failed push"]);

  await repo.git("checkout", "--", "README.md");
  await repo.git("clean", "-qfd", ".assay", "guide.md");
  assert.deepEqual(states((await repo.prove({ as: "owner" })).gate), []);
  await repo.append("other.md", "More\n");
  await repo.prove();
  await repo.approve();
  assert.deepEqual(owed(await repo.ci()), ["failed push"]);
});

Deno.test("the pull request's author tells whose change it is, if the worker has a login", async () => {
  await using repo = await contractors();
  await repo.editPolicy(({ identities }) => identities.agent.github = "the-bot");
  await repo.merge();
  await repo.declare(GUIDE);
  await repo.merge();
  await repo.write("other.md", "Other\n");
  await repo.commit();
  const by = async (author) => repo.ci(await withReviews(repo, [], author));
  const [own, other] = [await by("The-Bot"), await by("somebody")];
  assert.deepEqual([own.state, own.rows.at(-1).needsApproval], ["fail", undefined]);
  assert.deepEqual([other.state, other.contracts], ["pass", undefined]);
});

Deno.test("a worker takes its contracts one at a time, and is not blamed for what the base gains meanwhile", async () => {
  await using repo = await contractors();
  const logs = (word) => fact("string_present", { path: "changes.md", value: word });
  await repo.write("changes.md", "# Changes\n");
  await repo.merge();
  await repo.declare({ ...GUIDE, postconditions: [...GUIDE.postconditions, logs("guide")] });
  await repo.declare({ name: "notes", postconditions: [...writes("notes.md").postconditions, logs("notes")] });
  await repo.append("README.md", "Somebody else's line\n");
  await repo.merge();
  assert.deepEqual(states(await repo.gate()), ["shout: open, open, open", "notes: open, open"]);
  await repo.append("changes.md", "A guide\n");
  await repo.write("guide.md", "Guide\n");
  await repo.proveAndAccept();
  assert.deepEqual(states(await repo.passes()), ["shout: met, met, met"]);
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["shout finished", "notes open"]);
});

Deno.test("a file that git ignores is watched at the desk, and not missed in CI", async () => {
  await using repo = await contractors({ files: { ".gitignore": ".env\n", ".env": "GREETING=hello\n" } });
  await repo.declare({ ...writes("guide.md"), forbidden: [{ kind: "changed", paths: [".env"] }] });
  await repo.merge();
  await repo.write("guide.md", "Guide\n");
  await repo.remove(".env");
  assert.deepEqual([states(await repo.gate()), states(await repo.ci())], [["shout: open, broken"], [
    "shout: met, met",
  ]]);
});

Deno.test("a shallow clone tells a finished contract from an open one", async () => {
  await using repo = await contractors();
  await repo.declare(writes("guide.md"));
  await repo.declare({ name: "notes", ...writes("notes.md") });
  await repo.merge();
  await repo.write("guide.md", "Guide\n");
  await repo.merge();
  const clone = await repo.clone("--depth=1", "--no-local", "--branch=main");
  const tasks = await listTasks({ cwd: clone.root, base: "origin/main" });
  assert.deepEqual(tasks.map(({ state }) => state), ["finished", "open"]);
});

Deno.test("a doer cannot hold up somebody else's work with a contract on the base", async () => {
  await using repo = await contractors();
  await repo.declare({ ...GUIDE, worker: "owner" }, "agent");
  await repo.merge();
  await repo.append("README.md", "More\n");
  assert.equal((await repo.prove({ as: "owner" })).gate.state, "pass");
});

Deno.test("a declaration of the first release binds its own branch, and no later work", async () => {
  await using repo = await contractors();
  const session = await openSession(await openProject(repo.as()));
  const contract = { name: "old", goal: "Write a guide", worker: "agent", ...writes("guide.md") };
  const record = recordOf("contract", { worker: "agent", contract, baseline: {}, replaces: [] });
  await session.journal.append(await signerFor(session, repo.as("owner"), []), () => ({ bodies: [record] }));
  await repo.append("README.md", "More\n");
  assert.deepEqual(states(await repo.ci()), ["old: broken"]);
  await repo.merge();
  assert.deepEqual(await repo.tasks(), ["old finished"]);
});
