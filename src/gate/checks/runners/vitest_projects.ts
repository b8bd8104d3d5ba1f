// The entries of Vitest's `projects`, which are paths or settings written in place.

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/.*|\/\*[^]*?\*\/|[^]/g;

/** The source of each entry, without comments. A value that is no list is one entry. */
export function projectEntries(config: string): string[] {
  const tokens = (config.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
  const value = /\bprojects["']?\s*[:,}]\s*([^]*)/.exec(tokens.join(""))?.[1];
  if (value === undefined) return [];
  if (!value.startsWith("[")) return ["projects"];
  const entries = [""];
  let depth = 0;
  for (const [token] of value.slice(1).matchAll(TOKEN)) {
    if (/^[[{(]$/.test(token)) depth++;
    if (/^[\]})]$/.test(token) && --depth < 0) {
      if (!/^\s*[,}]/.test(value.slice(entries.join(",").length + 2))) return ["projects"];
      break;
    }
    entries.push(token === "," && depth === 0 ? "" : entries.pop() + token);
  }
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

/** Whether an entry says all that it collects: a path, or settings that borrow from no other file or variable. */
export function isLiteralEntry(entry: string): boolean {
  if (/^("[^"]*"|'[^']*')$/.test(entry)) return true;
  return entry.startsWith("{") && /\btest["']?\s*:\s*\{/.test(entry) &&
    !/\bextends["']?\s*:(?!\s*(true|false))/.test(entry);
}
