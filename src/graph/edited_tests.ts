import { decodeText, nameOf } from "../host/mod.ts";
import type { Graph } from "./graph.ts";
import { isForTests } from "./roles.ts";
import { hasRunnerSection, runnerSection } from "./runner_sections.ts";

/** The changed paths that are tests or their support in either graph, and manifests whose runner settings differ. */
export function editedTests(before: Graph, after: Graph, changedFiles: readonly string[]): string[] {
  return changedFiles.filter((path) =>
    isForTests(before, path) || isForTests(after, path) ||
    (hasRunnerSection(nameOf(path)) && runnerSettings(before, path) !== runnerSettings(after, path))
  );
}

function runnerSettings({ snapshot, calledScripts }: Graph, path: string): string {
  const [entry, bytes] = [snapshot.files.get(path), snapshot.read(path)];
  if (!entry) return "[]";
  if (!bytes || entry.kind === "link") return entry.hash;
  return runnerSection(nameOf(path), decodeText(bytes)) + calledScripts(path).join();
}
