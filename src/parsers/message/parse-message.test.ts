import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatNoteBlock } from '../../../test/support/repo.ts';
import { parseDumpedMessage, parseMessage, parsePullRequest, MAX_BODY_LENGTH } from './parse-message.ts';

const context = { repository: 'example/widget' };

/** Tokens that open, close or repeat the constructs that the parser recognizes. */
// prettier-ignore
const TOKENS = [
  ' ', '\n', '\r\n', '\t', 'a', 'a.', '1', '-', '*', ',', ': ', '"', '(', ')', '[', '](', '/', '@', 'a@', '…', '`', '~~',
  '```', '```\n', '```release-note\n', '```js\n', '```docs\n', '<!--', '-->', '<details>\n', '</details>', '# ', '> ',
  '#1', '(#1)', '[1.2]', 'https://a/', 'fixes ', 'Revert "', 'This reverts commit abc1234 ', 'Cherry pick of ', '/sig ',
  'Release note: ', '**Release note**:', 'no action required ', 'CVE-2020-1234 ', 'feat: ', '\x1b[', '\ud800',
  'Merge #1\n', '1: a r=b a=c\n', 'Automatic merge from submit-queue\n', 'See merge request a!1',
];
const createTextArbitrary = (maxLength: number) =>
  fc.array(fc.constantFrom(...TOKENS), { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(''));

describe('any text', () => {
  test('parses without an error into a consistent message', async () => {
    await fc.assert(
      fc.property(fc.oneof(createTextArbitrary(60), fc.string({ unit: 'binary' })), (text) => {
        const messages = [
          parseMessage(text, context),
          parseDumpedMessage(text, context),
          parsePullRequest({ title: text, body: text, branch: text }, context),
        ];
        for (const { note, noteStatus, title, description } of messages) {
          expect(Boolean(note)).toBe(noteStatus === 'note');
          expect(title).not.toContain('\n');
          expect(title + description + (note ?? '')).not.toMatch(/(?![\n\t])\p{Cc}/u);
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('parses identically with LF and CRLF', async () => {
    await fc.assert(
      fc.property(createTextArbitrary(40), (text) => {
        expect(parseMessage(text.replace(/\r?\n/g, '\r\n'), context)).toEqual(
          parseMessage(text.replaceAll('\r', ''), context),
        );
      }),
      { seed: 2, numRuns: 300 },
    );
  });

  // At this size, linear time is tens of milliseconds and quadratic time is seconds to minutes. CPU time is independent
  // of machine load.
  test('takes linear time, even at the size limit', { timeout: 300_000 }, async () => {
    const prefixes = fc.constantFrom(
      '',
      'Revert cherry-pick\n\n',
      'A title\n\n```release-note\n',
      'A title\n\nRelease note: ',
    );
    await fc.assert(
      fc.property(prefixes, createTextArbitrary(3), (prefix, unit) => {
        const text = `${prefix}${unit.repeat(Math.floor((MAX_BODY_LENGTH - 100) / unit.length))}!`;
        const before = process.threadCpuUsage();
        parseMessage(text, context);
        expect(process.threadCpuUsage(before).user / 1e6).toBeLessThan(2);
      }),
      { seed: 3, numRuns: 120, endOnFailure: true },
    );
  });
});

test('a message over the limit is shortened, and keeps the note at its end', () => {
  const message = parseMessage(
    `A title\n\n/sig node\n${'a line of a log\n'.repeat(20_000)}${formatNoteBlock('It works.')}`,
    context,
  );
  expect(message).toMatchObject({ shortened: true, sigs: ['node'], note: 'It works.' });
  expect(message.description.length).toBeLessThan(MAX_BODY_LENGTH);
  expect(parseMessage(`A title\n\n${'a'.repeat(MAX_BODY_LENGTH - 10)}`, context).shortened).toBe(false);
});

test('an overlong title is truncated, and kept in full in the description', () => {
  const title = 'word '.repeat(200).trim();
  expect(parseMessage(title, context)).toMatchObject({ title: `${title.slice(0, 500)}…`, description: title });
});

describe('a message from a dump', () => {
  const merge = `Automatic merge from submit-queue (batch tested with PRs 1, 2)\nStop the leak\nWhy.\n${formatNoteBlock('No more leak.')}`;

  test('includes only the commands and references directly after the note', () => {
    const stray = `Another commit's body.\nFixes #9\n/sig cli\n${formatNoteBlock('Action required: not ours.')}`;
    expect(
      parseDumpedMessage(`${merge}\n/sig node\ncc @ada\nx-ref #7 began this\nfixes#8\n${stray}`, context),
    ).toMatchObject({
      title: 'Stop the leak',
      batch: [1, 2],
      note: 'No more leak.',
      actionRequired: false,
      sigs: ['node'],
      fixes: ['#8'],
      mentions: ['#7'],
      description: 'Why.\n\nx-ref #7 began this\nfixes#8',
      unattributed: expect.stringMatching(/^Another commit's body\.\nFixes #9\n/),
    });
  });

  test('attributes all text to the merge if there is no note', () => {
    const message = parseDumpedMessage('Automatic merge from submit-queue\nStop the leak\nWhy.\nFixes #8', context);
    expect(message).toMatchObject({ fixes: ['#8'], unattributed: '' });
  });
});
