import { expect, test } from 'vitest';
import { createEntry, createTitlePlaceholder } from '../../notes/entries/entry.ts';
import { extractUsages } from './extract-usages.ts';
import { matchUsages } from './match-usages.ts';

const NOTE = createTitlePlaceholder({ kinds: [], sigs: [], security: false, actionRequired: false });
const toEntries = (texts: string[]) => texts.map((text) => createEntry({ ...NOTE, isTitle: false, text }, []));

const findMatches = (input: string, gained: string[], lost: string[] = []) =>
  matchUsages(
    { gained: toEntries(gained), lost: toEntries(lost) },
    extractUsages([{ file: null, text: input }]),
    ({ note }) => note.text,
  );
const findTexts = (...args: Parameters<typeof findMatches>) => findMatches(...args).map(({ entry }) => entry.note.text);

test.each([
  ['worker --drain-mode=evict', 'Changed `--drain-mode`.'],
  ['worker --drain-mode evict', 'The drain-mode flag changed.'],
  ['worker -log.level=debug', 'Changed --log.level.'],
  ['worker --verbose', 'The `verbose` flag changed.'],
  ['  drain-mode: evict', 'Changed --drain-mode.'],
  ['- name: drain-mode', 'Changed --drain-mode.'],
  ['maxQueueDepth: 3', 'Changed --max-queue-depth.'],
  ['--feature-gates=Quotas=true,LeaseHandover=false', 'LeaseHandover is beta.'],
  ['--feature-gates=Quotas=true', 'The Quotas gate is beta.'],
  ['  LeaseHandover: true', 'LeaseHandover is beta.'],
  ['--plugins=QueueLimits,DenyAll', 'The DenyAll plugin changed.'],
  ['apiVersion: flows.example.org/v1beta1', 'Serves `/apis/flows/v1beta1/jobs`.'],
  ['{"auth":{"tokenFile":"a"}}', 'Changed `auth.tokenFile`.'],
  ['build: { target: "es2020" }', 'Changed build.target.'],
  ['[build]\ntarget = "x"', 'Changed build.target.'],
  ['  sidebar: [],', 'Changed `sidebar`.'],
  ['  example.org/drain-first: ""', 'The example.org/drain-first annotation changed.'],
  ['expr: rate(job_wait_seconds_bucket[5m]) > 1', 'Changed job\\_wait\\_seconds.'],
  ['- name: NO_PROXY', 'Honors NO_PROXY ranges.'],
  ['const url = import.meta.env.BASE_URL', 'Changed `BASE_URL`.'],
  ['GOMAXPROCS=2 worker', 'Honors GOMAXPROCS.'],
])('%j matches %j', (input, note) => {
  expect(findTexts(input, [note, 'An unrelated note.'])).toEqual([note]);
});

test.each([
  ['--drain-mode=evict', 'Added --drain-mode-timeout, and evict is faster.'],
  ['--port=80', 'The port is checked.'],
  ['name: a\nkind: Job\nspec: {}', 'Removed `name`, `kind` and `spec` from a Job.'],
  ['apiVersion: flows/v1', 'Changed flows/v1beta1 and v1.'],
  ['command: [tide-worker]', 'tide-worker starts faster.'],
  ['replicas: 3', 'More replicas start at once.'],
  ['apiServer: {}', 'The apiserver starts faster.'],
  ['build: {}', 'Tidied the build config.'],
  ['target: a', 'Changed build.target.'],
  ['--node-name=a', 'Changed spec.nodeName.'],
  ['--feature-gates=Quotas=true', 'Set --feature-gates=Other=true for quotas.'],
  ['# --drain-mode=evict', 'Changed --drain-mode.'],
  ['--drain-mode=evict', 'See [this](https://example.org/drain-mode).'],
  ['kind: JobSet', 'Fixed a JobSet being removed.'],
])('%j does not match %j', (input, note) => {
  expect(findTexts(input, [note])).toEqual([]);
});

test('lists removals first and losses last, each with its first line', () => {
  const notes = ['Changed --a-flag.', 'Removed --b-flag.'];
  const matches = findMatches('run --a-flag \\\r\n---\r\n  --b-flag=1\n--b-flag=2', notes, ['Fixed --a-flag.']);
  expect(matches.map(({ entry, usages }) => [entry.note.text, usages[0]?.lineNumber, usages[0]?.line])).toEqual([
    ['Removed --b-flag.', 3, '--b-flag=1'],
    ['Changed --a-flag.', 1, 'run --a-flag \\'],
    ['Fixed --a-flag.', 1, 'run --a-flag \\'],
  ]);
});

test('a key that many notes name matches only removals, and a flag matches all', () => {
  const notes = Array.from({ length: 8 }, (_, index) => `Change ${index} to mountPath and --mount-all.`);
  expect(findTexts('mountPath: /a', [...notes, 'mountPath is deprecated.'])).toEqual(['mountPath is deprecated.']);
  expect(findTexts('--mount-all', notes)).toEqual(notes);
});

test('a change without a note matches only if its title names a flag or a removal', () => {
  const titles = ['Remove LeaseHandover', 'Validate --drain-mode', 'Test LeaseHandover', 'Remove mountPath'];
  const gained = titles.map((title) => createEntry(NOTE, [{ title }], { isAnnounced: false }));
  const usages = extractUsages([{ file: null, text: 'LeaseHandover=true --drain-mode\nmountPath: a' }]);
  const matches = matchUsages({ gained, lost: [] }, usages, ({ title }) => title ?? '');
  expect(matches.map(({ entry }) => entry.title)).toEqual(titles.slice(0, 2));
});

test('keeps only a part of a long line, and no value of a Secret', () => {
  const getLine = (input: string) => findMatches(input, ['Changed storeUrl.'])[0]?.usages[0]?.line;
  expect(getLine(`${'a '.repeat(500)}storeUrl: 1 ${'b'.repeat(500)}`)).toBe('… storeUrl: 1 …');
  expect(getLine('stringData:\n  storeUrl: swordfish\nkind: Secret')).toBe('storeUrl …');
});
