import { expect, test } from 'vitest';
import { formatNoteBlock } from '../../../test/support/repo.ts';
import { getDumpRecordId, deduplicateDumpRecords } from './deduplicate-dumps.ts';

const QUEUE = 'Automatic merge from submit-queue';
const createDumpRecord = (text: string) => ({ origin: 'dump' as const, message: `${QUEUE}\n${text}` });
const createGitRecord = (pr: number, text: string) => ({
  origin: 'git' as const,
  pr,
  commit: String(pr).repeat(40),
  message: `Merge pull request #${pr} from ada/topic\n\n${QUEUE}\n\n${text}`,
});

test('an id does not depend on trailing text from other commits', () => {
  for (const text of ['Stop the leak', `Stop the leak\nWhy.\n${formatNoteBlock('NONE')}`]) {
    expect(getDumpRecordId(createDumpRecord(text))).toMatch(/^d[0-9a-f]{11}$/);
    expect(getDumpRecordId(createDumpRecord(`${text}\nAnother body.`))).toBe(getDumpRecordId(createDumpRecord(text)));
  }
});

test('an id does not depend on typography', () => {
  expect(getDumpRecordId(createDumpRecord('Don’t\u00a0leak – ever'))).toBe(
    getDumpRecordId(createDumpRecord("Don't leak - ever")),
  );
});

test('keeps distinct merges with the same title, and removes duplicates', () => {
  const distinct = [
    createDumpRecord(`Fix a typo\nIn the guide.\n${formatNoteBlock('NONE')}`),
    createDumpRecord(`Fix a typo\nIn the help.\n${formatNoteBlock('NONE')}`),
    createDumpRecord('Automated cherry pick of #5\nCherry pick of #5 on release-1.1.'),
    createDumpRecord('Automated cherry pick of #5\nCherry pick of #5 on release-1.2.'),
  ];
  expect(deduplicateDumpRecords([...distinct, ...distinct.map((record) => ({ ...record }))], [])).toEqual(distinct);
});

test('matches a body to its pull request despite lost spaces, shortened links and trailing text', () => {
  const git = createGitRecord(1, 'Stop the leak\r\n\r\nfixes #4\r\nSee https://example.org/blob/a.go#L1\r\n\r\nDone.');
  const other = createDumpRecord('Stop the leak\nThe one in the proxy.');
  expect(
    deduplicateDumpRecords(
      [createDumpRecord('Stop the leak\nfixes#4\nSee blob/a.go (L1)\nDone.\nAnother body.'), other],
      [git],
    ),
  ).toEqual([other]);
});

test('matches a logged merge by PR number, and removes its body from another dump', () => {
  const known = { ...createGitRecord(1, 'One'), origin: 'dump' as const };
  const unknown = { ...createGitRecord(2, 'Two'), origin: 'dump' as const };
  expect(
    deduplicateDumpRecords([createDumpRecord('Two'), known, unknown, { ...unknown }], [createGitRecord(1, 'One')]),
  ).toEqual([unknown]);
});
