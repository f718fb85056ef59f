# Holds each pull request to its base commit, and keeps a history of main.
# docs/ci-benchmarks.md explains the gate.
name: benchmark

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          path: change
      - uses: actions/checkout@v4
        with:
          path: base
          ref: ${{ github.event.pull_request.base.sha }}
      - uses: actions/setup-go@v5
        with:
          go-version-file: change/go.mod
          cache-dependency-path: change/go.sum
      - name: Build both commits
        run: |
          go build -C base -o "$RUNNER_TEMP/base" ./cmd/c4solve
          go build -C change -o "$RUNNER_TEMP/change" ./cmd/c4solve
      # Node counts could come from a committed file, but times compare only on one runner.
      - name: Measure the base
        run: |
          "$RUNNER_TEMP/base" bench --suite default,wide --runs 5 --format json >baseline.json
      - name: Fail on more nodes, or on 25% more time
        run: |
          "$RUNNER_TEMP/change" bench --suite default,wide --runs 5 --format text \
            --baseline baseline.json --time-threshold 25%

  history:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go run ./cmd/c4solve bench --suite default,wide --runs 5 --format github >figures.json
      - uses: actions/cache@v4
        with:
          path: history
          key: benchmark-${{ github.run_id }}
          restore-keys: benchmark-
      - uses: benchmark-action/github-action-benchmark@v1
        with:
          tool: customSmallerIsBetter
          output-file-path: figures.json
          external-data-json-path: history/figures.json
          summary-always: true
