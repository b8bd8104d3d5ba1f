import type { Repository } from "../src/host/git/repository.ts";
import { decodeText } from "../src/host/text.ts";
import { variable } from "./github.ts";

/** Returns git's complaint, if it has one. The token is in this one process's environment, and is stored nowhere. */
export async function fetchFromOrigin({ root }: Repository, what: readonly string[]): Promise<string | undefined> {
  const key = `http.${variable("GITHUB_SERVER_URL")}/.extraheader`;
  const { success, stderr } = await new Deno.Command("git", {
    args: ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "origin", ...what],
    cwd: root,
    env: {
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "2",
      // An empty value drops the header that the checkout may have kept. GitHub refuses two.
      GIT_CONFIG_KEY_0: key,
      GIT_CONFIG_VALUE_0: "",
      GIT_CONFIG_KEY_1: key,
      GIT_CONFIG_VALUE_1: `Authorization: Basic ${btoa(`x-access-token:${variable("ASSAY_TOKEN")}`)}`,
    },
  }).output();
  return success ? undefined : decodeText(stderr).trim() || "git gave no reason";
}
