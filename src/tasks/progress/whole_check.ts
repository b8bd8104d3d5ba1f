// Whether a check of the policy passes as a whole, by the ledger's fresh runs.

import { type ChangeStatement, type ChangeView, doubt, type Seen, unvouched } from "../../facts/mod.ts";
import { appliesTo, Evidence, type Job, type NamedCheck, testsAmong } from "../../gate/mod.ts";
import { counted, listed, sortedSet } from "../../host/mod.ts";
import { failureOf, type History, shortId } from "../../ledger/mod.ts";

/** The statement that the check of this name passes. */
export function checkStatement(name: string): ChangeStatement {
  const checkIn = ({ change }: ChangeView): NamedCheck | undefined =>
    change.policy.checks.find((check) => check.name === name);
  return {
    text: `the check "${name}" passes`,
    see(view) {
      const check = checkIn(view);
      return check ? see(check, view) : doubt("the base no longer declares it", "means");
    },
    runs(view) {
      const check = checkIn(view);
      const job = check && wholeJob(check, view);
      return job && job.modules.length > 0 && !passesOf(job, view, view.counts) ? [job] : [];
    },
  };
}

function wholeJob(check: NamedCheck, { change: { after } }: ChangeView): Job {
  const modules = [...after.modules.keys().filter(appliesTo(check, after))];
  const tests = testsAmong(after.snapshot.files.keys(), check, after);
  return { check, predicate: check.predicate, scope: check.scope, modules, tests, whole: true };
}

function see(check: NamedCheck, view: ChangeView): Seen {
  const job = wholeJob(check, view);
  if (job.modules.length === 0) return doubt("it covers no module", "means");
  const passes = passesOf(job, view, view.counts) ?? passesOf(job, view, () => true);
  const [failure] = view.news().failuresOn({ predicate: check.predicate, check: check.name });
  if (failure && !passes) return { holds: false, detail: failureOf(failure.claim)! };
  if (failure && passes) {
    const override = `assay review ${shortId(passes[0]!.claim.id)} accept --override --reason "…"`;
    const why = `it passed, but also failed on the same code (${failureOf(failure.claim)})`;
    return { holds: false, detail: `${why}: another reviewer may run \`${override}\`` };
  }
  if (!passes) {
    const evidence = new Evidence(view, job);
    if (job.modules.some((module) => evidence.sound(module).some(({ claim }) => claim.run?.inherited))) {
      return { holds: false, detail: "it fails, as it does on the base" };
    }
    // No run here could help with a check that is tied to another system.
    return check.platform
      ? doubt(`it runs only on ${check.platform}, and has not run whole`, "means")
      : doubt("it has not run whole on this code", "run");
  }
  if (passes.some(({ claim }) => view.news().against(claim).rulings.length > 0)) {
    return doubt("its run is disputed");
  }
  if (!passes.every(view.counts)) return unvouched(passes.filter((run) => !view.counts(run)));
  const tests = new Set(
    passes.flatMap(({ claim }) => view.ledger.testsOf(claim) ?? []).filter(({ outcome }) => outcome !== "skipped").map((
      { id },
    ) => id),
  );
  const by = listed(sortedSet(passes.map(({ claim }) => claim.by.name)));
  return {
    holds: true,
    detail: `${check.report ? `${counted(tests.size, "test")} passed` : "exit code 0"}, run by ${by}`,
  };
}

/** Fresh passes that add up to the job: they took in each test file or, where no report tells, speak of each module. */
function passesOf(job: Job, view: ChangeView, counts: ChangeView["counts"]): History[] | undefined {
  const evidence = new Evidence(view, job);
  const passesIn = (module: string): History[] =>
    evidence.sound(module).filter((run) => counts(run) && !run.claim.run?.inherited);
  const needed = [
    ...job.tests.map((path) => passesIn(view.change.moduleOf(path)).find((run) => evidence.takesIn(run, path))),
    ...job.check?.report && job.tests.length > 0 ? [] : job.modules.map((module) => passesIn(module)[0]),
  ];
  return needed.every((run) => run !== undefined) ? [...new Set(needed)] : undefined;
}
