import { refuseOwnBase } from "../../host/git/mod.ts";
import type { Case } from "../case.ts";
import { ignoredImportProblems } from "../change/ignored_imports.ts";
import { decide } from "../decide.ts";
import { withRunsElsewhere } from "../io/elsewhere.ts";
import { notesOnGit } from "../io/git_notes.ts";
import { newIgnoredImports } from "../io/ignored_imports.ts";
import { openProject, type ProjectOptions } from "../io/project.ts";
import { caseOf, openSession, type Session } from "../io/session.ts";
import { askEach, type Supplement } from "../io/supplement.ts";
import type { GateReport } from "../report.ts";
import { withSteps } from "../steps.ts";

/** What people said of a pull request. Give both, or neither. */
export interface ReviewsOptions {
  /** A file with what GitHub's or GitLab's API returned. */
  readonly reviews?: string;
  /** The login of the pull request's author. */
  readonly author?: string;
}

/** How to gate. */
export interface GateOptions extends ProjectOptions, ReviewsOptions {
  /** The public keys of one-off runners whose entries count, such as those of a CI matrix. */
  readonly trust?: readonly string[];
}

/** Opens a session to judge. It never finds that nothing has changed only because the change became its own base. */
export async function openForGate(options: GateOptions): Promise<Session> {
  const session = await openSession(await openProject(options), { runners: options.trust, narrow: true });
  const { repo, base, change } = session;
  if (options.base === undefined && change.impact.changedFiles.length === 0) await refuseOwnBase(repo, base, base.head);
  return session;
}

/** The gate's decision on an open session. */
export async function judgeWith(
  session: Session,
  supplements: readonly Supplement[],
  judged: Case = caseOf(session),
): Promise<GateReport> {
  const added = await askEach(supplements, session, (supplement) => supplement.findings?.(session, judged));
  const report = decide(judged, added.flatMap(({ rows }) => rows));
  const contracts = added.flatMap(({ contracts = [] }) => contracts);
  const ignored = ignoredImportProblems(judged, await newIgnoredImports(session.repo, session.change));
  return withSteps({
    ...report,
    rows: withRunsElsewhere(judged, report.rows),
    ...ignored.length > 0 && { verdict: "fail", state: "fail", problems: [...report.problems, ...ignored] },
    ...contracts.length > 0 && { contracts },
    base: session.base.ref,
    notes: [...session.notes, ...await notesOnGit(session), ...report.notes],
  });
}
