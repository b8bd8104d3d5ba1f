import { encodeText } from "../host/mod.ts";
import { printBytes, printLine } from "./terminal.ts";

const ERASE_LINE = "\r\x1b[K";
const LOG_EVERY_MS = 5000;

/** One line of progress. A terminal has it rewritten in place and then erased, and a log gets it now and then. */
export function statusLine(stream: typeof Deno.stderr): { show(text: string): void } & Disposable {
  const isTerminal = stream.isTerminal();
  let loggedAt = Date.now();
  const show = (text: string): void => {
    if (isTerminal) return printBytes(stream, encodeText(ERASE_LINE + text));
    if (Date.now() - loggedAt < LOG_EVERY_MS) return;
    printLine(stream, text);
    loggedAt = Date.now();
  };
  return { show, [Symbol.dispose]: () => show("") };
}
