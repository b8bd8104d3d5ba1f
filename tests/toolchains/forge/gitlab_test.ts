// The job's own script, against a mock of GitLab's API.

import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { gitlabJob } from "../../../src/forge/gitlab_job.ts";
import { pullRequest, script } from "../../forge/support.ts";
import { assert } from "../../support/deps.ts";
import { HUB, MAIL } from "../../support/shop.ts";
import { PROJECT } from "../../support/temp_repo.ts";
import { checkOut, mergeOf, mockApi, TOKEN, tool } from "./support.ts";

const REQUEST = "GET /projects/3/merge_requests/7";
const policy = { checks: { build: script("console.log(JSON.stringify(Deno.env.toObject()))") } };
const user = { username: "lead.lab", state: "active" };
const day = (n) => `2026-03-0${n}T10:00:00.000Z`;
const version = (id, commit) => ({ id, head_commit_sha: commit, created_at: day(id), state: "collected" });

async function runJob(repo, commit, { approvals, versions, reviewers = [], notes = [] }, env = {}) {
  await using api = mockApi({
    [REQUEST]: { iid: 7, author: { username: "visitor" } },
    [`${REQUEST}/approvals`]: { approved: true, approved_by: approvals },
    [`${REQUEST}/versions`]: versions,
    [`${REQUEST}/reviewers`]: reviewers,
    [`${REQUEST}/notes`]: notes,
  });
  const { assay } = parseYaml(gitlabJob({ source: join(PROJECT, "cli.ts"), folder: "." })[".gitlab/assay.yml"]);
  const job = await checkOut(repo, commit);
  const { code, stdout, stderr } = await job.run(["sh", "-ec", assay.script.join("\n")], {
    env: {
      ...assay.variables,
      PATH: `${tool("")}:${Deno.env.get("PATH")}`,
      TMPDIR: job.scratch,
      ASSAY_GITLAB_TOKEN: TOKEN,
      CI_API_V4_URL: api.url,
      CI_JOB_TOKEN: TOKEN,
      CI_MERGE_REQUEST_EVENT_TYPE: "detached",
      CI_MERGE_REQUEST_IID: "7",
      CI_MERGE_REQUEST_PROJECT_ID: "3",
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
      CI_PROJECT_DIR: job.root,
      ...env,
    },
  });
  assert.equal(await job.git("status", "--porcelain"), "");
  return { code, log: stdout + stderr };
}

Deno.test("an approval counts after a rebase, and not after another push", async () => {
  await using repo = await pullRequest(HUB, { policy });
  await repo.rebaseOver(() => repo.append(MAIL));
  const rebased = await repo.git("rev-parse", "HEAD");
  const said = { approvals: [{ user, approved_at: day(2) }], versions: [version(3, rebased), version(1, repo.head)] };
  const { code, log } = await runJob(repo, rebased, said);
  assert.equal(code, 0, log);
  assert.match(log, /"CI_PROJECT_DIR"/);
  assert.ok(!log.includes(TOKEN));

  await repo.append(HUB, "// more\n");
  said.versions.unshift(version(4, await repo.commit()));
  const pushed = await runJob(repo, said.versions[0].head_commit_sha, said);
  assert.equal(pushed.code, 1);
  assert.match(pushed.log, /lead's approval does not count: .* shop\/name.ts changed since/);
});

Deno.test("in a merge train of an older GitLab, the approval's note is found on the second page", async () => {
  await using repo = await pullRequest(HUB, { policy });
  await repo.git("switch", "-qc", "ahead", "main");
  await repo.append(MAIL);
  const ahead = await repo.commit();
  const note = (system, body) => ({ system, body, author: user, created_at: day(2) });
  const notes = [...Array(100).fill(note(false, "a remark")), note(true, "approved this merge request")];
  const { code, log } = await runJob(
    repo,
    await mergeOf(repo, ahead, repo.head),
    { approvals: [{ user }], versions: [version(1, repo.head)], notes },
    { CI_MERGE_REQUEST_EVENT_TYPE: "merge_train", CI_MERGE_REQUEST_TARGET_BRANCH_SHA: ahead },
  );
  assert.equal(code, 0, log);
});

Deno.test("a request for changes holds the gate shut, and so does a token that is missing or wrong", async () => {
  await using repo = await pullRequest(MAIL, { policy });
  const said = { approvals: [], versions: [version(1, repo.head)], reviewers: [{ user, state: "requested_changes" }] };
  for (
    const [token, message] of [[TOKEN, /lead asked for changes/], ["", /ASSAY_GITLAB_TOKEN: is not set/], ["x", /401/]]
  ) {
    const { code, log } = await runJob(repo, repo.head, said, { ASSAY_GITLAB_TOKEN: token });
    assert.notEqual(code, 0);
    assert.match(log, message);
  }
});
