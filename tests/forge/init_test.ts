import * as assay from "../../mod.ts";
import { treeMatcher } from "../../src/host/glob.ts";
import { readCodeowners } from "../../src/forge/codeowners.ts";
import { parsePolicy } from "../../src/gate/policy/parse.ts";
import { entryPointOf, PINNED_PACKAGE, VERSION } from "../../src/host/version.ts";
import { assert } from "../support/deps.ts";
import { TempRepo } from "../support/temp_repo.ts";

const at = (repo, folder = ".") => ({ cwd: repo.path(folder), home: repo.home });
const actions = ({ steps }) => steps.map(({ action, path }) => `${action} ${path}`);

function ownersOf(text, forge, prefix = "") {
  const { lines } = readCodeowners(text, forge, prefix);
  return (path) => lines.findLast(({ paths }) => treeMatcher(paths)(path))?.logins.join() ?? "";
}

Deno.test("patterns of GitHub's CODEOWNERS match what git's ignore patterns do", async () => {
  const paths = [
    "a.js",
    ".x.js",
    "docs/a.md",
    "src/docs/a.md",
    "src/a.js",
    "src/lib/b.js",
    "lib",
    "x/{a}/b",
    "x/(a)/b",
  ];
  await using repo = await TempRepo.create();
  for (
    const pattern of [
      "*",
      "*.js",
      "/*.js",
      "docs/",
      "/docs/",
      "lib",
      "lib/",
      "src/lib",
      "**/lib",
      "src/**",
      "?.js",
      "{a}",
      "(a)/",
    ]
  ) {
    await repo.write(".gitignore", pattern);
    const { stdout } = await repo.run(["git", "check-ignore", ...paths]);
    const owners = ownersOf(`${pattern} @a`, "github");
    assert.deepEqual(paths.filter(owners), stdout.split("\n").filter(Boolean), pattern);
  }
});

Deno.test("where the forges differ from git and from each other", () => {
  const github = ownersOf(
    "* @all # who\r\ndocs/*\t@a @b\r\n/free\r\napp/[id]/ @c\r\nmy\\ file @d\r\n!x @e\r\n",
    "github",
  );
  assert.deepEqual(["docs/a", "docs/b/c", "free/a", "app/[id]/a", "app/i/a", "my file", "x"].map(github), [
    ...["a,b", "all", "", "c", "all", "d", "all"],
  ]);
  const gitlab = ownersOf("docs/a @a\n[Back end][2] @b\nsrc/\n!src/gen/\n/x @c\n^[Optional] @d\n*\n", "gitlab");
  assert.deepEqual(["deep/docs/a", "src/a", "src/gen/a", "x", "y"].map(gitlab), ["a", "b", "", "c", ""]);
});

Deno.test("for a project below the top, patterns are taken from its own folder", () => {
  const text = "/services/ @a\n/services/api/db/ @b\n*.sql @c\n/services/web/ @d\n/* @e\n/*/api/x @f\n";
  assert.deepEqual(["y", "db/y", "db/y.sql", "x"].map(ownersOf(text, "github", "services/api/")), ["a", "b", "c", "f"]);
});

Deno.test("code owners join an existing policy, whose comments and own rules stay", async () => {
  await using repo = await TempRepo.committed({
    ".github/CODEOWNERS": "/old\n* @Ada @org/team\n/db/ @bo @robot\n/docs/ docs@example.test\nnot owners\n",
    "assay.json": `{
  // ours
  "identities": { "ada": { "roles": ["human"] }, "bot": { "roles": ["doer"], "github": "robot" } },
  "rules": [{ "paths": ["db/keys"], "approvers": ["ada"] }]
}\n`,
  });
  assert.match((await assay.init(at(repo))).offers.map(({ command }) => command).join(), /--workflow github/);
  const first = await assay.init({ ...at(repo), codeowners: true });
  assert.deepEqual(actions(first), ["updated assay.json"]);
  assert.match(first.notes.join("\n"), /@org\/team is no single[^]*docs@example.test[^]*line 5[^]*@robot is left out/);
  const rules = async () => parsePolicy(await repo.read("assay.json")).rules.map((r) => `${r.paths} ${r.approvers}`);
  assert.deepEqual(await rules(), ["** ada", "db/**/* bo", "docs/**/* ada,bo", "db/keys ada"]);
  assert.match(await repo.read("assay.json"), /\/\/ ours[^]*"github": "Ada"/);

  assert.deepEqual(actions(await assay.init({ ...at(repo), codeowners: true })), ["kept assay.json"]);
  await repo.replace(".github/CODEOWNERS", "@bo", "@cy");
  await assay.init({ ...at(repo), codeowners: true });
  assert.deepEqual(await rules(), ["** ada", "db/**/* cy", "docs/**/* ada,bo,cy", "db/keys ada"]);
});

Deno.test("workflows go to the top of the repository, name its branch, and overwrite nothing", async () => {
  await using repo = await TempRepo.committed({ "api/assay.json": "{}", ".gitlab-ci.yml": "mine: 1\n" });
  await repo.git("branch", "-m", "trunk");
  const options = { ...at(repo, "api"), workflow: "github", from: "acme/assay@v1" };
  assert.deepEqual(
    actions(await assay.init(options)),
    ["assay", "assay-baseline", "assay-review", "assay-rerun"].map((name) =>
      `created ../.github/workflows/${name}.yml`
    ),
  );
  const workflow = await repo.read(".github/workflows/assay.yml");
  assert.match(workflow, /branches: \["trunk"\][^]*uses: acme\/assay@v1\n +with:\n.*\n +working-directory: "api"/);
  await assay.init({ ...options, from: "other/assay@v2" });
  assert.equal(await repo.read(".github/workflows/assay.yml"), workflow);

  const { steps } = await assay.init({ ...at(repo, "api"), workflow: "gitlab" });
  assert.match(steps[1].note, /add .gitlab\/assay.yml to its "include"/);
  assert.equal(await repo.read(".gitlab-ci.yml"), "mine: 1\n");
});

Deno.test("on GitLab, the jobs take a stage that the pipeline has, and init names what would no longer gate", async () => {
  await using repo = await TempRepo.committed({ "assay.json": "{}", ".gitlab-ci.yml": "stages: [build" });
  const init = () => assay.init({ ...at(repo), workflow: "gitlab" });
  await assert.rejects(init(), /\.gitlab-ci\.yml is not YAML/);
  await repo.write(
    ".gitlab-ci.yml",
    `\uFEFFinclude: [{ local: /.gitlab/assay.yml }]
stages: [build, verify, .post]
.on-branches: &branches { only: [branches] }
compile: { stage: build, script: [!reference [.setup, script], make] }
unit: { <<: *branches, stage: verify, script: make test }
lint: { stage: verify, script: make lint, only: [merge_requests] }
`.replaceAll("\n", "\r\n"),
  );
  assert.match((await init()).steps[1].note, /^give unit a rule for "merge_request_event"[^;]*$/);
  assert.match(await repo.read(".gitlab/assay.yml"), /^ {2}stage: "verify"$/m);

  await repo.append(".gitlab-ci.yml", "workflow: { rules: [{ if: $CI_COMMIT_BRANCH }] }\n");
  assert.match((await init()).steps[1].note, /"workflow" rules let merge request pipelines run/);
});

Deno.test("nothing that init writes or prints names the package on JSR, unless Assay came from there", async () => {
  await using repo = await TempRepo.committed({ "a.ts": "" });
  const github = await repo.cli(["init", "--workflow", "github", "--agents", "--hook"]);
  const gitlab = await repo.cli(["init", "--workflow", "gitlab"]);
  assert.match(github.stdout, /cli\.ts gate --base origin\/main/);
  assert.match(gitlab.stdout, /set ASSAY_PACKAGE to the URL/);
  const files = [...(await repo.git("ls-files", "--others")).split("\n"), ".git/hooks/pre-push"];
  const written = await Promise.all(files.map((path) => repo.read(path)));
  assert.doesNotMatch([github.stdout, gitlab.stdout, ...written].join(), /jsr:/);

  assert.equal(entryPointOf(`https://jsr.io/@assay/cli/${VERSION}/lib/main.js`), PINNED_PACKAGE);
  assert.equal(entryPointOf("https://example.test/assay/cli.ts"), "https://example.test/assay/cli.ts");
});

Deno.test("a wrong option writes nothing, and the right ones do it all in one go", async () => {
  await using repo = await TempRepo.committed({ "a.ts": "" });
  await assert.rejects(assay.init({ ...at(repo), workflow: "githb" }), { hint: 'did you mean "github"?' });
  await assert.rejects(assay.init({ ...at(repo), workflow: "github", from: "a b" }), /does not say where/);
  await assert.rejects(assay.init({ ...at(repo), from: "a/b@c" }), /is for a workflow/);
  await assert.rejects(assay.init({ ...at(repo), codeowners: true }), /no CODEOWNERS/);
  assert.equal(await repo.git("status", "--porcelain"), "");

  await repo.write("CODEOWNERS", "* @ada\n");
  const { code, stdout } = await repo.cli(["init", "--workflow", "gitlab", "--codeowners", "--agents", "--hook"]);
  assert.equal(code, 0);
  for (const path of [".gitlab/assay.yml", ".gitlab-ci.yml", "AGENTS.md", ".git/hooks/pre-push"]) {
    assert.ok(stdout.includes(path) && await repo.read(path), path);
  }
  assert.equal(parsePolicy(await repo.read("assay.json")).identities.get("ada").gitlab, "ada");
});

Deno.test("somebody on the roster can be given a login, and keeps their key and roles", async () => {
  await using repo = await TempRepo.create();
  const { key } = await assay.addKey("ada", { ...at(repo), roles: ["human"] });
  await assay.addKey("ada", { ...at(repo), github: "@ada-l", gitlab: "ada" });
  const ada = parsePolicy(await repo.read("assay.json")).identities.get("ada");
  assert.deepEqual(ada, { roles: ["human"], key, github: "ada-l", gitlab: "ada" });

  await assert.rejects(assay.addKey("ada", { ...at(repo), roles: ["runner"], github: "x" }), assay.Refusal);
  await assert.rejects(assay.addKey("bo", { ...at(repo), roles: ["human"], github: "ADA-L" }), /ada has this already/);
  await assert.rejects(assay.addKey("bo", { ...at(repo), roles: ["human"], github: "org/team" }), /not a login/);
  assert.equal((await assay.addKey("bo", { ...at(repo), roles: ["human"], github: "bo" })).key, undefined);
});
