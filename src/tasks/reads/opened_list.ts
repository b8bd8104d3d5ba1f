import { AssayError, unfenced } from "../../host/mod.ts";
import { tryJsonc } from "../../host/parsing/mod.ts";

/** The comma of `April, 2024.csv` is part of the name. */
const AFTER_A_NAME = /(?<=\.[a-z]\w{0,7}["'`]?) *[,;\t]/i;

/** The paths in a list of opened files: a JSON array, or one or more on each line. `source` names the list in errors. */
export function parseOpenedList(given: string, source: string): string[] {
  const text = unfenced(given);
  const json = tryJsonc(text);
  if (Array.isArray(json) && json.every((item) => typeof item === "string")) return json.map((path) => path.trim());
  if (typeof json === "object" || /^\s*(?:\[\s*"|\{)|\0(?!$)\0/.test(text)) {
    throw new AssayError(`${source} is not a list of paths`, 'put one path on each line, or write ["a.csv", "b.csv"]');
  }
  return text.split(/[\r\n\0]+/).filter((line) => !/^\s*# /.test(line))
    .flatMap((line) => line.replace(/^\s*[-*] /, "").split(AFTER_A_NAME))
    .map((entry) => entry.trim().replace(/^(["'`])(.*)\1,?$/, "$2"))
    .filter(Boolean);
}
