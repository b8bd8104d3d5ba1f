import { CODEOWNERS_PATHS, type Forge, loginKey, readCodeowners } from "../../forge/mod.ts";
import { workingPolicyText } from "../../gate/io/mod.ts";
import { parsePolicy, type PathRule, POLICY_FILE } from "../../gate/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import type { Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, canonicalJson, counted, decodeText, listed } from "../../host/mod.ts";
import type { Identity } from "../../ledger/mod.ts";
import type { SetupStep } from "../commands/set_up_agents.ts";
import { savePolicy, withInserted, withValue } from "./edit_policy.ts";
import { topOf } from "./workflow.ts";

/** The CODEOWNERS file that the forge would use, from the top of the repository. */
export function codeownersPath(repo: Repository, forge: Forge): string | undefined {
  return CODEOWNERS_PATHS[forge].find((path) => entryAt(join(topOf(repo), path))?.isFile);
}

/** Like `codeownersPath`, where there must be one. */
export function requireCodeowners(repo: Repository, forge: Forge): string {
  const path = codeownersPath(repo, forge);
  if (path) return path;
  throw new AssayError("There is no CODEOWNERS file", `it is looked for at ${listed(CODEOWNERS_PATHS[forge])}`);
}

/** Puts the code owners on the roster, and makes them the approvers of their paths. Nothing more is owed for it. */
export async function adoptCodeowners(repo: Repository, forge: Forge): Promise<{ step: SetupStep; notes: string[] }> {
  const path = requireCodeowners(repo, forge);
  const owners = readCodeowners(decodeText(await Deno.readFile(join(topOf(repo), path))), forge, repo.prefix);
  const notes = [...owners.notes];
  const original = workingPolicyText(repo) ?? "{}\n";
  const policy = parsePolicy(original);
  const roster = new Map(policy.identities);
  let text = original;

  const humanFor = (login: string): string[] => {
    const name = nameFor(roster, forge, login);
    const known = roster.get(name);
    if (!known) text = withValue(text, ["identities", name], { roles: ["human"], [forge]: login });
    else if (!known[forge]) text = withValue(text, ["identities", name, forge], login);
    roster.set(name, { roles: ["human"], ...known, [forge]: login });
    if (roster.get(name)!.roles.includes("human")) return [name];
    notes.push(`@${login} is left out: ${name} is no human on the roster`);
    return [];
  };
  const named = owners.lines.map(({ paths, logins }) => ({ paths, approvers: [...new Set(logins.flatMap(humanFor))] }));
  // A line without owners frees its paths from the lines above it. With none above, it says nothing.
  const humans = [...roster].filter(([, { roles }]) => roles.includes("human")).map(([name]) => name);
  const rules = named.filter((_, index) => named.slice(0, index + 1).some(({ approvers }) => approvers.length > 0))
    .map(({ paths, approvers }) => ({ paths, approvers: approvers.length > 0 ? approvers : humans }));

  // The owners' rules replace any that were imported before. They go first, so that hand-written rules win.
  const isReplaced = ({ paths, require, maxLevel, facts }: PathRule): boolean =>
    require.length === 0 && maxLevel === undefined && !facts && rules.some((rule) => `${rule.paths}` === `${paths}`);
  const earlier = policy.rules.filter(isReplaced).map(({ paths, approvers }) => ({ paths, approvers }));
  if (canonicalJson(earlier) !== canonicalJson(rules)) {
    for (const [index, rule] of [...policy.rules.entries()].reverse()) {
      if (isReplaced(rule)) text = withValue(text, ["rules", index], undefined);
    }
    text = rules.reduce((edited, rule, index) => withInserted(edited, ["rules", index], rule), text);
  }
  if (text !== original) await savePolicy(repo, text);
  const note = `the approvers of ${counted(rules.length, "rule")} are from ${path}`;
  return {
    step: { path: POLICY_FILE, action: text === original ? "kept" : "updated", note },
    notes: [...new Set(notes)].map((each) => `${path}: ${each}`),
  };
}

/** Who has the login already, or else the human of that very name, or else a new name. */
function nameFor(roster: ReadonlyMap<string, Identity>, forge: Forge, login: string): string {
  const key = loginKey(login);
  const holder = [...roster].find(([, identity]) => loginKey(identity[forge] ?? "") === key);
  const namesake = roster.get(key);
  return holder?.[0] ?? (!namesake || (!namesake[forge] && namesake.roles.includes("human")) ? key : `@${key}`);
}
