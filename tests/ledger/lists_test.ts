import * as assay from "../../mod.ts";
import { packLines } from "../../src/ledger/file.ts";
import { EVIDENCE_FOLDER } from "../../src/ledger/folders.ts";
import { listPath, packList, unpackList } from "../../src/ledger/lists.ts";
import { assert, fc } from "../support/deps.ts";
import { HUB, shop } from "../support/shop.ts";

const reader = (files) => {
  const stored = new Map(files.map(({ path, bytes }) => [path, bytes]));
  return (path) => stored.get(path);
};
const sizeOf = (files) => files.reduce((sum, { bytes }) => sum + bytes.length, 0);
const numbered = (count) => Array.from({ length: count }, (_, n) => JSON.stringify(`${n} ${"x".repeat(n % 900)}`));

Deno.test("any list comes back as it was, repeated and very long lines included", () => {
  const line = fc.tuple(fc.nat(3), fc.constantFrom(0, 300, 9000)).map(([n, size]) => `"${n}${"x".repeat(size)}"`);
  fc.assert(
    fc.property(fc.array(line, { maxLength: 200, size: "max" }), (lines) => {
      const { hash, files } = packList(lines);
      assert.deepEqual(unpackList(hash, reader(files)), lines);
    }),
    { seed: 1, numRuns: 60 },
  );
});

Deno.test("a list that differs from another in one line adds little to it", () => {
  const lines = numbered(2000);
  const { files } = packList(lines);
  const known = reader(files);
  for (let at = 0; at < lines.length; at += 97) {
    for (const other of [lines.with(at, '"new"'), lines.toSpliced(at, 1), lines.toSpliced(at, 0, '"new"')]) {
      const added = packList(other).files.filter(({ path }) => !known(path));
      assert.ok(added.length > 0 && sizeOf(added) < sizeOf(files) / 20, `${sizeOf(added)} bytes at line ${at}`);
    }
  }
});

Deno.test("a part that is missing or altered is named", () => {
  const { hash, files } = packList(numbered(400));
  assert.ok(files.length > 5);
  for (const { path, bytes } of files) {
    const others = files.filter((file) => file.path !== path);
    assert.deepEqual(unpackList(hash, reader(others)), { damaged: path });
    assert.deepEqual(unpackList(hash, reader([...others, { path, bytes: bytes.with(2, 33) }])), { damaged: path });
  }
});

Deno.test("a few small parts that would unfold without bound are refused", () => {
  const files = [packLines(EVIDENCE_FOLDER, [JSON.stringify("x".repeat(1000))])];
  while (files.length < 12) files.push(packLines(EVIDENCE_FOLDER, Array(10).fill(`{"part":"${files.at(-1).hash}"}`)));
  const { hash } = files.at(-1);
  assert.deepEqual(unpackList(hash, reader(files)), { damaged: listPath(hash) });
});

Deno.test("a long command is kept beside the claim, and the gate and a replay go by it", async () => {
  const paths = Array.from({ length: 12 }, (_, n) => `tests/${"a".repeat(90)}/${"b".repeat(90)}${n}_test.ts`);
  const text = `import "../../${HUB}";\nDeno.test("loads", () => {});\n`;
  await using repo = await shop({ files: Object.fromEntries(paths.map((path) => [path, text])) });
  await repo.append(HUB);
  const id = (await repo.proveAndAccept()).runs.find(({ check }) => check === "unit").claim;
  await repo.approve();
  await repo.passes();
  assert.deepEqual(
    (await assay.claim(id, repo.as())).run.commands.flat().filter((it) => paths.includes(it)).length,
    12,
  );
  await repo.review(id, "accept", { replay: true, as: "owner" });

  const entries = (await Promise.all((await repo.ledgerFiles()).map((path) => repo.read(path)))).join("");
  assert.ok(!entries.includes(paths[0]));
  const list = listPath(/"commands":\{"list":"(\w+)"/.exec(entries)[1]);
  await repo.remove(list);
  await repo.fails("tests-pass", "shop", "weak", /list of commands is missing/);
  assert.deepEqual((await assay.verify(repo.as())).problems.map(({ file }) => file), [list]);
  await assert.rejects(repo.review(id, "accept", { replay: true }), /list of commands is missing/);
});
