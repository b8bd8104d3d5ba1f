import { foldersToTry, projectFolder } from "../../agents/io/mod.ts";
import { serve } from "../../mcp/server.ts";
import { command } from "../command.ts";
import { showProgress } from "../progress.ts";

export default command({
  usage: "[--tools LIST] [--principal NAME]",
  about: "Who signs is settled now, and no call can change it. Nothing runs but the checks of the base's policy.\n" +
    "`assay init --agents` tells Claude Code, Codex and Cursor to start it.",
  example: "assay mcp --as agent --tools core",
  flags: {
    tools: { value: "LIST", help: "offer only these, and answer in text alone: core, all, or names, with commas" },
    principal: { value: "NAME", help: "on whose behalf the agent works, for the effect rules" },
  },
  async run({ flags: { tools, principal }, shared, progressStyle }) {
    using interrupts = showProgress(progressStyle);
    const cwd = shared.cwd === "." ? projectFolder(foldersToTry()) : shared.cwd;
    await serve({ ...shared, cwd, tools, principal }, interrupts.signal);
    return undefined;
  },
});
