import { checkDocument, coverFolder, recordDocument } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { type Files, TempRepo } from "../support/temp_repo.ts";

const month = (number: number) => `r/2024-${String(number).padStart(2, "0")}.csv`;
const TABLE = "item,cost\npen,1.50\n";
const ONLY_READ = { grants: ["--allow-read"] };

/** A folder that is in no repository. */
async function folderWith(months: number[], files: Files = {}) {
  const folder = await TempRepo.create({
    ...Object.fromEntries(months.map((number) => [month(number), TABLE])),
    ...files,
  });
  await folder.remove(".git");
  return folder;
}

Deno.test("coverage needs no repository and no permission but to read, and exits 1 on a gap", async () => {
  await using folder = await folderWith([1, 2, 4, 5, 6, 7, 8, 9, 10, 11, 12], {
    "r/.DS_Store": "x",
    "r/~$2024-03.csv": "x",
  });
  const gap = await folder.cli(["coverage", "r", "--request", "2024", "--json"], ONLY_READ);
  const { complete, required, read, summary, unmatched } = JSON.parse(gap.stdout);
  assert.deepEqual([gap.code, complete, required, read, unmatched], [1, false, 12, 11, []]);
  assert.equal(summary, "11 of 12 2024 monthly reports — not in this folder: 03/2024");
  assert.equal((await folder.cli(["coverage", "r", "--from", "2024-04", "--to", "2024-06"], ONLY_READ)).code, 0);
  assert.match((await folder.cli(["coverage", "nowhere"], ONLY_READ)).stderr, /nowhere is not a folder/);
  assert.match(
    (await folder.cli(["coverage", "--change", "--request", "2024"], ONLY_READ)).stderr,
    /files of a folder/,
  );
});

Deno.test("the opened files come from a list in a file, standard input or the option itself", async () => {
  await using folder = await folderWith([1, 2, 3], {
    "r/opened.txt": '\uFEFF# read\r\n"r\\2024-01.csv"\r\n./2024-02.csv\r\n',
  });
  const read = async (list: string, stdin = "") =>
    JSON.parse((await folder.cli(["coverage", "r", "--opened", list, "--json"], { ...ONLY_READ, stdin })).stdout).read;
  const lists = [
    read("r/opened.txt"),
    read(`2024-01.csv, ${folder.path(month(3))}`),
    read(month(1)),
    read("-", '```json\n["2024-01.csv"]\n```\n'),
    read("-", "2024-01.csv, 2024-02.csv;2024-03.csv\n"),
    read("-", "- `2024-01.csv`\n- 2024-02.csv\n"),
  ];
  assert.deepEqual(await Promise.all(lists), [2, 2, 1, 1, 3, 2]);
});

Deno.test("an opened file may be named with its folder from anywhere, and a mistyped one is shown", async () => {
  await using folder = await folderWith([1, 2], { "elsewhere/notes.txt": "x" });
  const opened = [month(1), "2O24-02.csv", "notes.txt"];
  const { read, notFound } = coverFolder("../r", { cwd: folder.path("elsewhere"), opened });
  assert.deepEqual([read, notFound], [1, ["../r/2O24-02.csv"]]);
});

Deno.test("a file that is gone, blank or from another folder earns nothing by being in the list", async () => {
  await using folder = await folderWith([1, 4], { [month(3)]: "\uFEFF\r\n", "old/2024-04.csv": TABLE });
  const { items } = coverFolder("r", { cwd: folder.root, opened: [month(1), month(2), month(3), "old/2024-04.csv"] });
  assert.deepEqual(items.map(({ status }) => status), ["read", "removed", "unreadable", "unopened"]);
});

Deno.test("a file that may not be read, and a folder that may not be listed, are named as such", async () => {
  await using folder = await folderWith([1, 2], { "r/late/2024-03.csv": TABLE });
  const grants = ["--allow-read", `--deny-read=${month(2)},r/late`];
  const { stdout } = await folder.cli(["coverage", "r", "--request", "Q1 2024"], { grants });
  assert.match(stdout, /not permitted: 02\/2024; not seen: 03\/2024; listing cut short: cannot list late/);
});

Deno.test("a rule that excludes superseded files settles which of two candidates counts", async () => {
  const rules = JSON.stringify({ rules: [{ name: "latest", decision: "excluded", superseded: true }] });
  await using folder = await folderWith([1, 2], { "r/2024-02_v2.csv": TABLE, "rules.json": rules });
  assert.match((await folder.cli(["coverage", "r"], ONLY_READ)).stdout, /more than one candidate: 02\/2024/);
  assert.equal((await folder.cli(["coverage", "r", "--rules", "rules.json"], ONLY_READ)).code, 0);
  const { code, stdout } = await folder.cli(["admit", month(2), "--rules", "rules.json"], ONLY_READ);
  assert.equal(code, 1);
  assert.match(stdout, /excluded {2}r\/2024-02.csv {2}latest: r\/2024-02_v2.csv supersedes it/);
});

Deno.test("a document is current, then contradicted, uncheckable, and at last without its source", async () => {
  await using folder = await folderWith([1], { "notes/summary.md": "A pen costs 1.50.\n" });
  const status = () => checkDocument("summary.md", { cwd: folder.path("notes") }).status;
  assert.throws(status, /No figures are recorded for summary.md/);
  await recordDocument("notes/summary.md", [month(1)], { cwd: folder.root });
  await folder.write(month(1), "Prices\r\n\r\nItem;Cost\r\npen;1,50\r\n");
  assert.equal(status(), "current");
  await folder.write(month(1), "item,cost\npen,1.75\n");
  const { code, stdout } = await folder.cli(["document", "check", "notes/summary.md"], ONLY_READ);
  assert.deepEqual([code, /contradicted.*total of cost was 1.5, and is 1.75/.test(stdout)], [1, true]);
  await folder.write(month(1), "");
  assert.equal(status(), "uncheckable");
  await folder.remove("r");
  assert.equal(status(), "source_gone");
});

Deno.test("a document is not current while a column of its source has no total", async () => {
  await using repo = await TempRepo.create({ "sum.md": "300\n", "a.csv": "who,amount\nAda,100\nBo,pending\nCy,200\n" });
  const at = { cwd: repo.root };
  await recordDocument("sum.md", ["a.csv"], at);
  await repo.replace("a.csv", "100", "900");
  const { status, sources } = checkDocument("sum.md", at);
  assert.equal(status, "uncheckable");
  assert.match(sources[0]!.reason!, /"amount" holds "pending"/);
});
