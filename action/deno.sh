#!/usr/bin/env bash
# Runs a module of Assay. Deno starts in the action's own folder, with its lockfile and no configuration, so that nothing
# in the change says what it loads.
set -euo pipefail

# If the runner has this version already, setup-deno puts it first on PATH and does not rename it.
deno=$(command -v assay-deno || command -v deno)
PATH=$ASSAY_PATH exec "$deno" run --quiet --no-config --lock=deno.lock --frozen --unstable-npm-lazy-caching "$@"
