name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  # Keeps line endings as they are committed.
  GIT_CONFIG_COUNT: 1
  GIT_CONFIG_KEY_0: core.autocrlf
  GIT_CONFIG_VALUE_0: "false"

jobs:
  everything:
    name: .ci/run
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # .ci/run plays against the released commit.
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2 # For Windows's Python under Wine.
        with:
          init-shell: none
      - name: Allow the tests their network namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  tests:
    name: Tests (${{ matrix.os }}, ${{ matrix.versions }})
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        versions: ["3.11", "3.14", lowest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Allow the tests their network namespace
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: tools/versions ${{ matrix.versions }}

  build:
    name: Build (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        # A Linux program runs only with a C library as new as the one that it was built with.
        os: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      UV_PYTHON: "3.13"
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
      - name: Build the program
        run: uv run --isolated --no-dev --group build tools/build.py
      - name: Play it on a private LAN, with a phone, and double-click it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq --no-install-recommends iproute2 nftables ethtool xvfb xterm xdotool
          uv run pytest tests/built --browsers --built="$(echo dist/p2phearts-*)"
      - name: Play it
        if: runner.os != 'Linux'
        run: uv run pytest tests/built/test_alone.py -n0 --built="$(echo dist/p2phearts-*)"
      - uses: actions/upload-artifact@v4
        with:
          name: p2phearts-${{ runner.os }}-${{ runner.arch }}
          path: dist/p2phearts-*
          if-no-files-found: error

      - name: Build the sdist and the wheel, and play a hand with that
        run: |
          uv build --out-dir "$RUNNER_TEMP/packages"
          cd "$RUNNER_TEMP"
          uv tool run --from packages/*.whl p2phearts solo --home home --bots hard --autoplay hard --json \
            --to 1 --rule jack=0 --rule moon=add </dev/null >game.jsonl
          grep -E '"event": ?"over"' game.jsonl
