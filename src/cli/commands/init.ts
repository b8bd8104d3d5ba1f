import type { Forge } from "../../forge/mod.ts";
import { initText, tryingLine } from "../../render/setup.ts";
import { init } from "../../setup/commands/init.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";
import { printLine } from "../terminal.ts";

export default command({
  usage: "[--no-try] [--workflow FORGE [--from SOURCE]] [--codeowners] [--agents] [--hook]",
  about: "Tries each check in a scratch copy, and makes a key for you (name it with --as) and one for your agent. " +
    "It overwrites no file. Run again, it says where the policy and the project have drifted apart.",
  example: "assay init --workflow github && git add -A && git commit",
  flags: {
    "no-try": { help: "do not run the checks" },
    workflow: { value: "FORGE", help: "write the CI definition for github or gitlab" },
    from: { value: "SOURCE", help: "where CI gets Assay: the action's OWNER/REPO@REF, or for GitLab a module" },
    codeowners: { help: "put the code owners on the roster, as the approvers of their paths" },
    agents: { help: "set up the MCP server, AGENTS.md and the hooks of coding agents" },
    hook: { help: "set up git's pre-push hook" },
  },
  async run({ flags: { "no-try": skips, workflow, ...flags }, shared, progressStyle }) {
    // All else that `init` does needs leave to start git and ssh-keygen only.
    const mayRun = Deno.permissions.querySync({ name: "run" }).state === "granted";
    using progress = showProgress(progressStyle);
    const done = await init({
      ...shared,
      ...flags,
      workflow: workflow as Forge | undefined,
      try: mayRun && !skips,
      signal: progress.signal,
      onStart: (start) => printLine(Deno.stderr, tryingLine(start, progressStyle)),
    });
    const untried = mayRun || skips ? [] : ["the checks were not tried, since that needs --allow-run"];
    const report = { ...done, notes: [...done.notes, ...untried] };
    return { json: report, text: (style) => initText(report, style) };
  },
});
