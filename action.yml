name: Assay
description: Runs what a pull request owes, takes in its approvals, and gates the merge.
branding: { icon: check-circle, color: green }

inputs:
  command:
    description: >-
      `prove` runs the checks, and `gate` judges them in a later job. `ci` does both in one.
      `baseline` records a push to the base. `observe` checks that assay.observed is up to date. `rerun` starts the gate again after a review.
    default: ci
  advisory:
    description: With `true`, `ci`, `prove` and `gate` report and do not fail.
    default: "false"
  shard:
    description: For `prove`, this job's part of the work, such as `2/3`.
    default: ""
  entries:
    description: >-
      A folder outside the checkout. `ci` and `prove` write their entries to it, and `gate` trusts those in it.
      Without one, the entries travel as artifacts.
    default: ""
  working-directory:
    description: The folder of assay.json.
    default: "."
  workflow:
    description: For `rerun`, the file name of the workflow that gates.
    default: assay.yml
  job:
    description: For `rerun`, the name of the one job to run again. Without one, all of them are.
    default: ""
  token:
    description: Reads the pull request and fetches commits. The step that runs the checks does not get it.
    default: ${{ github.token }}

# Some organisations allow only actions that are pinned to a commit, nested ones too.
# A download or an upload may fail: the checks then take longer, or the gate says what is missing.
runs:
  using: composite
  steps:
    - id: before
      name: Note the project's PATH
      shell: bash
      run: echo "path=$PATH" >>"$GITHUB_OUTPUT"

    - uses: denoland/setup-deno@667a34cdef165d8d2b2e98dde39547c9daac7282 # v2.0.4
      with:
        deno-version: 2.9.6
        # A project that is tested with Deno keeps its own.
        deno-binary-name: assay-deno

    - id: forge
      name: Ask GitHub
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        ASSAY_COMMAND: ${{ inputs.command }}
        ASSAY_ENTRIES: ${{ inputs.entries }}
        ASSAY_JOB: ${{ inputs.job }}
        ASSAY_JOB_INDEX: ${{ strategy.job-index }}
        ASSAY_PATH: ${{ steps.before.outputs.path }}
        ASSAY_PROJECT: ${{ inputs.working-directory }}
        ASSAY_SHARD: ${{ inputs.shard }}
        ASSAY_TOKEN: ${{ inputs.token }}
        ASSAY_WORKFLOW: ${{ inputs.workflow }}
      run: |
        host=${GITHUB_API_URL#*://}
        bash action/deno.sh --allow-env --allow-read --allow-write --allow-net="${host%%/*}" --allow-run action/main.ts

    # A run of "all jobs" loses the artifacts of its earlier attempts, so those are kept in the cache as well.
    - if: steps.forge.outputs.attempts && github.run_attempt != '1'
      name: Get the last attempt's entries
      continue-on-error: true
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.forge.outputs.attempts }}${{ github.run_attempt }}
        restore-keys: ${{ steps.forge.outputs.attempts }}
        path: ${{ steps.forge.outputs.out }}

    - if: steps.forge.outputs.earlier-run
      name: Get the last run's entries
      continue-on-error: true
      uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
      with:
        name: ${{ steps.forge.outputs.upload }}
        run-id: ${{ steps.forge.outputs.earlier-run }}
        github-token: ${{ inputs.token }}
        path: ${{ steps.forge.outputs.inbox }}/earlier/run

    - if: steps.forge.outputs.baseline-run
      name: Get the baseline
      continue-on-error: true
      uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
      with:
        name: ${{ steps.forge.outputs.baseline }}
        run-id: ${{ steps.forge.outputs.baseline-run }}
        github-token: ${{ inputs.token }}
        path: ${{ steps.forge.outputs.inbox }}/baseline

    - if: steps.forge.outputs.proofs
      name: Get this run's entries
      continue-on-error: true
      uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
      with:
        pattern: ${{ steps.forge.outputs.proofs }}
        merge-multiple: true
        path: ${{ steps.forge.outputs.inbox }}

    - if: inputs.command != 'rerun'
      name: Run Assay
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        ASSAY_ADVISORY: ${{ inputs.advisory }}
        ASSAY_AUTHOR: ${{ steps.forge.outputs.author }}
        ASSAY_BASE: ${{ steps.forge.outputs.base }}
        ASSAY_COMMAND: ${{ inputs.command }}
        ASSAY_ENTRIES: ${{ steps.forge.outputs.entries }}
        ASSAY_INBOX: ${{ steps.forge.outputs.inbox }}
        ASSAY_OUT: ${{ steps.forge.outputs.out }}
        ASSAY_PATH: ${{ steps.before.outputs.path }}
        ASSAY_PROJECT: ${{ steps.forge.outputs.project }}
        ASSAY_REVIEWS: ${{ steps.forge.outputs.reviews }}
        ASSAY_SHARD: ${{ inputs.shard }}
      run: bash action/run.sh

    - if: always() && steps.forge.outputs.upload
      name: Keep the results
      continue-on-error: true
      uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
      with:
        name: ${{ steps.forge.outputs.upload }}
        path: ${{ steps.forge.outputs.out }}
        overwrite: true

    - if: always() && steps.forge.outputs.attempts
      name: Keep them for the next attempt
      continue-on-error: true
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        key: ${{ steps.forge.outputs.attempts }}${{ github.run_attempt }}
        path: ${{ steps.forge.outputs.out }}
