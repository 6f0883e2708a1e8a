name: Book

on:
  push:
    branches: [main] # other branches are checked once, as pull requests
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency: book-${{ github.ref }} # one run at a time, so that they publish in order

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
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
      - run: .ci/run
      - id: pages
        if: github.ref == 'refs/heads/main' && vars.PUBLISH_PAGES == 'true'
        uses: actions/configure-pages@v6
      - name: Set the site's address and the launch links
        if: steps.pages.outputs.base_url
        run: .venv/bin/python -m tools.publish "$ADDRESS" "$REPOSITORY" "$VISIBILITY"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
          REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
          VISIBILITY: ${{ github.event.repository.visibility }}
      - run: make site
      - run: .venv/bin/python -m tools.launch . _build/launch
        if: steps.pages.outputs.base_url
      - uses: actions/upload-artifact@v6
        if: steps.pages.outputs.base_url
        with:
          name: notebooks
          path: _build/launch
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/site
          include-hidden-files: true # .nojekyll

  # To publish, set the Pages source to "GitHub Actions" and the variable PUBLISH_PAGES to true.
  publish:
    needs: check
    if: github.ref == 'refs/heads/main' && vars.PUBLISH_PAGES == 'true'
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - name: See whether main has moved on, since an older run must not publish
        id: main
        run: echo "tip=$(git ls-remote origin refs/heads/main | cut -f1)" >> "$GITHUB_OUTPUT"
      - uses: actions/download-artifact@v7
        with:
          name: notebooks
          path: _build/launch
      - name: Push the notebooks that the launch links open
        if: steps.main.outputs.tip == github.sha
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          .github/launch _build/launch
      - id: deploy
        if: steps.main.outputs.tip == github.sha
        uses: actions/deploy-pages@v5
