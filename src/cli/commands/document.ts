import { AssayError } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { renderDocumentCheck, renderDocumentRecord } from "../../render/document.ts";
import { checkDocument, recordDocument } from "../../tasks/commands/document.ts";
import { DECIMAL_MARKS } from "../../tasks/mod.ts";
import { command } from "../command.ts";

export default command({
  usage: ["record DOCUMENT SOURCE… [--decimal MARK]", "check DOCUMENT [--tolerance N]"],
  about: "A source is a CSV, TSV or JSON table. Its row count and column totals are kept in DOCUMENT.figures.json.",
  example: "assay document record summary.md sales.csv",
  arity: [2, Infinity],
  flags: {
    decimal: { value: "MARK", help: 'the decimal mark, "." or ",", where a table does not show it' },
    tolerance: { value: "N", help: "how far a total may move, in its own unit (0.005)" },
  },
  async run({ args: [action, document = "", ...sources], flags, shared: { cwd } }) {
    if (conform(oneOf(["record", "check"]), action, complainAbout("assay document")) === "record") {
      if (flags.tolerance !== undefined) {
        throw new AssayError("A tolerance is not recorded", "give it to `document check`");
      }
      const decimal = flags.decimal === undefined
        ? undefined
        : conform(oneOf(DECIMAL_MARKS), flags.decimal, complainAbout("--decimal"));
      const record = await recordDocument(document, sources, { cwd, decimal });
      return { json: record, text: (style) => renderDocumentRecord(record, style) };
    }
    if (sources.length > 0) throw new AssayError("`document check` takes one document", "its sources are on record");
    const check = checkDocument(document, { cwd, tolerance: flags.tolerance ? Number(flags.tolerance) : undefined });
    return {
      json: check,
      text: (style) => renderDocumentCheck(check, style),
      exitCode: check.status === "current" ? 0 : 1,
    };
  },
});
