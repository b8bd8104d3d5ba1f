import MarkdownIt from "npm:markdown-it@15.0.3";
import { gatePullRequest } from "../../mod.ts";
import { annotationLines, asLogText } from "../../src/render/annotations.ts";
import { gateMarkdown } from "../../src/render/markdown.ts";
import { assert, fc } from "../support/deps.ts";
import { MAIL, MONEY } from "../support/shop.ts";
import { GATE_ONLY, TempRepo } from "../support/temp_repo.ts";
import { pullRequest, runCi, script } from "./support.ts";

const PIECES = ["`", "``", "\n", "\r", "::", "error", "##[", "#", "\u200b", "<img src=x>", "[a](b)", "*", "_", "|"];
const awkward = fc.string({
  unit: fc.constantFrom(...PIECES, "@all", "%0A", ",", " ", "\\", "- ", "1. ", "https://a.test", "&amp;", "</details>"),
  minLength: 1,
});
const SEEDED = { seed: 5, numRuns: 150 };

const row = (more) => ({ predicate: "tests-pass", module: "a", status: "ok", claim: null, fix: null, ...more });
const report = (more) => ({
  ...{ verdict: "fail", level: 3, reason: "it reaches 4 of 5 modules", changedFiles: ["a/x.ts"], changed: ["a"] },
  ...{ radius: ["a", "b"], rows: [], problems: [], notes: [], ...more },
});

Deno.test("the summary goes by claims", () => {
  const rows = [
    row({ reason: "3 tests, run by (ci)", linesNotRun: { "a/x.ts": [4, 5, 9] } }),
    row({ module: "b", reason: "3 tests, run by (ci)", untested: true }),
    row({ predicate: "lint-clean", status: "failed", reason: "exit code 1", fix: "mend it, and push" }),
    row({
      predicate: "human-approved",
      status: "missing",
      reason: "level 3",
      fix: "assay approve",
      needsApproval: true,
    }),
  ];
  assert.deepEqual(gateMarkdown(report({ rows })).split(/\n+/), [
    "## ❌ Assay: fails",
    "Level 3: 1 module changed, 2 affected. Why level 3: it reaches 4 of 5 modules.",
    "### What must be mended",
    "- **failed** `lint-clean` on `a`: exit code 1",
    "### What a person must look at",
    "- **missing** `human-approved` on `a`: level 3<br>Next: `assay approve`",
    "**Next:** mend it, and push",
    "### What was shown",
    "- `tests-pass` on `a`: 3 tests, run by (ci)",
    "- `tests-pass` on `b`: 3 tests, run by (ci)",
    "### What was not shown",
    "- No test reaches `b`",
    "- No test ran these changed lines of `a/x.ts`: 4-5, 9",
    "<details><summary>What changed: 1 file</summary>",
    "- `a/x.ts`",
    "</details>",
    "<details><summary>What it reached: 1 more module</summary>",
    "- `b`",
    "</details>",
  ]);
});

Deno.test("whatever tests, files and notes are called, the summary has the same elements and mentions nobody", async () => {
  const markdown = new MarkdownIt({ html: true, linkify: true });
  const rendered = (name) =>
    markdown.render(gateMarkdown(report({
      changedFiles: [name],
      rows: [row({ module: name, status: "failed", reason: name, fix: name })],
      problems: [{ message: name, fix: `git add ${name}` }],
      notes: [name],
    })));
  const tags = (html) => html.match(/<[^>]*>/g);
  await fc.assert(
    fc.property(awkward, (name) => {
      assert.deepEqual(tags(rendered(name)), tags(rendered("plain")));
      assert.doesNotMatch(rendered(name).replace(/<code>.*?<\/code>/g, ""), /@all/);
    }),
    SEEDED,
  );
});

Deno.test("the summary of any change fits a comment, and says what it leaves out", () => {
  const names = Array.from({ length: 3000 }, (_, n) => `${n}${"@_".repeat(n % 400)}`);
  const rows = names.map((name, n) =>
    row({ module: name, reason: name, status: ["ok", "failed", "unreviewed"][n % 3], linesNotRun: { [name]: [1] } })
  );
  const text = gateMarkdown(report({ rows, changedFiles: names, radius: names, notes: names }));
  assert.ok(text.length < 65_536, `${text.length} characters`);
  assert.equal(text.match(/^- … and \d+ more$/gm).length, 7);
});

Deno.test("no text becomes a workflow command, in the log or inside an annotation", async () => {
  await fc.assert(
    fc.property(awkward, (text) => {
      assert.doesNotMatch(asLogText(text).replaceAll("\u200b", ""), /^\s*::|##\[/m);
      const [line, ...more] = annotationLines([{ severity: "error", title: text, message: text, path: text, line: 3 }]);
      assert.deepEqual(more, []);
      assert.match(line, /^::error title=[^:,\r\n]*,file=[^:,\r\n]*,line=3::[^\r\n]*$/);
      assert.doesNotMatch(line, /%0A/);
    }),
    SEEDED,
  );
  assert.equal(asLogText("a::b\n\n  ok\n"), "a::b\n\n  ok\n");
});

Deno.test("annotations stay within GitHub's ten of each kind, and the last one counts the rest", () => {
  const marks = (count, severity) => Array.from({ length: count }, () => ({ severity, title: "t", message: "m" }));
  const lines = annotationLines([...marks(25, "error"), ...marks(10, "notice")]);
  assert.equal(lines.length, 20);
  assert.equal(lines[9], "::error title=Assay%2C more::and 16 more findings: see the summary");
});

Deno.test("a secret is marked on its line", async () => {
  await using repo = await pullRequest(MONEY, { policy: { checks: { build: script("") } } });
  await repo.append(MONEY, `const token = "${["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_")}";\n`);
  const { marks } = await runCi(repo);
  const errors = marks.filter(({ severity }) => severity === "error");
  assert.deepEqual(errors.map(({ path, line }) => [path, line]), [[MONEY, 5]]);
});

Deno.test("marks name files from the top of the repository", async () => {
  await using repo = await TempRepo.committed({ "api/assay.json": "{}", "api/a.ts": "1;\n" });
  await repo.append("api/a.ts", "\n2;\n");
  const { marks } = await gatePullRequest({ cwd: repo.path("api"), base: "main" });
  assert.deepEqual(marks.map(({ severity, path, line }) => [severity, path, line]), [["warning", "api/a.ts", 3]]);
});

Deno.test("the gate gives each format with no more permissions", async () => {
  await using repo = await pullRequest(MAIL);
  const gate = (...flags) => repo.cli(["gate", "--base", "main", ...flags], { grants: GATE_ONLY });
  const [markdown, github, wrong] = await Promise.all([
    gate("--format", "markdown", "--advisory"),
    gate("--format", "github"),
    gate("--format", "markdwn"),
  ]);
  assert.deepEqual([markdown.code, github.code, wrong.code], [0, 1, 3]);
  assert.match(markdown.stdout, /^## ⚠️ Assay: would fail/);
  assert.match(
    github.stdout,
    /^FAIL[^]*grant --allow-env=GITHUB_STEP_SUMMARY[^]*^::error .*has not run; assay prove$/m,
  );
  assert.match(wrong.stderr, /did you mean "markdown"/);
});
