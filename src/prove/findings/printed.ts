// The findings in what a linter or a compiler prints for people.

import type { Diagnostic } from "../../ledger/mod.ts";
import type { FileFinder } from "../test_reports/file_finder.ts";

/** The place and the message on one line: `a.py:3:1: …`, `a.ts:3:1 - …`, `a.ts(3,1): …`, `[ERROR] A.java:[3,1] …`. */
const ONE_LINE =
  /^\s*(?:(\[\w+\]|[ew]:) )?(.{1,300}?\.\w+|[\w./-]{1,300})(?::(\d+)(?::\d+)?(?::| -|(?= ))|\((\d+)(?:,\d+)*\):|:\[(\d+),\d+\]) *(\S.*)$/;
/** The place on a line of its own below the message, as rustc, Clippy, Ruff and `deno lint` print it. */
const ARROW = /^\s*--> (.+?):(\d+):\d+$/;
/** A finding below the name of its file, as ESLint prints it. */
const INDENTED = /^\s+(\d+):\d+\s+((?:error|warning)\s.*)$/;
/** A complaint that names no place, or a package manager's echo of a script that chains several commands. */
const UNPLACED = /^(?:(?:error|fatal|panic|traceback|would reformat)\b|\[error\] \S|[>$] .* && )/i;
const WARNING = /^(?:\[?warn(?:ing)?\b|w: )/i;
const ASIDE = /^(?:note|help|info(?:rmation)?)\b/i;
const MAX_LINE = 2000;

/** Reads the findings of a check's output, in their order. */
export function readPrinted(text: string, files: FileFinder): Diagnostic[] {
  const lines = text.split("\n").map((line) => line.slice(0, MAX_LINE).trimEnd());
  const findings: Diagnostic[] = [];
  const add = (where: string, line: string, said: string): void => {
    const path = files.file(where);
    const message = said.trim().replace(/\s+/g, " ");
    if (ASIDE.test(message)) return;
    const place = path ? { path, line: Number(line), message } : { message: `${files.rootless(where)}: ${message}` };
    findings.push({ ...place, ...WARNING.test(message) && { warning: true } });
  };

  let heading = "";
  for (const [index, line] of lines.entries()) {
    const [arrow, indented, whole] = [ARROW.exec(line), INDENTED.exec(line), ONE_LINE.exec(line)];
    if (arrow) add(arrow[1]!, arrow[2]!, lines[index - 1] ?? "");
    else if (ARROW.test(lines[index + 1] ?? "")) continue;
    else if (indented) add(heading, indented[1]!, indented[2]!);
    else if (whole && namesFile(whole[2]!, files)) {
      add(whole[2]!, whole[3] ?? whole[4] ?? whole[5]!, `${whole[1] ?? ""} ${whole[6]}`);
    } else if (UNPLACED.test(line)) findings.push({ message: line });
    else if (/^\S/.test(line)) heading = line;
  }
  return findings;
}

/** A file outside the project counts too, unless it could as well be a sentence, a time or a line of quoted code. */
function namesFile(text: string, files: FileFinder): boolean {
  return files.file(text) !== undefined || /^[^\s"'`|]+\.[a-z]\w*$/i.test(text);
}
