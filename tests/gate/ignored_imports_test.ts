import { MAIL, shop, UNIT } from "../support/shop.ts";

const WORDS = "shop/mail/words.ts";
const IMPORT = 'import "./words.ts";\n';
const files = { ".gitignore": "words.ts\nmade\n" };
const preparing = (code: string) => ({ checks: { unit: { ...UNIT, prepare: [["deno", "eval", code]] } } });

Deno.test("a change that imports an ignored file stays shut, and the file is named", async () => {
  await using repo = await shop({ files });
  await repo.write(WORDS, "");
  await repo.append(MAIL, IMPORT);
  await repo.proveAndAccept();
  await repo.hasProblem(/mail\.ts:\d+ imports shop\/mail\/words\.ts, which git ignores/);
});

Deno.test("so does one that takes an imported file out of git", async () => {
  await using repo = await shop({ files: { [WORDS]: "" } });
  await repo.append(MAIL, IMPORT);
  await repo.merge();
  await repo.write(".gitignore", "words.ts\n");
  await repo.git("rm", "-q", "--cached", WORDS);
  await repo.hasProblem(/imports shop\/mail\/words\.ts/);
});

Deno.test("nobody answers for an ignored import that the base has", async () => {
  await using repo = await shop({ files });
  await repo.write(WORDS, "");
  await repo.append(MAIL, IMPORT);
  await repo.merge();
  await repo.append(MAIL, "export const limit = 1;\n");
  await repo.proveAndAccept();
  await repo.passes();
});

Deno.test("an ignored file may be imported if `prepare` makes it", async () => {
  await using repo = await shop({ files, policy: preparing(`Deno.writeTextFileSync("${WORDS}", "")`) });
  await repo.write(WORDS, "");
  await repo.append(MAIL, IMPORT);
  await repo.proveAndAccept();
  await repo.passes();
});

Deno.test("a `prepare` that makes something else is no excuse", async () => {
  await using repo = await shop({ files, policy: preparing('Deno.writeTextFileSync("made", "")') });
  await repo.write(WORDS, "");
  await repo.append(MAIL, IMPORT);
  await repo.prove();
  await repo.fails("tests-pass", "shop/mail", "failed", /words\.ts, which git ignores and "prepare" does not make/);
});
