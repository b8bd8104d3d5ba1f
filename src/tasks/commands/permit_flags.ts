// Judges Deno's permission flags, and works out the narrowest ones for a contract.

import { pathWithin, projectRootAround } from "../../facts/io/mod.ts";
import { openProject, openSession, type ProjectOptions } from "../../gate/io/mod.ts";
import type { Effects } from "../../gate/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { join, resolve } from "../../host/libraries/os_path.ts";
import { childOf, folderOf, memoize } from "../../host/mod.ts";
import type { Journal } from "../../ledger/io/mod.ts";
import { type Contract, expectationsOf } from "../contract.ts";
import { checkContract } from "../contract_schema.ts";
import { ruledPath } from "../io/acts.ts";
import { listFolder } from "../io/listing.ts";
import { SECRET_HOMES } from "../permits/exposure.ts";
import { actsOfGrants, type FlagWorld, parseFlags, type Reach } from "../permits/flags.ts";
import { type Actor, judgeActs, NO_RULES, type Permit } from "../permits/judge.ts";
import { narrowestFlags } from "../permits/narrowest_flags.ts";
import { isOutside, literalStart, touches } from "../permits/resource.ts";
import { filesExpected } from "./project_coverage.ts";
import { findTask } from "./task.ts";

/** Whose flags they are. */
export interface PermitFlagsOptions extends ProjectOptions, Actor {}

/** A set of flags, and the decision on all that they allow. */
export interface FlagsPermit extends Permit {
  readonly flags: readonly string[];
}

/**
 * Judges Deno permission flags for a program started in `cwd`. Outside a project, only the rule of two applies.
 *
 * @example
 * ```ts
 * import { permitFlags } from "@assay/cli/tasks";
 *
 * const { proceed } = await permitFlags(["--allow-read=shop"]);
 * console.log(proceed); // true
 * ```
 */
export async function permitFlags(flags: readonly string[], options: PermitFlagsOptions = {}): Promise<FlagsPermit> {
  const grants = parseFlags(flags);
  const cwd = await Deno.realPath(options.cwd ?? ".");
  const project = projectRootAround(cwd) === undefined ? undefined : await openProject(options);
  const effects = rulesForFlags(project?.policy.effects ?? NO_RULES);
  const acts = actsOfGrants(grants, worldAt(project?.repo.root ?? cwd, cwd, effects));
  return { ...judgeActs(acts, options, effects), flags };
}

/** The narrowest flags for a contract, or for the declared task of that name, run from the project's root. */
export async function permitContract(task: string | object, options: PermitFlagsOptions = {}): Promise<FlagsPermit> {
  const given = typeof task === "string" ? undefined : checkContract(task);
  const needsGraph = (contract: Contract): boolean =>
    expectationsOf(contract).some(({ kind }) => kind === "cone" || kind === "change");
  const session = given && !needsGraph(given) ? undefined : await openSession(await openProject(options));
  const declared = ({ ledger }: Journal): Contract => findTask(ledger, task as string).agreed.contract;
  const contract = given ?? declared(session!.journal);
  const flags = narrowestFlags(contract, (expectation) => filesExpected(session!, expectation));
  const cwd = projectRootAround(resolve(options.cwd ?? ".")) ?? options.cwd;
  return permitFlags(flags, { ...options, cwd, worker: contract.worker });
}

/** Flags are a sandbox, so all that they allow counts, and the rule of two holds, even where rules only deny. */
function rulesForFlags(effects: Effects): Effects {
  if (effects.mode !== "deny-only") return effects;
  return { ...effects, mode: "enforce", rules: [...effects.rules, { name: "no rule denies it", decision: "allow" }] };
}

function worldAt(root: string, cwd: string, effects: Effects): FlagWorld {
  const denied = effects.rules.flatMap(({ decision, resources = [] }) => decision === "deny" ? resources : []);
  const declared = [...denied, ...effects.sensitive ?? [], ...effects.untrusted ?? []];
  const named = [".git", ...declared.filter((glob) => !glob.startsWith("env:")).map(literalStart)];
  const guards = [...declared, ...SECRET_HOMES];
  const isGuarded = (path: string): boolean => guards.some((glob) => touches(glob, { kind: "path", path }));

  const guardedBelow = (folder: string): Reach[] => {
    const location = resolve(root, folder);
    const namedBelow = named.filter((path) => pathWithin(location, resolve(root, path))).map((path) => ({ path }));
    // What lies outside the project may be the whole disk, and is sensitive in any case.
    if (isOutside(folder)) return [...namedBelow, ...pathWithin(location, root) ? guardedBelow(".") : []];
    return [...namedBelow, ...reachOf(root, folder).filter(({ path, target }) => target ?? isGuarded(path))];
  };
  return { normalise: (path) => ruledPath(root, resolve(cwd, path)), guardedBelow: memoize(guardedBelow) };
}

/** The files and links in a folder of the project. */
function reachOf(root: string, folder: string): Reach[] {
  const links: Reach[] = [];
  const isPlain = (name: string): boolean => {
    const path = name === "." ? folder : childOf(folder, name);
    if (!entryAt(join(root, path))?.isSymlink) return true;
    links.push({ path, target: ruledPath(root, resolve(root, folderOf(path), Deno.readLinkSync(join(root, path)))) });
    return false;
  };
  const names = isPlain(".") ? listFolder(join(root, folder), (name) => name !== ".git" && isPlain(name)).paths : [];
  return [...links, ...names.map((name) => ({ path: childOf(folder, name) }))];
}
