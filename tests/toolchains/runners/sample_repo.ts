import { delimiter, join } from "../../../src/host/libraries/os_path.ts";
import { runCheck } from "../../../src/prove/io/run_check.ts";
import { detectChecks } from "../../../src/gate/checks/runners/mod.ts";
import { commandsFor, wholeCommandFor } from "../../../src/gate/checks/selection/selection.ts";
import type { Check } from "../../../src/gate/policy/check.ts";
import { statOf } from "../../../src/host/disk/stat.ts";
import { openRepository } from "../../../src/host/git/repository.ts";
import { snapshotWorkingTree } from "../../../src/snapshot/io/working_tree.ts";
import { untimed } from "../../prove/results_support.ts";
import type { Sample } from "../../prove/runners_samples.ts";
import { assert } from "../../support/deps.ts";
import { TempRepo } from "../../support/temp_repo.ts";

export const TOOLS = join(Deno.env.get("XDG_CACHE_HOME") ?? join(Deno.env.get("HOME")!, ".cache"), "assay-runners");

/** The least that Django's runner needs. */
export const DJANGO_SITE = {
  "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line(sys.argv)
`,
  "settings.py": 'SECRET_KEY = "x"\n',
  "tests/__init__.py": "",
};

/** A sample as a repository, with its dependencies installed. */
export async function sampleRepo({ files }: Sample) {
  assert.ok(statOf(join(TOOLS, "venv")), "the runners are not installed: run .ci/install-runners");
  const repo = await TempRepo.committed(files);
  if ("package.json" in files) await Deno.symlink(join(TOOLS, "node_modules"), repo.path("node_modules"));
  if ("pytest.ini" in files) await Deno.symlink(join(TOOLS, "venv"), repo.path(".venv"));
  return repo;
}

/** What it takes to run a detected check on some test files, or on all of them. */
export async function requestFor(repo: TempRepo, name = "test", testFiles?: string[], changes: Partial<Check> = {}) {
  const snapshot = await snapshotWorkingTree(await openRepository(repo.root));
  const local = { os: Deno.build.os, exists: (path: string) => statOf(repo.path(path)) !== undefined };
  const check = { ...detectChecks(snapshot, local).checks[name]!, ...changes };
  const commands = testFiles
    ? commandsFor(check, testFiles, snapshot)
    : [wholeCommandFor(check, snapshot) ?? check.run];
  const env = { PATH: [join(TOOLS, "bin"), Deno.env.get("PATH")].join(delimiter) };
  return { root: repo.root, check, commands, snapshot, env };
}

/** Detects a check, and runs it. */
export async function runDetected(...request: Parameters<typeof requestFor>) {
  const seen = await runCheck(await requestFor(...request));
  return { ...seen, tests: untimed(seen.tests) };
}
