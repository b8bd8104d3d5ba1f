import { decodeText, encodeText } from "../../src/host/text.ts";
import { listTree, readBlobs, readFileAt } from "../../src/host/git/blobs.ts";
import {
  filesAddedBetween,
  firstParentHistory,
  pathsChangedBetween,
  recentCommits,
} from "../../src/host/git/history.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import { open, refuses, shell } from "./support.ts";

const UNKNOWN = "1".repeat(40);

Deno.test("blobs are read by id or by a path of the project, in order", async () => {
  const large = "line\n".repeat(50_000);
  await using repo = await TempRepo.committed({ a: "top", "p/assay.json": "", "p/a": large, "p/d/-x\ny": "odd" });
  const project = await open(repo, "p");
  const tree = await listTree(project, "HEAD", "d");
  assert.deepEqual([...tree.keys()], ["d/-x\ny"]);
  const names = [
    "HEAD:a",
    "HEAD:no 1",
    "HEAD:d",
    "HEAD:d/-x\ny",
    "HEAD:no\n",
    UNKNOWN,
    "HEAD:assay.json",
    ...tree.values(),
  ];
  const texts = (await readBlobs(project, names)).map((blob) => blob && decodeText(blob));
  assert.deepEqual(texts, [large, undefined, undefined, "odd", undefined, undefined, "", "odd"]);
});

Deno.test("a file whose content is lost is an error, never an absent file", async () => {
  await using repo = await TempRepo.committed({ "assay.json": "{}" });
  const project = await open(repo);
  assert.deepEqual(await readFileAt(project, "HEAD", "assay.json"), encodeText("{}"));
  assert.equal(await readFileAt(project, "HEAD", "other.json"), undefined);
  await refuses(readFileAt(project, UNKNOWN, "assay.json"), /git ls-tree failed/, /git fsck/);
  const id = await repo.git("rev-parse", "HEAD:assay.json");
  await repo.remove(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`);
  await refuses(readFileAt(project, "HEAD", "assay.json"), /Cannot read assay.json/, /git fsck/);
});

Deno.test("recent commits are those of the 90 days before the merge base, unless a shallow clone cuts them", async () => {
  await using repo = await TempRepo.create();
  const days = { first: "01-01", old: "02-01", "a:b": "05-01", ".assay/x": "05-15", last: "06-01" };
  for (const [path, day] of Object.entries(days)) {
    await repo.write(path, "1");
    await shell(repo, `git add .; GIT_COMMITTER_DATE=2001-${day}T00:00:00Z git commit -qm step`);
  }
  const recent = async (at: TempRepo, commit = "HEAD") => recentCommits(await open(at), commit);
  const whole = { commits: [["last"], ["a:b"]], cut: false };
  assert.deepEqual(await recent(repo), whole);
  assert.deepEqual(await recent(await repo.clone("--depth=4")), whole);
  assert.deepEqual(await recent(await repo.clone("--depth=3")), { commits: [["last"]], cut: true });
  assert.deepEqual(await recent(await repo.clone("--depth=5"), "HEAD~3"), {
    commits: [["old"], ["first"]],
    cut: false,
  });
});

Deno.test("files that a branch once held are found on side branches and in merges, but not the base's own", async () => {
  await using repo = await TempRepo.committed({ "p/assay.json": "", "p/log/old": "0" });
  await shell(
    repo,
    `save() { git add -A; git commit -qm "$1"; }
    cd p; git checkout -qb side; echo 1 > log/a; save a; echo 2 > log/a; echo > other; save a2; rm log/a; save gone
    git checkout -q main; echo 3 > log/main; save main
    git checkout -qb feature main~1; git merge -q --no-ff --no-commit side; echo 4 > log/merge; save merge
    git merge -q --no-edit main; rm log/merge; save end`,
  );
  const project = await open(repo, "p");
  const found = await filesAddedBetween(project, "main", "HEAD", "log");
  const blobs = await readBlobs(project, found.map(({ objectId }) => objectId));
  const versions = found.map(({ path }, index) => `${path} ${decodeText(blobs[index]!).trim()}`);
  assert.deepEqual(versions.sort(), ["log/a 1", "log/a 2", "log/merge 4"]);
});

Deno.test("commits can be compared and walked, and a missing one is no answer", async () => {
  await using repo = await TempRepo.committed({ out: "1", "p/assay.json": "", "p/a": "1" });
  const parent = await repo.git("rev-parse", "HEAD");
  await shell(repo, "git mv p/a p/b; echo 2 > out");
  const commit = await repo.commit("Move a\n\nbody");
  const project = await open(repo, "p");
  assert.deepEqual(await pathsChangedBetween(project, parent, commit), ["a", "b"]);
  assert.equal(await pathsChangedBetween(project, UNKNOWN, commit), undefined);
  assert.deepEqual((await recentCommits(project, commit)).commits, [["a", "b"], ["a", "assay.json"]]);
  assert.deepEqual(await firstParentHistory(project, "main", 5), [{ commit, parent, subject: "Move a" }]);
});
