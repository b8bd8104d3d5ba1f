// When asked for a report, Go and Mocha stop printing why a test failed. These functions rebuild that text.

import { valueAt } from "../gate/checks/mod.ts";
import { encodeText, isRecord } from "../host/mod.ts";
import { type ReportText, tryJson, wholeText } from "./test_reports/reader.ts";

/** What `go test` prints only with -v, which -json implies. */
const CHATTER = /^(=== (RUN|PAUSE|CONT|NAME) | *--- PASS: |PASS$)/m;
const LONGEST_EVENT = 2 ** 16;
const MOST_FAILURES = 20;

/** Turns the events of `go test -json` back into text, chunk by chunk. Other lines pass as they are. */
export function goTranscriber(): (chunk: Uint8Array) => Uint8Array {
  const decoder = new TextDecoder();
  let unfinished = "";
  return (chunk) => {
    const lines = (unfinished + decoder.decode(chunk, { stream: true })).split(/(?<=\n)/);
    const last = lines.at(-1)!;
    unfinished = last.startsWith("{") && !last.endsWith("\n") && last.length < LONGEST_EVENT ? lines.pop()! : "";
    return encodeText(lines.map(transcribed).join(""));
  };
}

function transcribed(line: string): string {
  const event = line.startsWith("{") ? tryJson(line) : undefined;
  if (!isRecord(event) || !("Action" in event)) return line;
  return typeof event.Output === "string" && !CHATTER.test(event.Output) ? event.Output : "";
}

/** The first failures in a report of Mocha's, each with its error. Mocha takes only one reporter. */
export function mochaFailures(report: ReportText): string {
  const failures = [valueAt(tryJson(wholeText(report)), "failures") ?? []].flat().slice(0, MOST_FAILURES);
  return failures.map((failure) => {
    const error = valueAt(failure, "err", "stack") || valueAt(failure, "err", "message") || "";
    return `\n${valueAt(failure, "fullTitle")}\n${String(error).replace(/^/gm, "  ")}\n`;
  }).join("");
}
