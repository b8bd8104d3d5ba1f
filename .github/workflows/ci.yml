name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # The suites install Debian's packages. Ubuntu's Chromium is a snap, and some of its names differ.
    container: debian:bookworm
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates curl git nodejs npm openssh-client unzip
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: git config --system --add safe.directory '*'
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  # The suites of .ci/run need Debian. This takes what needs only git, Node and Deno to the other systems.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno test --frozen -A --no-check tests/prove/systems_test.ts tests/cli/demo_test.ts
      - name: The npm package installs, and gates
        run: |
          deno task release:npm
          npm install --global ./assay.tgz
          assay gate --base HEAD
      # Some of these tests call POSIX tools or make links, so a failure here is to be read and does not block.
      - run: deno task test
        continue-on-error: true
