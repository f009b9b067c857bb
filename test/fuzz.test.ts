import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontMatter, writeFrontMatter } from '../src/exporters/mdx/front-matter.ts';
import { changeToMdx } from '../src/exporters/mdx/write-mdx.ts';
import { configSchema } from '../src/config/schema.ts';
import { combineRecords } from '../src/history/records/combine-records.ts';
import { createCodeOwnersMatcher } from '../src/history/classification/ownership/code-owners.ts';
import { compareVersions, parseVersion } from '../src/history/releases/versions.ts';
import { MergebookError } from '../src/model/errors.ts';
import { parseCodeOwners, parseOwners } from '../src/parsers/ownership-formats.ts';
import { getRepositoryWebUrl, stripCredentials } from '../src/sources/git/remote.ts';
import { readHistory } from '../src/pipeline/read-history.ts';
import { expectSafeHtml, FORGE, parseHtml, compileToHtml } from './support/mdx.ts';
import { createTempDirectory, writeFiles } from './support/repo.ts';
import { createRecordingReporter } from './support/reporter.ts';

const RUN_OPTIONS = { seed: 1, numRuns: 500 };

const createTextArbitrary = (tokens: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...tokens), { maxLength, size: 'max' }).map((parts) => parts.join(''));

const messages = createTextArbitrary(
  [
    ...['\nMerge pull request #7 from ada/topic\n\n', '\nAutomatic merge from submit-queue\n\n', 'fix(a)!: ', ' (#7)'],
    ...[
      '\n```release-note\n',
      '\n```docs\n',
      '\n```\n',
      '\n/sig ',
      '\n**What this PR does**:\n',
      'Revert "',
      'fixes #7',
    ],
    ...[
      '\n',
      '\n\n',
      '\r',
      ' ',
      '    ',
      'a',
      '🚀',
      '\x1b[31m',
      '\u202e',
      '---',
      'import ',
      '<!--',
      '-->',
      ...'{}<>`*[]|"\\…',
    ],
    ...['<script>', '<a onclick="a">', '](javascript:a)', '](https://a.example)', '![', ' ada@hidden.example '],
  ],
  30,
);

/** Reads each text as file `name`. Each must produce a history or a `Failure`, and more than 30 a history. */
async function expectParsedOrRejected(name: string, texts: fc.Arbitrary<string>) {
  const directory = createTempDirectory();
  const config = configSchema.parse({ sources: [join(directory, name)] });
  let parsedCount = 0;
  const property = fc.asyncProperty(texts, async (text) => {
    writeFiles(directory, { [name]: text });
    const outcome = await readHistory(config, createRecordingReporter()).catch((error: unknown) => error as Error);
    if (outcome instanceof Error) return void expect(outcome).toBeInstanceOf(MergebookError);
    parsedCount++;
    expect(new Set(outcome.changes.map(({ id }) => id)).size).toBe(outcome.changes.length);
    expect(JSON.stringify([outcome, ...outcome.bodies.values()])).not.toMatch(/ada@hidden\.example |\\u001b/);
  });
  await fc.assert(property, { ...RUN_OPTIONS, numRuns: 300 });
  expect(parsedCount).toBeGreaterThan(30);
}

test('any commit message renders as safe HTML', async () => {
  const property = fc.property(messages, (message) => {
    const record = { origin: 'git', pr: 8, message } as const;
    const [draft] = combineRecords([record], { repository: null }, configSchema.parse({}));
    const mdx = changeToMdx(draft!.change, draft!.prose, { forge: FORGE });
    const { data, noteHtml, descriptionHtml } = compileToHtml(mdx, { changeUrl: (pr) => `/pr/${pr}/` });
    expect(data).toMatchObject({ title: draft!.change.title });
    expect(mdx).not.toContain('ada@hidden.example');
    expectSafeHtml(parseHtml(noteHtml + descriptionHtml));
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('any dump is parsed or rejected', async () => {
  const headers = [`commit ${'a'.repeat(40)}\n`, 'commit abc1234 (tag: v1)\n', 'Merge: a b\n', 'Author: Ada <a@b.c>\n'];
  const dates = ['Date:   Wed Jan 1 00:00:00 2020 +0000\n', 'Date:   Wed Jan 99 0:0 999999 +9999\n', 'Date: never\n'];
  const log = fc.tuple(createTextArbitrary([...headers, ...dates], 4), messages);
  const logs = log.map(([head, message]) => `${head}\n${message.trim().replace(/^/gm, '    ')}\n\n`);
  await expectParsedOrRejected(
    'dump.txt',
    fc.array(fc.oneof(messages, logs), { maxLength: 3 }).map((parts) => parts.join('')),
  );
});

test('any release-notes JSON is parsed or rejected', async () => {
  const mixWithRandomJson = (valid: fc.Arbitrary<unknown>) =>
    fc.oneof({ arbitrary: valid, weight: 20 }, { arbitrary: fc.jsonValue(), weight: 1 });
  const names = mixWithRandomJson(
    fc.array(fc.oneof(messages, fc.constantFrom('__proto__', 'constructor', '')), { maxLength: 2 }),
  );
  const entry = fc.record(
    {
      text: mixWithRandomJson(messages),
      pr_body: mixWithRandomJson(messages),
      author: mixWithRandomJson(messages),
      commit: mixWithRandomJson(messages),
      sigs: names,
      kinds: names,
      areas: names,
      release_version: mixWithRandomJson(fc.constantFrom('1.0.0', 'v1.1.0-rc.1', '', 'next')),
      do_not_publish: mixWithRandomJson(fc.boolean()),
    },
    { requiredKeys: ['text'] },
  );
  const files = fc.dictionary(fc.constantFrom('1', '2', '7'), entry, { maxKeys: 2 });
  await expectParsedOrRejected(
    'notes.json',
    files.map((file) => JSON.stringify(file)),
  );
});

test('compareVersions is a consistent order', async () => {
  const suffixes = createTextArbitrary([...'-.+019a', 'rc', 'post', '9'.repeat(400)], 4);
  const tags = fc.tuple(fc.constantFrom('', 'v', 'a@', 'a/v'), fc.constantFrom('1.9', '1.9.0', '1.10.0'), suffixes);
  const property = fc.property(fc.array(tags, { maxLength: 20, size: 'max' }), (tagParts) => {
    const sorted = tagParts.flatMap((parts) => parseVersion(parts.join('')) ?? []).sort(compareVersions);
    for (const [index, lower] of sorted.entries()) {
      for (const higher of sorted.slice(index)) expect(compareVersions(lower, higher)).toBeLessThanOrEqual(0);
    }
  });
  await fc.assert(property, { ...RUN_OPTIONS, numRuns: 200 });
});

test("a remote's password never appears in a link or message", async () => {
  const noise = createTextArbitrary([...'a1:@/%.-!$'], 4);
  const schemes = fc.constantFrom('https', 'http', 'ssh', 'git');
  const property = fc.property(schemes, noise, noise, (scheme, before, after) => {
    const remote = `${scheme}://ada:${before}hunter2${after}@forge.example/a/b.git?token=hunter2`;
    expect(stripCredentials(remote)).toBe(`${scheme}://forge.example/a/b.git`);
    expect(getRepositoryWebUrl(remote) ?? '').toMatch(/^(?:https?:\/\/forge\.example\/a\/b)?$/);
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('any CODEOWNERS text produces matchable rules', async () => {
  const texts = createTextArbitrary([...'\n\n  a/*?[]!#\\^({', '**', ' @org/team', ' @ada', '[Docs]', '[z-a]'], 20);
  const property = fc.property(texts, (text) => {
    const rules = parseCodeOwners(text, () => undefined);
    expect([undefined, ...rules]).toContain(createCodeOwnersMatcher(rules)('a/a/a.ts'));
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('any name in OWNERS is parsed as a string', async () => {
  const names = fc.array(
    fc.oneof(fc.stringMatching(/^[a-z\d][\w/.-]{0,8}$/), fc.constantFrom('no', '123', '1e3', 'true')),
  );
  const property = fc.property(names, fc.constantFrom('\n', '\r\n', ' # a comment\n'), (labels, lineEnd) => {
    const text = ['labels:', ...labels.map((label) => `- ${label}`), ''].join(lineEnd);
    expect(parseOwners(text).rules[0]?.labels).toEqual(labels.map((label) => label.toLowerCase()));
  });
  await fc.assert(property, { ...RUN_OPTIONS, numRuns: 200 });
});

test('any front matter round-trips', async () => {
  const values = fc.oneof(messages, fc.string({ unit: 'binary' }), fc.jsonValue());
  const property = fc.property(values, values, messages, (title, note, body) => {
    const data = JSON.parse(JSON.stringify({ title, note }));
    expect(readFrontMatter(writeFrontMatter(data) + body)).toEqual(data);
  });
  await fc.assert(property, RUN_OPTIONS);
});
