// Adds to a decision what a reviewer is shown of it.

import { askGit } from "../../host/git/mod.ts";
import { memoize } from "../../host/mod.ts";
import { snapshotCommit } from "../../snapshot/io/mod.ts";
import { differingPaths } from "../../snapshot/mod.ts";
import type { Change } from "../change/change.ts";
import { dependencyChanges } from "../change/dependencies.ts";
import type { PlacedLine } from "../change/file_diffs.ts";
import { isAmong } from "../change/versions.ts";
import type { Look } from "../look/look.ts";
import type { GateReport } from "../report.ts";
import { withSteps } from "../steps.ts";
import { changedExports } from "../summary/exports.ts";
import { faultsOf } from "../summary/faults.ts";
import { countLines, markedLines } from "../summary/marked_lines.ts";
import { forgeRoot } from "../summary/permalinks.ts";
import { excerptOf, placesOf } from "../summary/places.ts";
import type { Permalinks, Place } from "../summary/summary.ts";
import { changedTests } from "../summary/tests.ts";
import { caseOf, type Session } from "./session.ts";

/** More places than anybody reads in a summary. The report's diff shows the rest. */
const MAX_EXCERPTS = 30;

/** The scanner is loaded only when there is code to show. */
const secrets = () => import("../../host/secrets/mod.ts");

/** The report with its `summary`. */
export async function summarized(session: Session, report: GateReport): Promise<GateReport> {
  const { change } = session;
  const marked = memoize((path: string) => markedLines(change, report, path));
  const shown = memoize(async (path: string) => await withoutSecrets(path, marked(path) ?? []));
  const masked = await withSecretsMasked(change, report, shown);
  // A file that is listed for its size has no part that matters more than the rest.
  const quoted = async (place: Place, index: number): Promise<Place> =>
    index >= MAX_EXCERPTS || place.reason === "size"
      ? place
      : { ...place, excerpt: excerptOf(await shown(place.path), place.spans) };
  const [places, permalinks] = await Promise.all([
    Promise.all(placesOf(masked.look ?? []).map(quoted)),
    permalinksOf(session),
  ]);
  const summary = {
    faults: faultsOf(caseOf(session), report),
    places,
    ...change.policy.review === "evidence" &&
      { lines: countLines(report.changedFiles.flatMap((path) => marked(path) ?? [])) },
    tests: await Array.fromAsync(changedTests(change, report.newTests ?? []), (test) => maskedIn(test, ["title"])),
    exports: changedExports(change),
    dependencies: await Array.fromAsync(dependencyChanges(change), (each) => maskedIn(each, ["was", "now"])),
    ...permalinks && { permalinks },
  };
  return { ...masked, summary };
}

/** The report with no secret in what its places quote. */
export async function withSecretsMasked(
  change: Change,
  report: GateReport,
  shown = memoize(async (path: string) => await shownLines(change, report, path) ?? []),
): Promise<GateReport> {
  const look = await Promise.all((report.look ?? []).map(async (each) => withoutQuotes(each, await shown(each.path))));
  return withSteps({ ...report, look });
}

/** A file's whole diff as it may be shown. Undefined unless both versions are text. */
export async function shownLines(change: Change, report: GateReport, path: string): Promise<PlacedLine[] | undefined> {
  const lines = markedLines(change, report, path);
  return lines && await withoutSecrets(path, lines);
}

/** Scans both versions here and now: the change's own scan may not have run, and it passes over the base's secrets. */
async function withoutSecrets(path: string, lines: readonly PlacedLine[]): Promise<PlacedLine[]> {
  const { MASK, secretLines } = await secrets();
  const secretIn = (side: "old" | "new"): Promise<Set<number>> =>
    secretLines(path, lines.filter((line) => line[side] !== undefined).map(({ text }) => text).join(""));
  const [was, now] = [await secretIn("old"), await secretIn("new")];
  return lines.map((line) =>
    was.has(line.old ?? 0) || now.has(line.new ?? 0) ? { ...line, text: `${MASK}\n`, masked: true } : line
  );
}

/** A detail quotes code between backticks, and may have cut a secret too short for the scanner to know it. */
async function withoutQuotes(look: Look, lines: readonly PlacedLine[]): Promise<Look> {
  const { MASK, maskSecrets } = await secrets();
  const isMasked = lines.some(({ masked, at }) => masked && isAmong(at, [look]));
  return { ...look, detail: await maskSecrets(isMasked ? look.detail.replace(/`.*`/s, MASK) : look.detail) };
}

/** Masks members that are copied from a file. A dependency's version, for one, may be an address with a token in it. */
async function maskedIn<Key extends string, T extends Partial<Record<Key, string>>>(
  item: T,
  keys: readonly Key[],
): Promise<T> {
  const { maskSecrets } = await secrets();
  const copied = keys.filter((key) => item[key] !== undefined);
  return {
    ...item,
    ...Object.fromEntries(await Array.fromAsync(copied, async (key) => [key, await maskSecrets(item[key]!)])),
  };
}

async function permalinksOf({ repo, base, change }: Session): Promise<Permalinks | undefined> {
  const { changedFiles } = change.impact;
  if (changedFiles.length === 0) return undefined;
  const root = forgeRoot(await askGit(repo, ["config", "--get", "remote.origin.url"]) ?? "", base.head, repo.prefix);
  if (!root) return undefined;
  const now = change.after.snapshot;
  const uncommitted = differingPaths(await snapshotCommit(repo, base.head, now), now);
  return { ...root, except: [...new Set([...uncommitted, ...changedFiles.filter((path) => !now.files.has(path))])] };
}
