import { isRecord, suggestion } from "../../host/mod.ts";
import { type Complain, conform, readDocument } from "../../host/parsing/mod.ts";
import type { Predicate } from "../../ledger/mod.ts";
import { defaultScope, scopeMeets } from "../../ledger/predicate.ts";
import { DEFAULT_THRESHOLDS } from "../obligation/level.ts";
import { commandsOfCheck } from "./check_commands.ts";
import { type NamedCheck, type Policy, POLICY_FILE } from "./policy.ts";
import { policySchema } from "./schema.ts";

/** What can be shown without a check of the policy. */
const NEEDS_NO_CHECK: readonly Predicate[] = ["human-approved", "no-secrets", "spec-satisfied"];

/** Reads the text of an assay.json. A mistake is reported with its line and key. */
export function parsePolicy(text: string, source: string = POLICY_FILE): Policy {
  const { value, complain } = readDocument(text, source);
  if (!isRecord(value)) throw complain([], "expected an object", "start from `assay init`");
  const { $schema: _, checks, identities, inputs, inert, modules, levels, ...rest } = conform(
    policySchema,
    value,
    complain,
  );
  const named = Object.entries(checks).map(([name, check]): NamedCheck => (
    { ...check, name, scope: check.scope ?? defaultScope(check.predicate) }
  ));
  const policy: Policy = {
    ...rest,
    checks: named,
    identities: new Map(Object.entries(identities)),
    graph: {
      inputs,
      inert,
      modules,
      tests: named.flatMap(({ tests }) => tests ? [tests] : []),
      checks: named.filter(({ predicate }) => predicate === "tests-pass").map(commandsOfCheck),
      otherChecks: named.filter(({ predicate }) => predicate !== "tests-pass").map(commandsOfCheck),
    },
    levels: {
      1: { ...DEFAULT_THRESHOLDS[1], ...levels[1] },
      2: { ...DEFAULT_THRESHOLDS[2], ...levels[2] },
      3: { ...DEFAULT_THRESHOLDS[3], ...levels[3] },
    },
  };
  for (const check of policy.checks) checkCheck(check, complain);
  checkRoster(policy, complain);
  checkDemands(policy, complain);
  return policy;
}

function checkCheck(check: NamedCheck, complain: Complain): void {
  const refuse = (key: string, problem: string, hint: string) => complain(["checks", check.name, key], problem, hint);
  const uses = (placeholder: string): boolean => check.run.some((argument) => argument.includes(placeholder));
  if (check.predicate === "human-approved") {
    throw refuse("predicate", "no command can show human-approved", "ask for it with a path rule");
  }
  if (check.predicate === "tests-hold") {
    throw refuse("predicate", "no command can show tests-hold", 'Assay shows it itself, under "review": "evidence"');
  }
  if (check.reportFiles && !check.report) throw refuse("report", "reportFiles have no format", 'add "report": "junit"');
  if (uses("{report}") && !check.report) throw refuse("report", "{report} has no format", 'add "report": "junit"');
  if (check.coverage && !uses("{coverage}")) {
    throw refuse("run", "the command does not say where coverage goes", "have the runner write it to {coverage}");
  }
  const usual = defaultScope(check.predicate);
  if (!check.predicate.startsWith("custom:") && !scopeMeets(check.scope, usual)) {
    throw refuse("scope", `${check.predicate} binds to at least "${usual}"`, "leave the scope out");
  }
}

/** Separation of duties is by name, so that no key or login may have two. The shared key is the stated exception. */
function checkRoster({ identities }: Policy, complain: Complain): void {
  for (const field of ["key", "github", "gitlab"] as const) {
    const owners = new Map<string, string>();
    for (const [name, identity] of identities) {
      const value = field === "key" ? identity.key : identity[field]?.toLowerCase();
      if (value === undefined || value.startsWith("hmac-sha256 ")) continue;
      const owner = owners.getOrInsert(value, name);
      if (owner !== name) {
        throw complain(["identities", name, field], `${owner} has this already`, "give one identity both roles");
      }
    }
  }
}

/** No obligation may be unsatisfiable. */
function checkDemands({ rules, checks, identities, minChangedLines }: Policy, complain: Complain): void {
  const humans = [...identities].filter(([, { roles }]) => roles.includes("human")).map(([name]) => name);
  for (const [index, rule] of rules.entries()) {
    const unmet = rule.require.find((wanted) =>
      !NEEDS_NO_CHECK.includes(wanted) && !checks.some(({ predicate }) => predicate === wanted)
    );
    if (unmet) throw complain(["rules", index, "require"], `no check shows ${unmet}`, 'declare one under "checks"');
    const stranger = rule.approvers?.find((name) => !humans.includes(name));
    if (stranger) {
      throw complain(
        ["rules", index, "approvers"],
        `${stranger} is no human of the roster`,
        suggestion(stranger, humans),
      );
    }
  }
  if (minChangedLines !== undefined && !checks.some(({ coverage }) => coverage)) {
    throw complain(["minChangedLines"], "no check measures coverage", 'give a test check a "coverage" format');
  }
}
