export { default as assert } from "node:assert/strict";
export * as fc from "npm:fast-check@5.0.1";

// The tests play a person, even when a coding agent runs them.
for (const mark of ["AI_AGENT", "CLAUDECODE", "CODEX_THREAD_ID", "CURSOR_AGENT"]) Deno.env.delete(mark);
