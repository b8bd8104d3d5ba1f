import { parsePolicy, POLICY_FILE } from "../../gate/mod.ts";
import { buildGraph, DEFAULT_GRAPH_SETTINGS, type Graph } from "../../graph/mod.ts";
import { openRepository, type Repository, tryGit } from "../../host/git/mod.ts";
import { AssayError, decodeText, memoize, once } from "../../host/mod.ts";
import { snapshotWorkingTree } from "../../snapshot/io/mod.ts";
import type { ChangeView } from "../change/view.ts";
import type { Engines } from "../engine.ts";
import { type CodeView, Inconclusive, NotGranted, type World } from "../kind.ts";
import { type Folder, pathWithin, projectRootAround } from "./folder.ts";
import { plainSnapshot } from "./plain_snapshot.ts";
import { diskSource } from "./source.ts";

/** What a caller has, or knows how to get, of the project in which claims are judged. */
export interface AtHand {
  graph?(): Graph | Promise<Graph>;
  change?(): ChangeView | Promise<ChangeView>;
}

/** The real world, as seen from a folder. Each file is hashed once. */
export function worldAt(
  folder: Folder,
  allowCode: boolean,
  engines: Engines,
  { graph, change }: AtHand & Required<Pick<AtHand, "change">>,
): World {
  const repository = once(() => repositoryAround(folder.cwd));
  return {
    allowCode,
    engines,
    open: memoize(async (path) => await diskSource(path, await folder.locate(path))),
    code: once(async () => await codeView(folder, await repository(), graph)),
    change: once(async () => {
      const repo = await repository();
      if (repo instanceof Inconclusive) throw repo;
      await folder.locate(repo.root);
      try {
        return await change();
      } catch (error) {
        throw error instanceof AssayError ? new Inconclusive(`${error.message}: ${error.hint}`) : error;
      }
    }),
    async git(args) {
      const repo = await repository();
      if (repo instanceof Inconclusive) throw repo;
      return await tryGit(repo, args);
    },
    timeLimit,
  };
}

async function repositoryAround(cwd: string): Promise<Repository | Inconclusive> {
  if (Deno.permissions.querySync({ name: "run", command: "git" }).state !== "granted") {
    return new NotGranted("git", "--allow-run=git");
  }
  try {
    return await openRepository(cwd);
  } catch (error) {
    if (error instanceof AssayError) return new Inconclusive(`${error.message}: ${error.hint}`);
    throw error;
  }
}

async function codeView(
  folder: Folder,
  repo: Repository | Inconclusive,
  given?: () => Graph | Promise<Graph>,
): Promise<CodeView> {
  const start = await folder.locate(".");
  const root = repo instanceof Inconclusive ? projectRootAround(start) ?? start : repo.root;
  await folder.locate(root);
  return {
    graph: await given?.() ?? await graphAt(root, repo),
    async nameOf(path) {
      const name = pathWithin(root, await folder.locate(path));
      if (name === undefined) throw new Inconclusive(`${path} is outside the project at ${root}`);
      return name;
    },
  };
}

async function graphAt(root: string, repo: Repository | Inconclusive): Promise<Graph> {
  const snapshot = repo instanceof Inconclusive ? plainSnapshot(root) : await snapshotWorkingTree(repo);
  const policy = snapshot.read(POLICY_FILE);
  return buildGraph(snapshot, policy ? parsePolicy(decodeText(policy)).graph : DEFAULT_GRAPH_SETTINGS);
}

function timeLimit(seconds: number): () => void {
  const end = performance.now() + seconds * 1000;
  return () => {
    if (performance.now() > end) throw new Inconclusive(`gave up after ${Math.round(seconds)} seconds`);
  };
}
