// Coverage of files on disk. It needs no repository, and no permission but to read.

import { entryAt } from "../../host/disk/mod.ts";
import { basename, resolve } from "../../host/libraries/os_path.ts";
import { AssayError, childOf, isWithin, relativePath, sortedSet, treeMatcher } from "../../host/mod.ts";
import type { SeriesExpectation } from "../contract.ts";
import { isFolderAt, listFolder, obstacleAt } from "../io/listing.ts";
import type { AdmissionPolicy } from "../reads/admission.ts";
import { type Coverage, judgeCoverage, type Sightings } from "../reads/coverage.ts";
import { expectSeries } from "../reads/expect_series.ts";
import type { Question } from "../reads/request.ts";
import { admitAll, isClutter, pathFrom } from "./admission.ts";

/** What a harness knows of a reader. Its paths start at `base`. */
export interface Reader {
  readonly base: string;
  /** Files that were once there. One that is gone now was removed, not absent. */
  readonly known: readonly string[];
  readonly admission?: AdmissionPolicy;
  hasRead(path: string): "read" | "changed" | "unopened";
}

/** What to expect of a folder, and what was opened. */
export interface FolderCoverageOptions extends Question {
  /** Where paths start. By default, the current folder. */
  readonly cwd?: string;
  /** Globs, from the folder, of the files to consider. */
  readonly match?: readonly string[];
  /** The files that were opened, from the folder or from `cwd`. Without it, each file that opens now counts as read. */
  readonly opened?: readonly string[];
  /** A source that these rules exclude earns no coverage. */
  readonly admission?: AdmissionPolicy;
}

/**
 * Finds the series in a folder, and says how much of it was read.
 *
 * @example
 * ```ts
 * import { coverFolder } from "@assay/cli/tasks";
 *
 * await Deno.mkdir("reports");
 * for (const month of ["01", "02", "03"]) await Deno.writeTextFile(`reports/2024-${month}.csv`, "total\n1\n");
 * const { read, required, complete } = coverFolder("reports", { opened: ["2024-01.csv"] });
 * console.log(read, required, complete); // 1 3 false
 * ```
 */
export function coverFolder(folder: string, options: FolderCoverageOptions = {}): Coverage {
  const { cwd = ".", opened, admission, ...question } = options;
  const base = resolve(cwd);
  const path = pathFrom(base, folder);
  if (!entryAt(resolve(base, path)) || !isFolderAt(resolve(base, path))) {
    throw new AssayError(`${folder} is not a folder`, "name the folder that holds the files");
  }
  const read = new Set(opened?.map((entry) => placeOpened(entry, base, path).normalize()));
  const hasRead = (file: string): "read" | "unopened" => !opened || read.has(file.normalize()) ? "read" : "unopened";
  const series = { ...question, kind: "series", folder: path } as const;
  const coverage = coverSeries(series, { base, known: [...read], admission, hasRead });
  if (!opened) return coverage;
  const named = [...coverage.items.flatMap(({ files }) => files), ...coverage.unmatched];
  const accounted = new Set(named.map((file) => childOf(path, file).normalize()));
  return { ...coverage, notFound: [...read.difference(accounted)].filter((file) => !entryAt(resolve(base, file))) };
}

/** An entry of a list of opened files may start at the current folder, at the one being checked, or just above that. */
function placeOpened(entry: string, base: string, folder: string): string {
  const written = entry.replaceAll("\\", "/");
  const places = [".", folder, `${folder}/..`].map((start) => pathFrom(base, resolve(base, start, written)));
  const inside = places.filter((path) => isWithin(folder, path));
  return [...inside, places[0]!].find((path) => entryAt(resolve(base, path))) ?? inside[0] ?? places[0]!;
}

/** The coverage of a series by a reader. Its files are named from the series' folder. */
export function coverSeries(series: SeriesExpectation, reader: Reader): Coverage {
  const { folder, match } = series;
  const location = resolve(reader.base, folder);
  const matches = match ? treeMatcher(match) : () => true;
  const { paths, cutShort } = listFolder(location, (path, isFolder) => !isClutter(path) && (isFolder || matches(path)));
  const present = new Set(paths.map((path) => path.normalize()));
  const gone = reader.known.filter((path) => isWithin(folder, path)).map((path) => relativePath(folder, path))
    .filter((path) => !present.has(path.normalize()) && !isClutter(path) && matches(path));
  const all = sortedSet([...paths, ...gone]);
  return judgeCoverage(expectSeries(all, series, basename(location)), {
    ...sightingsOf(all, reader, folder),
    cutShort,
  });
}

/** What became of each of these files, which are named from `folder`. */
export function sightingsOf(names: readonly string[], reader: Reader, folder = "."): Sightings {
  const pathOf = (name: string): string => childOf(folder, name);
  const admissions = reader.admission ? admitAll(names.map(pathOf), reader.admission, reader.base) : [];
  const decisions = new Map(admissions.map(({ path, decision }) => [path, decision]));
  return {
    needsReview: (name) => decisions.get(pathOf(name)) === "review",
    stateOf(name) {
      const path = pathOf(name);
      const obstacle = obstacleAt(resolve(reader.base, path));
      if (obstacle !== "removed" && decisions.get(path) === "excluded") return "excluded";
      return obstacle ?? reader.hasRead(path);
    },
  };
}
