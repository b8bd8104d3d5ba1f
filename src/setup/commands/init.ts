import { type Forge, FORGES } from "../../forge/mod.ts";
import { type Drift, driftBetween } from "../../gate/checks/mod.ts";
import { detectIn, workingPolicyText } from "../../gate/io/mod.ts";
import { type Check, parsePolicy, type Policy, POLICY_FILE } from "../../gate/mod.ts";
import { writeAtomically } from "../../host/disk/mod.ts";
import { askGit, openRepository, type Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { AssayError, commandLine, encodeText, isRecord, listed } from "../../host/mod.ts";
import { complainAbout, conform, oneOf } from "../../host/parsing/mod.ts";
import { createKey } from "../../ledger/io/mod.ts";
import { mayReview, type Role } from "../../ledger/mod.ts";
import { type RunOptions, type Tried, tryChecks } from "../../prove/io/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import { adoptCodeowners, codeownersPath, requireCodeowners } from "../io/codeowners.ts";
import { ownCommand } from "../io/entry_point.ts";
import { proposedPolicy } from "../io/proposed_policy.ts";
import { checkSource, forgeOf, hasWorkflow, protectedBranch, writeWorkflow } from "../io/workflow.ts";
import { notesOnSensitivePaths } from "../sensitive_paths.ts";
import { checksAfter, ignoreLines, notesOnTried, outgrown } from "../tried_checks.ts";
import { keyFolder, type RosterOptions } from "./keys.ts";
import type { SetupStep } from "./set_up_agents.ts";

/** How to set a project up. */
export interface InitOptions extends RosterOptions, Omit<RunOptions, "onHolding"> {
  /** Run each check once, in a scratch copy. Where there is a policy already, only if nothing else is asked for. */
  readonly try?: boolean;
  /** The person's name on the roster. By default it is made from git's `user.name`. */
  readonly as?: string;
  /** Write this forge's CI definition. */
  readonly workflow?: Forge;
  /** Where that gets Assay from: for GitHub the action, as OWNER/REPO@REF, and for GitLab the module to run. */
  readonly from?: string;
  /** Take the approvers of paths from CODEOWNERS. */
  readonly codeowners?: boolean;
  /** Set up the MCP server, AGENTS.md and the hooks of coding agents. */
  readonly agents?: boolean;
  /** Set up git's pre-push hook. */
  readonly hook?: boolean;
}

/** What `init` found and wrote. */
export interface InitReport {
  /** False if there was a policy already, which only `codeowners` edits. */
  readonly created: boolean;
  readonly checks: Readonly<Record<string, Check>>;
  /** What came of each check, if they were tried. */
  readonly tried: readonly Tried[];
  /** Where a policy that was there already differs from the project as it is now. */
  readonly drift: readonly Drift[];
  readonly identities: readonly { readonly name: string; readonly roles: readonly Role[] }[];
  /** The folder of private keys. */
  readonly home: string;
  /** The line that gates a change in CI. */
  readonly ciLine: string;
  /** What became of the files that the options asked for, and of .gitignore if the checks write files. */
  readonly steps: readonly SetupStep[];
  /** What else could be set up. */
  readonly offers: readonly { readonly command: string; readonly does: string }[];
  readonly notes: readonly string[];
}

/** A repository's own deno.json could remap the package, so the line for CI reads none, and pins the version. */
const GATE_GRANTS = ["--allow-read", "--allow-run=git"];

const WIDTH = 80;

/** The text of a policy, and what was found out about its checks. */
type Findings = Pick<InitReport, "tried" | "drift" | "steps" | "notes"> & { readonly text: string };

/**
 * Detects the project's checks, makes a key for the person and one for their agent, and writes assay.json. Its other
 * options work as well where there is one already. With none of them, it then reports how the policy has drifted.
 *
 * @example
 * ```ts
 * import { init } from "@assay/cli";
 *
 * await Deno.remove("assay.json");
 * const { created } = await init();
 * console.log(created); // true
 * ```
 */
export async function init(options: InitOptions = {}): Promise<InitReport> {
  const { cwd = ".", workflow, from, codeowners, agents, hook } = options;
  const repo = await openRepository(cwd);
  const home = keyFolder(repo, options.home);
  const forge = conform(oneOf(FORGES), workflow ?? await forgeOf(repo), complainAbout("--workflow"));
  if (from !== undefined && !workflow) throw new AssayError("--from is for a workflow", `add --workflow ${forge}`);
  if (from !== undefined) checkSource(forge, from);
  if (codeowners) requireCodeowners(repo, forge);

  const existing = workingPolicyText(repo);
  const first = existing === undefined
    ? await firstPolicy(repo, home, options)
    : workflow || codeowners || agents || hook
    ? { text: existing, tried: [], drift: [], steps: [], notes: [] }
    : await reviewPolicy(repo, existing, options);
  parsePolicy(first.text);
  if (existing === undefined) await writeAtomically(join(repo.root, POLICY_FILE), encodeText(first.text));
  const owners = codeowners ? await adoptCodeowners(repo, forge) : undefined;
  const steps = [
    ...first.steps,
    ...owners ? [owners.step] : [],
    ...workflow ? await writeWorkflow(repo, forge, from) : [],
    ...agents || hook ? await (await import("./set_up_agents.ts")).setUpAgents({ cwd, agents, hook }) : [],
  ];
  const policy = parsePolicy(workingPolicyText(repo) ?? first.text);
  return {
    created: existing === undefined,
    checks: checksOf(policy),
    tried: first.tried,
    drift: first.drift,
    identities: [...policy.identities].map(([name, { roles }]) => ({ name, roles })),
    home,
    ciLine: `${commandLine(ownCommand().start(GATE_GRANTS))} gate --base origin/${await protectedBranch(repo)}`,
    steps,
    offers: offersFor(repo, forge, policy, options),
    notes: [...first.notes, ...owners?.notes ?? []],
  };
}

function offersFor(
  repo: Repository,
  forge: Forge,
  policy: Policy,
  { agents, hook }: InitOptions,
): InitReport["offers"] {
  const [person = "NAME --role human"] = [...policy.identities].find(([, { roles }]) => roles.includes("human")) ?? [];
  const canApprove = policy.identities.values().some((identity) => mayReview(identity.roles) && identity[forge]);
  const owners = !policy.rules.some(({ approvers }) => approvers) && codeownersPath(repo, forge);
  const offer = (when: unknown, command: string, does: string): InitReport["offers"] => when ? [{ command, does }] : [];
  return [
    ...offer(!hasWorkflow(repo, forge), `assay init --workflow ${forge}`, "gate pull requests in CI, with no keys"),
    ...offer(owners, "assay init --codeowners", `take the approvers from ${owners}`),
    ...offer(!canApprove, `assay key add ${person} --${forge} LOGIN`, "count Approve on a pull request"),
    ...offer(!agents, "assay init --agents", "set up coding agents: MCP, AGENTS.md and hooks"),
    ...offer(!hook, "assay init --hook", "gate before each push"),
  ];
}

async function firstPolicy(repo: Repository, home: string, options: InitOptions): Promise<Findings> {
  const snapshot = await snapshotWorkingTree(repo);
  const { settings, notes } = await proposedPolicy(repo, snapshot, "HEAD");
  const tried = options.try ? await tryChecks(repo, snapshot, settings.checks, options) : [];
  const checks = checksAfter(settings.checks, tried);
  const person = options.as ?? await personsName(repo);
  const identities = {
    [person]: { roles: ["human"], key: await createKey(home) },
    [person === "agent" ? "agent-2" : "agent"]: { roles: ["doer"], key: await createKey(home) },
  };
  const text = `${layOut({ ...settings, checks, identities }, "")}\n`;
  const output = ignoreLines(checks, tried, snapshot);
  const steps = output.length > 0 ? [await (await import("../io/ignore_output.ts")).ignoreOutput(repo, output)] : [];
  // Some notes of the detection ask for the very lines that were just added.
  const left = steps.length > 0 ? detectIn(repo, await snapshotWorkingTree(repo)).notes : notes;
  const advice = [...notesOnTried(checks, tried, snapshot), ...left, ...notesOnSensitivePaths(snapshot.files.keys())];
  return { text, tried, drift: [], steps, notes: advice };
}

async function reviewPolicy(repo: Repository, text: string, options: InitOptions): Promise<Findings> {
  const checks = checksOf(parsePolicy(text));
  const snapshot = await snapshotWorkingTree(repo);
  const tried = options.try ? await tryChecks(repo, snapshot, checks, options) : [];
  const drift = [...driftBetween(checks, detectIn(repo, snapshot).checks, snapshot), ...outgrown(checks, tried)];
  const output = ignoreLines(checks, tried, snapshot);
  const unignored = `the checks write ${listed(output)}: add that to .gitignore, or their runs will not count`;
  const notes = [...notesOnTried(checks, tried, snapshot), ...output.length > 0 ? [unignored] : []];
  return { text, tried, drift, steps: [], notes };
}

function checksOf({ checks }: Policy): Record<string, Check> {
  return Object.fromEntries(checks.map(({ name, ...check }) => [name, check]));
}

async function personsName(repo: Repository): Promise<string> {
  const name = await askGit(repo, ["config", "user.name"]) ?? "";
  return /[\p{L}\p{N}]+/u.exec(name.toLowerCase())?.[0] ?? "me";
}

/** JSON as formatters leave it: a list on one line if it fits, so that the project's own lint passes it. */
function layOut(value: unknown, indent: string, used = 0): string {
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    const items = value.map((item) => JSON.stringify(item));
    const flat = `[${items.join(", ")}]`;
    return used + flat.length < WIDTH ? flat : `[\n${items.map((item) => inner + item).join(",\n")}\n${indent}]`;
  }
  if (!isRecord(value) || Object.keys(value).length === 0) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined).map(([key, member]) => {
    const label = `${inner}${JSON.stringify(key)}: `;
    return label + layOut(member, inner, label.length);
  });
  return `{\n${members.join(",\n")}\n${indent}}`;
}
