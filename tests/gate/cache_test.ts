import * as assay from "../../mod.ts";
import { readCache, writeCache } from "../../src/agents/io/cache.ts";
import { openChange, openProject } from "../../src/gate/io/mod.ts";
import { impactOf } from "../../src/graph/mod.ts";
import { openRepository } from "../../src/host/git/repository.ts";
import { assert } from "../support/deps.ts";
import { CART, MAIL, shop } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";

const CACHE = ".git/assay-cache";

/** A file that has only just changed is never cached. */
const settle = () => new Promise((done) => setTimeout(done, 2050));
const changedFiles = async (repo, options?) =>
  JSON.parse((await repo.cli(["blast", "--json"], options)).stdout).changedFiles;
const cacheFiles = (repo) => [...Deno.readDirSync(repo.path(CACHE))].map(({ name }) => `${CACHE}/${name}`);

Deno.test("an edit that keeps a file's size and time is seen through the cache", async () => {
  await using repo = await shop();
  const then = new Date(2020, 1, 1);
  await Deno.utime(repo.path(MAIL), then, then);
  await settle();
  assert.deepEqual(await changedFiles(repo), []);
  assert.deepEqual((await assay.blast([], repo.as())).changedFiles, []);
  assert.equal(cacheFiles(repo).length, 5);

  await repo.breakMail();
  await Deno.utime(repo.path(MAIL), then, then);
  await settle();
  assert.deepEqual(await changedFiles(repo), [MAIL]);
  assert.deepEqual((await assay.blast([], repo.as())).changedFiles, [MAIL]);
});

Deno.test("so are a new file, a new import and a base that has moved", async () => {
  await using repo = await shop();
  const blast = async (...paths) => (await settle(), assay.blast(paths, repo.as()));
  assert.deepEqual((await blast(MAIL)).radius, ["shop/mail", "tests/mail"]);
  await repo.append(CART, 'import "../mail/mail.ts";\n');
  assert.deepEqual((await blast(MAIL)).radius, ["shop/cart", "shop/mail", "tests/cart", "tests/mail"]);
  await repo.write("shop/new.ts", "");
  await repo.commit();
  assert.deepEqual((await blast()).changedFiles, [CART, "shop/new.ts"]);
  await repo.git("branch", "-f", "main");
  assert.deepEqual((await assay.blast([], repo.as())).changedFiles, []);
});

Deno.test("edits that move edges, and edits that do not, give what they would with no cache", async () => {
  await using repo = await shop();
  const edits = [
    () => repo.append(MAIL),
    () => repo.append(CART, 'import "../mail/mail.ts";\nimport "./extra.ts";\n'),
    () => repo.write("shop/cart/extra.ts", ""),
    () => repo.append(CART),
    () => repo.remove("shop/cart/extra.ts"),
  ];
  await assay.blast([], repo.as());
  for (const edit of edits) {
    await edit();
    const { before, after } = await openChange(await openProject(repo.as()));
    const { notes: _, ...real } = await assay.blast([], repo.as());
    assert.deepEqual(real, impactOf(before, after));
    assert.deepEqual((await assay.blast([MAIL], repo.as())).affectedFiles, [...after.reaching([MAIL])]);
  }
});

Deno.test("the graphs of a later command start from the stored wirings, and only a moved edge makes a new one", async () => {
  await using repo = await shop();
  const git = await openRepository(repo.root);
  const idsAfterBlast = async () => (await assay.blast([], repo.as()), readCache(git, "wirings").map(([{ id }]) => id));
  const first = await idsAfterBlast();
  await repo.append(MAIL);
  assert.deepEqual(await idsAfterBlast(), first);
  await repo.append(CART, 'import "../mail/mail.ts";\n');
  const second = await idsAfterBlast();
  assert.deepEqual([second.length, second.includes(first[0])], [2, true]);
  await repo.append(CART);
  assert.deepEqual(await idsAfterBlast(), second);
});

Deno.test("a cache that is damaged or cannot be written is only a miss", async () => {
  await using repo = await shop();
  await repo.append(MAIL);
  await settle();
  assert.deepEqual(await changedFiles(repo, { grants: GATE_ONLY }), [MAIL]);
  assert.throws(() => cacheFiles(repo), Deno.errors.NotFound);

  await changedFiles(repo);
  for (const path of cacheFiles(repo)) await repo.replace(path, MAIL, CART);
  assert.deepEqual(await changedFiles(repo), [MAIL]);
  await repo.remove(CACHE);
  await repo.write(CACHE, "not a folder");
  assert.deepEqual(await changedFiles(repo), [MAIL]);
});

Deno.test("a cache that lies misleads `blast`, and never `gate`, `prove` or `review`", async () => {
  await using repo = await shop();
  await settle();
  await changedFiles(repo);
  const git = await openRepository(repo.root);
  const storedMail = () => readCache(git, "files").files.find(([path]) => path === MAIL)[1];
  const [, ...asOnBase] = storedMail();
  await repo.append(MAIL);
  await repo.remove(CACHE);
  await settle();
  await changedFiles(repo);
  const { files } = readCache(git, "files");
  const lie = [MAIL, [storedMail()[0], ...asOnBase]];
  await repo.remove(CACHE);
  writeCache(git, "files", { files: [...files, lie] });
  assert.deepEqual(await changedFiles(repo), []);

  await repo.fails("tests-pass", "shop/mail", "missing");
  assert.equal((await repo.prove()).runs.length, 1);
  assert.equal((await repo.accept()).reviewed.length, 1);
  assert.deepEqual((await repo.passes()).changedFiles, [MAIL]);
});

Deno.test("the stop hook's kept answer gives way to evidence, and does not cover who holds a key", async () => {
  await using repo = await shop();
  const stop = async (options = {}) => (await assay.hook("stop", "{}", { ...repo.as("agent"), ...options })).kind;
  await repo.append(MAIL);
  await settle();
  assert.equal(await stop(), "hold");
  assert.equal(await stop({ home: repo.path("no keys") }), "notice");
  assert.equal(await stop(), "hold");
  await repo.prove();
  assert.equal(await stop(), "notice");
  await repo.accept();
  await settle();
  assert.equal(await stop(), "nothing");
});
