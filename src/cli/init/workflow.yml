# Publishes the release history to GitHub Pages. Written by `mergebook init`, and yours to edit.
name: Release history

on:
  push:
    branches: [main]
    tags: ['**']
  # mergebook-schedule.yml starts this workflow daily.
  workflow_dispatch:

permissions: {}

concurrency: mergebook-${{ github.ref }}

env:
  # A tarball, a git URL or anything else that `npm pack` takes.
  MERGEBOOK_PACKAGE: ./.github/mergebook.tgz

jobs:
  # Pages refuses a deployment from a tag, so a tag starts a run on the default branch.
  tag:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh workflow run mergebook.yml --repo "$GITHUB_REPOSITORY" --ref "$BRANCH"
        env:
          BRANCH: ${{ github.event.repository.default_branch }}
          GH_TOKEN: ${{ github.token }}

  build:
    if: github.ref_type != 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
      pull-requests: read
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Releases are worked out from the whole history.
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
      - uses: actions/setup-node@v7
        with:
          node-version: 26
          package-manager-cache: false
      - name: Install mergebook with the dependency versions that it was tested with
        run: |
          directory=$(mktemp -d)
          npm pack --ignore-scripts --loglevel=error --pack-destination "$directory" "$MERGEBOOK_PACKAGE"
          tar -xzf "$directory"/*.tgz -C "$directory"
          cd "$directory/package"
          cp dependencies.lock.json package-lock.json
          npm ci --omit=dev --ignore-scripts
          npm link --ignore-scripts
      - name: Restore fetched pull requests
        id: fetched
        uses: actions/cache/restore@v6
        with:
          path: ~/.cache/mergebook/github
          key: mergebook-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: mergebook-
      - name: Build the site
        run: mergebook build --github --site "$SITE" --out "$RUNNER_TEMP/site"
        env:
          GITHUB_TOKEN: ${{ github.token }}
          # The checkout does not record which branch is the default.
          MERGEBOOK_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
          SITE: ${{ steps.pages.outputs.base_url }}
      - name: Keep fetched pull requests, also after a failure
        if: always() && steps.fetched.outputs.cache-primary-key
        uses: actions/cache/save@v6
        with:
          path: ~/.cache/mergebook/github
          key: ${{ steps.fetched.outputs.cache-primary-key }}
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
