import { expect, test } from 'vitest';
import { parsePullRequest } from '../parse-message.ts';

const parseBody = (body: string) => parsePullRequest({ body }, { repository: null });

test('parses labels and the milestone, in order', () => {
  const body =
    '/sig Node cli\n/sig-auth\n/sig example/sig-apps-pr-reviews\n/remove-sig cli\n/kind bug\n/area platform/gce\n/milestone v1.2';
  expect(parseBody(body)).toMatchObject({
    sigs: ['node', 'auth', 'apps'],
    kinds: ['bug'],
    areas: ['platform/gce'],
    milestone: 'v1.2',
    description: '',
  });
});

test('distinguishes team mentions from commands', () => {
  const body =
    'Ask @example/sig-api-machinery-pr-reviews.\n/cc @example/sig-node-bugs @example/admins\n`@example/sig-cli`';
  expect(parseBody(body)).toMatchObject({ sigs: [], mentionedSigs: ['api-machinery', 'node'] });
});

test.each([
  '> /sig node',
  '<!--\n/sig node\n-->',
  '```\n/sig node\n```',
  '    /sig node',
  '`/sig node`',
  'Use /sig node',
  '/signal node',
])('%j is not a command', (body) => {
  expect(parseBody(body).sigs).toEqual([]);
});

test('parses the links of a docs block', () => {
  const body =
    '```docs\n- [KEP]: https://example.org/12\n- [Usage]: <https://example.org/use>\n- [Other doc]: <link>\nA talk: https://example.org/talk\n```';
  expect(parseBody(body).documentation).toEqual([
    { url: 'https://example.org/12', description: 'KEP', type: 'KEP' },
    { url: 'https://example.org/use', description: 'Usage', type: 'official' },
    { url: 'https://example.org/talk', description: 'A talk', type: 'external' },
  ]);
});
