name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  # Apart from the jobs that may publish, because it runs the bundler and its dependencies.
  stage:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: The tag names the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task release:npm
      - uses: actions/upload-artifact@v4
        with:
          name: jsr
          path: dist
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: assay.tgz

  # One job a registry, so that the one that failed can be run again alone.
  jsr:
    needs: [ci, stage]
    runs-on: ubuntu-latest
    permissions:
      id-token: write # JSR takes this in place of a token, and records the provenance
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: jsr
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno publish

  npm:
    needs: [ci, stage]
    runs-on: ubuntu-latest
    permissions:
      id-token: write # So does npm, from 11.5.1 on
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: npm
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm publish ./assay.tgz --access public
