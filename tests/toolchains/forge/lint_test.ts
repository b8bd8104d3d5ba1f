import { init } from "../../../mod.ts";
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

  const { before_script, script } = parseYaml(await repo.read(".gitlab/assay.yml")).assay;
  await passes(repo, "shellcheck", ["--shell=sh", "-"], [...before_script, ...script].join("\n"));
  const steps = parseYaml(await Deno.readTextFile(action)).runs.steps.flatMap(({ run }) => run ?? []);
  await passes(repo, "shellcheck", ["--shell=bash", "-", join(PROJECT, "action/run.sh")], steps.join("\n"));
});
