import type { RunOptions } from "../prove/io/mod.ts";
import { holdingLine, startLine } from "../render/runs.ts";
import type { Style } from "../render/style.ts";
import { printBytes, printLine } from "./terminal.ts";

/** Shows runs on standard error as they happen, and ends them on Ctrl-C. Use it with `using`. */
export function showProgress(style: Style): RunOptions & Disposable {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const signals: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT", "SIGBREAK"] : ["SIGINT", "SIGTERM", "SIGHUP"];
  signals.forEach((signal) => Deno.addSignalListener(signal, abort));
  let atLineStart = true;
  const endLine = (): void => printBytes(Deno.stderr, new Uint8Array(atLineStart ? [] : [0x0a]));
  const show = (line: string): void => {
    endLine();
    printLine(Deno.stderr, line);
    atLineStart = true;
  };
  return {
    signal: stop.signal,
    onStart: (start) => show(startLine(start, style)),
    onHolding: (step) => show(holdingLine(step, style)),
    onOutput(chunk) {
      printBytes(Deno.stderr, chunk);
      atLineStart = chunk.at(-1) === 0x0a;
    },
    [Symbol.dispose]() {
      endLine();
      signals.forEach((signal) => Deno.removeSignalListener(signal, abort));
    },
  };
}
