// Where a change edits what judges it.

import { attempt, canonicalJson, listed, sortedSet } from "../../host/mod.ts";
import type { Change } from "../change/change.ts";
import { manifestsAt } from "../change/dependencies.ts";
import { changedSpans, editOf, spanOf, wholeSpan } from "../change/edits.ts";
import { roleInJudging } from "../change/file_kind.ts";
import { type Manifest, manifestReader } from "../../graph/manifests/mod.ts";
import { OBSERVED_FILE } from "../policy/observed.ts";
import type { Look } from "./look.ts";
import { observedPlace } from "./observed.ts";

/** The edits of files that judge the work, and of the sections of manifests that do. */
export function policyPlaces(change: Change): Look[] {
  return change.impact.changedFiles.flatMap((path) => {
    if (path === OBSERVED_FILE) return [observedPlace(change)];
    const role = roleInJudging(change, path);
    if (!role) return settingsPlaces(change, path);
    const detail = `this file ${role}${change.after.snapshot.files.has(path) ? "" : ", and is removed"}`;
    return changedSpans(change, path).map((span): Look => ({ reason: "policy", path, ...span, detail }));
  });
}

/** A hunk edits a section if undoing that hunk alone alters the section. */
function settingsPlaces(change: Change, path: string): Look[] {
  const manifests = manifestsAt(change, path);
  const edited = manifests ? sectionsThatDiffer(manifests.was, manifests.now) : [];
  if (!manifests || edited.length === 0) return [];
  const edit = editOf(change, path);
  const found = edit?.hunks.flatMap((hunk) => {
    const text = edit.now.lines.toSpliced(hunk.newStart, hunk.added.length, hunk.removed.join("")).join("");
    const undone = attempt(() => manifestReader(path)!(text.replaceAll("\r\n", "\n")));
    const sections = undone ? sectionsThatDiffer(undone, manifests.now) : edited;
    return sections.length > 0 ? [{ span: spanOf(edit, hunk), sections }] : [];
  });
  return (found?.length ? found : [{ span: wholeSpan(change, path), sections: edited }]).map(({ span, sections }) => (
    { reason: "policy", path, ...span, detail: `this edits ${listed(sections)}, which checks run or read` }
  ));
}

function sectionsThatDiffer({ settings: a }: Manifest, { settings: b }: Manifest): string[] {
  return sortedSet([...Object.keys(a), ...Object.keys(b)])
    .filter((name) => canonicalJson([a[name] ?? null]) !== canonicalJson([b[name] ?? null]));
}
