name: Publish the sample

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency: sample

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          cache: npm
      - run: npm ci
      - run: node scripts/sample/make-sample.ts "$RUNNER_TEMP/sample"
      - run: node "$GITHUB_WORKSPACE/scripts/mergebook.js" build --site "$SITE" --out "$RUNNER_TEMP/site"
        working-directory: ${{ runner.temp }}/sample
        env:
          # The sample's own default branch, whichever one this repository has.
          MERGEBOOK_DEFAULT_BRANCH: main
          SITE: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deployment
