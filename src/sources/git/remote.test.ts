import { expect, it } from 'vitest';
import { detectForgeType, getRepositoryWebUrl, stripCredentials } from './remote.ts';

it.each([
  ['https://github.com/example/widget.git', 'https://github.com/example/widget'],
  ['https://user:s3cret@github.com/example/widget/', 'https://github.com/example/widget'],
  ['https://git.example.org:8443/a/b/c.git?token=s3cret#x', 'https://git.example.org:8443/a/b/c'],
  ['git@github.com:example/widget.git', 'https://github.com/example/widget'],
  ['ssh://git@ssh.github.com:443/example/widget.git', 'https://github.com/example/widget'],
  ['https://user:12/34@example.org/widget', null],
  ['/srv/git/widget.git', null],
  ['C:\\git\\widget', null],
  ['file:///srv/git/widget.git', null],
  ['javascript://example.org/x', null],
])('finds the home page of %s', (remote, homePage) => {
  expect(getRepositoryWebUrl(remote)).toBe(homePage);
});

it('tells forges by their host', () => {
  const hosts = ['github.com', 'gitlab.example.org', 'codeberg.org'];
  expect(hosts.map((host) => detectForgeType(`https://${host}/a/b`))).toEqual(['github', 'gitlab', 'gitea']);
});

it("removes credentials from git's messages", () => {
  expect(stripCredentials("fatal: 'https://me:p@ss/w@example.org/a.git?key=1' not found")).toBe(
    "fatal: 'https://example.org/a.git' not found",
  );
});

it.each([
  ['git@bitbucket.org:team/widget.git', 'bitbucket', 'https://bitbucket.org/team/widget'],
  ['https://ada@bitbucket.org/scm/widget.git', 'bitbucket', 'https://bitbucket.org/scm/widget'],
  ['https://git.example.org/scm/ui/widget.git', 'bitbucket-server', 'https://git.example.org/projects/UI/repos/widget'],
  [
    'ssh://git@git.example.org:7999/~ada/widget.git',
    'bitbucket-server',
    'https://git.example.org/users/ada/repos/widget',
  ],
  [
    'https://example.org/stash/scm/ui/widget.git',
    'bitbucket-server',
    'https://example.org/stash/projects/UI/repos/widget',
  ],
  [
    'https://example.org/projects/UI/repos/widget/browse',
    'bitbucket-server',
    'https://example.org/projects/UI/repos/widget',
  ],
  [
    'https://acme@dev.azure.com/acme/My%20UI/_git/widget',
    'azure-devops',
    'https://dev.azure.com/acme/My%20UI/_git/widget',
  ],
  ['git@ssh.dev.azure.com:v3/acme/ui/widget', 'azure-devops', 'https://dev.azure.com/acme/ui/_git/widget'],
  ['acme@vs-ssh.visualstudio.com:v3/acme/ui/widget', 'azure-devops', 'https://acme.visualstudio.com/ui/_git/widget'],
  [
    'ssh://acme@vs-ssh.visualstudio.com:22/ui/_ssh/widget',
    'azure-devops',
    'https://acme.visualstudio.com/ui/_git/widget',
  ],
  ['https://acme.visualstudio.com/ui/_git/widget', 'azure-devops', 'https://acme.visualstudio.com/ui/_git/widget'],
  ['https://gitlab.com/scm/ui/widget.git', 'gitlab', 'https://gitlab.com/scm/ui/widget'],
  ['https://git.example.org/pub/scm/ui/widget.git', 'unknown', 'https://git.example.org/pub/scm/ui/widget'],
  ['git@git.example.org:team/widget.git', 'unknown', 'https://git.example.org/team/widget'],
  ['git@github.com-work:team/widget.git', 'github', 'https://github.com/team/widget'],
])('identifies the forge of %s', (remote, type, homePage) => {
  expect([getRepositoryWebUrl(remote), getRepositoryWebUrl(homePage), detectForgeType(homePage)]).toEqual([
    homePage,
    homePage,
    type,
  ]);
});
