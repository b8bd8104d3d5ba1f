#!/usr/bin/env bash
# The step that runs Assay. It has no token, and is the only one that runs any of the change's code.
set -euo pipefail

grants=(--allow-read --allow-write --allow-env --allow-run)
options=(${ASSAY_BASE:+--base "$ASSAY_BASE"})
verdict=(--reviews "$ASSAY_REVIEWS" --author "$ASSAY_AUTHOR" --format github)
[[ $ASSAY_ADVISORY != true ]] || verdict+=(--advisory)

take_earlier_results() {
  mkdir -p "$ASSAY_INBOX/earlier"
  # The cache puts the last attempt's entries back where they were written.
  [[ ! -d $ASSAY_OUT ]] || mv "$ASSAY_OUT" "$ASSAY_INBOX/earlier/attempt"
  options+=(--earlier "$ASSAY_INBOX/earlier" --baseline "$ASSAY_INBOX/baseline")
}

keep_output_as_text() {
  resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  echo "::stop-commands::$resume"
  trap 'printf "\n::%s::\n" "$resume"' EXIT
}

trust_entries() {
  # If every shard was lost, there is nobody to trust, and the gate says what is missing.
  [[ -d $1/runners ]] || return 0
  mkdir -p "$ASSAY_PROJECT/.assay"
  if [[ -n $(find "$ASSAY_PROJECT/.assay" -type l) ]]; then
    echo "::error::.assay has a link, so entries could be written outside it: put the files themselves there"
    exit 3
  fi
  cp -R "$1/." "$ASSAY_PROJECT/.assay"
  options+=(--trust "$1/runners")
}

case $ASSAY_COMMAND in
baseline)
  options+=(--out "$ASSAY_OUT")
  keep_output_as_text
  ;;
observe)
  options+=(--check --base HEAD)
  keep_output_as_text
  ;;
ci)
  take_earlier_results
  options+=(--out "$ASSAY_OUT" "${verdict[@]}")
  ;;
prove)
  take_earlier_results
  options+=(--out "$ASSAY_OUT" ${ASSAY_SHARD:+--shard "$ASSAY_SHARD"})
  keep_output_as_text
  ;;
gate)
  grants=(--allow-read --allow-run=git --allow-env=GITHUB_STEP_SUMMARY --allow-write="$GITHUB_STEP_SUMMARY")
  options+=("${verdict[@]}")
  trust_entries "${ASSAY_ENTRIES:-$ASSAY_INBOX}"
  ;;
esac

code=0
bash action/deno.sh "${grants[@]}" cli.ts "$ASSAY_COMMAND" -C "$ASSAY_PROJECT" "${options[@]}" 2>&1 || code=$?
if [[ -n $ASSAY_ENTRIES && -d $ASSAY_OUT ]]; then
  mkdir -p "$ASSAY_ENTRIES"
  cp -R "$ASSAY_OUT/." "$ASSAY_ENTRIES"
fi
[[ $ASSAY_ADVISORY == true && $ASSAY_COMMAND == prove && $code == 1 ]] || exit "$code"
