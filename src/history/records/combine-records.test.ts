import { describe, expect, test } from 'vitest';
import { formatNoteBlock } from '../../../test/support/repo.ts';
import type { SourceRecord, ExplicitFields } from '../../sources/source-record.ts';
import { combineRecords } from './combine-records.ts';

type Part = Omit<SourceRecord, 'pr'>;

const git = (body = ''): Part => ({
  origin: 'git',
  commit: 'aaaaaaa',
  authorName: 'Ada Example',
  message: `Merge pull request #1 from ada/dial\n\nAdd a dial\n\n${body}`,
});
const github = (body: string, labels: string[] = []): Part => ({ origin: 'github', pullRequest: { body }, labels });
const json = (release: string, stated: ExplicitFields): Part => ({ origin: 'notes-json', release, stated });
const map = (stated: ExplicitFields): Part => ({ origin: 'map', stated });

function combineDraft(parts: Part[], labels = {}) {
  const records = parts.map((part) => ({ ...part, pr: 1 }));
  return [...combineRecords(records, { repository: null }, { labels })].find(({ change }) => change.id === '1')!;
}
const combineChange = (...parts: Part[]) => combineDraft(parts).change;

test('maps win over JSON, JSON over GitHub, and GitHub over the message, in whatever order they come', () => {
  const parts = [
    map({ note: 'From the map.', sigs: ['map'] }),
    json('v1.0.0', { note: 'From JSON.', sigs: ['json'] }),
    github(formatNoteBlock('From GitHub.'), ['sig/github']),
    git(`${formatNoteBlock('From the message.')}\n/sig message`),
  ];
  expect(parts.map((_, from) => combineChange(...parts.slice(from))).map(({ note, sigs }) => [note, ...sigs])).toEqual([
    ['From the map.', 'map'],
    ['From JSON.', 'json'],
    ['From GitHub.', 'github'],
    ['From the message.', 'message'],
  ]);
});

test('a source that says nothing of a field leaves it alone', () => {
  const change = combineChange(
    git(`${formatNoteBlock('Kept.')}\n/sig ui`),
    github('', ['kind/bug', 'lgtm']),
    map({ areas: ['dial'] }),
  );
  expect(change).toMatchObject({ title: 'Add a dial', note: 'Kept.', sigs: ['ui'], kinds: ['bug'], areas: ['dial'] });
});

test('GitHub gives the author and milestone, and JSON does not replace the merge commit', () => {
  const fetched = { ...github(''), login: 'ada', milestone: 'v1.2' };
  const listed = { ...json('v1.0.0', {}), commit: 'bbbbbbb' };
  expect(combineChange(git(), fetched, listed)).toMatchObject({
    author: 'ada',
    authorIsLogin: true,
    milestone: 'v1.2',
    commit: 'aaaaaaa',
  });
  expect(combineChange(listed).commit).toBe('bbbbbbb');
  expect(combineChange(git(), { ...map({}), commit: 'ccccccc' }).commit).toBe('ccccccc');
});

describe('labels', () => {
  test.each([
    [
      ['SIG/Node', 'kind/bug', 'area/ipv6', 'size/XL'],
      { sigs: ['node'], kinds: ['bug'], areas: ['ipv6'], note: 'Written.' },
    ],
    [['release-note-none'], { note: null, noteStatus: 'none' }],
    [['release-note-action-required'], { note: 'Written.', actionRequired: true }],
    [['release-note'], { note: 'Written.', actionRequired: false }],
    [['release-note/bug'], { note: 'Written.', kinds: ['bug'] }],
  ])('%j', (labels, expected) => {
    expect(combineChange(github(formatNoteBlock('Written.'), labels))).toMatchObject(expected);
  });

  test('the title is the note of a change that is labelled as having one and has none, but not of a backport', () => {
    expect(combineChange(git(), github('', ['release-note'])).note).toBe('Add a dial');
    expect(combineChange(git(), github('', ['release-note-label-needed'])).noteStatus).toBe('missing');
    expect(combineChange(git(), github('Cherry pick of #7 on release-1.2.', ['release-note'])).noteStatus).toBe(
      'missing',
    );
  });

  test('the configuration translates others', () => {
    const meanings = { Enhancement: 'kind/feature', 'skip changelog': 'release-note-none' };
    const { change } = combineDraft([github('', ['enhancement', 'Skip Changelog', 'constructor'])], meanings);
    expect(change).toMatchObject({ kinds: ['feature'], noteStatus: 'none' });
    expect(() => combineDraft([], { bug: 'knid/bug' })).toThrow('maps "bug" to the unsupported label "knid/bug"');
  });
});

describe('release-notes JSON', () => {
  test("the highest release's text wins", () => {
    const files = ['v1.10.0-rc.10', 'v1.10.0', 'v1.9.3', 'v1.10.0-rc.2'].map((tag) =>
      json(tag, { note: `In ${tag}.` }),
    );
    expect(combineChange(...files).note).toBe('In v1.10.0.');
    expect(combineChange(...files.toSpliced(1, 1)).note).toBe('In v1.10.0-rc.10.');
  });

  test('do_not_publish in any file counts, until a map says otherwise', () => {
    const files = [json('v1.0.0-rc.1', { doNotPublish: true }), json('v1.0.0', { doNotPublish: false })];
    expect(combineDraft(files).withheldBy).toBe('notes-json');
    expect(combineDraft([...files, map({ note: 'Reworded.' })]).withheldBy).toBe('notes-json');
    expect(combineDraft([...files, map({ doNotPublish: false })]).withheldBy).toBeUndefined();
  });

  test.each([
    [{ note: 'Rename the key.', actionRequired: true }, true],
    [{ note: 'ACTION REQUIRED: rename the key.' }, true],
    [{ note: 'No action required.' }, false],
    [{ note: 'A breaking change to an alpha feature.' }, false],
  ])('%j is urgent: %s', (stated, urgent) => {
    expect(combineChange(json('v1.0.0', stated)).actionRequired).toBe(urgent);
  });

  test('links are cut down to web addresses, and texts lose e-mail addresses', () => {
    const urls = ['https://example.org/a#b) and more', 'https://example.org/A_(b)', 'javascript:alert(1)'];
    const documentation = urls.map((url) => ({ url, description: 'Ask <ada@example.org>', type: 'KEP' as const }));
    expect(combineChange(json('v1.0.0', { documentation })).documentation).toEqual([
      { url: 'https://example.org/a#b', description: 'Ask', type: 'KEP' },
      { url: 'https://example.org/A_(b)', description: 'Ask', type: 'KEP' },
    ]);
  });
});

describe('maps', () => {
  const urgent = git(formatNoteBlock('ACTION REQUIRED: rename the key.'));

  test.each(['NONE', 'None', '"NONE"', ''])('the text %j means no note', (note) => {
    expect(combineChange(urgent, map({ note }))).toMatchObject({
      note: null,
      noteStatus: 'none',
      actionRequired: false,
    });
  });

  test('a rewording keeps the urgency, and the flag overrides it', () => {
    expect(combineChange(urgent, map({ note: 'Rename the key.' })).actionRequired).toBe(true);
    expect(combineChange(urgent, map({ actionRequired: false })).actionRequired).toBe(false);
  });

  test('a later map overrides an earlier one field by field, and an empty list empties', () => {
    const change = combineChange(
      git('/sig ui'),
      map({ note: 'One.', kinds: ['bug'] }),
      map({ note: 'Two.', sigs: [] }),
    );
    expect(change).toMatchObject({ note: 'Two.', kinds: ['bug'], sigs: [] });
  });

  test('feature adds or removes that kind', () => {
    expect(combineChange(git('/kind bug'), map({ feature: true })).kinds).toEqual(['bug', 'feature']);
    expect(combineChange(git('/kind bug feature'), map({ feature: false })).kinds).toEqual(['bug']);
  });

  test('pr_body is the description, and does not undo an edited note', () => {
    const copy = { ...map({}), pullRequest: { body: `Why.\n\n${formatNoteBlock('As first written.')}` } };
    const { change, prose } = combineDraft([git('Old.'), json('v1.0.0', { note: 'Edited.' }), copy]);
    expect([change.note, prose.description]).toEqual(['Edited.', 'Why.']);
  });

  test('CVE data fills in what the note only names', () => {
    const cve = { id: 'CVE-2020-0001', title: 'The dial leaks', score: 5.2 };
    expect(combineChange(git(formatNoteBlock('Fixes CVE-2020-0001.')), map({ cves: [cve] })).cves).toEqual([cve]);
    expect(combineChange(git(), map({ cves: [cve] })).security).toBe(true);
  });
});
