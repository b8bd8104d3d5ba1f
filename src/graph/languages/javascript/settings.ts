// Reads a tool's configuration without running it: the strings and paths in it, each with the keys that lead to it.

import { parseYaml } from "../../../host/libraries/yaml.ts";
import { nameOf } from "../../../host/mod.ts";
import { COMMENT, regexEnd } from "./characters.ts";
import { ExpressionReader, Places } from "./expression.ts";
import { ANY, HERE } from "./reference.ts";

const TOKEN = new RegExp(String.raw`${COMMENT.source}|(?:new\s+)?[\w$]+(?:\.[\w$]+)*|\\?\S`, "g");
const BUILDS_PATH = /(?:\b(?:join|resolve|dirname|URL)|fileURLToPath|__dirname|import\.meta\.\w+)$/;
const MAX_DEPTH = 32;

/** A string or path in a configuration. A variable's name counts as a key. */
export interface Setting {
  readonly keys: readonly string[];
  readonly value: string;
  /** Whether it was written as a regular expression. */
  readonly isPattern?: boolean;
}

/** The settings in a script, or in JSON or YAML. */
export function readSettings(text: string, path: string): Setting[] {
  const source = /\.ya?ml$/.test(path) ? yamlAsJson(text) : text;
  const settings: Setting[] = [];
  const places = new Places(nameOf(path));
  const keys = [""];
  const tokens = new RegExp(TOKEN);
  let [before, name] = ["", ""];
  for (let found = tokens.exec(source); found; found = tokens.exec(source)) {
    const { 0: token, index } = found;
    if (/^\/[/*]/.test(token)) continue;
    const read = valueAt(source, index, token, before, places);
    if (read) tokens.lastIndex = read.end;
    const isKey = /^\s*(?::|=(?![=>]))/.test(source.slice(tokens.lastIndex, tokens.lastIndex + 20));
    if (read && !(isKey && /[{,]/.test(before))) {
      settings.push({ keys: keys.slice(0, MAX_DEPTH).filter(Boolean), value: read.value, isPattern: token === "/" });
      if (before === "=" && read.value.startsWith(HERE)) places.variables.set(name, read.value);
    } else if (isKey && /^(?:[{,]|const|let|var)$/.test(before)) keys[keys.length - 1] = name = read?.value ?? token;
    else if ("{[(".includes(token)) keys.push("");
    else if ("}])".includes(token) && keys.length > 1) keys.pop();
    else if (/^(?:[,;]|export|import|module\.exports|return)$/.test(token)) keys[keys.length - 1] = "";
    before = token;
  }
  return settings;
}

function valueAt(
  source: string,
  start: number,
  token: string,
  before: string,
  places: Places,
): { value: string; end: number } | undefined {
  if (token === "/" && /[:,([=]/.test(before)) {
    const end = regexEnd(source.slice(start, start + 300), 0);
    return end < 0 ? undefined : { value: source.slice(start + 1, start + end - 1), end: start + end };
  }
  const isLiteral = "\"'`".includes(token);
  if (!isLiteral && !BUILDS_PATH.test(token) && places.get(token) === undefined) return undefined;
  if (/^[\w$]+\s*=[^=]/.test(source.slice(start, start + 80))) return undefined;
  const reader = new ExpressionReader(source, start, places);
  const value = reader.sum();
  if (value !== ANY) return { value, end: reader.offset };
  return isLiteral ? { value, end: start + 1 } : undefined;
}

function yamlAsJson(text: string): string {
  try {
    // Aliases can make a small document expand without bound, and no runner's settings need them.
    return /[\s[,]\*\w/.test(text) ? text : JSON.stringify(parseYaml(text)) ?? "";
  } catch {
    return text;
  }
}
