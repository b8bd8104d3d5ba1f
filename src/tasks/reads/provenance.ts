import { extensionOf, treeMatcher } from "../../host/mod.ts";
import type { AdmissionPolicy, Source } from "./admission.ts";
import { largest } from "./series.ts";

const VERSION = /[-_. ]+(?:v|ver|version|rev|revision)[-_. ]?(\d+)$/;

/** Lays the provenance that a policy declares over what was observed, and names each source's newer sibling. */
export function withProvenance(sources: readonly Source[], { provenance = {} }: AdmissionPolicy): Source[] {
  const declared = Object.entries(provenance).map(([glob, known]) => ({ matches: treeMatcher([glob]), known }));
  const described = sources.map((source): Source =>
    Object.assign({}, source, ...declared.filter(({ matches }) => matches(source.path)).map(({ known }) => known))
  );
  const newer = newerSiblings(described.filter(({ removed }) => !removed).map(({ path }) => path));
  return described.map((source) => ({ ...source, supersededBy: source.supersededBy ?? newer.get(source.path) }));
}

/** Siblings differ only in a version, as `plan.csv` and `plan_v2.csv` do. File times would change with each copy. */
function newerSiblings(paths: readonly string[]): Map<string, string> {
  const versions = paths.map((path) => {
    const extension = extensionOf(path);
    const stem = path.slice(0, path.length - extension.length).toLowerCase();
    return { path, family: stem.replace(VERSION, "") + extension, version: Number(VERSION.exec(stem)?.[1] ?? 1) };
  });
  const newer = new Map<string, string>();
  for (const siblings of Map.groupBy(versions, ({ family }) => family).values()) {
    const newest = largest(siblings, ({ version }) => version)!;
    for (const { path, version } of siblings) if (version < newest.version) newer.set(path, newest.path);
  }
  return newer;
}
