import { describe, expect, test } from 'vitest';
import { formatNoteBlock } from '../../../../test/support/repo.ts';
import { parseNote } from './note.ts';
import { parseMessage, parsePullRequest } from '../parse-message.ts';

const context = { repository: 'example/widget' };
const parseBody = (body: string, title = 'A title') => parsePullRequest({ title, body }, context);

describe('note text', () => {
  test.each([
    'NONE',
    'none',
    'None.',
    '"NONE"',
    '`NONE`',
    'N/A',
    'No',
    'release-note-none',
    '- n/a',
    'NONRE',
    'NONE (tests only)',
    'No release note needed.',
  ])('%j has status none', (text) => {
    expect(parseNote(text)).toMatchObject({ note: null, noteStatus: 'none' });
    expect(parseBody(formatNoteBlock(text))).toMatchObject({ note: null, noteStatus: 'none' });
  });

  test.each(['', ' \n', '-', 'TODO', '<!-- write it here -->'])('%j has status missing', (text) => {
    expect(parseNote(text)).toMatchObject({ note: null, noteStatus: 'missing' });
    expect(parseBody(formatNoteBlock(text))).toMatchObject({ note: null, noteStatus: 'missing' });
  });

  test.each([
    'None of the flags changed their default.',
    'None, Default and Strict are valid policies.',
    'No longer needs root.',
    '修复了内存泄漏',
    'Two things:\n\n- one\n  - nested\n- two',
    "<T> {x} a_b_c ]]> <10%\nimport a from 'b'\n---\n`<!--` opens a comment",
    'Write:\n```yaml\na: 1\n```\nand restart.',
    'An open fence:\n```js',
  ])('%j is kept unchanged as a note', (note) => {
    expect(parseNote(note)).toMatchObject({ note, noteStatus: 'note' });
    expect(parseBody(`${formatNoteBlock(note)}\n\n/sig node`)).toMatchObject({ note, sigs: ['node'], description: '' });
  });

  test('parseNote cleans the text', () => {
    expect(parseNote('Thanks to Ada <ada@example.org>\r\n\x1b[0m').note).toBe('Thanks to Ada');
  });
});

describe('note location', () => {
  test.each([
    '```release-note\r\nIt works.\r\n```',
    '``` release-note\nIt works.\n```',
    '```Release-Note\nIt works.\n```',
    '```release-notes\nIt works.\n```',
    '```release-note:\nIt works.\n```',
    '```release note\nIt works.\n```',
    '```dev-release-note\nIt works.\n```',
    '~~~release-note\nIt works.\n~~~',
    '```release-note It works.\n```',
    '```release-note It works.```',
    '```release-note\n    It works.```',
    '```release-note\nIt works.',
    '**Release note**: ```release-note\nIt works.\n```',
    '**Release note**:\n<!-- advice\n-->\n```\nIt works.\n```',
    '**Release note**:\n<!-- advice that lost its end\n```release-note\nIt works.\n```',
    '**Release note**:\nIt works.\n\n```release-note\n```',
    '## Release notes\n\nIt works.',
    'Release-note: It works.\nSigned-off-by: Ada',
    'Release note (bug fix): It works.',
    '```release-note\nNONE\n```\n```release-note\nIt works.\n```\n```release-note\nIt works.\n```',
  ])('%j', (body) => {
    expect(parseBody(body)).toMatchObject({ note: 'It works.', noteStatus: 'note', description: '' });
  });

  test.each([
    '```release-noteNONE\n```',
    '```release-note-none\n```',
    '```release-note NONE```',
    '```release-note:none\n```',
    '/release-note-none',
    '**Release note**: NONE',
    'Release note:\nNONE\nAnd some prose.',
    '**Release note**:\nNo release note, as it never shipped.',
  ])('%j has status none', (body) => {
    expect(parseBody(body)).toMatchObject({ note: null, noteStatus: 'none' });
  });

  test.each([
    'Just prose.',
    '```\nIt works.\n```',
    '<!--\n```release-note\nIt works.\n```\n-->',
    '> ```release-note\n> It works.\n> ```',
    '````\n```release-note\nIt works.\n```\n````',
    'Release notes: https://example.org/other/releases',
    '### Release Notes\n\n<details>\n<summary>other</summary>\n\nRelease note: It works.\n</details>',
  ])('%j has status missing', (body) => {
    expect(parseBody(body).noteStatus).toBe('missing');
  });

  test('joins several blocks into one note, and maps their types to kinds', () => {
    const body = '```release-note:bug\nOne.\n```\n\n```release-note:enhancement\nTwo.\n```';
    expect(parseBody(body)).toMatchObject({ note: 'One.\n\nTwo.', kinds: ['bug', 'feature'] });
  });

  test('finds a note after an unclosed code block', () => {
    expect(parseBody(`\`\`\`\nlog\n${formatNoteBlock('It works.')}`)).toMatchObject({
      note: 'It works.',
      description: '```\nlog\n```',
    });
  });

  test('ends an unclosed note after its first paragraph', () => {
    expect(parseBody('```release-note\nIt works.\n/sig node\n\nMore.')).toMatchObject({
      note: 'It works.',
      sigs: ['node'],
      description: 'More.',
    });
  });
});

describe('action required', () => {
  test.each([
    ['ACTION REQUIRED: rename the key', true],
    ['[action-required] Rename the key', true],
    ['The key moved (Action Required).', true],
    ['Action required: No longer reads the old key.', true],
    ['The key moved. This is a breaking change if you set it.', true],
    ['No action required for most. Action is required if you set the key.', true],
    ['No action required: the key is migrated for you.', false],
    ['The key moved; no further user action is required.', false],
    ['The key moved. Action required: none.', false],
    ['A non-breaking change to the key.', false],
    ["This isn't a breaking change.", false],
    ['Logs each interaction required by the protocol.', false],
  ])('%j: %s', (note, actionRequired) => {
    expect(parseNote(note).actionRequired).toBe(actionRequired);
    expect(parseBody(formatNoteBlock(note)).actionRequired).toBe(actionRequired);
  });

  test.each([
    ['```release-note-action-required\nRename it.\n```', true],
    ['```release-note:breaking-change\nRename it.\n```', true],
    ['/release-note-action-required', true],
    ['Action required: rename it.', true],
    ['<!-- include the string "action required" -->', false],
    ['A breaking change would be bad here.', false],
    ['### Breaking changes:\n\n### Tests', false],
    ['- [ ] Breaking change (a fix that changes behaviour)', false],
    ['<details>\nBREAKING CHANGE: in a dependency\n</details>', false],
  ])('in the body %j: %s', (body, actionRequired) => {
    expect(parseBody(body).actionRequired).toBe(actionRequired);
  });

  test('is independent of kinds and SIGs', () => {
    const message = parseBody(
      `/kind bug feature\n/sig node\n/sig cli\n${formatNoteBlock('ACTION REQUIRED: rename the key')}`,
    );
    expect(message).toMatchObject({ actionRequired: true, kinds: ['bug', 'feature'], sigs: ['node', 'cli'] });
  });
});

describe('security', () => {
  test.each([
    ['Bump the image (cve-2020-1234)', '', true, ['CVE-2020-1234']],
    [
      'Bump the image',
      formatNoteBlock('Fixes CVE-2020-1234 and CVE-2020-56789.'),
      true,
      ['CVE-2020-1234', 'CVE-2020-56789'],
    ],
    ['Bump the image', 'It has fixes for these:\n\n* CVE-2020-1234', true, ['CVE-2020-1234']],
    ['Bump the image for security patches', '', true, []],
    ['Fix a vulnerability in the proxy', '', true, []],
    ['Deprecate the plugin', 'Such plugins are risky, as CVE-2020-1234 showed.', false, []],
    ['Bump the image', formatNoteBlock('We are not affected by CVE-2020-1234.'), false, []],
    ['Document CVE-2020-1234', '', false, []],
    ['Fix the security context of jobs', '', false, []],
    ['Fix errors that trigger vulnerability scanners', '', false, []],
    ['Revert "Fix CVE-2020-1234"', '', false, []],
  ])('%j with %j', (title, body, security, cves) => {
    expect(parseBody(body, title)).toMatchObject({ security, cves });
  });
});

describe('conventional commits', () => {
  test.each([
    [
      'feat(api): add paging (#3)',
      { title: 'feat(api): add paging', note: 'add paging', kinds: ['feature'], areas: ['api'], actionRequired: false },
    ],
    ['fix(a, B)!: drop the key', { note: 'drop the key', kinds: ['bug'], areas: ['a', 'b'], actionRequired: true }],
    [
      'refactor: drop the key\n\nBREAKING CHANGE: set the new one',
      { note: 'drop the key\n\nset the new one', actionRequired: true },
    ],
    ['chore(deps): bump x', { note: null, noteStatus: 'none', kinds: ['cleanup'] }],
    ['docs: explain paging', { noteStatus: 'none', kinds: ['documentation'] }],
    ['[1.x] fix: stop the leak (#3) (#4)', { note: 'stop the leak', kinds: ['bug'] }],
    [`fix: typo\n\n${formatNoteBlock('NONE')}`, { note: null, noteStatus: 'none', kinds: ['bug'] }],
    [`chore: bump x\n\n/kind bug\n${formatNoteBlock('Faster.')}`, { note: 'Faster.', kinds: ['bug'] }],
    ['kubelet: fix x', { note: null, noteStatus: 'missing', kinds: [], areas: [] }],
    ['Add paging\n\nChangelog: added', { kinds: ['feature'] }],
  ])('%j', (message, expected) => {
    expect(parseMessage(message, context)).toMatchObject(expected);
  });
});
