import { init } from "../../../mod.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";

const code = (count: number) => "export {};\n\n// A comment.\n".repeat(count);

async function written(repo: TempRepo) {
  const { notes } = await init({ cwd: repo.root, home: repo.home, as: "ada" });
  const { review, maxLines } = JSON.parse(await repo.read("assay.json"));
  return { review, maxLines, notes: notes.join("\n") };
}

Deno.test("init reviews by evidence, with 40 lines where there is no history", async () => {
  for (const create of [TempRepo.create, TempRepo.committed]) {
    await using repo = await create({ "a.ts": code(500) });
    const { review, maxLines, notes } = await written(repo);
    assert.deepEqual([review, maxLines], ["evidence", 40]);
    assert.doesNotMatch(notes, /sensitive/);
  }
});

Deno.test("maxLines is the 75th percentile of the changes to code, and at least 20", async () => {
  for (const [sizes, expected] of [[[10, 300, 55, 30], 55], [[1, 2], 20]] as const) {
    await using repo = await TempRepo.committed({ "README.md": "# Shop\n" });
    for (const size of sizes) {
      await repo.writeAll({ [`src/a${size}.ts`]: code(size), [`tests/a${size}_test.ts`]: code(100) });
      await repo.commit();
      await repo.append("README.md", "Words.\n".repeat(100));
      await repo.commit();
    }
    assert.equal((await written(repo)).maxLines, expected);
  }
});

Deno.test("a merged branch counts as one change", async () => {
  await using repo = await TempRepo.committed({ "README.md": "# Shop\n" });
  await repo.git("switch", "-qc", "work");
  for (const name of ["a", "b"]) {
    await repo.write(`${name}.ts`, code(15));
    await repo.commit();
  }
  await repo.git("switch", "-q", "main");
  await repo.git("merge", "-q", "--no-ff", "--no-edit", "work");
  assert.equal((await written(repo)).maxLines, 30);
});

Deno.test("init suggests a rule for paths that look sensitive", async () => {
  const paths = "src/auth/a.ts src/auth/login.ts db/migrations/1.sql src/PaymentForm.tsx src/author.ts tests/auth/a.ts";
  await using repo = await TempRepo.committed(Object.fromEntries(paths.split(" ").map((path) => [path, "\n"])));
  const [, rules = ""] = /"rules": (\[.*\])/.exec((await written(repo)).notes) ?? [];
  assert.deepEqual(JSON.parse(rules), [
    { paths: ["db/migrations", "src/PaymentForm.tsx", "src/auth"], require: ["human-approved"] },
  ]);
});
