import { expect, test } from 'vitest';
import { parseReference } from '../search/reader/reference.ts';
import { textToMarkdown } from '../exporters/markdown/markdown-entry.ts';
import { identifyProject } from '../history/identify-project.ts';
import * as links from './forge-urls.ts';
import type { Forge } from './project.ts';

const identifyForge = (address: string, forge = {}, github = false) =>
  identifyProject({ remoteUrl: address, directoryName: undefined }, { forge, github }).forge!;

const listLinks = (forge: Forge) =>
  [
    links.getForgePrUrl(forge, 5),
    links.getForgeCommitUrl(forge, 'abc123'),
    links.getForgeTagUrl(forge, 'ui/v2'),
    links.getForgeCompareUrl(forge, 'v1', 'v2+a'),
    links.getForgeIssueUrl(forge, '#7'),
    links.getForgeUserUrl(forge, 'ada'),
  ].map((url) => url?.replace(forge.url, '') ?? null);

const AZURE = 'https://dev.azure.com/acme/ui/_git/widget';
const UNKNOWN = 'git@git.example.org:team/widget.git';

test.each([
  [
    'git@bitbucket.org:team/widget.git',
    ['/pull-requests/5', '/commits/abc123', '/commits/tag/ui/v2', '/branches/compare/v2%2Ba%0Dv1', null, null],
  ],
  [
    'https://example.org/bitbucket/scm/ui/widget.git',
    [
      '/pull-requests/5',
      '/commits/abc123',
      '/commits?until=refs%2Ftags%2Fui%2Fv2',
      '/compare/commits?sourceBranch=refs%2Ftags%2Fv2%2Ba&targetBranch=refs%2Ftags%2Fv1',
      null,
      'https://example.org/bitbucket/users/ada',
    ],
  ],
  [
    AZURE,
    [
      '/pullrequest/5',
      '/commit/abc123',
      '?version=GTui%2Fv2',
      '/branchCompare?baseVersion=GTv1&targetVersion=GTv2%2Ba',
      'https://dev.azure.com/acme/ui/_workitems/edit/7',
      null,
    ],
  ],
  [UNKNOWN, Array(6).fill(null)],
])('the links of %s', (remote, expected) => {
  expect(listLinks(identifyForge(remote))).toEqual(expected);
});

test('forge.type or --github gives an unknown host its links', () => {
  expect(listLinks(identifyForge(UNKNOWN, { type: 'gitea' }))[0]).toBe('/pulls/5');
  expect(listLinks(identifyForge(UNKNOWN, {}, true))[0]).toBe('/pull/5');
  expect(identifyForge(UNKNOWN, { type: 'bitbucket-server' }).url).toBe(
    'https://git.example.org/projects/TEAM/repos/widget',
  );
});

test('references in text are linked only where the forge has the page', () => {
  expect(textToMarkdown('See #7 by @ada', identifyForge(UNKNOWN))).toBe(textToMarkdown('See #7 by @ada'));
  expect(textToMarkdown('#7 and !5', identifyForge(AZURE)).match(/(?<=\()https[^\s)]+/g)).toEqual([
    'https://dev.azure.com/acme/ui/_workitems/edit/7',
    `${AZURE}/pullrequest/5`,
  ]);
});

test.each([
  [AZURE, '/pullrequest/5'],
  ['https://bitbucket.org/team/widget', '/pull-requests/5/diff'],
])('search recognizes a pull request URL of %s', (home, path) => {
  expect(parseReference(home + path, identifyForge(home))?.pr).toBe('5');
});
