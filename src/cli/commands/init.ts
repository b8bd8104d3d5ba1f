import type { Forge } from "../../forge/mod.ts";
import { initText } from "../../render/setup.ts";
import { init } from "../../setup/commands/init.ts";
import { command } from "../command.ts";

export default command({
  usage: "[--workflow FORGE [--from SOURCE]] [--codeowners] [--agents] [--hook]",
  about: "Makes a key for you (name it with --as) and one for your agent. It overwrites no file, and can be run again.",
  example: "assay init --workflow github && git add -A && git commit",
  flags: {
    workflow: { value: "FORGE", help: "write the CI definition for github or gitlab" },
    from: { value: "SOURCE", help: "where CI gets Assay: the action's OWNER/REPO@REF, or for GitLab a module" },
    codeowners: { help: "put the code owners on the roster, as the approvers of their paths" },
    agents: { help: "set up the MCP server, AGENTS.md and the hooks of coding agents" },
    hook: { help: "set up git's pre-push hook" },
  },
  async run({ flags, shared }) {
    const report = await init({ ...shared, ...flags, workflow: flags.workflow as Forge | undefined });
    return { json: report, text: (style) => initText(report, style) };
  },
});
