// What each failed run said, at its place.

import { decodeText } from "../../host/mod.ts";
import type { Claim } from "../../ledger/mod.ts";
import type { Situation } from "../case.ts";
import type { Change } from "../change/change.ts";
import type { Row } from "../report.ts";
import type { Fault } from "./summary.ts";

/** The most to take from one run: more than a forge shows. Finding each one's line costs a pass over its file. */
const MAX_FAULTS = 50;
const MAX_OUTPUT_LINES = 20;

/** The faults behind the rows that failed. */
export function faultsOf(situation: Situation, rows: readonly Row[]): Fault[] {
  const failed = new Map(rows.filter(({ status }) => status === "failed").map((row) => [row.claim, row]));
  return [...failed].flatMap(([id, { predicate, reason }]) => {
    const claim = id === null ? undefined : situation.ledger.histories.get(id)?.claim;
    if (!claim?.run) return [];
    const named = namedBy(situation, claim);
    const output = claim.run.output.tail.trimEnd().split(/\r?\n/).slice(-MAX_OUTPUT_LINES).join("\n") || undefined;
    const found = named.some(({ message }) => message) || (named.length > 0 && !output)
      ? named
      : [...named, { title: named.length > 0 ? "the end of its output" : reason, message: output }];
    return found.map((fault) => ({ predicate, claim: claim.id, ...fault }));
  });
}

/** The tests that failed, or the secrets that were found. */
function namedBy({ change, ledger }: Situation, claim: Claim): Omit<Fault, "predicate" | "claim">[] {
  const tests = ledger.testsOf(claim);
  if (!tests) {
    return (claim.run?.failing?.tests ?? []).map((title) => {
      const [, path, line, finding] = /^(.+?):(\d+) (.*)/s.exec(title) ?? [];
      return finding ? { title: finding, path, line: Number(line) } : { title };
    });
  }
  return tests.filter(({ outcome }) => outcome === "failed").slice(0, MAX_FAULTS).map(({ id, file }) => ({
    title: `${id.replace(`${file}::`, "")} ${claim.tree ? "fails as the base has it" : "failed"}`,
    ...placeOf(change, id, file),
  }));
}

/** Reports seldom give lines, so this is the first that has the test's own title, quoted or as a function's name. */
function placeOf({ after }: Change, id: string, path: string | undefined): Pick<Fault, "path" | "line"> {
  const content = path === undefined ? undefined : after.snapshot.read(path);
  if (!content) return {};
  const [text, title] = [decodeText(content), id.split(/::| > |#/).at(-1)!.replace(/\[.*\]$|\(.*\)$/s, "")];
  const at = text.search(new RegExp(`(["'\`])${RegExp.escape(title)}\\1|\\b${RegExp.escape(title)}\\s*[(<]`));
  return title === "" || at < 0 ? { path } : { path, line: text.slice(0, at).split("\n").length };
}
