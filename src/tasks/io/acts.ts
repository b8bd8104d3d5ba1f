// Turns a tool call into the acts that rules speak of. This takes the disk, for links and for what a folder holds.

import { Folder, pathWithin } from "../../facts/io/mod.ts";
import type { Effects, Policy } from "../../gate/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { records, type Repository } from "../../host/git/mod.ts";
import { join, resolve, sep } from "../../host/libraries/os_path.ts";
import { AssayError, attempt, resolvePath, treeMatcher } from "../../host/mod.ts";
import { type Act, SECRET_HOMES } from "../permits/exposure.ts";
import { type Implied, impliedBy } from "../permits/implied.ts";
import { NO_RULES } from "../permits/judge.ts";
import { addressOf, literalStart, type Resource, touches } from "../permits/resource.ts";
import { commandsOf } from "../permits/shell_line.ts";

/** Where a call is made. Its paths start at `cwd`, which may lie outside the project. */
export interface CallPlace {
  readonly repo: Repository;
  readonly policy: Policy;
  readonly cwd: string;
}

/** After a folder's path, this stands for the folder and the files below it. */
const ALL_BELOW = /[/\\]\*\*$/;

/** All that a call does, as far as it can be told. */
export async function actsOf(effect: string, resource: string | undefined, place: CallPlace): Promise<Act[]> {
  const acts = (resources: readonly Resource[]): Act[] => resources.map((resource) => ({ effect, resource }));
  if (!resource) return acts([{ kind: "any" }]);
  if (effect === "fetch" || effect === "send") return acts([addressOf(resource)]);
  if (effect === "run") {
    const implied = await Promise.all(impliedBy(resource).map((each) => actsImplied(each, place)));
    return [...acts(commandsOf(resource)), ...implied.flat().map(asImplied)];
  }
  if (resource.startsWith("env:")) return acts([{ kind: "variable", name: resource.slice("env:".length) }]);
  const path = resource.replace(ALL_BELOW, "") || "/";
  const below = path !== resource || effect === "destroy" ? acts(await guardedBelow(effect, path, place)) : [];
  return [...acts(await spellingsOf(path, place)), ...path === resource ? below.map(asImplied) : below];
}

function asImplied(act: Act): Act {
  return { ...act, implied: true };
}

async function actsImplied(implied: Implied, place: CallPlace): Promise<Act[]> {
  if (implied.kind === "command") return [{ effect: "run", resource: implied }];
  if (implied.kind === "signer") {
    const { name } = implied;
    const roles = name === undefined ? ["human"] : place.policy.identities.get(name)?.roles ?? [];
    return [{ effect: "run", resource: { kind: "signer", name, roles } }];
  }
  // An operand may be no path at all, such as a script for sed. Then the system may refuse to look it up.
  const changed = await filesChanged(implied, place).catch((error) => {
    if (error instanceof Deno.errors.NotCapable || error instanceof AssayError) throw error;
    return [];
  });
  return changed.map((resource) => ({ effect: implied.effect, resource }));
}

async function filesChanged(
  { effect, path, names }: Implied & { kind: "file" },
  place: CallPlace,
): Promise<Resource[]> {
  const isFolder = path.endsWith("/") || entryAt(resolve(place.cwd, path))?.isDirectory;
  const paths = names && isFolder ? names.map((name) => `${path}/${name}`) : [path];
  const named = (await Promise.all(paths.map((each) => spellingsOf(each, place)))).flat();
  if (/[*?{]/.test(path)) return [...named, ...await guardedBelow(effect, literalStart(path), place, path)];
  return effect === "destroy" ? [...named, ...await guardedBelow(effect, path, place)] : named;
}

/** A path as rules see it: where its links lead, and also as it was written if that is in the project. */
async function spellingsOf(path: string, { repo: { root }, cwd }: CallPlace): Promise<Resource[]> {
  const [, home, below] = /^(~[\w.-]*)(?:[/\\](.*))?$/s.exec(path) ?? [];
  if (home) {
    const path = resolvePath(".", below?.replaceAll("\\", "/") ?? ".");
    return [path === undefined ? { kind: "any" } : { kind: "path", path: path === "." ? home : `${home}/${path}` }];
  }
  const real = await new Folder(cwd).locate(path);
  const written = pathWithin(root, resolve(cwd, path));
  return [...new Set([ruledPath(root, real), ...written ? [written] : []])].map((path) => ({ kind: "path", path }));
}

/** A location from the project's root, or absolute if it lies outside. */
export function ruledPath(root: string, location: string): string {
  return pathWithin(root, location) ?? location.replaceAll(sep, "/");
}

/** One of the project's files below a folder for each pattern that the rules care about. A shell's glob narrows them. */
async function guardedBelow(effect: string, path: string, place: CallPlace, glob?: string): Promise<Resource[]> {
  const { repo, policy: { effects = NO_RULES }, cwd } = place;
  const patterns = patternsFor(effect, effects);
  if (patterns.length === 0 || path.startsWith("~")) return [];
  const real = await new Folder(cwd).locate(path);
  const folder = pathWithin(real, repo.root) ? "." : pathWithin(repo.root, real);
  if (folder === undefined || !entryAt(real)?.isDirectory) return [];

  const listing = await repo.git(["ls-files", "-zco", "--exclude-standard", "--", `:(literal)${folder}`]);
  // A search passes over what git ignores, and nothing else does.
  const unlisted = effect === "read" ? [] : patterns.map((pattern) => pattern.replace(/^\*\*\//, ""))
    .filter((path) => attempt(() => entryAt(join(repo.root, path))));
  const isMeant = glob === undefined
    ? () => true
    : shellMatcher(glob.replace(/^\.\//, "").slice(path === "." ? 0 : path.length));
  const files = [...records(listing, "\0"), ...unlisted].filter((file) => {
    const below = pathWithin(real, join(repo.root, file));
    return below !== undefined && isMeant(below);
  });
  const found = patterns.flatMap((pattern) => files.find((path) => touches(pattern, { kind: "path", path })) ?? []);
  return [...new Set(found)].map((path) => ({ kind: "path", path }));
}

function patternsFor(effect: string, { mode, rules, sensitive = [], untrusted = [] }: Effects): string[] {
  const denied = rules.filter(({ decision, effects }) =>
    decision === "deny" && (effects?.some((each) => each === effect) ?? true)
  );
  const exposing = effect === "read" && mode !== "deny-only" ? [...sensitive, ...untrusted, ...SECRET_HOMES] : [];
  return [...denied.flatMap(({ resources = [] }) => resources), ...exposing];
}

/** A shell's wildcard does not match the dot that a name starts with. */
function shellMatcher(glob: string): (path: string) => boolean {
  return treeMatcher([glob.replace(/^\//, "").replace(/(?<=^|\/)\*+/g, "{,[!.]*}")]);
}
