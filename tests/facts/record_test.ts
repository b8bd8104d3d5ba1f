import { findEntry } from "../../src/ledger/ledger.ts";
import { checkFacts, listFacts, recordFacts } from "../../mod.ts";
import { replayRecordedFacts } from "../../src/facts/commands/replay_facts.ts";
import { Journal } from "../../src/ledger/io/journal.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { assert } from "../support/deps.ts";
import type { TempRepo } from "../support/temp_repo.ts";
import { asBot, bytesAt, MZ, projectWith } from "./support.ts";

const FILES = {
  ".gitignore": "out\n",
  "out/app.exe": MZ,
  "db/schema.json": '{"email": "string"}',
  // Data with no code beside it would be in every cone.
  "db/load.ts": 'import "./schema.json";\n',
  "ui/page.ts": 'import "../lib/a.ts";\n',
  "lib/a.ts": "export {};\n",
  "admin/b.ts": "export {};\n",
};
const EMAIL = { kind: "field", path: "db/schema.json", pointer: "/email", expected: "string" };

async function staleKinds(repo: TempRepo) {
  return (await listFacts({ cwd: repo.root })).filter(({ fresh }) => !fresh).map(({ kind }) => kind);
}

Deno.test("each recorded fact goes stale with what it read, and with nothing else", async () => {
  await using repo = await projectWith(FILES);
  const report = await recordFacts([
    { ...EMAIL, id: "email" },
    { kind: "file_exports", path: "admin/b.ts", observe: true, depends_on: ["email"] },
    bytesAt(0, "4d5a", { path: "out/app.exe" }),
    { kind: "dependency_absent", path: "ui", on: "admin" },
    { kind: "commit_ancestor", commit: "main" },
  ], asBot(repo));
  assert.equal(report.verified, 4);
  await repo.write("README.md", "Hello");
  await repo.commit();
  assert.deepEqual(await staleKinds(repo), []);

  await repo.append("lib/a.ts");
  assert.deepEqual(await staleKinds(repo), ["dependency_absent"]);
  await repo.git("restore", "lib");
  await repo.append("db/schema.json");
  assert.deepEqual(await staleKinds(repo), ["field", "file_exports"]);
  await repo.git("restore", "db");
  await repo.remove("out");
  assert.deepEqual(await staleKinds(repo), ["bytes_at"]);
});

Deno.test("checking a stale fact again replaces it", async () => {
  await using repo = await projectWith(FILES);
  await recordFacts([EMAIL], asBot(repo));
  await repo.write("db/schema.json", "{}");
  await recordFacts([{ ...EMAIL, id: "again" }], asBot(repo));
  assert.deepEqual((await listFacts({ cwd: repo.root })).map(({ verdict, fresh }) => [verdict, fresh]), [[
    "REFUTED",
    true,
  ]]);
});

Deno.test("a fact recorded in a folder, by an absolute path, is fresh and replays in a clone with no keys", async () => {
  await using repo = await projectWith(FILES);
  const claim = { ...EMAIL, path: undefined };
  const { record } = await recordFacts([claim], { ...asBot(repo, "ui"), file: repo.path("db/schema.json") });
  await repo.commit();
  const options = { cwd: (await repo.clone()).root, base: "origin/main" };
  const [fact] = await listFacts(options);
  assert.deepEqual([fact!.claim, fact!.fresh, fact!.by], [EMAIL, true, "bot"]);

  const entry = findEntry((await Journal.open(await openProject(options))).ledger, record);
  assert.ok(entry.type === "record");
  assert.equal((await replayRecordedFacts(entry, options)).outcome, "same verdict");
});

Deno.test("what is in the ledger has been told, and a file outside the project cannot be recorded", async () => {
  await using repo = await projectWith(FILES);
  assert.ok((await recordFacts([EMAIL], asBot(repo))).weight > 0);
  assert.equal((await checkFacts([EMAIL], { cwd: repo.root })).results[0]!.discount, "it was already known");
  await assert.rejects(recordFacts([bytesAt(0, "00", { path: "../gitconfig" })], asBot(repo)), /outside the project/);
});

Deno.test("an edited record is no fact", async () => {
  await using repo = await projectWith(FILES);
  await recordFacts([{ ...EMAIL, expected: "number" }], asBot(repo));
  await repo.replace(await repo.git("ls-files", "-o", ".assay/ledger/*.jsonl"), "REFUTED", "VERIFIED");
  assert.deepEqual(await listFacts({ cwd: repo.root }), []);
});
