// One verifier for each kind of condition that takes a look into files. None asks the worker, and none runs a check.

import { checkFactsOn } from "../../facts/commands/check.ts";
import { doubt, type FactClaim, type Seen } from "../../facts/mod.ts";
import type { Session } from "../../gate/io/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, counted, extensionOf, listed, sortedSet } from "../../host/mod.ts";
import { maskSecrets } from "../../host/secrets/mod.ts";
import { checkDocument, readSource } from "../commands/document.ts";
import { coverExpectation, filesMatching } from "../commands/project_coverage.ts";
import type { Expectation, FiguresStatement, Statement } from "../contract.ts";
import { describeFigureCheck } from "../documents/figures.ts";
import { traceFigures } from "../documents/trace.ts";
import { FORMATS, whyNotOpen } from "../formats.ts";
import type { Task } from "../lineage.ts";
import { resultOf, type Term, type TermResult } from "../progress/terms.ts";
import type { Coverage } from "../reads/coverage.ts";
import { readNamed, readNamedText } from "./listing.ts";
import { readerOf } from "./reads.ts";

const TABLE = /(?<!\.figures)\.(?:csv|tsv|tab|jsonl?|ndjson)$/i;

/** Looks at a term that needs an inspection. */
export async function inspect(term: Term, task: Task, session: Session): Promise<TermResult> {
  try {
    const { holds, detail } = await look(term.condition, task, session);
    // It may quote a file, and goes into the ledger and the pull request.
    return resultOf(term, holds, await maskSecrets(detail));
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    // A condition that cannot be checked neither meets a postcondition nor rules out a forbidden outcome.
    return { status: "fail", detail: error.message };
  }
}

/** How much of an expected set a task's worker has read. */
export function coverageBy(task: Task, expectation: Expectation, session: Session): Coverage {
  const { contract: { worker, admission }, baseline } = task;
  // The files of a series are sources: one that changes must be read again, whoever changed it.
  const reader = readerOf(session, worker, expectation.kind === "series" ? [] : [task]);
  const known = sortedSet(Object.values(baseline).flatMap(Object.keys));
  return coverExpectation(session, expectation, { ...reader, known, admission });
}

function look(statement: Statement, task: Task, session: Session): Seen | Promise<Seen> {
  switch (statement.kind) {
    case "fact":
      return lookAtFact(statement.claim, session);
    case "coverage": {
      const { complete, summary } = coverageBy(task, statement.of, session);
      return { holds: complete, detail: summary };
    }
    case "file":
      return lookAtFile(statement.path, statement.format, session);
    case "figures":
      return lookAtFigures(statement, session);
    case "current": {
      const { status, sources } = checkDocument(statement.path, { ...statement, cwd: session.repo.root });
      const detail = listed(
        sources.flatMap((source) => describeFigureCheck(source).map((why) => `${source.path}: ${why}`)),
      );
      return status === "uncheckable" ? doubt(detail) : { holds: status === "current", detail: detail || status };
    }
    case "exists": {
      const found = filesMatching(session, statement.paths);
      return { holds: found.length > 0, detail: found.length > 0 ? `found ${listed(found)}` : "there is no such file" };
    }
    default:
      throw new Error(`A condition of kind "${statement.kind}" needs no inspection`);
  }
}

async function lookAtFact(claim: FactClaim, { repo, change }: Session): Promise<Seen> {
  const { results, receipt } = await checkFactsOn({ graph: () => change.after }, [claim], {
    cwd: repo.root,
    confineTo: repo.root,
  });
  const { verdict, detail } = results[0]!;
  // A statement about a file that was never made is false, not merely beyond checking.
  const isUnknown = verdict === "INCONCLUSIVE" && !receipt.inputs.some(({ type }) => type === "missing");
  return isUnknown ? doubt(detail) : { holds: verdict === "VERIFIED", detail };
}

async function lookAtFile(path: string, declared: string | undefined, { repo }: Session): Promise<Seen> {
  const bytes = readNamed(join(repo.root, path), path);
  if (bytes.length === 0) return { holds: false, detail: "it is empty" };
  const format = declared ?? extensionOf(path).slice(1).toLowerCase();
  if (!FORMATS.includes(format)) {
    return doubt("it exists, but Assay cannot open its format: give `format`, or use `exists`");
  }
  const fault = await whyNotOpen(bytes, format);
  return { holds: !fault, detail: fault ? `it does not open as ${format}: ${fault}` : `it opens as ${format}` };
}

function lookAtFigures(statement: FiguresStatement, session: Session): Seen {
  const { root } = session.repo;
  const text = readNamedText(root, statement.path);
  if (text.includes("\0") || text.startsWith("%PDF")) return doubt("it is not a text file");
  // A document, even a table, is no source for itself.
  const paths = filesMatching(session, statement.sources).filter((path) => path !== statement.path && TABLE.test(path));
  if (paths.length === 0) {
    return { holds: false, detail: `no CSV, TSV or JSON file matches ${listed(statement.sources)}` };
  }
  const figures = traceFigures(text, paths.map((path) => readSource(root, path, statement.decimal)), statement);
  const untraced = figures.filter(({ traced }) => !traced).map(({ text, line }) => `${text} (line ${line})`);
  if (untraced.length > 0) return { holds: false, detail: `no source has ${listed(untraced)}` };
  return {
    holds: figures.length > 0,
    detail: `${counted(figures.length, "figure")} traced to ${counted(paths.length, "source")}`,
  };
}
