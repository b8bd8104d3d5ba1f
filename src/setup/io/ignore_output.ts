import { appended } from "../../agents/mod.ts";
import { refuseLink } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, listed } from "../../host/mod.ts";
import type { SetupStep } from "../commands/set_up_agents.ts";
import { editFile } from "./edit_file.ts";

const PATH = ".gitignore";

/** Adds lines for what the checks write to the project's .gitignore. */
export async function ignoreOutput({ root }: Repository, lines: readonly string[]): Promise<SetupStep> {
  const addition = `# Written by the tests and other checks\n${lines.join("\n")}\n`;
  try {
    refuseLink(join(root, PATH));
    const action = await editFile(join(root, PATH), PATH, (text) => appended(text, addition));
    return { path: PATH, action, note: `the checks write ${listed(lines)}; take out what you would rather commit` };
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    return { path: PATH, action: "kept", note: `${error.message}; have git ignore ${listed(lines)}` };
  }
}
