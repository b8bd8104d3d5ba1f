import { init } from "../../../mod.ts";
import { githubWorkflows } from "../../../src/forge/mod.ts";
import { join } from "../../../src/host/libraries/os_path.ts";
import { parseYaml } from "../../../src/host/libraries/yaml.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT, TempRepo } from "../../support/temp_repo.ts";
import { tool } from "./support.ts";

async function passes(repo, program, args, stdin = "") {
  const { code, stdout, stderr } = await repo.run([tool(program), ...args], { stdin });
  assert.equal(code, 0, stdout + stderr);
}

Deno.test("actionlint passes the workflows of init and of the manual, against the action's own inputs", async () => {
  const manual = await Deno.readTextFile(join(PROJECT, "docs/ci.md"));
  const examples = [...manual.matchAll(/```yaml\n([^]*?)```/g)].map(([, text]) => text);
  assert.ok(examples.length > 0);
  await using repo = await TempRepo.committed({
    "api/assay.json": "{}",
    "assay/action.yml": await Deno.readFile(join(PROJECT, "action.yml")),
    ...Object.fromEntries(examples.map((text, n) => [
      `.github/workflows/manual-${n}.yml`,
      text.replace(/uses: OWNER\/assay@\S+/g, "uses: ./assay"),
    ])),
  });
  await init({ cwd: repo.path("api"), home: repo.home, workflow: "github", from: "./assay" });
  await passes(repo, "actionlint", [`-shellcheck=${tool("shellcheck")}`]);

  await repo.replace(".github/workflows/assay-rerun.yml", "command:", "comand:");
  await assert.rejects(passes(repo, "actionlint", []), /input "comand" is not defined/);
});

Deno.test("the action and the GitLab job fit the forges' schemas, and shellcheck passes their scripts", async () => {
  await using repo = await TempRepo.committed({ "assay.json": "{}" });
  await init({ cwd: repo.root, home: repo.home, workflow: "gitlab" });
  const action = join(PROJECT, "action.yml");
  await passes(repo, "check-jsonschema", ["--builtin-schema", "vendor.github-actions", action]);
  await passes(repo, "check-jsonschema", [
    "--builtin-schema",
    "vendor.gitlab-ci",
    ".gitlab-ci.yml",
    ".gitlab/assay.yml",
  ]);

  const jobs = parseYaml(await repo.read(".gitlab/assay.yml"));
  for (const name of ["assay-baseline", "assay-observe", "assay-prove", "assay"]) {
    await passes(
      repo,
      "shellcheck",
      ["--shell=sh", "-"],
      [...jobs[".assay"].before_script, ...jobs[name].script].join("\n"),
    );
  }
  const scripts = ["run.sh", "deno.sh"].map((name) => join(PROJECT, "action", name));
  const steps = parseYaml(await Deno.readTextFile(action)).runs.steps.flatMap(({ run }) => run ?? []);
  await passes(repo, "shellcheck", ["--shell=bash", "-", ...scripts], steps.join("\n"));
});

Deno.test("each action that ours nests, or that init's workflows use beside it, is pinned to a commit", async () => {
  const workflows = githubWorkflows({ source: "./assay", branch: "main", folder: "." });
  const text = [await Deno.readTextFile(join(PROJECT, "action.yml")), ...Object.values(workflows)].join("\n");
  const used = [...text.matchAll(/uses: (?!\.\/)(\S+)/g)].map(([, action]) => action);
  assert.ok(used.some((action) => action.startsWith("denoland/setup-deno@")));
  assert.deepEqual(used.filter((action) => !/@[0-9a-f]{40}$/.test(action)), []);
});
