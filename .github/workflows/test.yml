name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Tests that need root, Xvfb, a browser or Wine skip without them; .ci/run is the run that has them all.
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python scripts/test.py
