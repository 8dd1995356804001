name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # scripts/check-released builds earlier commits.
          fetch-depth: 0
      - run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
          cache-dependency-path: ui/package-lock.json

      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run

      - name: Install the programs that read exports back (macOS)
        if: runner.os == 'macOS'
        run: brew install poppler pandoc
      - name: Install the programs that read exports back (Windows)
        if: runner.os == 'Windows'
        run: |
          "$CONDA/Scripts/conda.exe" create --yes --prefix "$RUNNER_TEMP/tools" \
            --override-channels --channel conda-forge poppler pandoc
      - name: Lint and test the Rust code
        if: runner.os != 'Linux'
        env:
          # The runner is thrown away, so the tests may use its real keychain.
          SOURCIER_TEST_KEYCHAIN: "1"
        run: |
          cargo clippy --workspace --all-targets --locked -- -D warnings
          # On Windows, Poppler must come before the other pdftotext that Git Bash has.
          PATH="$(cd "$RUNNER_TEMP" && pwd)/tools/Library/bin:$PATH" cargo test --workspace --locked
