# Publishes the playground on GitHub Pages.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      # A cache cannot be saved twice under one key, so each attempt has its own and starts from the
      # latest. The build resumes from whatever that holds.
      - id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/.cache/mlir-walk-explorer
          key: toolchain-${{ hashFiles('scripts/toolchain/**') }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: |
            toolchain-${{ hashFiles('scripts/toolchain/**') }}-
            toolchain-
      # This limit is below the job's, so that there is time left to save what was compiled.
      - run: npm run build
        timeout-minutes: 130
      - if: always()
        uses: actions/cache/save@v6
        with:
          path: ~/.cache/mlir-walk-explorer
          key: ${{ steps.cache.outputs.cache-primary-key }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v5
