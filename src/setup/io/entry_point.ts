// How this very Assay is started again: by a hook, on a teammate's machine, or in CI.

import { pathWithin } from "../../facts/io/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { repositoryAt, resolveCommit, tryGit } from "../../host/git/mod.ts";
import { basename, dirname, join, resolve, sep } from "../../host/libraries/os_path.ts";
import { entryPointOf, npmFolderOf, PACKAGE_NAME, PINNED_PACKAGE, VERSION } from "../../host/mod.ts";

/** A commit of Assay on GitHub. */
export interface OwnCommit {
  /** As OWNER/REPO. */
  readonly repository: string;
  readonly commit: string;
}

/** How a line that is committed starts Assay. */
export interface OwnCommand {
  /** The words that start it with these permissions of Deno's. */
  start(grants: readonly string[]): string[];
  /** Why the line may not work for a teammate. */
  readonly note?: string;
}

/** As much of a package.json as is read here. */
interface Manifest {
  readonly repository?: { readonly url: string };
  readonly gitHead?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const NPM_FOLDER = npmFolderOf(import.meta.url);

/** A repository's own deno.json could otherwise put any code in Assay's place. */
const DENO_RUN = ["deno", "run", "--no-config", "--no-lock"];

/** How to start this very Assay. One that the project installs counts only if the project's folder is given. */
export function ownCommand(project?: string): OwnCommand {
  if (NPM_FOLDER) return npmCommand(resolve(NPM_FOLDER.slice(0, NPM_FOLDER.indexOf("/node_modules/") + 1)), project);
  const entry = entryPoint();
  return {
    start: (grants) => [...DENO_RUN, ...grants, entry],
    note: entry === PINNED_PACKAGE ? undefined : onThisMachine(entry),
  };
}

/** What `deno run` is given, unless this is the npm package. */
function entryPoint(): string {
  const isPublished = entryPointOf(import.meta.url) === PINNED_PACKAGE;
  return isPublished ? PINNED_PACKAGE : entryPointOf(new URL("../../../cli.ts", import.meta.url).href);
}

/** `owner` is the folder whose node_modules holds the package. */
function npmCommand(owner: string, project: string | undefined): OwnCommand {
  if (project && pathWithin(owner, project)) return launcher(["npx", "--no-install", "assay"]);
  if (basename(dirname(owner)) !== "_npx") {
    return launcher(["assay"], "these files start `assay`, which each teammate must install as you did");
  }
  // This is a folder of npx's cache, where it notes where it got the package.
  const source = manifestIn(owner).dependencies?.[PACKAGE_NAME] ?? "";
  const tarball = source.startsWith("file:") ? resolve(owner, source.slice(5)).replaceAll(sep, "/") : undefined;
  const spec = tarball ?? (source.includes(":") ? source : `${PACKAGE_NAME}@${VERSION}`);
  return launcher(["npx", "--yes", `--package=${spec}`, "assay"], tarball && onThisMachine(tarball));
}

/** The npm package's command takes Deno's permissions before all else. */
function launcher(words: readonly string[], note?: string): OwnCommand {
  return { start: (grants) => [...words, ...grants], note };
}

function onThisMachine(path: string): string {
  return `these files start ${path}, on this machine`;
}

/** The commit that this Assay was cloned or packed from, if that is on GitHub. */
export async function ownCommit(): Promise<OwnCommit | undefined> {
  if (NPM_FOLDER) {
    const { repository, gitHead } = manifestIn(NPM_FOLDER);
    return commitOn(repository?.url, gitHead);
  }
  const own = import.meta.dirname && repositoryAt(resolve(import.meta.dirname, "../../.."));
  if (!own || !entryAt(join(own.root, "action.yml"))) return undefined;
  return commitOn((await tryGit(own, ["config", "remote.origin.url"])).stdout.trim(), await resolveCommit(own, "HEAD"));
}

/** Where Deno in a CI job can get this very Assay. A path on this machine is no such place. */
export async function sharedModule(): Promise<string | undefined> {
  if (/^(jsr|https):/.test(entryPoint())) return entryPoint();
  const own = NPM_FOLDER && await ownCommit();
  return own ? `https://raw.githubusercontent.com/${own.repository}/${own.commit}/cli.ts` : undefined;
}

function commitOn(remote = "", commit?: string): OwnCommit | undefined {
  const [, repository] = /github\.com[:/]([\w.-]+\/[\w.-]+?)(\.git)?\/?$/.exec(remote) ?? [];
  return repository && commit ? { repository, commit } : undefined;
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
}
