// The options and the output that `gate` and `ci` share. Each format is loaded only when it is asked for.

import type { Mark } from "../forge/mod.ts";
import type { ReviewsOptions } from "../gate/commands/gate.ts";
import type { GateReport } from "../gate/mod.ts";
import { AssayError, suggestion } from "../host/mod.ts";
import { noteLines, paragraphs, type Style } from "../render/style.ts";
import { gateText } from "../render/summary/text.ts";
import type { Call, Output } from "./command.ts";

const FORMATS = ["text", "markdown", "github"] as const;
type Format = typeof FORMATS[number];

/** The options of a command that gives a verdict. */
export const VERDICT_FLAGS = {
  reviews: { value: "FILE", help: "the pull request's reviews, as GitHub's or GitLab's API returned them" },
  author: { value: "LOGIN", help: "the pull request's author, whose own approval does not count" },
  format: { value: "FORMAT", help: "text, markdown, or github: text with annotations and the step summary" },
  advisory: { help: "report, and exit 0 whatever the verdict" },
} as const;

type VerdictCall = Call<typeof VERDICT_FLAGS>;

/** The format that was asked for. */
export function formatOf({ flags: { format = "text" } }: VerdictCall): Format {
  const known = FORMATS.find((name) => name === format);
  if (known) return known;
  throw new AssayError(
    `There is no format "${format}"`,
    format === "json" ? "use --json" : suggestion(format, FORMATS),
  );
}

/** What `--reviews` and `--author` say. */
export function reviewsOf({ flags: { reviews, author }, path }: VerdictCall): ReviewsOptions {
  return { reviews: reviews && path(reviews), author };
}

/** The output for a verdict. `preface` goes before it in text. */
export async function verdictOutput(
  report: GateReport & { readonly marks?: readonly Mark[] },
  format: Format,
  advisory: boolean,
  preface: (style: Style) => string[] = () => [],
): Promise<Output> {
  const fails = report.verdict === "fail";
  const common = { json: report, exitCode: fails && !advisory ? 1 : 0 } as const;
  const text = (style: Style): string =>
    paragraphs(
      preface(style),
      gateText(report, style),
      fails && advisory && noteLines(["this is advisory, so the exit code is 0"], style),
    );
  if (format === "text") return { ...common, text };

  const summary = (await import("../render/markdown.ts")).gateMarkdown(report, advisory);
  if (format === "markdown") return { ...common, text: () => summary };

  const [{ annotationLines, asLogText }, { addStepSummary }] = await Promise.all([
    import("../render/annotations.ts"),
    import("./github_log.ts"),
  ]);
  const notes = addStepSummary(summary);
  const annotations = annotationLines(report.marks ?? [], advisory);
  return {
    ...common,
    text: (style) => paragraphs(asLogText(paragraphs(text(style), noteLines(notes, style))), annotations),
  };
}
