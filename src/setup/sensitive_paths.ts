// Paths whose names suggest that a person should see every change to them.

import { isBelowTestFolder, mayBeTest } from "../graph/mod.ts";
import { sortedSet } from "../host/mod.ts";

const SENSITIVE =
  /(^|[-_.])(o?auth[nz2]?|authenticat\w+|authori[sz]\w+|login|passwords?|permissions?|rbac|acl|security|crypto\w*|jwt|csrf|payments?|billing|migrations?|migrate)($|[-_.])/i;
const NOT_SHIPPED =
  /(^|\/)(\.[^/]+|docs?|examples?|vendor|third_party|node_modules)\/|\.(md|mdx|rst|txt|png|svg|jpg)$/i;
const MAX_PATHS = 12;

/** A note that suggests a rule for the outermost folders and files with such names, if there are any. */
export function notesOnSensitivePaths(files: Iterable<string>): string[] {
  const shipped = [...files].filter((path) => !NOT_SHIPPED.test(path) && !mayBeTest(path) && !isBelowTestFolder(path));
  const found = sortedSet(shipped.flatMap((path) => {
    const parts = path.split("/");
    const depth = parts.findIndex((part) => SENSITIVE.test(part.replace(/([a-z])([A-Z])/g, "$1_$2"))) + 1;
    return depth > 0 ? [parts.slice(0, depth).join("/")] : [];
  }));
  if (found.length === 0) return [];
  const paths = found.sort((a, b) => a.split("/").length - b.split("/").length).slice(0, MAX_PATHS);
  const rule = JSON.stringify({ paths, require: ["human-approved"] });
  const more = found.length > paths.length ? ` (and ${found.length - paths.length} more like them)` : "";
  return [`some paths look sensitive. To have a person see each change to them, add "rules": [${rule}]${more}`];
}
