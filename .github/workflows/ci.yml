name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

# The scripts install what they need. Debian 12 fixes the versions of the compilers and linters.
jobs:
  check:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    timeout-minutes: 90
    env:
      CCACHE_DIR: /tmp/ccache
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: check-findings
          path: build/fuzz/runs
          if-no-files-found: ignore

  conda:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/conda

  nightly:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm-scm
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: build/fuzz/grown
          key: grown-${{ github.run_id }}
          restore-keys: grown-
      - run: scripts/fuzz --seconds 900
      - name: Properties on fresh seeds
        if: ${{ !cancelled() }}
        run: .ci/properties
      - name: The SIMD kernels on Arm
        if: ${{ !cancelled() }}
        run: .ci/emulated
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: nightly-findings
          path: build/fuzz/runs
          if-no-files-found: ignore
