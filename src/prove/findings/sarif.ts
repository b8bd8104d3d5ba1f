import * as v from "../../host/libraries/valibot.ts";
import type { Diagnostic } from "../../ledger/mod.ts";
import type { FileFinder } from "../test_reports/file_finder.ts";
import { tryJson } from "../test_reports/reader.ts";

const LOCATION = v.object({
  physicalLocation: v.optional(v.object({
    artifactLocation: v.optional(v.object({ uri: v.optional(v.string()) })),
    region: v.optional(v.object({ startLine: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))) })),
  })),
});
const RESULT = v.object({
  ruleId: v.nullish(v.string()),
  kind: v.optional(v.string(), "fail"),
  level: v.optional(v.string(), "warning"),
  message: v.object({ text: v.optional(v.string(), "") }),
  locations: v.nullish(v.array(LOCATION), []),
  suppressions: v.nullish(v.array(v.object({ status: v.optional(v.string(), "accepted") })), []),
});
const LOG = v.object({ version: v.string(), runs: v.array(v.object({ results: v.nullish(v.array(RESULT), []) })) });

/** The results of a SARIF 2.1 log. Undefined if the text holds none. A package manager may print lines around it. */
export function readSarif(text: string, files: FileFinder): Diagnostic[] | undefined {
  const log = v.safeParse(LOG, tryJson(text.slice(text.search(/^\s*\{/m), text.lastIndexOf("}") + 1)));
  if (!log.success) return undefined;
  return log.output.runs.flatMap(({ results }) => results)
    .filter(({ kind, suppressions }) => kind === "fail" && !suppressions.some(({ status }) => status === "accepted"))
    .map(({ ruleId, level, message: { text }, locations: [first] }): Diagnostic => {
      const { artifactLocation: { uri = "" } = {}, region } = first?.physicalLocation ?? {};
      const path = files.file(uri) ?? files.file(unescaped(uri));
      const message = [!path && uri && files.rootless(uri), ruleId, text].filter(Boolean).join(" ");
      return { ...path && { path, line: region?.startLine }, message, ...level !== "error" && { warning: true } };
    });
}

function unescaped(uri: string): string {
  return new URLSearchParams(`uri=${uri.replace(/[+&]/g, encodeURIComponent)}`).get("uri") ?? uri;
}
