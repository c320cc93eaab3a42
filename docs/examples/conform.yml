# Copy this to .github/workflows/, and set the three values under `env`.
name: Conformance

on:
  push:
  pull_request:
  schedule:
    - cron: "41 2 * * *"

permissions:
  contents: read
  checks: write # For the report.

env:
  BEAMCHECK_REPOSITORY: OWNER/beamcheck
  GAME: laser-reflect
  PROGRAM: python3 my_game.py

jobs:
  conform:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: ${{ env.BEAMCHECK_REPOSITORY }}
          path: .beamcheck

      # Each run has a seed of its own, which the report gives.
      - name: Play generated games
        run: >
          .beamcheck/scripts/run conform "$GAME" --exec "$PROGRAM" --seed "$GITHUB_RUN_ID"
          --seconds 60 --report junit -o failure.json > conform.xml

      - name: Keep the failing case
        if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: failure
          path: |
            failure.json
            conform.xml

      - name: Publish the report
        if: ${{ !cancelled() }}
        uses: mikepenz/action-junit-report@v6
        with:
          report_paths: conform.xml
