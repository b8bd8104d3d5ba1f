// Runs tests in a scratch copy, and sees which of the project's files they open.

import { discardFolder, makeTemporaryFolder } from "../../../host/disk/mod.ts";
import type { Repository } from "../../../host/git/mod.ts";
import { isAbsolute, join, relative, sep } from "../../../host/libraries/os_path.ts";
import { AssayError, folderOf, foldersAbove, memoize, sortedSet } from "../../../host/mod.ts";
import { captureProcess, targetAt } from "../../../host/process/mod.ts";
import type { Observation } from "../../../ledger/mod.ts";
import type { Snapshot } from "../../../snapshot/mod.ts";
import type { Scratch } from "../../../snapshot/scratch/mod.ts";
import { checkEnvironment } from "../../io/environment.ts";
import { runCheck, type RunRequest } from "../../io/run_check.ts";
import { BUILT_IN, LOG, type Recorder, strace, type Watched } from "../recorders/mod.ts";
import type { Unit } from "../units.ts";

/** No project has these, and Deno refuses to look at them without --allow-all. */
const KERNEL_FILES = /^\/(proc|sys|dev(?!\/shm\/))\//;

/** What a unit's runs showed. */
export interface Sighting {
  /** The files of the snapshot that were opened, sorted. */
  readonly opened: readonly string[];
  /** Why that may not be all, with the last of what the run printed. */
  readonly trouble?: { readonly reason: string; readonly output: string };
}

type Run = Unit["runs"][number];

const PROBE_TIMEOUT_MS = 30_000;

/** The recorders that work here. A container often has `strace`, and forbids its use. */
export async function usableRecorders(): Promise<readonly Recorder[]> {
  const folder = await makeTemporaryFolder("assay-observe-");
  try {
    const probe = { argv: ["true"], env: Deno.env.toObject(), cwd: folder, testFolder: folder, folder };
    const request = { ...probe, ...strace.instrument(probe), timeoutMs: PROBE_TIMEOUT_MS, maxBytes: 0 };
    const works = (await captureProcess(request)).exitCode === 0 && targetAt(join(folder, LOG))?.size;
    return works ? [...BUILT_IN, strace] : BUILT_IN;
  } catch (error) {
    if (!(error instanceof AssayError)) throw error;
    return BUILT_IN;
  } finally {
    await discardFolder(folder);
  }
}

/** Watches one unit after another, in a copy that holds a snapshot. */
export class Watcher {
  readonly #warm = new Set<Run["check"]>();

  constructor(
    readonly repo: Repository,
    readonly copy: Scratch,
    readonly snapshot: Snapshot,
    readonly recorders: readonly Recorder[],
    readonly signal?: AbortSignal,
  ) {}

  /** Throws if a runner is not installed. */
  async watch({ tests, runs }: Unit): Promise<Sighting> {
    const sightings: Sighting[] = [];
    for (const run of runs) {
      await this.#warmUp(run);
      const temporary = await makeTemporaryFolder("assay-observe-");
      sightings.push(await this.#record(run, tests, temporary).finally(() => discardFolder(temporary)));
    }
    const trouble = sightings.find(({ trouble }) => trouble)?.trouble;
    return { opened: sortedSet(sightings.flatMap(({ opened }) => opened)), trouble };
  }

  /** A check's first run prepares it and fills caches, for which Jest and compilers read files that no test uses. */
  async #warmUp({ check, argv }: Run): Promise<void> {
    if (this.#warm.has(check)) return;
    this.#warm.add(check);
    await this.#run({ check, commands: [argv] });
  }

  async #record({ check, argv }: Run, tests: readonly string[], temporary: string): Promise<Sighting> {
    const cwd = join(this.copy.root, check.cwd ?? ".");
    const testFolder = join(this.copy.root, folderOf(tests[0]!));
    const usual = checkEnvironment(cwd, Deno.env.toObject(), check.env, this.copy.env);
    const watching = new Map<Recorder, Watched>();
    let added = {};
    for (const recorder of this.recorders) {
      const folder = await Deno.makeTempDir({ dir: temporary });
      const watched = { argv, env: { ...usual, ...added }, cwd, testFolder, folder };
      const { files = {}, ...changes } = recorder.instrument(watched);
      for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(join(folder, name), text);
      [argv, added] = [changes.argv ?? argv, { ...added, ...changes.env }];
      watching.set(recorder, watched);
    }
    const env = { ...check.env, ...added };
    const seen = await this.#run({ check: { ...check, env }, commands: [argv], prepared: true });

    const logs = [...watching].flatMap(([recorder, watched]) =>
      logsIn(watched.folder).map((log) => ({ recorder, paths: recorder.read(log, watched) }))
    );
    const opened = logs.flatMap(({ recorder, paths }) => {
      const routines = logs.flatMap((other) => other.recorder === recorder ? [] : other.recorder.routine ?? []);
      return paths.filter((path) => !routines.some((routine) => routine.test(path))).flatMap(this.#filesBehind);
    });
    const wasWatched = logs.some(({ recorder }) => recorder.logIsProof) || tests.some((test) => opened.includes(test));
    const reason = failureOf(seen) ?? (wasWatched ? undefined : "only strace can see what its runner opens");
    return { opened, trouble: reason === undefined ? undefined : { reason, output: seen.output.tail } };
  }

  #run(request: Pick<RunRequest, "check" | "commands" | "prepared">): Promise<Observation> {
    const { copy, snapshot, signal } = this;
    return runCheck({ ...request, ...copy, snapshot, signal, trial: {} });
  }

  /** The file that a path leads to, and the link or submodule on the way. An installed link may lead to the checkout. */
  readonly #filesBehind = memoize((path: string): string[] => {
    if (!isAbsolute(path) || KERNEL_FILES.test(path) || !targetAt(path)?.isFile) return [];
    return [path, Deno.realPathSync(path)].flatMap((spelling) =>
      [this.copy.root, this.repo.root].flatMap((root) => {
        const inside = relative(root, spelling).replaceAll(sep, "/");
        return [inside, ...foldersAbove(inside)].find((at) => this.snapshot.files.has(at)) ?? [];
      })
    );
  });
}

function logsIn(folder: string): string[] {
  const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.startsWith(LOG));
  return names.map((name) => Deno.readTextFileSync(join(folder, name)));
}

/** A file that holds no test has not failed, although some runners end with an error for it. */
function failureOf({ exitCode, fault, tests }: Observation): string | undefined {
  if (fault) return fault;
  const failed = tests?.find(({ outcome }) => outcome === "failed");
  if (failed) return `${failed.id} failed`;
  return exitCode === 0 || tests?.length === 0 ? undefined : `its command ended with exit code ${exitCode}`;
}
