# Checks that each pull request has a usable release note, or says that it needs none.
# Written by `mergebook init --check`, and yours to edit.
name: Release note

on:
  # With this event, a fork's pull request gets a read-only token and no secrets. Do not use pull_request_target.
  pull_request:
    types: [opened, edited, reopened, synchronize, labeled, unlabeled]

permissions:
  contents: read

concurrency:
  group: mergebook-check-${{ github.ref }}
  cancel-in-progress: true

env:
  MERGEBOOK_PACKAGE: ./.github/mergebook.tgz

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # Commits and fragments are compared with the base branch.
          persist-credentials: false
      # The title and description are read from the event's file, so no shell sees them.
      - run: mergebook check
