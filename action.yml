name: Assay
description: Runs what a pull request owes, takes in its approvals, and gates the merge.
branding: { icon: check-circle, color: green }

inputs:
  command:
    description: >-
      `ci` proves and gates in one job. In a matrix, each job runs `prove`, and one last job `gate`.
      `rerun` starts the gate again after a review.
    default: ci
  advisory:
    description: With `true`, `ci` and `gate` report and do not fail.
    default: "false"
  shard:
    description: For `prove`, this job's part of the work, such as `2/3`.
    default: ""
  entries:
    description: A folder outside the checkout. `ci` and `prove` write their entries to it, and `gate` trusts those in it.
    default: ""
  working-directory:
    description: The folder of assay.json.
    default: "."
  workflow:
    description: For `rerun`, the file name of the workflow that gates.
    default: assay.yml
  token:
    description: Reads the pull request and fetches commits. The step that runs the checks does not get it.
    default: ${{ github.token }}

# Deno starts in this action's own folder, with its lockfile and no configuration, so that nothing in the change says
# what it loads.
runs:
  using: composite
  steps:
    - uses: denoland/setup-deno@v2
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
        ASSAY_PROJECT: ${{ inputs.working-directory }}
        ASSAY_TOKEN: ${{ inputs.token }}
        ASSAY_WORKFLOW: ${{ inputs.workflow }}
      run: |
        host=${GITHUB_API_URL#*://}
        assay-deno run --quiet --no-config --lock=deno.lock --frozen --unstable-npm-lazy-caching \
          --allow-env --allow-read --allow-write --allow-net="${host%%/*}" --allow-run action/main.ts

    - if: inputs.command != 'rerun'
      name: Run Assay
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        ASSAY_ADVISORY: ${{ inputs.advisory }}
        ASSAY_AUTHOR: ${{ steps.forge.outputs.author }}
        ASSAY_BASE: ${{ steps.forge.outputs.base }}
        ASSAY_COMMAND: ${{ inputs.command }}
        ASSAY_ENTRIES: ${{ inputs.entries }}
        ASSAY_PROJECT: ${{ steps.forge.outputs.project }}
        ASSAY_REVIEWS: ${{ steps.forge.outputs.reviews }}
        ASSAY_SHARD: ${{ inputs.shard }}
      run: bash action/run.sh
