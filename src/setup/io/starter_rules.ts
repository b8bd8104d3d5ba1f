import { workingPolicyText } from "../../gate/io/mod.ts";
import { type Effects, parsePolicy } from "../../gate/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { savePolicy, withValue } from "./edit_policy.ts";

/** What an agent is kept from at first. A rule's name is what the agent is told. */
const STARTER_RULES: Effects = {
  mode: "deny-only",
  rules: [
    {
      name: "only a person approves, or signs as one",
      decision: "deny",
      effects: ["run"],
      resources: ["as:human", "as:runner", "gh pr review --approve", "gh pr review -a", "glab mr approve"],
    },
    {
      name: "only a person edits an agent's hooks",
      decision: "deny",
      effects: ["write", "destroy"],
      // A home folder and another work tree have these files too, and each can switch the hooks off.
      resources: [
        ".claude/settings.json",
        ".claude/settings.local.json",
        ".codex/config.toml",
        ".codex/hooks.json",
        ".cursor/hooks.json",
        ".cursor/mcp.json",
        ".git/hooks",
        ".git/assay",
      ].map((path) => `**/${path}`).concat(".mcp.json"),
    },
  ],
};

/** Gives a policy that has no effect rules the first ones, and says whether it did. */
export async function addStarterRules(repo: Repository): Promise<boolean> {
  const text = workingPolicyText(repo);
  if (text === undefined || parsePolicy(text).effects) return false;
  await savePolicy(repo, withValue(text, ["effects"], STARTER_RULES));
  return true;
}
