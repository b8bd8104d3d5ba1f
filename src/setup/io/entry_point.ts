// How this very Assay is started again: by a hook, on a teammate's machine, or in CI.

import { entryAt } from "../../host/disk/mod.ts";
import { repositoryAt, resolveCommit, tryGit } from "../../host/git/mod.ts";
import { join, resolve, sep } from "../../host/libraries/os_path.ts";
import { entryPointOf, npmFolderOf, PACKAGE_NAME, PINNED_PACKAGE, VERSION } from "../../host/mod.ts";

/** A commit of Assay on GitHub. */
export interface OwnCommit {
  /** As OWNER/REPO. */
  readonly repository: string;
  readonly commit: string;
}

/** The command of the npm package. Deno's permissions follow its words, and then Assay's arguments. */
export interface NpmCommand {
  readonly words: readonly string[];
  /** What it takes for the words to work on another machine, if `npm install` in the project is not enough. */
  readonly note?: string;
}

/** As much of a package.json as is read here. */
interface Manifest {
  readonly repository?: { readonly url: string };
  readonly gitHead?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const NPM_FOLDER = npmFolderOf(import.meta.url);

/** What `deno run` is given to start this very Assay. */
export function entryPoint(): string {
  if (NPM_FOLDER) return `${NPM_FOLDER}/mod.js`;
  const isPublished = entryPointOf(import.meta.url) === PINNED_PACKAGE;
  return isPublished ? PINNED_PACKAGE : entryPointOf(new URL("../../../cli.ts", import.meta.url).href);
}

/** If this Assay is the npm package: how to start it in a project, with no path of this machine. */
export function npmCommand(project: string, folder = NPM_FOLDER): NpmCommand | undefined {
  if (!folder) return undefined;
  const installer = resolve(folder.slice(0, folder.indexOf("/node_modules/") + 1));
  if ((project + sep).startsWith(join(installer, sep))) return { words: ["npx", "--no-install", "assay"] };
  if (installer.split(sep).at(-2) === "_npx") return npxCommand(installer);
  return { words: ["assay"], note: "these files start `assay`, which each teammate must install as you did" };
}

/** `npx` installs into a folder of its cache, and notes there where it got the package. */
function npxCommand(cache: string): NpmCommand {
  const source = manifestIn(cache).dependencies?.[PACKAGE_NAME] ?? "";
  const from = (spec: string): string[] => ["npx", "--yes", `--package=${spec}`, "assay"];
  if (!source.startsWith("file:")) return { words: from(source.includes(":") ? source : `${PACKAGE_NAME}@${VERSION}`) };
  const tarball = resolve(cache, source.slice("file:".length)).replaceAll(sep, "/");
  return { words: from(tarball), note: `these files start ${tarball}, on this machine` };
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
