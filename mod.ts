/**
 * Assay binds each claim about code to the hashes of all that it rests on, keeps it in a signed ledger, and gates
 * merges on fresh, independently accepted evidence. Each command of the CLI is one function here.
 *
 * ```ts no-run
 * import { gate } from "@assay/cli";
 *
 * const { verdict, rows } = await gate({ base: "origin/main" });
 * for (const { status, module, reason } of rows) console.log(status, module, reason);
 * Deno.exit(verdict === "pass" ? 0 : 1);
 * ```
 *
 * @module
 */

export * from "./src/exports/gate.ts";
export * from "./src/exports/forge.ts";
export * from "./src/exports/agents.ts";
export * from "./src/exports/views.ts";
export * from "./src/exports/facts.ts";
export * from "./src/exports/tasks.ts";

export { renderBrief } from "./src/render/brief.ts";
export { renderHandoff } from "./src/render/handoff.ts";
export { gateMarkdown } from "./src/render/markdown.ts";
export { reportHtml } from "./src/render/report/page.ts";

if (import.meta.main) await import("./cli.ts");
