// Finds the imports that work only here, because they lead to files that git ignores.

import type { Graph, Step } from "../../graph/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { records, type Repository } from "../../host/git/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { decodeText, nameOf } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";

/** What package managers and compilers fill by themselves, in any checkout. */
const INSTALLED = /^(node_modules|vendor|target|__pycache__|site-packages|venv|\..*)$/;
const WORD = /[\p{L}\p{N}_]+/gu;

/** The imports of ignored files that a change brings, one for each such file. Those that the base has too are left out. */
export async function newIgnoredImports(repo: Repository, { before, after, impact }: Change): Promise<Step[]> {
  const edited = impact.changedFiles.filter((path) => after.languageOf(path));
  const removed = impact.changedFiles.filter((path) => !after.snapshot.files.has(path));
  if (edited.length + removed.length === 0) return [];
  // Building a second graph is slow, so it gets only those ignored paths whose names occur in the change.
  const texts = [...removed, ...edited.map((path) => decodeText(after.snapshot.read(path) ?? new Uint8Array()))];
  const spelled = new Set(texts.flatMap((text) => text.match(WORD) ?? []));
  const isSpelled = (path: string): boolean => spelled.has(nameOf(path).match(WORD)?.[0] ?? "");
  const candidates = (await ignoredPaths(repo, isSpelled)).filter((path) => !after.snapshot.files.has(path));
  if (candidates.length === 0) return [];

  const found = importsOf(candidates, after, impact.affectedFiles);
  if (found.length === 0) return [];
  const neverCommitted = candidates.filter((path) => !before.snapshot.files.has(path));
  const known = new Set(importsOf(neverCommitted, before, [...before.snapshot.files.keys()]).map(({ to }) => to));
  return [...Map.groupBy(found.filter(({ to }) => !known.has(to)), ({ to }) => to).values()].map(([first]) => first!);
}

function importsOf(ignored: readonly string[], graph: Graph, importers: readonly string[]): Step[] {
  const [whole, targets] = [graph.withEmptyFiles(ignored), new Set(ignored)];
  const reaching = whole.reaching(ignored);
  return importers.filter((path) => reaching.has(path) && graph.snapshot.files.has(path)).flatMap(whole.stepsFrom)
    .filter(({ kind, to, through }) =>
      targets.has(to) && (kind === "import" || kind === "include") && !through?.startsWith("everything")
    );
}

/** The ignored files of which the name, or that of an ignored folder around them, is wanted. */
async function ignoredPaths(repo: Repository, isWanted: (path: string) => boolean): Promise<string[]> {
  const listing = await repo.git(["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const filesAt = (path: string): string[] => {
    const place = join(repo.root, path);
    if (INSTALLED.test(nameOf(path))) return [];
    if (!entryAt(place)?.isDirectory) return [path];
    const names = [...Deno.readDirSync(place)].map(({ name }) => name);
    return names.includes("pyvenv.cfg") ? [] : names.flatMap((name) => filesAt(`${path}/${name}`));
  };
  // Git also lists a folder that is not ignored itself, if all that it holds is.
  return [...new Set(records(listing).map((path) => path.replace(/\/$/, "")).filter(isWanted).flatMap(filesAt))];
}
