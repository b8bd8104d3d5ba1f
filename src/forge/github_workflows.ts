import { OBSERVED_FILE } from "../gate/mod.ts";
import { childOf } from "../host/mod.ts";

/** What a CI definition is written for. */
export interface WorkflowSettings {
  /** Where Assay comes from: the action as `uses` names it, or for GitLab the module that Deno runs. */
  readonly source: string;
  /** The protected branch. */
  readonly branch: string;
  /** The project's folder, from the top of the repository. */
  readonly folder: string;
  /** For GitLab, a stage that the project's pipeline has. By default it is `test`. */
  readonly stage?: string;
}

const CHECKOUT = `      - uses: actions/checkout@93cb6efe18208431cddfb8368fd83d5badbf9bfd # v5.0.1
        with:
          fetch-depth: 0
          persist-credentials: false`;

/**
 * The workflow that gates, the one that makes baselines, and the two that run the gate again after a review. By path,
 * from the top of the repository.
 */
export function githubWorkflows({ source, branch, folder }: WorkflowSettings): Record<string, string> {
  const inFolder = folder === "." ? "" : `\n          working-directory: ${JSON.stringify(folder)}`;
  const observed = childOf(folder, OBSERVED_FILE).replaceAll("'", "''");
  const assay = (command: string, condition?: string): string =>
    `      - uses: ${source}${condition ? `\n        if: ${condition}` : ""}
        with:
          command: ${command}${inFolder}`;
  return {
    ".github/workflows/assay.yml": `# Make the check "assay" required for the branch, and not "prove".
name: Assay

on:
  # An edit starts nothing. After a pull request is moved to this base, push to it or reopen it.
  pull_request:
    branches: [${JSON.stringify(branch)}]
  merge_group:

permissions:
  actions: read
  contents: read
  pull-requests: read

jobs:
  prove:
    runs-on: ubuntu-latest
    steps:
${CHECKOUT}
      # Install the project's toolchain and dependencies here, as in assay-baseline.yml.
${assay("prove")}

  # A review runs only this job again. It runs none of the change's code, and needs nothing installed.
  assay:
    needs: prove
    if: always() # Never narrow this: a check that is skipped counts as passed.
    runs-on: ubuntu-latest
    steps:
${CHECKOUT}
${assay("gate")}
`,
    ".github/workflows/assay-baseline.yml":
      `# Records what passes and fails on the branch, so that a pull request seldom has to run the base.
name: Assay baseline

on:
  push:
    branches: [${JSON.stringify(branch)}]
  # Once a week, checks that assay.observed is up to date, if the project has one.
  schedule:
    - cron: "23 4 * * 1"

permissions:
  contents: read

jobs:
  baseline:
    runs-on: ubuntu-latest
    concurrency: assay-baseline-\${{ github.event_name }}-\${{ github.ref }}
    steps:
${CHECKOUT}
      # Install the project's toolchain and dependencies here, as in assay.yml.
${assay("baseline", "github.event_name == 'push'")}
${assay("observe", `github.event_name == 'schedule' && hashFiles('${observed}')`)}
`,
    ".github/workflows/assay-review.yml":
      `# Only tells assay-rerun.yml of a verdict. For a fork or Dependabot, this event's token could start nothing itself.
name: Assay review

on:
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  noticed:
    if: github.event.review.state != 'commented'
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`,
    ".github/workflows/assay-rerun.yml":
      `# Runs the gate again after a review. It may write, so it must never check out a pull request's code.
name: Assay rerun

on:
  workflow_run:
    workflows: [Assay review]
    types: [completed]

permissions:
  actions: write

jobs:
  rerun:
    # "action_required" counts too: on a newcomer's pull request, GitHub holds the review's run for a maintainer.
    if: github.event.workflow_run.conclusion != 'skipped'
    runs-on: ubuntu-latest
    concurrency: assay-rerun-\${{ github.event.workflow_run.head_sha }}
    steps:
      - uses: ${source}
        with:
          command: rerun
          job: assay
`,
  };
}
