import { openRepository } from "../../src/host/git/mod.ts";
import { isFix, laterFixes } from "../../src/setup/io/later_fixes.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

async function commit(repo: TempRepo, subject: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) await repo.write(path, text);
  await repo.commit(subject);
}

/** The subjects of the fixed commits, each with those of its fixes. */
async function fixedIn(repo: TempRepo, last = 100, folder = ""): Promise<Record<string, string[]>> {
  const project = await openRepository(`${repo.root}/${folder}`);
  const log = await project.git(["log", "--format=%H %s"]);
  const subjectOf = (commit: string): string => log.match(`${commit} (.*)`)![1]!;
  const fixed = [...await laterFixes(project, "HEAD", last)];
  return Object.fromEntries(fixed.map(([commit, fixes]) => [subjectOf(commit), fixes.map(subjectOf)]));
}

Deno.test("a fix is known by its title", () => {
  const fixes = ["fix(cart): round down", "Fixed a crash", "Hotfix for tax", 'Revert "Add tax"', "Mend a regression"];
  const others = ["Add a prefix", "Add fixtures", "docs: fix the example", "Fix a typo", "chore(ci): fix the cache"];
  assert.deepEqual([...fixes, ...others].filter(isFix), fixes);
});

Deno.test("a fix blames who last wrote the product code that it rewrites, and nobody else", async () => {
  await using repo = await TempRepo.committed({ "a é.py": "a = 1\n" });
  // Git's own settings for blame must not matter, even one that names a missing file.
  await repo.git("config", "blame.ignoreRevsFile", "absent");
  await commit(repo, "Add b", { "a é.py": "a = 1\nb = 1\n" });
  await commit(repo, "Add c", { "a é.py": "a = 1\nb = 1\nc = 1\n" });
  await commit(repo, "Explain", { "a é.py": "# one\na = 1\nb = 1\nc = 1\n", "test_a.py": "t = 1\n", "a.md": "one\n" });
  await commit(repo, "Tidy", { "a é.py": "# one\na = 1\nb  =  1\nc = 2\n" });
  await commit(repo, "Fix b", { "a é.py": "# two\na = 2\nb = 2\nc = 2\n", "test_a.py": "t = 2\n", "a.md": "two\n" });
  assert.deepEqual(await fixedIn(repo), { "Add b": ["Fix b"] });
  assert.deepEqual(await fixedIn(repo, 4), {});
});

Deno.test("a merge is one commit, and blame follows a renamed file in a project below the top", async () => {
  const rest = "x = 1\ny = 2\nz = 3\n";
  await using repo = await TempRepo.committed({ "api/assay.json": "{}", "api/a.py": rest, "other.py": "" });
  const merge = async (subject: string, title: string, files: Record<string, string>): Promise<void> => {
    await repo.git("switch", "-qC", "topic");
    await commit(repo, "wip", files);
    await repo.git("switch", "-q", "main");
    await repo.git("merge", "-q", "--no-ff", "-m", subject, "-m", title, "topic");
  };
  await merge("Merge pull request #1", "Add a", { "api/a.py": `${rest}a = 1\n` });
  await commit(repo, "Add other", { "other.py": "o = 1\n" });
  await repo.git("mv", "api/a.py", "api/b.py");
  await repo.commit("Rename");
  await merge("Merge pull request #2", "Fix a", { "api/b.py": `${rest}a = 2\n`, "other.py": "o = 2\n" });
  assert.deepEqual(await fixedIn(repo, 100, "api"), { "Merge pull request #1": ["Merge pull request #2"] });
});
