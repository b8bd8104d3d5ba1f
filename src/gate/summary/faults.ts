// What each failed run said, at its place.

import { decodeText } from "../../host/mod.ts";
import type { Claim } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import { isPartlyFresh } from "../evidence/freshness.ts";
import type { Failure, GateReport, Row } from "../report.ts";
import { isWaiting } from "../state.ts";
import type { Fault } from "./summary.ts";

const MAX_OUTPUT_LINES = 20;
const ENDINGS = {
  new: "failed",
  former: "fails as the base has it",
  flaky: "failed, and also passed",
  inherited: "fails on the base too",
} as const;

/** The report's failures, and for a run that failed with no word of why, whatever else it left. */
export function faultsOf(situation: Situation, { rows, failures = [], state }: GateReport): Fault[] {
  const failingNow = failures.length > 0 ? testsFailingNow(situation) : new Set();
  const listed = failures.map((failure): Fault => {
    const isFormer = failure.standing === "new" && failure.test !== undefined && !failingNow.has(failure.test);
    const standing = isFormer ? "former" : failure.standing;
    return { ...told(situation.change, failure, standing), blocks: standing === "new" && state === "fail" };
  });
  const explained = new Set(
    failures.filter(({ standing, message }) => standing === "new" && message).map(({ check }) => check),
  );
  const broken = new Map(
    rows.filter((row) => row.status === "failed" && !isWaiting(row)).map((row) => [row.claim, row]),
  );
  const others = [...broken.values()].flatMap((row) => {
    const claim = situation.ledger.histories.get(row.claim ?? "")?.claim;
    return claim && !claim.tree && !explained.has(checkOf(claim)) ? leftBy(claim, row) : [];
  });
  return [...listed, ...others];
}

/** The name under which a claim's faults are listed. */
export function checkOf({ run, predicate }: Claim): string {
  return run?.check ?? predicate;
}

/** A test that is listed and is not among these fails only in the form that the base has. */
function testsFailingNow({ change, ledger }: Situation): Set<string> {
  const runs = [...ledger.histories.values()]
    .filter(({ claim }) => !claim.tree && claim.run?.tests?.failed && isPartlyFresh(change, claim));
  const tests = runs.flatMap(({ claim }) => ledger.testsOf(claim) ?? []);
  return new Set(tests.filter(({ outcome }) => outcome === "failed").map(({ id }) => id));
}

function told(change: Change, failure: Failure, standing: keyof typeof ENDINGS): Omit<Fault, "blocks"> {
  const { check, test, path, line, message } = failure;
  if (test === undefined) {
    return {
      check,
      title: `${message ?? ENDINGS.new}${standing === "inherited" ? " (on the base too)" : ""}`,
      path,
      line,
    };
  }
  const title = `${test.replace(`${path}::`, "")} ${ENDINGS[standing]}`;
  const start = lineOfTest(change, test, path);
  // A line above the test is in a helper that many share, and a line of the base's form is none of the present file.
  const isOwn = line !== undefined && standing !== "former" && line >= (start ?? 0);
  return { check, title, path, line: isOwn ? line : start, message };
}

/** The secrets that a scan found, or else the end of the run's output. */
function leftBy(claim: Claim, { predicate, reason }: Row): Fault[] {
  const common = { check: checkOf(claim), blocks: true };
  const secrets = predicate === "no-secrets" ? claim.run?.failing?.tests ?? [] : [];
  const output = claim.run?.output.tail.trimEnd().split(/\r?\n/).slice(-MAX_OUTPUT_LINES).join("\n");
  if (secrets.length === 0) return output ? [{ ...common, title: `${reason}; its output ends:`, message: output }] : [];
  return secrets.map((title) => {
    const [, path, line, rule] = /^(.+?):(\d+) (.*)/s.exec(title) ?? [];
    return rule ? { ...common, title: `a secret: ${rule}`, path, line: Number(line) } : { ...common, title };
  });
}

/** The first line that has the test's own title, quoted or as a function's name. */
function lineOfTest({ after }: Change, id: string, path: string | undefined): number | undefined {
  const content = path === undefined ? undefined : after.snapshot.read(path);
  if (!content) return undefined;
  const [text, title] = [decodeText(content), id.split(/::| > |#/).at(-1)!.replace(/\[.*\]$|\(.*\)$/s, "")];
  const at = text.search(new RegExp(`(["'\`])${RegExp.escape(title)}\\1|\\b${RegExp.escape(title)}\\s*[(<]`));
  return title === "" || at < 0 ? undefined : text.slice(0, at).split("\n").length;
}
