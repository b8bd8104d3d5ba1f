// The jobs of GitHub Actions and GitLab CI.

import { parseYaml } from "../../../host/libraries/yaml.ts";
import { isRecord, resolvePath } from "../../../host/mod.ts";
import type { Listing } from "../selection/listing.ts";
import { stringsOf, valueAt } from "../selection/manifest.ts";
import { type Script, type Step, UNKNOWN } from "./script.ts";

const JUDGES_CHANGES = /^(push|pull_request|merge_group|workflow_call)$/;

/** The jobs that judge a change. One that starts services is no model for a check, which has none. */
export function ciScripts(listing: Listing): Script[] {
  const workflows = listing.filesIn(".github/workflows").filter((path) => /\.ya?ml$/.test(path));
  return [
    ...workflows.flatMap((path) => githubJobs(yamlOf(listing.text(path)))),
    ...gitlabJobs(yamlOf(listing.text(".gitlab-ci.yml"))),
  ];
}

function githubJobs(workflow: unknown): Script[] {
  const on = valueAt(workflow, "on");
  if (!(isRecord(on) ? Object.keys(on) : stringsOf(on)).some((event) => JUDGES_CHANGES.test(event))) return [];
  const mayFail = (part: unknown): boolean => valueAt(part, "continue-on-error") === true;
  const isForAnotherSystem = (job: unknown): boolean => /^(windows|macos)/i.test(`${valueAt(job, "runs-on")}`);
  const jobs = valuesIn(valueAt(workflow, "jobs")).filter((job) => !mayFail(job) && !isForAnotherSystem(job));
  return jobs.map((job) => ({
    source: "ci",
    isRoutine: !valueAt(job, "services"),
    steps: valuesIn(valueAt(job, "steps")).filter((step) => !mayFail(step)).flatMap((step): Step[] => {
      const [text] = stringsOf(valueAt(step, "run"));
      const [written = "."] = [step, valueAt(job, "defaults", "run"), valueAt(workflow, "defaults", "run")]
        .flatMap((part) => stringsOf(valueAt(part, "working-directory")));
      const folder = resolvePath(".", evaluated(written));
      const env = variablesOf([workflow, job, step].map((part) => valueAt(part, "env")));
      return text && folder ? [{ text: evaluated(text), folder, env }] : [];
    }),
  }));
}

function gitlabJobs(pipeline: unknown): Script[] {
  const jobs = Object.entries(isRecord(pipeline) ? pipeline : {}).filter(([name, job]) =>
    !name.startsWith(".") && valueAt(job, "script") && !valueAt(job, "allow_failure") &&
    valueAt(job, "when") !== "manual"
  );
  return jobs.map(([, job]) => {
    const setting = (key: string): unknown =>
      valueAt(job, key) ?? valueAt(pipeline, "default", key) ?? valueAt(pipeline, key);
    const text = [setting("before_script"), valueAt(job, "script")].flat(2).flatMap(stringsOf).join("\n");
    const env = variablesOf([pipeline, job].map((part) => valueAt(part, "variables")));
    return { source: "ci", isRoutine: !setting("services"), steps: [{ text, folder: ".", env }] };
  });
}

function variablesOf(tables: readonly unknown[]): Record<string, string> {
  const entries = tables.filter(isRecord).flatMap(Object.entries);
  return Object.fromEntries(entries.map(([name, value]) => [name, isRecord(value) ? UNKNOWN : evaluated(`${value}`)]));
}

function evaluated(text: string): string {
  return text.replace(/\$\{\{\s*github\.workspace\s*\}\}/g, ".").replace(/\$\{\{.*?\}\}/g, () => UNKNOWN);
}

function valuesIn(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

/** A definition that does not parse runs nothing. GitLab's `!reference` tag is read as the plain list after it. */
function yamlOf(text: string): unknown {
  try {
    return parseYaml(text.replaceAll("!reference ", ""));
  } catch {
    return undefined;
  }
}
