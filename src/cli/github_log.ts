// The log and the summary of a step in GitHub Actions.

import { encodeText, messageOf } from "../host/mod.ts";
import type { RunOptions } from "../prove/io/mod.ts";
import { asLogText, defused } from "../render/annotations.ts";
import { holdingLine } from "../render/runs.ts";
import type { Style } from "../render/style.ts";
import { showProgress } from "./progress.ts";

const SUMMARY = "GITHUB_STEP_SUMMARY";
/** A line that grows beyond this is ended, so that output with no line breaks is not all held in memory. */
const MAX_LINE = 2 ** 16;

/** Like `showProgress`, for a log whose reader obeys commands: nothing that a check prints becomes one. */
export function showProgressInLog(style: Style): RunOptions & Disposable {
  const progress = showProgress({
    ...style,
    bold: (text) => style.bold(defused(text)),
    dim: (text) => style.dim(defused(text)),
  });
  const decoder = new TextDecoder();
  let unfinished = "";
  const print = (lines: string): unknown => lines !== "" && progress.onOutput?.(encodeText(asLogText(lines)));
  const flush = (): void => {
    print(unfinished && `${unfinished}\n`);
    unfinished = "";
  };
  return {
    signal: progress.signal,
    onStart(start) {
      flush();
      progress.onStart?.(start);
    },
    onHolding(step) {
      flush();
      print(`${holdingLine(step, style)}\n`);
    },
    onOutput(chunk) {
      const text = unfinished + decoder.decode(chunk, { stream: true });
      const end = text.lastIndexOf("\n") + 1;
      print(text.slice(0, end));
      unfinished = text.slice(end);
      if (unfinished.length > MAX_LINE) flush();
    },
    [Symbol.dispose]() {
      flush();
      progress[Symbol.dispose]();
    },
  };
}

/** Adds to the step's summary, if there is one. The verdict does not depend on that, so a failure becomes a note. */
export function addStepSummary(markdown: string): string[] {
  if (Deno.permissions.querySync({ name: "env", variable: SUMMARY }).state !== "granted") {
    return [`for a step summary, grant --allow-env=${SUMMARY} --allow-write="$${SUMMARY}"`];
  }
  try {
    const path = Deno.env.get(SUMMARY);
    if (path) Deno.writeTextFileSync(path, `${markdown}\n`, { append: true });
    return [];
  } catch (error) {
    return [`the step summary was not written: ${messageOf(error)}`];
  }
}
