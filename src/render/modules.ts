import type { ModuleDetail, ModuleSummary } from "../agents/commands/modules.ts";
import type { Match } from "../agents/mod.ts";
import { counted, listed } from "../host/mod.ts";
import { cutShort, paragraphs, safe, type Style, table } from "./style.ts";

const MAX_LINES = 40;

/** The modules, most important first. */
export function modulesText(modules: readonly ModuleSummary[], style: Style, most = MAX_LINES): string {
  const rows = modules.map(({ name, codeFiles, fanIn, purpose, mainExports, kind }) => [
    name,
    [counted(codeFiles, "file"), style.dim] as const,
    [`used by ${fanIn}`, style.dim] as const,
    purpose ?? (mainExports.length > 0 ? `[${mainExports.join(", ")}]` : kind === "source" ? "" : `(${kind})`),
  ]);
  return paragraphs(`${counted(modules.length, "module")}, most important first`, cutShort(table(rows), most));
}

/** One module and its neighbours. */
export function moduleText(module: ModuleDetail, style: Style): string {
  const { name, purpose, kind, state, commits } = module;
  const rows = [
    ["files", listed(module.files.map((path) => name === "." ? path : path.slice(name.length + 1)), 16)],
    ["exports", listed(module.exports.map(({ name }) => name), 24)],
    ["uses", listed(module.deps, 8)],
    ["used by", listed(module.usedBy, 8)],
    ["tests", listed(module.tests, 5) || "none reaches it"],
  ];
  const facts = [kind, counted(commits, "recent commit"), ...state === "untouched" ? [] : [state]];
  return paragraphs(
    [`${style.bold(safe(name))}  ${style.dim(facts.join(", "))}`, ...purpose ? [safe(purpose)] : []],
    table(rows.filter(([, text]) => text)),
  );
}

/** What a search found, best first. */
export function matchesText(word: string, matches: readonly Match[], style: Style, most = MAX_LINES): string {
  if (matches.length === 0) return `No path, exported name or method holds "${safe(word)}".`;
  const rows = matches.map((
    { kind, name, path, line },
  ) => [
    [kind, style.dim] as const,
    line ? `${path}:${line}` : path,
    kind === "export" || kind === "method" ? name : "",
  ]);
  return paragraphs(counted(matches.length, "match", "matches"), cutShort(table(rows), most));
}
