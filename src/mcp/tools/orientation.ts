import { brief } from "../../agents/commands/brief.ts";
import { find } from "../../agents/commands/find.ts";
import { module, modules } from "../../agents/commands/modules.ts";
import { blast, index } from "../../agents/commands/structure.ts";
import { why } from "../../gate/commands/why.ts";
import * as v from "../../host/libraries/valibot.ts";
import { counted } from "../../host/mod.ts";
import { shortId } from "../../ledger/mod.ts";
import { briefNext, DEFAULT_BRIEF_BUDGET, LEAST_BRIEF_BUDGET, modulesWithin, renderBrief } from "../../render/brief.ts";
import { matchesText, modulesText, moduleText } from "../../render/modules.ts";
import { blastText, whyText } from "../../render/structure.ts";
import { PLAIN } from "../../render/style.ts";
import { estimateTokens } from "../../render/tokens.ts";
import { text, type Tool, tool, whole } from "../tool.ts";

const limit = v.optional(whole(1, "The most to list"), 40);

/** The tools that show the project and the change. */
export const ORIENTATION_TOOLS: Readonly<Record<string, Tool>> = {
  get_brief: tool({
    description: "Start here: the checks, the change and what it owes, the main modules, and the next step.",
    access: "reads",
    input: { budget: v.optional(whole(LEAST_BRIEF_BUDGET, "The most tokens to write"), DEFAULT_BRIEF_BUDGET) },
    async call({ budget }, { project }) {
      const content = await brief({ ...project, modules: modulesWithin(budget) });
      const text = renderBrief(content, budget);
      // Some clients show a model the data in place of the text, so the data must keep to the budget too.
      return { json: { text, tokens: estimateTokens(text), budget, next: briefNext(content) }, text };
    },
  }),

  get_overview: tool({
    description: "The modules, most important first, each with its purpose and main exports.",
    access: "reads",
    input: { limit },
    async call({ limit }, { project }) {
      const { modules: all } = await modules(project);
      return { json: { total: all.length, modules: all.slice(0, limit) }, text: modulesText(all, PLAIN, limit) };
    },
  }),

  get_module: tool({
    description: "One module: its purpose, files, exports, what it uses, what uses it, and the tests that reach it.",
    access: "reads",
    input: { name: text("A module's folder, or any file in it") },
    async call({ name }, { project }) {
      const detail = await module(name, project);
      return { json: detail, text: moduleText(detail, PLAIN) };
    },
  }),

  find_module: tool({
    description:
      "The modules, files, exported names and methods that hold a word, best first. Case, _ and - do not count.",
    access: "reads",
    input: { query: text("Part of a name or of a path"), limit },
    async call({ query, limit }, { project }) {
      const { matches } = await find(query, project);
      const json = { total: matches.length, matches: matches.slice(0, limit) };
      return { json, text: matchesText(query, matches, PLAIN, limit) };
    },
  }),

  get_blast_radius: tool({
    description: "The files and modules that the change reaches or, given paths, that editing those would reach.",
    access: "reads",
    input: { paths: v.optional(v.array(text("A file or a folder")), []) },
    async call({ paths }, { project }) {
      const report = await blast(paths, project);
      return { json: report, text: blastText(report, PLAIN) };
    },
  }),

  why: tool({
    description: "The chain of dependencies that makes a file or a module affected, or a claim stale.",
    access: "reads",
    input: { target: text("A file, a module or a claim's id") },
    async call({ target }, { project }) {
      const report = await why(target, project);
      return { json: report, text: whyText(report, PLAIN) };
    },
  }),

  reindex: tool({
    description: "Hashes every file anew, and names what the graph could not place. No other tool needs it first.",
    access: "reads",
    input: {},
    async call(_, { project }) {
      const { modules, ...rest } = await index(project);
      const count = Object.keys(modules).length;
      const doubts = `${counted(rest.unplaced.length, "import")} not placed, ${rest.unscanned.length} not scanned`;
      return {
        json: { ...rest, modules: count },
        text: `${counted(count, "module")}, root ${shortId(rest.root)}; ${doubts}`,
      };
    },
  }),
};
