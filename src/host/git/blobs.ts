import { decodeText } from "../text.ts";
import { gitFailure, missingContent, spawnGit, tryGit } from "./git.ts";
import { encodePath } from "./output.ts";
import type { Repository } from "./repository.ts";
import { treeEntries } from "./tree.ts";

const NEWLINE = 10;

/** Takes in content piece by piece, and makes something of it. */
export interface Sink<Result> {
  write(piece: Uint8Array): void;
  close(): Result;
}

/** Reads blobs, named by id or as "commit:path" with a path of the project. Undefined for any that is not there. */
export async function readBlobs(repo: Repository, names: readonly string[]): Promise<(Uint8Array | undefined)[]> {
  return streamBlobs(repo, await Promise.all(names.map((name) => batchName(repo, name))), byteSink);
}

/** A file as a commit has it. Undefined only if the commit has no such file: content that the clone lacks throws. */
export async function readFileAt(repo: Repository, commit: string, path: string): Promise<Uint8Array | undefined> {
  const [content] = await readBlobs(repo, [`${commit}:${path}`]);
  if (content === undefined && (await listTree(repo, commit, path)).has(path)) throw missingContent(path);
  return content;
}

/** The id of each file that a commit has below a folder, by its path from the project's root. */
export async function listTree(repo: Repository, commit: string, folder: string): Promise<Map<string, string>> {
  const files = [...await treeEntries(repo, commit, folder)].filter(([, { kind }]) => kind !== "submodule");
  return new Map(files.map(([path, { objectId }]) => [path, objectId]));
}

/** A sink that keeps all of the content. */
export function byteSink(size: number): Sink<Uint8Array> {
  const bytes = new Uint8Array(size);
  let filled = 0;
  return {
    write(piece) {
      bytes.set(piece, filled);
      filled += piece.length;
    },
    close: () => bytes,
  };
}

/** Pours each blob into a sink of its own, all from one git process. Undefined for a name that is no blob. */
export async function streamBlobs<Result>(
  repo: Repository,
  names: readonly string[],
  openSink: (size: number, name: string) => Sink<Result>,
): Promise<(Result | undefined)[]> {
  if (names.length === 0) return [];
  const args = ["cat-file", "--buffer", "--batch=%(objecttype) %(objectsize)"];
  const child = spawnGit(repo, args, { stdin: encodePath(`${names.join("\n")}\n`) });
  const parser = parseBatch(names, openSink);
  let step = parser.next();
  const parse = async (): Promise<void> => {
    for await (const chunk of child.stdout) step = parser.next(chunk);
  };
  const [{ success }, stderr] = await Promise.all([child.status, Array.fromAsync(child.stderr), parse()]);
  if (!success || !step.done) throw gitFailure(args, stderr.map((chunk) => decodeText(chunk)).join(""));
  return step.value;
}

/** Parses "TYPE SIZE\nCONTENT\n" or "NAME missing\n" for each name. It yields when it needs the next chunk. */
function* parseBatch<Result>(
  names: readonly string[],
  openSink: (size: number, name: string) => Sink<Result>,
): Generator<void, (Result | undefined)[], Uint8Array> {
  let rest: Uint8Array = new Uint8Array();

  function* line(): Generator<void, string, Uint8Array> {
    let text = "";
    for (; !rest.includes(NEWLINE); rest = yield) text += String.fromCharCode(...rest);
    const end = rest.indexOf(NEWLINE);
    text += String.fromCharCode(...rest.subarray(0, end));
    rest = rest.subarray(end + 1);
    return text;
  }

  function* pour(size: number, sink: Sink<Result> | undefined): Generator<void, void, Uint8Array> {
    for (; rest.length < size; rest = yield) {
      sink?.write(rest);
      size -= rest.length;
    }
    sink?.write(rest.subarray(0, size));
    rest = rest.subarray(size);
    yield* line();
  }

  const results: (Result | undefined)[] = [];
  for (const name of names) {
    const [, type, size] = /^(\w+) (\d+)$/.exec(yield* line()) ?? [];
    const sink = type === "blob" ? openSink(Number(size), name) : undefined;
    if (type !== undefined) yield* pour(Number(size), sink);
    results.push(sink?.close());
  }
  return results;
}

/** Git reads names line by line, so one that holds a line break is looked up first. */
async function batchName(repo: Repository, name: string): Promise<string> {
  const fromRoot = name.replace(":", ":./");
  if (!/[\r\n]/.test(name)) return fromRoot;
  return (await tryGit(repo, ["rev-parse", "--verify", "--quiet", "--end-of-options", fromRoot])).stdout.trim();
}
