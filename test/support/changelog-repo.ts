import { formatNoteBlock, Repo } from './repo.ts';

/** Creates a repository whose v1.1.0 has a changelog section with linked and unlinked notes, followed by `extraText`. */
export function createChangelogRepo(extraText = '') {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  repo.pr(1, 'Add the pause endpoint');
  repo.pr(2, 'Add the pause command');
  repo.pr(3, 'Rework retries', { body: formatNoteBlock('Raw wording.') });
  repo.pr(4, 'Tidy up', { body: formatNoteBlock('Left out by the editor.') });
  repo.pr(5, 'Rename a column');
  const changelog = `# Changelog

## v1.1.0

A calm release.

### Security

- Tokens leak no more (CVE-2099-4242).

### Features

- Queues can be paused. (#1, #2, @ada) [SIG Node]

#### Dashboard

- Columns are sortable. (#5, #900) (by Ada Quill and Bo Reed)

### Bug fixes

- Retries back off. (#3)
- Timeouts are logged. (#3)
- Archives include the licence.

${extraText}`;
  repo.commit('Update the changelog', { files: { 'CHANGELOG.md': changelog } });
  repo.tag('v1.1.0');
  return repo;
}
