import { decodeText } from "../../src/host/text.ts";
import { coverReads, readAndRecord, recordRead } from "../../mod.ts";
import { openProject } from "../../src/gate/io/project.ts";
import { pendingReadRecords } from "../../src/tasks/io/reads.ts";
import { openSession } from "../../src/gate/io/session.ts";
import { assert } from "../support/deps.ts";
import { office } from "./office.ts";

Deno.test("a read counts towards a cone until the file changes", async () => {
  // Data that nothing is known to use would be in every cone.
  await using repo = await office({ inert: ["reports/**"] });
  const as = { ...repo.at, reader: "bot" };
  const summary = async () => (await coverReads({ kind: "cone", module: "src/cart" }, as)).summary;
  const { path, bytes } = await readAndRecord("total.ts", { ...as, cwd: repo.path("src/cart") });
  assert.deepEqual([path, decodeText(bytes)], ["src/cart/total.ts", await repo.read("src/cart/total.ts")]);
  assert.equal(await summary(), "1 of 2 files in the cone of src/cart — not opened: src/money/round.ts");
  await repo.open(["src/money/round.ts"]);
  assert.equal(await summary(), "2 of 2 files in the cone of src/cart");
  await repo.append("src/money/round.ts");
  assert.match(await summary(), /^1 of 2 .* changed since read: src\/money\/round.ts$/);
});

Deno.test("a change's deleted and empty files need no reading", async () => {
  await using repo = await office();
  await repo.remove("src/other/main.ts");
  await repo.writeAll({ "src/cart/empty.ts": "", "src/cart/new.ts": "export {};\n" });
  await repo.open(["src/cart/new.ts"]);
  assert.equal((await coverReads({ kind: "change" }, { ...repo.at, reader: "bot" })).summary, "1 of 1 changed files");
});

Deno.test("reads made at once all go into one record, which leaves out what has changed since", async () => {
  await using repo = await office();
  const paths = ["src/cart/total.ts", "src/money/round.ts", "src/other/main.ts"];
  await Promise.all(paths.map((path) => repo.open([path], "rev")));
  assert.equal(await repo.git("status", "--porcelain"), "");
  await repo.append(paths[2]!);
  const session = await openSession(await openProject(repo.at));
  const files = Object.fromEntries(
    paths.slice(0, 2).map((path) => [path, session.change.after.snapshot.files.get(path)!.hash]),
  );
  assert.deepEqual(pendingReadRecords(session, "rev"), [{ type: "record", kind: "read", data: { files } }]);
  assert.deepEqual(pendingReadRecords(session, "bot"), []);
});

Deno.test("nothing outside the project is read or noted, even through a link", async () => {
  await using repo = await office();
  const as = { ...repo.at, reader: "bot" };
  await repo.write("../outside.txt", "private");
  await Deno.symlink("../outside.txt", repo.path("link.txt"));
  await assert.rejects(readAndRecord("link.txt", as), /leads outside the project/);
  await assert.rejects(readAndRecord("never.txt", as), /There is no file never.txt/);
  for (const path of ["../outside.txt", "never.txt", "src"]) assert.equal(await recordRead(path, as), undefined);
});
