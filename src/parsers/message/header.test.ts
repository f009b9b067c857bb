import { expect, test } from 'vitest';
import { parseHeader } from './header.ts';
import { parseMessage } from './parse-message.ts';

const context = { repository: 'example/widget' };

test.each([
  ['Merge pull request #12 from ada/fix/leak\n\nStop the leak', 'merge', 'ada', 'fix/leak'],
  ['Merge pull request #12 from ada/leak\r\n\r\nStop the leak\r\n', 'merge', 'ada', 'leak'],
  ['Stop the leak (#12)\n\n* one\n* two', 'squash', null, null],
  ['Stop the leak (GH-12)', 'squash', null, null],
  ["Merge branch 'leak' into 'main'\n\nStop the leak\n\nSee merge request group/sub/x!12", 'merge', null, 'leak'],
  ['Stop the leak\n\nSee merge request group/x!12\n', 'squash', null, null],
  ['Stop the leak (group/x!12)', 'squash', null, null],
  ["Merge pull request 'Stop the leak' (#12) from ada/widget:leak into main", 'merge', 'ada', 'leak'],
  ["Merge pull request 'Stop the leak' (#12) from fix/leak into main", 'merge', null, 'fix/leak'],
  ['Auto merge of #12 - ada:leak, r=bob\n\nStop the leak', 'merge', 'ada', 'leak'],
  ['Rollup merge of #12 - ada:leak, r=bob\n\nStop the leak', 'merge', 'ada', 'leak'],
  ['Merge #12\n\n12: Stop the leak r=bob a=ada\n\nWhy.', 'merge', null, null],
  ['Merged in leak (pull request #12)\n\nStop the leak\n\nApproved-by: Bob', 'merge', null, 'leak'],
  ['Pull request #12: Stop the leak\n\nMerge in EX/widget from leak to main', 'merge', null, null],
  ['Merged PR 12: Stop the leak', 'merge', null, null],
])('parses the PR number and title of %j', (message, style, branchOwner, branch) => {
  expect(parseHeader(message)).toEqual({ style, pr: 12, alsoMerged: [], branchOwner, branch });
  expect(parseMessage(message, context).title).toBe('Stop the leak');
});

test.each([
  '',
  'Stop the leak, see #12',
  'Revert "Stop the leak (#12)"',
  'Revert "Merge pull request #12 from ada/leak"',
  "Merge branch 'main' into 'leak'",
  'Merge #12 and tidy up',
  'Tidy up\n\nMerge pull request #12 from ada/leak',
  'Stop the leak (#12345678901234567890)',
])('%j has no pull request header', (message) => {
  expect(parseHeader(message)).toBeNull();
});

test('of several numbers, the last is the pull request', () => {
  expect(parseHeader('Stop the leak (#12) (#34)')?.pr).toBe(34);
});

test('splits a bors batch message by pull request', () => {
  const message = 'Merge #1 #2\n\n1: First r=bob a=ada\n\nFixes #8\n\n2: Second r=bob a=cy\n\nFixes #9';
  expect(parseHeader(message)).toMatchObject({ pr: 1, alsoMerged: [2] });
  expect(parseMessage(message, context)).toMatchObject({ title: 'First', fixes: ['#8'], batch: [1, 2] });
  expect(parseMessage(message, context, 2)).toMatchObject({ title: 'Second', fixes: ['#9'] });
});

test.each([
  ['Automatic merge from submit-queue', []],
  ['Automatic merge from submit-queue.', []],
  ['Automatic merge from submit-queue (batch tested with PRs 11, 12, 13)', [11, 12, 13]],
  [
    'Automatic merge from submit-queue (batch tested with PRs 12, 14). If you want to cherry-pick this, see #5.',
    [12, 14],
  ],
])('drops the line %j', (line, batch) => {
  const message = parseMessage(`Merge pull request #12 from ada/leak\n\n${line}\n\nStop the leak\n\nWhy.`, context);
  expect(message).toMatchObject({ title: 'Stop the leak', description: 'Why.', batch, mentions: [] });
});

test.each([
  'Merge pull request #12 from ada/leak',
  'Merge pull request #12 from ada/leak\n\nAuto commit by PR queue bot',
  "Merge branch 'leak' into 'main'\n\nSee merge request group/x!12",
])('%j has no title', (message) => {
  expect(parseMessage(message, context)).toMatchObject({ title: '', description: '' });
});

test('restores a title that GitHub truncated', () => {
  const message = parseMessage('Merge pull request #12 from ada/leak\n\nStop the le…\n\n…ak for good\n\nWhy.', context);
  expect(message).toMatchObject({ title: 'Stop the leak for good', description: 'Why.' });
});
