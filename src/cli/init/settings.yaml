# Settings for mergebook. All are optional: uncomment what you need.
# The others are in docs/configuration.md, which is installed with it.

# title: My project
# description: What changed in each release.
# logo: docs/logo.svg
# accent: '#326ce5'

# oldestRelease: v1.0.0
# ignoreAuthors: ['dependabot[bot]', 'renovate[bot]']

# facet: { singular: team, plural: teams } # What you call the owner of a change.
# sigs:
#   storage: { name: Storage, paths: [src/storage] }
