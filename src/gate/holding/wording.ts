// Tells a gap as a sentence that says which test is wanted.

import { counted, listed } from "../../host/mod.ts";
import type { Gap, Mutation } from "../../ledger/mod.ts";
import type { Look } from "../look/look.ts";
import type { Question } from "./questions.ts";

/** Where a gap sends a person, and why. */
export function lookAt({ kind, path }: Pick<Question, "kind" | "path">, gap: Gap): Look {
  return {
    reason: kind === "stretch" ? "unheld" : "test-changed",
    path,
    from: gap.from,
    to: gap.to,
    detail: detailOf(gap),
    gap: gap.kind,
  };
}

function detailOf(gap: Gap): string {
  const [lines, them] = gap.from === gap.to ? ["this line", "it"] : ["these lines", "them"];
  switch (gap.kind) {
    case "undone":
      return `no test holds ${lines}: undone, ${
        gap.passed === 1 ? "the one test still passes" : `all ${counted(gap.passed, "test")} still pass`
      }` +
        " (a pure refactoring is not held)";
    case "survivor":
      return `${told(gap.mutation)} and no test fails${gap.ranBy.length > 0 ? ` (ran ${listed(gap.ranBy)})` : ""}`;
    case "not-run":
      return `no test runs ${lines}`;
    case "no-passing-test":
      return `no test holds ${lines}: none that could reach ${them} passes in a scratch copy`;
    case "no-report":
      return `no test can be shown to hold ${lines}: the check has no "report", so a failed test looks like a failed build`;
    case "unbuildable":
      return `no test is shown to hold ${lines}: undone or broken, the code does not build or load`;
    case "unsteady":
      return `the test that seemed to hold ${lines} also failed with nothing broken`;
    case "weaker":
      return `the tests are weaker: at ${gap.mutation.path}:${gap.mutation.line}, ${told(gap.mutation)} and no test ` +
        `fails, while ${gap.test} did as the base has it`;
    case "assertion-lost":
      return "this test has fewer assertions than on the base, and a value that they named is gone";
    case "incomparable":
      return "this edit is not shown to leave the tests as strong: they caught none of the mutants that were tried";
    case "out-of-time":
      return `the time for holding ran out before ${lines} could be judged: prove again, or raise "holdingSeconds"`;
  }
}

function told({ was, becomes }: Mutation): string {
  return becomes === "" ? `\`${was}\` can be dropped` : `\`${was}\` can become \`${becomes}\``;
}
