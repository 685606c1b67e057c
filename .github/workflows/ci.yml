name: CI
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - run: .ci/run
      - if: startsWith(github.ref, 'refs/tags/v')
        run: .ci/version "$GITHUB_REF_NAME" && cp bindings/web/dist/index.html puztab.html
      - if: startsWith(github.ref, 'refs/tags/v')
        uses: actions/upload-artifact@v7
        with: { name: download-page, path: puztab.html }
      - if: startsWith(github.ref, 'refs/tags/v')
        uses: actions/upload-pages-artifact@v5
        with: { path: bindings/web/dist }

  build:
    if: startsWith(github.ref, 'refs/tags/v')
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-python@v6
        with: { python-version: "3.12" }
      # Only the newest build of the C library is sure to have its source on offer.
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install --yes libc6-dev && .ci/glibc-source
      - run: source .ci/pin && .ci/dist
      - run: source .ci/pin && pip install 'maturin==1.*' && .ci/wheel
      - uses: actions/upload-artifact@v7
        with: { name: "download-${{ matrix.os }}", path: dist }

  release:
    needs: [check, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: "download-*", merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v5
