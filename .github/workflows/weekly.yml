name: Weekly

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    strategy:
      fail-fast: false
      matrix:
        # The usual checks run too, since an unpinned dependency can break them between pushes.
        command: ["make weekly", ".ci/run && make site"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: .github/browsers
      - run: >
          sudo apt-get install -qy --no-install-recommends r-cran-nnet fonts-freefont-otf latexmk
          tex-gyre texlive-fonts-recommended texlive-latex-extra texlive-xetex
        if: matrix.command == 'make weekly'
      - run: ${{ matrix.command }}
