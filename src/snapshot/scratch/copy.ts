import { discardFolder, entryAt, makeTemporaryFolder, NO_ROOM_HINT } from "../../host/disk/mod.ts";
import { isEscaped, type Repository, repositoryAt } from "../../host/git/mod.ts";
import { basename, join, resolve } from "../../host/libraries/os_path.ts";
import { AssayError, childOf, folderOf, foldersAbove, messageOf, nameOf, relativePath } from "../../host/mod.ts";
import { snapshotWorkingTree } from "../io/working_tree.ts";
import { differingPaths, overlay, type Snapshot } from "../snapshot.ts";
import { scratchEnvironment } from "./environment.ts";
import { copyItems, type Item, type Link, makeLinks, type Mirror } from "./files.ts";
import { ignoredPaths, startRepository } from "./git.ts";
import { holdsDependencies, itemsToBring, linksToNeighbours, surroundingsOf } from "./installed.ts";
import { removeSources, type ScratchTree, writeSources } from "./sources.ts";

/** Where a program runs in a scratch copy. */
export interface Scratch {
  readonly root: string;
  /** What to set for a program that runs there, so that it loads the copy's code. */
  readonly env: Record<string, string>;
}

/** A tree that no file system could hold. Unlike other trouble with a copy, this is a fact about the change. */
export class ImpossibleTree extends AssayError {}

/** What a copy was last made to hold. */
interface Held {
  readonly mirror: Mirror;
  /** The copy's own repository. */
  readonly repo: Repository;
  readonly wanted: Snapshot;
  /** How the copy hashed just then. It may differ from `wanted`, since the copy has none of the user's git settings. */
  readonly written: Snapshot;
  /** The ignored paths that came from the user's checkout. Runs made any others. */
  readonly brought: ReadonlySet<string>;
}

/**
 * A temporary copy of the project, with its git history and installed dependencies, that holds one tree after another.
 * Nothing is copied until it is first needed, and after that only files that differ. Use it with `await using`.
 */
export class ScratchCopy {
  readonly #source: Repository;
  #temporary: string | undefined;
  #held: Held | undefined;

  constructor(source: Repository) {
    this.#source = source;
  }

  /** Makes the copy hold a tree, and undoes what runs did to any file that git does not ignore. */
  async hold(tree: ScratchTree): Promise<Scratch> {
    checkPaths(tree.snapshot);
    const earlier = this.#held;
    // A copy that was left half written is never used again.
    this.#held = undefined;
    const { mirror, repo } = this.#held = await (earlier ? this.#update(earlier, tree) : this.#make(tree)).catch(
      explain,
    );
    return { root: repo.root, env: await scratchEnvironment(mirror, tree.snapshot).catch(explain) };
  }

  /** The tree that the copy holds, with all that runs have done to it since. */
  async snapshot(): Promise<Snapshot> {
    const { repo, wanted, written } = this.#held!;
    const now = await snapshotWorkingTree(repo);
    return overlay(wanted, now, differingPaths(written, now));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.#temporary) await discardFolder(this.#temporary);
  }

  async #make(tree: ScratchTree): Promise<Held> {
    const source = this.#source;
    await this[Symbol.asyncDispose]();
    const spare = this.#temporary = await makeTemporaryFolder("assay-scratch-");
    const project = source.prefix.slice(0, -1) || ".";
    const top = resolve(source.root, relativePath(project, "."));
    // Some tools name things after the checkout's folder.
    const mirror = { from: top, to: join(spare, "tree", basename(top)), spare };
    await Deno.mkdir(join(mirror.to, project), { recursive: true });
    await startRepository(mirror);

    const links = await writeSources(source, mirror, tree, [...tree.snapshot.files.keys()]);
    const beside = itemsToBring(top, [...await ignoredPaths(source), ...surroundingsOf(top, project)]);
    const installedLinks = await copyItems(mirror, beside.filter(clearOf(tree.snapshot, project)));
    // Links come last, so that nothing is written through one.
    makeLinks(mirror, [...links, ...installedLinks]);
    linksToNeighbours(top).forEach((link) => tryLink(mirror, link));
    const repo = repositoryAt(mirror.to, join(mirror.to, project))!;
    const [written, brought] = await Promise.all([snapshotWorkingTree(repo), ignoredPaths(repo)]);
    return { mirror, repo, wanted: tree.snapshot, written, brought: new Set(brought) };
  }

  async #update(held: Held, tree: ScratchTree): Promise<Held> {
    const { mirror, repo, wanted, brought } = held;
    const touched = differingPaths(held.written, await snapshotWorkingTree(repo));
    const replaced = differingPaths(wanted, tree.snapshot);
    const paths = [...new Set([...touched, ...replaced])];
    if (paths.length === 0) return held;
    // Deno cannot remove a file whose name is not UTF-8. Changed ignore rules may hide leftovers, or expose
    // dependencies.
    if (paths.some(isEscaped) || touched.some(isIgnoreFile)) return this.#make(tree);

    // What runs built from one tree, such as the classes of its tests, must not be taken for part of the next.
    // What cannot have gone stale stays, since building it again for each mutant would cost more than the tests.
    const sources = paths.map((path) => repo.prefix + path);
    const staleAt = (path: string): string[] => {
      if (nameOf(path) === "__pycache__") return bytecodeIn(mirror, path, sources);
      return overlaps(brought, path) || holdsDependencies(mirror.to, path) ? [] : [path];
    };
    const built = replaced.length > 0 ? (await ignoredPaths(repo)).flatMap(staleAt) : [];
    try {
      await removeSources(mirror, [...sources, ...built]);
    } catch {
      // On Windows, a build daemon may still hold what it built.
      return this.#make(tree);
    }
    const present = paths.filter((path) => tree.snapshot.files.has(path));
    makeLinks(mirror, await writeSources(this.#source, mirror, tree, present));
    return { ...held, wanted: tree.snapshot, written: await snapshotWorkingTree(repo) };
  }
}

/** Most neighbours have nothing to do with the project. Windows links to no system file, and to no network share. */
function tryLink(mirror: Mirror, link: Link): void {
  try {
    makeLinks(mirror, [link]);
  } catch (error) {
    if (Deno.build.os !== "windows") throw error;
  }
}

/** What Python has compiled of some sources. It tells their versions apart only by size and by the second. */
function bytecodeIn({ to }: Mirror, cache: string, sources: readonly string[]): string[] {
  const moduleOf = (path: string): string => nameOf(path).split(".")[0]!;
  const modules = new Set(sources.filter((path) => folderOf(path) === folderOf(cache)).map(moduleOf));
  if (modules.size === 0 || !entryAt(join(to, cache))?.isDirectory) return [];
  return [...Deno.readDirSync(join(to, cache))].map(({ name }) => childOf(cache, name))
    .filter((path) => modules.has(moduleOf(path)));
}

function isIgnoreFile(path: string): boolean {
  return basename(path) === ".gitignore";
}

/** Whether a path is one of these, or lies above or below one. */
function overlaps(paths: ReadonlySet<string>, path: string): boolean {
  return [path, ...foldersAbove(path)].some((each) => paths.has(each)) ||
    paths.values().some((each) => each.startsWith(`${path}/`));
}

/** Where an ignored file and the snapshot want the same path, the snapshot has it. */
function clearOf({ files }: Snapshot, project: string): (item: Item) => boolean {
  const taken = new Set(files.keys().map((name) => childOf(project, name)));
  const folders = new Set(taken.values().flatMap(foldersAbove));
  return ({ path }) => !taken.has(path) && !folders.has(path) && !foldersAbove(path).some((above) => taken.has(above));
}

function checkPaths({ files }: Snapshot): void {
  for (const path of files.keys()) {
    const inTheWay = foldersAbove(path).find((folder) => files.has(folder));
    if (inTheWay) {
      throw new ImpossibleTree(
        `Cannot make a scratch copy: "${inTheWay}" would be both a file and a folder`,
        "give the new one another name, or have a person approve the change",
      );
    }
  }
}

function explain(error: unknown): never {
  if (error instanceof AssayError || error instanceof Deno.errors.NotCapable) throw error;
  throw new AssayError(`Cannot make a scratch copy: ${messageOf(error)}`, NO_ROOM_HINT, { cause: error });
}
