#!/usr/bin/env bash
# The action's last step. It has no token, and is the only one that runs any of the change's code.
set -euo pipefail

grants=(--allow-read --allow-write --allow-env --allow-run)
options=(-C "$ASSAY_PROJECT" --base "$ASSAY_BASE")
verdict=(--reviews "$ASSAY_REVIEWS" --author "$ASSAY_AUTHOR" --format github)
[[ $ASSAY_ADVISORY != true ]] || verdict+=(--advisory)

case $ASSAY_COMMAND in
ci)
  options+=("${verdict[@]}" ${ASSAY_ENTRIES:+--out "$ASSAY_ENTRIES"})
  ;;
prove)
  options+=(--out "${ASSAY_ENTRIES:?prove needs the input entries}" ${ASSAY_SHARD:+--shard "$ASSAY_SHARD"})
  # What the checks print must stay text.
  resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$resume"
  trap 'printf "\n::%s::\n" "$resume"' EXIT
  ;;
gate)
  grants=(--allow-read --allow-run=git --allow-env=GITHUB_STEP_SUMMARY --allow-write="$GITHUB_STEP_SUMMARY")
  options+=("${verdict[@]}")
  entries=$(cd "$ASSAY_PROJECT" && mkdir -p "${ASSAY_ENTRIES:?gate needs the input entries}" && cd "$ASSAY_ENTRIES" && pwd)
  # If every shard was lost, there is nobody to trust, and the gate says what is missing.
  if [[ -d $entries/runners ]]; then
    mkdir -p "$ASSAY_PROJECT/.assay"
    if [[ -n $(find "$ASSAY_PROJECT/.assay" -type l) ]]; then
      echo "::error::.assay has a link, so entries could be written outside it: put the files themselves there"
      exit 3
    fi
    cp -R "$entries/." "$ASSAY_PROJECT/.assay"
    options+=(--trust "$entries/runners")
  fi
  ;;
esac

assay-deno run --quiet --no-config --lock=deno.lock --frozen --unstable-npm-lazy-caching \
  "${grants[@]}" cli.ts "$ASSAY_COMMAND" "${options[@]}" 2>&1
