name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, node: 20 }
          - { os: ubuntu-latest, node: 24 }
          - { os: macos-latest, node: 20 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Allow the user namespaces that sandboxes need, and install ours
        if: runner.os == 'Linux'
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update && sudo apt-get install -y bubblewrap
      - run: npm test
      - run: npm run soak:slow

  # The tests' worlds are made of links, sh shims and ps, so no test that starts a reviewer can run on Windows.
  # This job covers the build, the static checks and a first run with no reviewer installed.
  windows:
    runs-on: windows-latest
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: A first run builds itself and ends degraded
        run: |
          status=0
          node bin/adv-review.cjs call-external < examples/plan.md || status=$?
          test "$status" = 2
      - run: node bin/adv-review.cjs detect-host --json
      - run: npm run check
