import { OBSERVED_FILE } from "../gate/mod.ts";
import { childOf } from "../host/mod.ts";
import type { WorkflowSettings } from "./github_workflows.ts";

/** Where the jobs are written, from the top of the repository. */
export const GITLAB_JOBS = ".gitlab/assay.yml";

/** What each job's script starts with. */
const START = `: "\${ASSAY_PACKAGE:?is empty: set it to the URL of the cli.ts of Assay, in ${GITLAB_JOBS}}"
work=$(mktemp -d)
# Deno starts outside the checkout, with no configuration, so that nothing in the change says what it loads.
assay() (
  unset ASSAY_GITLAB_TOKEN
  cd "$work" && deno run --quiet --no-config --no-lock --allow-read --allow-write --allow-env --allow-run \\
    "$ASSAY_PACKAGE" "$@" -C "$CI_PROJECT_DIR/$ASSAY_PROJECT"
)`;

/** What both jobs of a merge request go on with. */
const MERGE_REQUEST =
  `: "\${ASSAY_GITLAB_TOKEN:?is not set, or is protected; for a fork, run the pipeline in the parent project}"
request="merge_requests/$CI_MERGE_REQUEST_IID"
get() {
  curl --fail --silent --show-error --location --retry 3 --output "$work/page" \\
    --header "Authorization: Bearer $ASSAY_GITLAB_TOKEN" "$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/$1"
}
branch="refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
git fetch --quiet --no-tags origin "+refs/heads/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:$branch"
base=$branch
# In a merge train, the base includes the merge requests that are ahead.
if [ "$CI_MERGE_REQUEST_EVENT_TYPE" = merge_train ]; then base=$CI_MERGE_REQUEST_TARGET_BRANCH_SHA; fi`;

const EARLIER_RESULTS =
  `# Unpacks into $work/$2 what the job $1 last left, in the first of the pipelines on standard input that has it.
unpack() {
  while read -r pipeline; do
    get "pipelines/$pipeline/jobs?include_retried=true&per_page=100" || return
    job=$(jq --arg name "$1" 'map(select(.name == $name and .artifacts_file).id) | max // empty' "$work/page")
    [ -n "$job" ] || continue
    get "jobs/$job/artifacts" && unzip -q "$work/page" -d "$work/$2.zip" && mv "$work/$2.zip"/.assay-* "$work/$2"
    return
  done
}
# A baseline counts only from a push to the target branch, of a commit that is in its history. The cache is no
# place for one, since a merge request can write there (compare CVE-2025-36852).
base_pipelines() {
  ref=$(jq --null-input --raw-output '$ENV.CI_MERGE_REQUEST_TARGET_BRANCH_NAME | @uri')
  get "pipelines?ref=$ref&source=push&per_page=100" || return
  git rev-list --first-parent --max-count=500 "$(git merge-base HEAD "$branch")" |
    jq --raw-input --slurpfile page "$work/page" '. as $commit | $page[0][] | select(.sha == $commit).id'
}
base_pipelines >"$work/list" && unpack assay-baseline baseline <"$work/list" || echo "Going on with no baseline."
get "$request/pipelines?per_page=100"
jq --argjson project "$CI_MERGE_REQUEST_PROJECT_ID" \\
  'map(select((.project_id // $project) == $project).id) | sort | reverse[]' "$work/page" >"$work/list"
unpack assay-prove earlier <"$work/list" || echo "Going on with no earlier results."
unset ASSAY_GITLAB_TOKEN`;

const REVIEWS = `get "$request"
author=$(jq --raw-output --exit-status .author.username "$work/page")
get "$request/approvals"
cp "$work/page" "$work/reviews.json"
for list in versions reviewers notes; do
  page=1
  while :; do
    get "$request/$list?per_page=100&page=$page"
    cat "$work/page" >>"$work/reviews.json"
    [ "$(jq length "$work/page")" = 100 ] || break
    page=$((page + 1))
  done
done
# A rebase leaves the approved commit on no branch. If it cannot be had, the gate says so.
for commit in $(jq --raw-output 'arrays[].head_commit_sha // empty' "$work/reviews.json"); do
  git cat-file -e "$commit" 2>/dev/null || git fetch --quiet --no-tags origin "$commit" || true
done`;

const GATE = `set -- --base "$base" --reviews "$work/reviews.json" --author "$author"
# If assay-prove left nothing, there is nobody to trust, and the gate says what is missing.
if [ -d ".assay-$CI_COMMIT_SHA/runners" ]; then
  mv ".assay-$CI_COMMIT_SHA" "$work/entries"
  mkdir -p "$ASSAY_PROJECT/.assay"
  if [ -n "$(find "$ASSAY_PROJECT/.assay" "$work/entries" -type l)" ]; then
    echo ".assay has a link, so entries could be written outside it: put the files themselves there"
    exit 3
  fi
  cp -R "$work/entries/." "$ASSAY_PROJECT/.assay"
  set -- "$@" --trust "$work/entries/runners"
fi
assay gate "$@"`;

/** The jobs, and a pipeline that includes them. By path, from the top of the repository. */
export function gitlabJob({ source, branch, folder, stage = "test" }: WorkflowSettings): Record<string, string> {
  const onBranch = `$CI_COMMIT_BRANCH == ${JSON.stringify(branch)}`;
  return {
    [GITLAB_JOBS]:
      `# Needs the CI/CD variable ASSAY_GITLAB_TOKEN: masked, not protected, and a token with the scope read_api.
# On GitLab.com a project access token takes a paid tier. The personal token of a Reporter of only this project does too.
# GitLab starts no pipeline for an approval, so retry the job "assay" after one. It runs no test.

# Only a merge request's own pipeline decides whether it can merge. Without these rules, the project's other jobs would
# stay out of that pipeline, and would no longer gate.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: ${onBranch}
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - when: always

.assay:
  # Any image will do that has the project's toolchain, Deno, git, curl, jq and unzip.
  image: denoland/deno:2.9.6
  stage: ${JSON.stringify(stage)}
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    ASSAY_PACKAGE: ${JSON.stringify(source)}
    ASSAY_PROJECT: ${JSON.stringify(folder)}
  before_script:
    - apt-get update -qq && apt-get install -y -qq ca-certificates git curl jq unzip

.assay-scripts:
  - &install |
    : # Install the project's dependencies here.
  - &start ${block(START, 4)}
  - &merge-request ${block(MERGE_REQUEST, 4)}

.assay-checks:
  extends: .assay
  allow_failure: true # The job "assay" gives the verdict.
  artifacts:
    # They must be in the checkout. No commit can hold a folder that is named after its own id.
    paths: [.assay-$CI_COMMIT_SHA]
    when: always
    expire_in: 30 days

assay-baseline:
  extends: .assay-checks
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && ${onBranch}
  script:
    - *start
    - *install
    - assay baseline --out "$work/out"
    - mv "$work/out" "$CI_PROJECT_DIR/.assay-$CI_COMMIT_SHA"

# Runs only if the project has a pipeline schedule.
assay-observe:
  extends: .assay
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && ${onBranch}
      exists: [${JSON.stringify(childOf(folder, OBSERVED_FILE))}]
  script:
    - *start
    - *install
    - assay observe --check --base HEAD

assay-prove:
  extends: .assay-checks
  script:
    - *start
    - *merge-request
    - ${block(EARLIER_RESULTS, 6)}
    - *install
    - |
      code=0
      assay prove --base "$base" --baseline "$work/baseline" --earlier "$work/earlier" --out "$work/out" || code=$?
      mv "$work/out" "$CI_PROJECT_DIR/.assay-$CI_COMMIT_SHA"
      exit "$code"

assay:
  extends: .assay
  needs: [assay-prove]
  cache: []
  script:
    - *start
    - *merge-request
    - ${block(REVIEWS, 6)}
    - ${block(GATE, 6)}
`,
    ".gitlab-ci.yml": `include:\n  - local: ${GITLAB_JOBS}\n`,
  };
}

/** A script as a block of YAML. */
function block(script: string, indent: number): string {
  return `|\n${script.replace(/^/gm, " ".repeat(indent))}`;
}
