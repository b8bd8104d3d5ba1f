// Coverage inside a project, where reads are recorded and the graph can say what is expected.

import {
  moduleNamed,
  openProject,
  openSession,
  type ProjectOptions,
  projectPath,
  type Session,
} from "../../gate/io/mod.ts";
import { entryAt } from "../../host/disk/mod.ts";
import { join } from "../../host/libraries/os_path.ts";
import { childOf, foldersAbove, sortedSet, treeMatcher } from "../../host/mod.ts";
import { type Expectation, globsOf } from "../contract.ts";
import { isFolderAt, listFolder } from "../io/listing.ts";
import { readerOf } from "../io/reads.ts";
import { literalStart } from "../permits/resource.ts";
import type { AdmissionPolicy } from "../reads/admission.ts";
import { type Coverage, expectFiles, judgeCoverage } from "../reads/coverage.ts";
import { coverSeries, type Reader, sightingsOf } from "./coverage.ts";

/** Whose reads to count. */
export interface CoverReadsOptions extends ProjectOptions {
  readonly reader: string;
  /** A source that these rules exclude earns no coverage. */
  readonly admission?: AdmissionPolicy;
}

/** How much of an expected set an identity has read, as it is now. A series' folder starts at `cwd`. */
export async function coverReads(expectation: Expectation, options: CoverReadsOptions): Promise<Coverage> {
  const session = await openSession(await openProject(options));
  const reader = readerOf(session, options.reader);
  const known = [...reader.known, ...session.change.before.snapshot.files.keys()];
  const placed = expectation.kind !== "series" ? expectation : {
    ...expectation,
    folder: projectPath(session.repo, expectation.folder, (path) => isFolderAt(join(session.repo.root, path))),
  };
  return coverExpectation(session, placed, { ...reader, known, admission: options.admission });
}

/** The coverage of an expectation by a reader. */
export function coverExpectation(session: Session, expectation: Expectation, reader: Reader): Coverage {
  if (expectation.kind === "series") return coverSeries(expectation, reader);
  const globs = globsOf(expectation);
  const paths = sortedSet([...filesExpected(session, expectation), ...reader.known.filter(treeMatcher(globs))]);
  // A glob that matches nothing is itself a gap: it may be mistyped, or its files may never have come.
  const absent = globs.filter((glob) => !glob.startsWith("!") && !paths.some(treeMatcher([glob])));
  const expected = expectFiles(titleOf(expectation), paths, absent);
  return judgeCoverage(expected, sightingsOf(paths, reader));
}

function titleOf(expectation: Expectation): string {
  if (expectation.kind === "cone") return `files in the cone of ${expectation.module}`;
  return expectation.kind === "change" ? "changed files" : "required files";
}

/** The files that an expectation stands for now. Of the graph's, those with nothing to read are left out. */
export function filesExpected(session: Session, expectation: Expectation): string[] {
  const { after, impact } = session.change;
  const hasContent = (path: string): boolean => {
    const info = entryAt(join(session.repo.root, path));
    return info !== undefined && info.isFile &&
      (info.size > 2 || after.snapshot.read(path)?.some((byte) => byte > 32) === true);
  };
  if (expectation.kind === "change") return impact.changedFiles.filter(hasContent);
  if (expectation.kind !== "cone") return filesMatching(session, globsOf(expectation));
  const { files } = after.modules.get(moduleNamed(after, expectation.module))!;
  return sortedSet(after.reachedFrom(files)).filter(hasContent);
}

/**
 * The files on disk that globs match, ignored ones such as `.env` too. A folder in which git sees nothing, such as
 * a cache, is entered only if a glob starts in it.
 */
export function filesMatching({ repo, change }: Session, globs: readonly string[]): string[] {
  const { files } = change.after.snapshot;
  const seenByGit = new Set(files.keys().flatMap(foldersAbove));
  const matches = treeMatcher(globs);
  const found = globs.filter((glob) => !glob.startsWith("!")).map(literalStart).flatMap((start) => {
    const location = join(repo.root, start);
    if (!isFolderAt(location)) return entryAt(location) ? [start] : [];
    const wanted = (path: string, isFolder: boolean): boolean =>
      !isFolder || !seenByGit.has(start) || seenByGit.has(childOf(start, path));
    return listFolder(location, wanted).paths.map((path) => childOf(start, path));
  });
  return sortedSet([...found, ...files.keys()].filter(matches));
}
