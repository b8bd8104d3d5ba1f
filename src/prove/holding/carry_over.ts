// Writing the missing test changes its file's cone, and so makes stale all that the file held. Those answers are
// signed again without a run, provided that nothing but added tests lies between then and now.

import { type Answered, type Case, type Change, changedSince, isAmong, versionIn } from "../../gate/mod.ts";
import { codeLines, declarationsIn, testsIn } from "../../graph/syntax/mod.ts";
import { type Answer, bind } from "../../ledger/mod.ts";
import { hashFields } from "../../snapshot/mod.ts";

/** A hash for each test and each import of a file, after one for all the rest. Undefined if it does not parse. */
export function outlineOf({ after, parse }: Change, path: string): string[] | undefined {
  const version = versionIn(after.snapshot, path, parse);
  const syntax = version?.syntax();
  if (!version || !syntax) return undefined;
  const parts = [...testsIn(syntax), ...declarationsIn(syntax).filter(({ kind }) => kind === "import")];
  const rest = [...codeLines(syntax)].filter((line) => !isAmong(line, parts)).map((line) => version.lines[line - 1]!);
  const texts = [rest, ...parts.map(({ from, to }) => version.lines.slice(from - 1, to))];
  return texts.map((lines) => hashFields("outline", lines.map((line) => line.trimEnd())).slice(0, 12));
}

/** A stale "held", bound to the cones of now. Undefined if more has happened to them than that tests were added. */
export function carriedOver(
  judged: Case,
  mergeBase: string,
  { answer, history: { claim } }: Answered,
): Answer | undefined {
  const { change } = judged;
  if (answer.gaps.length > 0 || answer.newTests) return undefined;
  const bound = Object.keys(answer.cones);
  const used = change.after.reachedFrom(bound);
  const moved = changedSince(judged, claim).filter((path) => used.has(path) || !change.after.snapshot.files.has(path));
  const onlyGainedTests = (path: string): boolean => {
    const outlines = claim.holding?.outlines ?? {};
    const [rest, ...parts] = Object.hasOwn(outlines, path) ? outlines[path]! : [];
    const now = change.after.testRole(path) === "test" ? outlineOf(change, path) : undefined;
    return now !== undefined && now[0] === rest && parts.every((part) => now.includes(part));
  };
  if (claim.change?.base !== mergeBase || moved.length === 0 || !moved.every(onlyGainedTests)) return undefined;
  return { ...answer, mutants: 0, cones: bind(bound, change.after.coneOf) };
}
