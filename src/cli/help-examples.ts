const EXAMPLES = {
  mergebook: [
    ['dev', 'look at the history of the repository that you are in'],
    ['init', 'set it up to publish on GitHub Pages'],
    ['build', 'write the site to dist/'],
    ['export --help', "see a command's flags and examples"],
  ],
  build: [
    ['build', 'the current repository, into dist/'],
    ['build ../widget --out site', 'another one, into site/'],
    ['build --site https://example.org/notes/', 'for a URL with a base path'],
    ['build --github', 'with pull requests (needs GITHUB_TOKEN)'],
  ],
  export: [
    ['export --format markdown --to v1.2.0', "one release's notes"],
    ['export --format markdown --from v1.1.3 --to v1.2.0', 'an upgrade'],
    ['export --format markdown --to HEAD', 'a draft of the next release'],
    ['export --format markdown --prepend CHANGELOG.md', 'add that draft to the changelog'],
    ['export --format json --out history.json', 'everything, as data'],
  ],
  check: [
    ['check', 'the current branch, or the pull request in GitHub Actions'],
    ['check --base release-1.2', 'the commits and fragments since that branch'],
    ['check --message-file description.md', 'a description or a commit message'],
  ],
  'next-version': [
    ['next-version', 'the tag that HEAD should get'],
    ['next-version --to release-1.2', 'the next patch release of that line'],
  ],
  dev: [
    ['dev', 'the current repository'],
    ['dev ../widget --maps notes --port 8080', "another one, with editors' maps"],
  ],
  preview: [
    ['preview', 'what build wrote to dist/'],
    ['preview --out site --port 8080', 'what it wrote to site/'],
  ],
  init: [
    ['init', 'keep a copy of mergebook in the repository'],
    ['init --check', "also check each pull request's note"],
    ['init --package git+URL#TAG', 'have the workflow install it from git'],
  ],
} satisfies Record<string, [call: string, meaning: string][]>;

/** The end of a command's `--help`. */
export function getHelpExamples(command: keyof typeof EXAMPLES): string {
  const width = Math.max(...EXAMPLES[command].map(([call]) => call.length));
  const lines = EXAMPLES[command].map(([call, meaning]) => `  mergebook ${call.padEnd(width)}  # ${meaning}`);
  return ['', 'Examples:', ...lines].join('\n');
}
