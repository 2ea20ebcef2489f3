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

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - name: Keep line endings as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # .ci/run plays against the released commit.
      - uses: astral-sh/setup-uv@v7

      - name: Build the sdist, and the wheel from it
        run: uv build
      - name: Play a hand with the installed wheel
        run: |
          wheels=("$PWD"/dist/*.whl)
          cd "$RUNNER_TEMP"
          uv tool run --from "${wheels[0]}" p2phearts solo --home home --bots hard --autoplay hard --json \
            --to 1 --rule jack=0 --rule moon=add </dev/null >game.jsonl
          grep -E '"event": ?"over"' game.jsonl

      - name: Check on Linux
        if: runner.os == 'Linux'
        run: |
          # Ubuntu otherwise denies the tests their network namespace.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          .ci/run
      - name: Check on macOS and Windows
        if: runner.os != 'Linux'
        run: |
          uv run ruff check .
          uv run ruff format --check .
          uv run mypy p2phearts  # Training forks, which Windows cannot.
          uv run lint-imports
          uv run pytest -m ''
