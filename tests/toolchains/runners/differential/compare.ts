// Under the policy that `init` writes, `ci` with an approval passes exactly when the project's own command passes in a
// clean checkout. DIFFERENTIAL_SEED draws other changes, and DIFFERENTIAL_ROUNDS more of them for each project.

import { assert } from "../../../support/deps.ts";
import { TempRepo } from "../../../support/temp_repo.ts";
import { TOOLS } from "../sample_repo.ts";
import { type Change, changesOf, EDITS } from "./changes.ts";
import type { Project, Projects } from "./project.ts";

const SEED = setting("DIFFERENTIAL_SEED", 1);
const ROUNDS = setting("DIFFERENTIAL_ROUNDS", 1);
const ENV = { TOOLS, PATH: `${TOOLS}/bin:${Deno.env.get("PATH")}`, CI: "" };

/** Declares one test for each project. Each family has a test file of its own, so that they run side by side. */
export function compareOn(family: Projects, { isSlow = false } = {}) {
  const rounds = isSlow ? Math.floor(ROUNDS / 4) : ROUNDS;
  for (const [runner, projects] of Object.entries(family)) {
    for (const [trait, project] of Object.entries(projects)) {
      const name = `ci agrees with ${runner}: ${trait}`;
      // Each project draws its own changes, and the same ones whichever others run.
      const seed = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, SEED);

      Deno.test(name, async (t) => {
        await using repo = await adopted(project, isSlow);
        const base = await repo.git("rev-parse", "main");
        const outcomes = new Set<boolean>();
        for (const change of await changesOf(project, seed, rounds)) {
          const edits = change.edits.map((edit) => edit.join(" ")).join(", ");
          await t.step(`${edits} (${change.isFresh ? "new clone" : "used checkout"}, seed ${SEED})`, async () => {
            await commitOnBranch(repo, change);
            const [clean, judged] = [
              await checkout(repo, project),
              change.isFresh ? await checkout(repo, project) : repo,
            ];
            const [own, ci] = await Promise.all([shell(clean, project.command), approvedCi(judged, base, change)]);
            outcomes.add(own.code === 0);
            const story = `\`${project.command}\` exits ${own.code}, and ci ${ci.code}\n${printed(own)}\n${
              printed(ci)
            }`;
            assert.equal(ci.code, own.code === 0 ? 0 : 1, story);
          });
        }
        assert.equal(outcomes.size, 2, "the project's command must both pass and fail");
      });
    }
  }
}

function setting(name: string, usual: number) {
  const value = Number(Deno.env.get(name) ?? usual);
  assert.ok(Number.isInteger(value) && value >= 0, `${name} must be a whole number`);
  return value;
}

/** The project after its owner has run its tests, run `init` and named an approver. */
async function adopted(project: Project, isSlow: boolean) {
  const repo = await TempRepo.committed(project.files);
  await succeeds(shell(repo, project.install));
  await succeeds(shell(repo, project.command));
  await succeeds(repo.cli(["init", "--no-try", "--as", "ada"], { env: ENV }));
  await succeeds(repo.cli(["key", "add", "lead", "--role", "human", "--github", "lead"]));
  // The approval clears whatever holding finds, and each of its runs would start the JVM's build anew.
  if (isSlow) {
    await repo.replace("assay.json", '"review": "evidence",', '"review": "evidence", "holdingSeconds": 0.001,');
  }
  await repo.commit();
  return repo;
}

async function commitOnBranch(repo: TempRepo, { edits }: Change) {
  await repo.git("switch", "-qC", "change", "main");
  for (const [kind, path] of edits) {
    const text = EDITS[kind](await repo.read(path));
    await (text === undefined ? repo.remove(path) : repo.write(path, text));
  }
  await repo.commit();
}

async function checkout(repo: TempRepo, { install }: Project) {
  const clone = await repo.clone();
  await succeeds(shell(clone, install));
  return clone;
}

async function approvedCi(repo: TempRepo, base: string, { isFresh }: Change) {
  const reviews = `${repo.scratch}/reviews.json`;
  const approval = { user: { login: "lead" }, state: "APPROVED", commit_id: await repo.git("rev-parse", "HEAD") };
  await Deno.writeTextFile(reviews, JSON.stringify([approval]));
  const env = { ...ENV, CI: isFresh ? "true" : "" };
  return repo.cli(["ci", "--base", base, "--reviews", reviews, "--author", "visitor"], { env });
}

function shell(repo: TempRepo, command = "true") {
  return repo.run(["sh", "-c", command], { env: ENV });
}

async function succeeds(run: ReturnType<TempRepo["run"]>) {
  const result = await run;
  assert.equal(result.code, 0, printed(result));
}

function printed({ stdout, stderr }: { stdout: string; stderr: string }) {
  return `${stderr.slice(-1500)}${stdout.slice(-1500)}`;
}
