import { join } from "../../../src/host/libraries/os_path.ts";
import { assert } from "../../support/deps.ts";
import { PROJECT, TempRepo } from "../../support/temp_repo.ts";

Deno.test("installed from a clone of the last commit, it gates a repository that has a package.json", async () => {
  await using repo = await TempRepo.committed({ "package.json": "{}", "calc/add.js": "" });
  const options = { env: { DENO_DIR: join(repo.scratch, "deno") } };
  await repo.git("clone", "-q", "--depth=1", `file://${PROJECT}`, "../assay");
  const install = [
    Deno.execPath(),
    "install",
    "-gA",
    "--root",
    repo.scratch,
    "--name",
    "assay",
    "--config",
    "deno.json",
    "cli.ts",
  ];
  const installed = await repo.run(install, { ...options, cwd: "../assay" });
  assert.equal(installed.code, 0, installed.stderr);

  await repo.append("calc/add.js");
  const { code, stdout, stderr } = await repo.run([join(repo.scratch, "bin/assay"), "gate"], options);
  assert.match(`${code} ${stdout}`, /^1 WAITING for a person.*1 module changed/, stderr);
  assert.equal(await repo.git("status", "--porcelain", "--ignored"), "M calc/add.js");
});
