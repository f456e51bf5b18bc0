# The lints and the tests, for a pull request and before anything is published.
name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The xtask installs the browsers, LLVM and QEMU from Debian 12's packages.
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 20
      - run: apt-get update && apt-get install --yes --no-install-recommends python3-venv
      - run: .ci/run
        env:
          # Firefox does not start in a home folder that belongs to another user.
          HOME: /root
