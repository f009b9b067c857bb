import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { MergebookError } from '../model/errors.ts';
import { readDump } from './dump.ts';

const saved = (content: string | Uint8Array) =>
  join(writeFiles(createTempDirectory(), { 'dump.txt': content }), 'dump.txt');
const readMessages = async (content: string | Uint8Array) =>
  (await readDump(saved(content))).map(({ message }) => message);

describe('a dump of bodies', () => {
  const first = `Automatic merge from submit-queue\nStop the leak\n${formatNoteBlock('Café')}\nAnother commit's body (#4)`;
  const second = 'Automatic merge from submit-queue (batch tested with PRs 1, 2)\nAdd paging';
  const dump = `A body before any merge\n${first}\nAuto commit by PR queue bot\nMore prose\n${second}\n`;

  test('gives each merge with what runs on after it, and invents nothing', async () => {
    const file = saved(dump);
    expect(await readDump(file)).toEqual([
      { origin: 'dump', location: `${file}:2`, message: first },
      { origin: 'dump', location: `${file}:10`, message: second },
    ]);
  });

  test.each([
    ['CRLF', dump.replaceAll('\n', '\r\n')],
    ['a byte-order mark', `\ufeff${dump}`],
    ['spaces at the ends of lines', dump.replaceAll('\n', ' \n')],
    ['decomposed accents', dump.normalize('NFD')],
    ['no-break spaces', dump.replaceAll(' ', '\u00a0')],
    ['UTF-16', Buffer.from(`\ufeff${dump}`, 'utf16le')],
  ])('reads the same with %s', async (_, content) => {
    expect(await readMessages(content)).toEqual([first, second]);
  });

  test('may quote a piece of a log', async () => {
    const quoting = `${second}\ncommit abc1234\nAuthor: Ada\n\n    Tidy up (#3)`;
    expect(await readMessages(quoting)).toEqual([quoting]);
  });

  test("ends GitLab's merges at their footer", async () => {
    const merge = "Merge branch 'leak' into 'main'\nStop the leak\nSee merge request group/x!3";
    expect(await readMessages(`Merge branch 'main' into 'leak'\n${merge}\nAnother body`)).toEqual([merge]);
  });
});

describe('the output of git log', () => {
  const body = `Why.\n\n    indented\n\ncommit abc1234\nAuthor: Quoted\n\n${formatNoteBlock('No more leak.')}`;
  function history() {
    const repo = new Repo();
    repo.commit('Begin');
    const merge = repo.pr(1, 'Stop the leak', { body, files: { 'a.txt': 'Merge pull request #9 from a/b\n' } });
    const squash = repo.commit('Add paging (#2)', { author: 'Ada L', files: { 'b.txt': 'b\n' } });
    repo.tag('v1.0.0');
    repo.git('notes', 'add', '-m', 'A git note');
    return { repo, merge, squash };
  }

  test('gives hashes, dates, names and whole messages in each usual form', async () => {
    const { repo, merge, squash } = history();
    const getCommitDate = (commit: string) => new Date(repo.git('log', '-1', '--format=%cI', commit)).getTime();
    const forms = [
      '--no-color',
      '--format=fuller',
      '--format=raw',
      '--graph',
      '--graph --stat --decorate --color=always',
      '--patch --parents',
      '--date=iso',
      '--date=iso-strict',
      '--date=rfc',
      '--date=unix',
    ];
    for (const form of forms) {
      const records = await readDump(saved(repo.git('log', ...form.split(' '))));
      expect(records, form).toMatchObject([
        { pr: 2, commit: squash, authorName: 'Ada L', message: 'Add paging (#2)' },
        { pr: 1, commit: merge, message: `Merge pull request #1 from contributor/topic-1\n\nStop the leak\n\n${body}` },
      ]);
      expect(
        records.map(({ date = '' }) => Date.parse(date)),
        form,
      ).toEqual([getCommitDate(squash), getCommitDate(merge)]);
    }
  });

  test('gives what there is in the shorter forms', async () => {
    const { repo, squash } = history();
    const read = (...options: string[]) => readDump(saved(repo.git('log', ...options)));
    expect(await read('--oneline', '--graph', '--decorate')).toMatchObject([
      { pr: 2, commit: squash.slice(0, 7), message: 'Add paging (#2)' },
      { pr: 1 },
    ]);
    expect(await read('--format=%B')).toMatchObject([{ pr: 2, message: 'Add paging (#2)' }, { pr: 1 }]);
    for (const form of ['--date=local', '--date=relative']) expect((await read(form))[0]).not.toHaveProperty('date');
  });
});

test.each(['', 'Some notes.\n- a fix (#3)\n', 'commit abc1234\nAuthor: Ada\n\n    Begin\n'])(
  '%j has no merge in it',
  async (text) => {
    const file = saved(text);
    await expect(readDump(file)).rejects.toThrow(MergebookError);
    await expect(readDump(file)).rejects.toThrow(`${file} has no merge in it.`);
  },
);
