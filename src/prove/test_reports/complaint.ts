import { nameOf } from "../../host/mod.ts";
import type { Diagnostic } from "../../ledger/mod.ts";
import type { Reported } from "./reader.ts";

const STACK_FRAME = /^\s+at .*(?:\n|$)/gm;

/** What a runner said of a test that failed, with the first line of the test's own file that it mentions. */
export function complaintOf({ id, file, said = "", trace = "" }: Reported): Diagnostic {
  const place = file && new RegExp(`(?<![\\w.-])${RegExp.escape(nameOf(file))}(?::|", line )(\\d{1,9})`);
  const line = place ? place.exec(`${said}\n${trace}`)?.[1] : undefined;
  const message = (said.trim() || trace).replace(STACK_FRAME, "");
  return { test: id, ...file && { path: file }, ...line && { line: Number(line) }, message };
}
