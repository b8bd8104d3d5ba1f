// The project's own version number, where it is kept outside a manifest.

import type { Edit } from "./edits.ts";

const NUMBER = String.raw`v?\d+\.\d+[\w.+-]*`;
/** A whole line that gives a constant named "version" a number, and holds nothing else. */
const CONSTANT = new RegExp(
  String.raw`^((?:[a-z]+ )*(__version__|version)\b[\w :&']*=\s*["'])${NUMBER}(["'](?:\.freeze| as const)?;?)$`,
  "i",
);
const VERSION_FILE = /(^|\/)(_*(version|about)_*)(\.\w+)?$/i;

/** Whether an edit only changes that number: in `__version__`, or in a file that is named for it. */
export function onlyBumpsVersion(path: string, { hunks }: Edit): boolean {
  const withoutNumber = (line: string): string | undefined => {
    const [, head, name, tail] = CONSTANT.exec(line.trim()) ?? [];
    if (name === "__version__" || (name && VERSION_FILE.test(path))) return `${/^\s*/.exec(line)![0]}${head}${tail}`;
    return VERSION_FILE.test(path) && new RegExp(`^${NUMBER}$`).test(line.trim()) ? "" : undefined;
  };
  const [{ removed = [], added = [] } = {}, ...others] = hunks;
  if (others.length > 0 || removed.length !== 1 || added.length !== 1) return false;
  return withoutNumber(added[0]!) !== undefined && withoutNumber(added[0]!) === withoutNumber(removed[0]!);
}
