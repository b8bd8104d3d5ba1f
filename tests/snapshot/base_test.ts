import { resolveBase, resolveCommit } from "../../src/host/git/base.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { open, refuses, shell } from "./support.ts";

const base = async (repo: TempRepo, ref?: string, folder = ".") => resolveBase(await open(repo, folder), ref);

/** main and the checked-out feature have each gone two commits past the fork. */
async function forked() {
  const repo = await TempRepo.committed({ a: "1" });
  const mergeBase = await repo.commit("fork");
  await repo.commit("main 1");
  const tip = await repo.commit("main 2");
  await repo.git("checkout", "-qb", "feature", mergeBase);
  await repo.commit("feature 1");
  return Object.assign(repo, { ids: { tip, mergeBase, head: await repo.commit("feature 2") } });
}

Deno.test("a folder outside any repository, a missing one, and a repository with no commits each get a hint", async () => {
  await using repo = await TempRepo.create();
  await refuses(openRepository(repo.scratch), /not in a git repository/, /git init/);
  await refuses(open(repo, "nowhere"), /not a folder/, /path/);
  await refuses(base(repo), /no commits/, /git commit/);
});

Deno.test("the default base is the remote's default branch, else main or master, and never a tag", async () => {
  await using repo = await forked();
  await repo.git("tag", "main");
  assert.deepEqual(await base(repo), { ref: "main", ...repo.ids });
  await repo.git("branch", "-m", "main", "master");
  assert.equal((await base(repo)).ref, "master");
  await repo.git("branch", "-m", "master", "trunk");
  await refuses(base(repo), /which branch is the base/, /--base/);
  await repo.git("checkout", "-q", "trunk");
  assert.equal((await base(await repo.clone())).ref, "origin/trunk");
});

Deno.test("an unknown base gets a suggestion, and one that looks like an option stays a name", async () => {
  await using repo = await forked();
  await refuses(base(repo, "mian"), /Cannot find the base "mian"/, /git fetch.*did you mean "main"/);
  await refuses(base(await repo.clone(), "main"), /Cannot find/, /origin\/main/);
  for (const ref of ["--all", "--output=x", "", "^main", "main..feature", "HEAD:a", "a\0b", "$(x)"]) {
    assert.equal(await resolveCommit(await open(repo), ref), undefined, ref);
    await refuses(base(repo, ref), /Cannot find the base/, /git fetch/);
  }
});

Deno.test("a tag or branch cannot stand in for the base", async () => {
  await using repo = await forked();
  await repo.git("tag", "-am", "release", "v1", "main");
  assert.deepEqual(await base(repo, "v1"), { ref: "v1", ...repo.ids });
  await shell(repo, "git tag main; git tag origin/main");
  await refuses(base(repo, "main~1"), /ambiguous/, /refs\/heads\/main/);
  const clone = await repo.clone();
  for (const ref of ["main", "origin/main"]) {
    await refuses(base(clone, ref), /ambiguous/, /refs\/remotes\/origin\/main/);
  }
  await shell(clone, "git tag -d origin/main; git branch origin/main");
  await refuses(base(clone, "origin/main"), /ambiguous/, /refs\/remotes\/origin\/main/);
  assert.equal((await base(clone, "refs/remotes/origin/main")).tip, repo.ids.tip);
});

Deno.test("unrelated history and too shallow a clone are refused, and a deep enough one is not", async () => {
  await using repo = await forked();
  const cloned = (depth: number) => repo.clone(`--depth=${depth}`, "--no-single-branch");
  await refuses(base(await cloned(1), "origin/main"), /shallow/, /git fetch --unshallow/);
  assert.equal((await base(await cloned(3), "origin/main")).mergeBase, repo.ids.mergeBase);
  await shell(repo, "git checkout -q --orphan other; git commit -qm other");
  await refuses(base(repo), /shares no history/, /--base/);
});

Deno.test("a shallow clone is refused when a later merge base could lie in what it lacks", async () => {
  await using repo = await forked();
  await shell(repo, "git checkout -qb long main~1; for n in 1 2 3 4 5; do git commit -qm $n --allow-empty; done");
  await shell(repo, "git checkout -q feature; git merge -q --no-edit long; git branch -qD long");
  const clone = await repo.clone("--depth=4", "--no-single-branch");
  assert.equal(await clone.git("merge-base", "origin/main", "HEAD"), repo.ids.mergeBase);
  await refuses(base(clone, "origin/main"), /shallow/, /git fetch/);
});

Deno.test("a merge moves the merge base, uncommitted or as a pull request's commit in a clone of depth 2", async () => {
  await using repo = await forked();
  await repo.git("merge", "--no-commit", "--no-ff", "main");
  assert.equal((await base(repo)).mergeBase, repo.ids.tip);
  await repo.commit("merge");
  assert.equal((await base(await repo.clone("--depth=2"), "HEAD^2")).mergeBase, repo.ids.tip);
});

Deno.test("replace refs and grafts do not move the merge base", async () => {
  await using repo = await forked();
  await repo.git("replace", "--graft", "main", "feature");
  await repo.write(".git/info/grafts", `${repo.ids.head} ${repo.ids.tip}\n`);
  assert.deepEqual(await base(repo), { ref: "main", ...repo.ids });
});

Deno.test("a change cannot choose its own project by adding or moving assay.json", async () => {
  await using repo = await TempRepo.committed({ "app/assay.json": "{}", "app/lib/a": "1", "other/a": "1" });
  assert.equal((await open(repo, "app/lib")).prefix, "app/");
  await repo.writeAll({ "app/lib/assay.json": "{}", "other/assay.json": "{}" });
  await refuses(base(repo, "main", "app/lib"), /policy at app\/assay.json/, /-C .*app$/);
  for (const folder of ["app", "other"]) assert.equal((await base(repo, "main", folder)).ref, "main");
  await repo.git("mv", "app/assay.json", "assay.json");
  await refuses(base(repo, "main", "app"), /policy at app\/assay.json/, /put app\/assay.json back/);
});
