# Starts mergebook.yml daily, to pick up release branches, tags on commits that lack that workflow, and edits to pull
# requests. It is a separate file because GitHub disables a scheduled workflow, with all its other triggers, after 60
# days without activity in a public repository. Written by `mergebook init`, and yours to edit or delete.
name: Release history schedule

on:
  schedule:
    - cron: '37 4 * * *'

permissions: {}

jobs:
  dispatch:
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      # A scheduled run is always on the default branch.
      - run: gh workflow run mergebook.yml --repo "$GITHUB_REPOSITORY" --ref "$GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
