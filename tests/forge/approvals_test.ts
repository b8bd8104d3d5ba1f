// Which change an approval is of. A changed workflow owes a person and no run, so these need only git.

import { gate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { HUB } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";
import { openRows, pullRequest, review, withReviews } from "./support.ts";

const WORKFLOW = ".github/workflows/test.yml";
const files = { [WORKFLOW]: "name: test\n\non: push\n\njobs:\n  test:\n    runs-on: any\n" };

async function judged(repo, reviews, base = "main") {
  const { verdict, notes, problems } = await gate({ ...await withReviews(repo, reviews), base });
  return [verdict, ...notes, ...problems.map(({ message }) => message)].join("\n");
}

Deno.test("an approval outlives a rebase, a merge commit, a squashing queue and a mended README", async () => {
  await using repo = await pullRequest(WORKFLOW, { files });
  const approval = [review(repo.head)];
  assert.equal(await judged(repo, []), "fail");
  assert.equal(await judged(repo, approval), "pass");

  await repo.rebaseOver(() => repo.replace(WORKFLOW, "name: test", "# moved down\nname: tests"));
  await repo.append("README.md");
  await repo.commit();
  assert.equal(await judged(repo, approval), "pass");

  await repo.git("switch", "-q", "--detach", "main");
  await repo.append(HUB);
  const ahead = await repo.commit("an entry that is ahead in the queue");
  await repo.git("merge", "-q", "--no-ff", "-m", "merge", repo.head);
  assert.equal(await judged(repo, approval, ahead), "pass");
  await repo.git("reset", "-q", "--soft", ahead);
  await repo.commit("squashed");
  assert.equal(await judged(repo, approval, ahead), "pass");
  assert.match(await judged(repo, approval), /^fail\n.*shop\/name.ts changed since/);
});

Deno.test("an approval is not of what came after it, nor of a part or of the base", async () => {
  await using repo = await pullRequest(WORKFLOW, { files });
  await repo.append(WORKFLOW, "# more\n");
  assert.match(await judged(repo, [review(repo.head)]), /^fail\nlead's approval does not count: .*test.yml changed/);
  const later = await repo.commit();
  assert.match(await judged(repo, [review(await repo.git("rev-parse", "main"))]), /^fail/);
  await repo.git("reset", "-q", "--hard", repo.head);
  assert.match(await judged(repo, [review(repo.head), review(later)]), /^fail/);
  assert.match(await judged(repo, [review(later, "APPROVED", "second"), review(repo.head)]), /^pass/);
});

Deno.test("a commit that the clone lacks is named and is no approval, but a request for changes needs none", async () => {
  await using repo = await pullRequest(WORKFLOW, { files });
  for (const lost of ["c".repeat(40), "c".repeat(64), await repo.git("rev-parse", "HEAD^{tree}")]) {
    await repo.git("update-ref", `refs/heads/${lost}`, "HEAD");
    assert.match(await judged(repo, [review(lost)]), new RegExp(`^fail\n.*lacks commit.*git fetch origin ${lost}`));
  }
  const objection = review("d".repeat(40), "CHANGES_REQUESTED", "second");
  assert.equal(
    await judged(repo, [objection, review(repo.head)]),
    "fail\nsecond asked for changes on the pull request",
  );
});

Deno.test("a pull request cannot bring its own approver, and a rule's approvers are the only ones", async () => {
  await using repo = await pullRequest(WORKFLOW, {
    files,
    policy: { rules: [{ paths: [".github"], approvers: ["second"] }] },
  });
  await repo.editPolicy((policy) => {
    policy.identities.friend = { roles: ["human"], github: "friend" };
    delete policy.rules;
  });
  const head = await repo.commit();
  for (const login of ["friend", "lead-login", "helper[bot]"]) {
    const report = await gate(await withReviews(repo, [review(head, "APPROVED", login)]));
    assert.deepEqual(openRows(report), ["missing human-approved ."], login);
    assert.equal(report.rows[0].fix, "have a human of the roster approve the pull request");
    assert.deepEqual([report.rows[0].remedy, report.rows[0].clearedBy], [{ kind: "approve-pull-request" }, "person"]);
  }
  assert.equal(await judged(repo, [review(head, "APPROVED", "second")]), "pass");
});

Deno.test("reviews need an author, and a file that is outside the change", async () => {
  await using repo = await pullRequest(WORKFLOW, { files });
  const options = await withReviews(repo, [review(repo.head)]);
  const flags = ["gate", "--base", "main", "--reviews", options.reviews, "--author", "visitor"];
  assert.equal((await repo.cli(flags, { grants: GATE_ONLY })).code, 0);

  await assert.rejects(gate({ ...options, author: undefined }), /author is not named/);
  await assert.rejects(gate({ ...options, author: "" }), /author is not named/);
  await assert.rejects(gate({ ...options, reviews: undefined }), /no file of reviews/);
  await assert.rejects(gate({ ...options, reviews: repo.path("none.json") }), /There is no file/);
  await Deno.copyFile(options.reviews, repo.path("reviews.json"));
  await assert.rejects(gate({ ...options, reviews: repo.path("reviews.json") }), /is in the working tree/);
});

/** One page of GitHub's list of workflow runs. */
function runs(...rows) {
  const workflow_runs = rows.map(([event, login, time, head_sha]) => (
    { event, actor: { login }, created_at: `2026-08-07T${time}Z`, head_sha, status: "completed" }
  ));
  return { total_count: rows.length, workflow_runs };
}

// The times and shapes are those of https://github.com/max-sixty/tend/pull/884.
Deno.test("an approval that GitHub moved to a later head is still of the head that its reviewer saw", async () => {
  await using repo = await pullRequest(WORKFLOW, { files });
  const approvalOf = (commit) => review(commit, "APPROVED", "lead-login", { submitted_at: "2026-08-07T06:09:36Z" });
  const push = ["pull_request", "visitor", "06:00:00", repo.head];
  const started = ["pull_request_review", "Lead-Login", "06:09:42", repo.head];
  assert.equal(await judged(repo, [approvalOf(repo.head), runs(push)]), "pass");

  await repo.rebaseOver(() => repo.append(HUB));
  const rebased = await repo.git("rev-parse", "HEAD");
  const rebase = ["pull_request", "visitor", "07:40:18", rebased];
  assert.equal(await judged(repo, [approvalOf(rebased), runs(rebase, started, push)]), "pass");

  await repo.append(WORKFLOW, "    container: other\n");
  const edited = await repo.commit();
  const edit = ["pull_request", "visitor", "07:40:18", edited];
  const changedSince = new RegExp(`^fail\\n.* it was for commit ${repo.head.slice(0, 10)}, and .*test.yml changed`);
  assert.match(await judged(repo, [approvalOf(edited), runs(edit, started, push)]), changedSince);

  // Somebody else's review, or a later comment of the reviewer's, does not stand in for a run that is gone.
  const others = [
    ["pull_request_review", "visitor", "06:09:50", edited],
    ["pull_request_review", "lead-login", "08:00:00", edited],
  ];
  assert.match(await judged(repo, [approvalOf(edited), runs(edit, ...others, push)]), /^fail\n.*approve again/);
  // A reviewer whose page was older than the head approved what the page showed.
  assert.match(await judged(repo, [approvalOf(repo.head), runs(started.with(3, edited))]), changedSince);
});
