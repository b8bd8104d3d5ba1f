import MarkdownIt from "npm:markdown-it@15.0.3";
import { gateMarkdown, gatePullRequest, report, reportHtml } from "../../mod.ts";
import { proveText } from "../../src/render/runs.ts";
import { PLAIN } from "../../src/render/style.ts";
import { gateText } from "../../src/render/summary/text.ts";
import { assert, fc } from "../support/deps.ts";
import { DENO_TEST, HUB, MAIL, MAIL_TESTS, shop, UNIT } from "../support/shop.ts";
import { GATE_ONLY } from "../support/temp_repo.ts";
import { SHIPPING, shopWithFreeShipping } from "./samples.ts";

Deno.test("each medium leads with the places, and they stay listed once a person has approved", async () => {
  await using repo = await shopWithFreeShipping();
  await repo.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const head = await repo.commit();
  assert.match(gateText(await repo.gate(), PLAIN), /^FAIL {2}not proved yet/);

  const survivor = `${SHIPPING}:5  unheld
  \`cents >= 5000\` can become \`cents > 5000\` and no test fails (ran tests/cart/shipping_test.ts)
    + 5 │ if (cents >= 5000) return 0;`;
  const proved = proveText(await repo.proveAndAccept(), PLAIN);
  assert.ok(proved.includes(survivor), proved);
  assert.match(proved, /\nnext: .*write the missing test for \S+:5, then assay prove\n {2}or: assay approve .*$/);

  const waiting = await gatePullRequest(repo.as());
  const [verdict, flagged, unheld, skim] = gateText(waiting, PLAIN).split("\n\n");
  assert.equal(verdict, "WAITING for a person: 2 places, 2 of 6 changed lines (base: main)");
  assert.match(flagged, /^\S+:4 {2}flagged/);
  assert.equal(unheld, survivor);
  assert.match(skim, /^To skim: 1 line is held, and 3 lines need no test\n {2}\S+:3 {2}held by charges more abroad/);
  assert.match(gateMarkdown(waiting), /^## ⏳ Assay: waiting for a person\n\n2 places/);
  assert.ok(gateMarkdown(waiting).includes(`(https://github.com/acme/shop/blob/${head}/${SHIPPING}#L5) **unheld**`));
  const marksOf = ({ marks }) => marks.map(({ severity, title, line }) => `${severity} ${title} ${line}`);
  assert.deepEqual(marksOf(waiting), ["warning flagged 4", "warning unheld 5"]);

  await repo.approve();
  const approved = await gatePullRequest(repo.as());
  assert.match(gateText(approved, PLAIN), /^PASS {2}a person approved 2 places.*\n\nApproved:\n {2}\S+:4 /);
  assert.deepEqual(marksOf(approved), ["notice flagged 4", "notice unheld 5"]);

  await repo.append(SHIPPING);
  assert.doesNotMatch(gateMarkdown(await repo.gate()), /blob\/\w+\/shop\/cart/);
});

Deno.test("a failure shows its assertion, and a check that names nothing shows its output", async () => {
  const lint = { predicate: "lint-clean", run: [DENO_TEST[0], "eval", "console.log('too untidy'); Deno.exit(1)"] };
  await using repo = await shop({
    policy: { checks: { unit: UNIT, lint }, rules: [{ paths: [MAIL], require: ["lint-clean"] }] },
  });
  await repo.breakMail();
  const proved = proveText(await repo.prove(), PLAIN);
  const found = await report(repo.as());
  const marks = (await gatePullRequest(repo.as())).marks.map(({ message }) => message).join("\n");
  for (const shown of [proved, gateText(found.gate, PLAIN), gateMarkdown(found.gate), marks]) {
    assert.match(shown, /Howdy Bo is not Hello Bo/);
    assert.match(shown, /too untidy/);
  }
  assert.match(reportHtml(found), /id="faults".*Howdy Bo is not Hello Bo.*id="owed"/s);
  assert.match(proved, /next: mend it, then assay prove$/);
});

Deno.test("a lint finding is marked on its line, and a test that was edited to match is nothing to mend", async () => {
  await using repo = await shop({ policy: { review: "evidence", holdingSeconds: 1 } });
  await repo.breakMail();
  await repo.replace(MAIL_TESTS, "Hello", "Howdy");
  await repo.append(MAIL, "debugger;\n");
  await repo.prove();
  const found = await gatePullRequest(repo.as());
  const [, mend, lesser] = /must be mended(.*?)###.*What else failed(.*?)###/s.exec(gateMarkdown(found));
  assert.match(mend, /mail\.ts:12`: .*debugger/);
  assert.doesNotMatch(mend, /greets/);
  assert.match(lesser, /mail_test\.ts:3`: greets fails as the base has it.*Howdy Bo is not Hello Bo/s);
  const errors = found.marks.filter(({ severity, title }) => severity === "error" && title.endsWith("failed"));
  assert.deepEqual(errors.map(({ path, line }) => [path, line]), [[MAIL, 12]]);
});

Deno.test("under levels waiting reads as waiting, even in a report that lacks the newer members", async () => {
  await using repo = await shop();
  await repo.append(HUB);
  await repo.proveAndAccept();
  const found = await report(repo.as());
  const { verdict, level, reason, changedFiles, changed, radius, problems, notes } = found.gate;
  const rows = found.gate.rows.map(({ remedy: _, cause: __, clearedBy: ___, ...row }) => row);
  for (const gate of [found.gate, { verdict, level, reason, changedFiles, changed, radius, rows, problems, notes }]) {
    assert.match(gateText(gate, PLAIN), /^WAITING for a person, at level 3/);
    assert.match(gateMarkdown(gate), /^## ⏳ Assay: waiting for a person/);
    assert.match(reportHtml({ ...found, gate }), /<title>WAITING/);
  }
});

Deno.test("a place's line is masked if it holds a secret, with no scan on record and no more permissions", async () => {
  await using repo = await shop({ policy: { review: "evidence" } });
  const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");
  await repo.append(MAIL, `export const token = "${token}"; // deno-lint-ignore no-x -- ${token}\n`);
  await repo.append(MAIL_TESTS, `Deno.test("takes ${token}", () => {});\n`);
  await repo.write(
    "package.json",
    JSON.stringify({ dependencies: { left: `git+https://${token}@example.test/l.git` } }),
  );
  const { stdout, stderr } = await repo.cli(["gate", "--base", "main", "--json"], { grants: GATE_ONLY });
  assert.ok(!stdout.includes(token.slice(0, 10)), stdout.split("\n").filter((line) => line.includes("ghp")).join("\n"));
  assert.match(
    gateText(JSON.parse(stdout), PLAIN),
    /takes \[masked\].*Dependencies:\n {2}added {2}package.json {2}left/s,
  );
  assert.match(
    gateText(JSON.parse(stdout || stderr), PLAIN),
    /flagged\n {2}\[masked\] silences a check\n {4}\+ 12 │ \[masked\]\n/,
  );
});

Deno.test("whatever code, tests and names say, they add no element to Markdown and no control to a terminal", () => {
  const pieces = [
    "`",
    "```",
    "~~~",
    "\n",
    "\r",
    "\t",
    "\x1b[2J",
    "::",
    "##[",
    "<b>",
    "[a](b)",
    "*",
    "@all",
    " ",
    "\\",
    "x",
  ];
  const reportOf = (name) => {
    const place = { path: name, spans: [{ from: 1, to: 1 }] };
    const summary = {
      faults: [{ check: name, blocks: true, title: name, path: name, line: 1, message: `first\n${name}` }],
      places: [{ ...place, reason: "unheld", details: [name], excerpt: { lines: [{ new: 1, text: name }], more: 0 } }],
      lines: { look: 1, held: 1, unjudged: 0, exempt: 0 },
      tests: [{ change: "added", path: name, line: 1, title: name }],
      exports: [{ change: "added", path: name, name }],
      dependencies: [{ kind: "added", path: name, name, now: name }],
      permalinks: { forge: "github", root: "https://github.com/o/r/blob/c/", except: [] },
    };
    const held = [{ path: name, from: 2, to: 2, by: [`file::${name}`] }];
    const empty = { changed: [], radius: [], rows: [], problems: [], notes: [] };
    return { ...empty, verdict: "fail", level: 1, reason: "", changedFiles: [name], held, summary };
  };
  const markdown = new MarkdownIt({ html: true, linkify: true });
  // Words between backticks in a detail become code, and nothing else.
  const tags = (name) =>
    markdown.render(gateMarkdown(reportOf(name))).match(/<\/?\w+/g).filter((tag) => !tag.endsWith("code"));
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }), (name) => {
      assert.deepEqual(tags(name), tags("plain"));
      assert.doesNotMatch(gateMarkdown(reportOf(name)), /^\s*::|##\[/m);
      assert.doesNotMatch(gateText(reportOf(name), PLAIN).replaceAll("\n", ""), /\p{Cc}/u);
    }),
    { seed: 17, numRuns: 200 },
  );
});
