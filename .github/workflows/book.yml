name: Book

on:
  push:
    branches: [main] # other branches are checked once, as pull requests
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  LAUNCH_BRANCH: launch-notebooks # main, with this repository's address in the notebooks

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v6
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
      - name: Set the site's address, unless _config.yml has one
        if: steps.pages.outputs.base_url
        run: yq -i '.html.baseurl = (.html.baseurl // strenv(ADDRESS))' _config.yml
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - name: Set the repository and the launch links, unless _config.yml has them
        if: steps.pages.outputs.base_url
        run: |
          yq -i '.repository = (.repository // {"url": strenv(ADDRESS), "branch": strenv(LAUNCH_BRANCH)})' _config.yml
          yq -i '.launch_buttons = (.launch_buttons // {"colab_url": strenv(COLAB), "binderhub_url": strenv(BINDER)})' _config.yml
        env:
          ADDRESS: ${{ github.server_url }}/${{ github.repository }}
          COLAB: https://colab.research.google.com
          BINDER: https://mybinder.org
      - run: make site
      - uses: actions/upload-artifact@v6
        with:
          name: notebooks
          path: chapters/*.ipynb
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
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: notebooks
          path: chapters
      - name: Push the notebooks that the launch links open
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git commit --all --allow-empty --message "Install from this repository"
          git push --force origin "HEAD:refs/heads/$LAUNCH_BRANCH"
      - id: deploy
        uses: actions/deploy-pages@v5
