import { expect, test } from 'vitest';
import { resolveConnection } from './connection.ts';

const connect = (url: string, endpoint?: string, tokens: Record<string, string> = { GITHUB_TOKEN: 'secret' }) =>
  resolveConnection({ type: 'github', url }, { ...tokens, GITHUB_GRAPHQL_URL: endpoint });
const PUBLIC = 'https://github.com/example/widget';

test.each([
  [PUBLIC, undefined, 'https://api.github.com/graphql'],
  [PUBLIC, '', 'https://api.github.com/graphql'],
  ['https://www.github.com/example/widget', undefined, 'https://api.github.com/graphql'],
  ['https://git.example.org/a/b', 'https://git.example.org/api/graphql', 'https://git.example.org/api/graphql'],
  ['https://git.example.org/a/b', 'https://api.git.example.org/graphql', 'https://api.git.example.org/graphql'],
  [PUBLIC, 'http://localhost:8080/graphql', 'http://localhost:8080/graphql'],
])('%s with the endpoint %j is asked at %s', (url, endpoint, expected) => {
  expect(connect(url, endpoint).endpoint.href).toBe(expected);
});

test.each([
  ['https://git.example.org/a/b', undefined, 'Set GITHUB_GRAPHQL_URL to https://git.example.org/api/graphql'],
  [PUBLIC, 'https://git.example.org/api/graphql', 'Unset GITHUB_GRAPHQL_URL'],
  [PUBLIC, 'https://127.0.0.1.example.org/graphql', 'The repository is on github.com'],
  [PUBLIC, 'http://api.github.com/graphql', 'must be an https:// URL'],
  [PUBLIC, 'api.github.com/graphql', 'must be an https:// URL'],
  [PUBLIC, 'https://me:secret@api.github.com/graphql', 'must hold no credentials'],
  ['https://github.com/group/sub/widget', undefined, 'needs a repository on GitHub'],
])('%s with the endpoint %j is refused', (url, endpoint, reason) => {
  expect(() => connect(url, endpoint)).toThrow(reason);
  expect(() => connect(url, endpoint)).not.toThrow('secret');
});

test('another kind of forge is refused', () => {
  const forge = { type: 'gitlab', url: 'https://gitlab.com/example/widget' } as const;
  expect(() => resolveConnection(forge, { GITHUB_TOKEN: 'secret' })).toThrow('needs a repository on GitHub');
});

test('the token is GITHUB_TOKEN, else GH_TOKEN, without the line end that a file leaves', () => {
  expect(connect(PUBLIC, '', { GITHUB_TOKEN: 'one\n', GH_TOKEN: 'two' }).token).toBe('one');
  expect(connect(PUBLIC, '', { GITHUB_TOKEN: '', GH_TOKEN: 'two' }).token).toBe('two');
  expect(() => connect(PUBLIC, '', {})).toThrow('Put one in GITHUB_TOKEN or GH_TOKEN');
  expect(() => connect(PUBLIC, '', { GH_TOKEN: 'one\ntwo' })).toThrow(/^GH_TOKEN holds spaces[a-z ]+\.$/);
});
