// Each sample was written once, and is never written again: every later release must read it as it is.

import * as assay from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";
import first from "./format_1.json" with { type: "json" };
import second from "./format_2.json" with { type: "json" };
import { verifies } from "./other_verifier.ts";

for (const [format, sample, files] of [[1, first, 10], [2, second, 5]]) {
  const sampleRepo = async () => {
    const repo = await TempRepo.committed(sample.base);
    await repo.git("switch", "-qc", "work");
    await repo.writeAll(sample.change);
    return repo;
  };

  Deno.test(`format ${format}: the sample ledger verifies, with the statuses that it had, and opens the gate`, async () => {
    await using repo = await sampleRepo();
    assert.deepEqual((await assay.verify({ cwd: repo.root })).problems, []);
    const { claims } = await assay.claims({ cwd: repo.root });
    assert.deepEqual(Object.fromEntries(claims.map(({ id, status }) => [id, status])), sample.statuses);
    const { verdict, rows } = await assay.gate({ cwd: repo.root });
    assert.deepEqual([verdict, rows.map(({ predicate, module }) => `${predicate} ${module}`)], ["pass", sample.rows]);
    assert.equal((await assay.index({ cwd: repo.root })).root, sample.root);
  });

  Deno.test(`format ${format}: each invalid file is refused by name`, async () => {
    await using repo = await sampleRepo();
    await repo.writeAll(Object.fromEntries(Object.values(sample.invalid).map(({ path, text }) => [path, text])));
    const { verdict, problems } = await assay.gate({ cwd: repo.root });
    assert.equal(verdict, "fail");
    assert.deepEqual(
      problems.map(({ file }) => file).sort(),
      Object.values(sample.invalid).map(({ path }) => path).sort(),
    );
  });

  Deno.test(`format ${format}: a verifier that was written from the docs agrees on every file`, () => {
    const { identities } = JSON.parse(sample.base["assay.json"]);
    const valid = Object.entries(sample.change).filter(([path]) => path.startsWith(".assay/ledger/"));
    assert.ok(valid.length >= files);
    for (const [path, text] of valid) assert.ok(verifies(path, text, identities), path);
    for (const [name, { path, text }] of Object.entries(sample.invalid)) {
      assert.ok(!verifies(path, text, identities), name);
    }
  });
}
