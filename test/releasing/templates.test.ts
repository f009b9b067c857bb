// All repositories are invented.
import { markdownToHtml } from 'satteri';
import { expect, it } from 'vitest';
import { historyToMarkdown } from '../../src/exporters/markdown/markdown.ts';
import { readBuiltInTemplate } from '../../src/exporters/markdown/read-template.ts';
import { compileTemplate } from '../../src/exporters/markdown/render-template.ts';
import { mdxToMarkdown } from '../../src/markdown/mdx-to-markdown.ts';
import { parseChangelog } from '../../src/parsers/changelog/parse-changelog.ts';
import { readTestHistory } from '../support/history.ts';
import { formatNoteBlock, Repo } from '../support/repo.ts';

const RANGE = { to: 'v1.1.0' };
const MARKUP = 'Use {{ project.name }} and <b>:\n\n```html\n<script>a()</script>\n\n<i>\n```';
const getHandWritten = () => ({
  highlights: 'It flies.\n\n- Higher\n- Faster',
  knownIssues: [{ title: 'It wobbles', fixedIn: 'v1.1.1' }],
});

async function readHistory() {
  const repo = new Repo();
  repo.commit('Start', { files: { 'package.json': '{"name":"widget","dependencies":{"glue":"1.0.0"}}' } });
  repo.tag('v1.0.0');
  repo.pr(1, 'feat: add fins', { files: { 'package.json': '{"name":"widget","dependencies":{"glue":"2.0.0"}}' } });
  repo.pr(2, 'fix!: drop INI');
  repo.pr(3, 'Paint', { body: `/kind bug\n/sig paint\n${formatNoteBlock('Fixed the paint.')}` });
  repo.tag('v1.1.0');
  repo.pr(4, 'Markup', { body: `~~~~release-note\n${MARKUP}\n~~~~` });
  repo.tag('v1.2.0');
  return readTestHistory(repo);
}

let history;
const render = async (template, range = RANGE, options = {}) =>
  historyToMarkdown((history ??= await readHistory()), range, { render: compileTemplate(template), ...options });
const renderSource = (source, range) => render({ name: 'notes.liquid', source }, range);
const removeLinks = (markdown) => markdown.replace(/\[([#@][^\]]+)\]\([^)]+\)/g, '$1');

it('writes the Keep a Changelog style', async () => {
  expect(removeLinks(await render(readBuiltInTemplate('keep-a-changelog')))).toBe(`## [1.1.0] - 2020-01-01

### Added

- add fins (#1, @contributor)

### Changed

- **Breaking:** drop INI (#2, @contributor)

### Fixed

- Fixed the paint. (#3, @contributor) [SIG Paint]

[1.1.0]: https://github.com/example/widget/compare/v1.0.0...v1.1.0
`);
});

it('writes the style of a GitHub release', async () => {
  expect(removeLinks(await render(readBuiltInTemplate('github')))).toBe(`## What's Changed

### Urgent Upgrade Notes

- drop INI by @contributor in #2

### Feature

- add fins by @contributor in #1

### Bug

- Fixed the paint. by @contributor in #3

**Full Changelog**: https://github.com/example/widget/compare/v1.0.0...v1.1.0
`);
});

it.each(['kubernetes', 'keep-a-changelog', 'github'])('%s reads back without the hand-written text', async (name) => {
  const markdown = await render(readBuiltInTemplate(name), RANGE, { getHandWritten, isForChangelog: true });
  expect(markdown).toMatch(
    /Highlights\n[^#]*- Faster[^#]*#+ Known [iI]ssues\n[^#]*It wobbles\n\n {2}Fixed in v1\.1\.1\./,
  );
  const [{ introduction, entries }] = parseChangelog('v1.1.0.md', markdown);
  expect(introduction).toBe('');
  expect(entries.map(({ prs, text, actionRequired }) => [prs[0], text, actionRequired]).sort()).toEqual([
    [1, 'add fins', false],
    [2, 'drop INI', true],
    [3, 'Fixed the paint.', false],
  ]);
});

it.each(['kubernetes', 'keep-a-changelog', 'github'])('%s writes a whole changelog and an upgrade', async (name) => {
  const template = readBuiltInTemplate(name);
  const versions = parseChangelog('CHANGELOG.md', await render(template, {})).map(({ version }) =>
    version?.replace('v', ''),
  );
  expect(versions).toEqual(['1.2.0', '1.1.0', '1.0.0']);
  expect(await render(template, { from: 'v1.0.0', ...RANGE })).toMatch(
    /^# Upgrade from v1\.0\.0 to v1\.1\.0\n\n## Urgent/,
  );
});

it('offers the documented variables', async () => {
  const source = `{{ project.name }} {{ release.version }} {{ release.date | date: "%-d %B" }}
{% for note in release.notes %}{{ note.prs | join }} {{ note.kind }} {{ note.authors | join }} {{ note.sigs | join }};{% endfor %}
{% for dependency in release.dependencies %}{{ dependency.name }} {{ dependency.to }}{% endfor %}`;
  expect(await renderSource(source)).toBe(
    'widget 1.1.0 1 January\n2 bug @contributor ;1 feature @contributor ;3 bug @contributor Paint;\n`glue` `2.0.0`\n',
  );
});

it.each(['- {{ note.text }}', '{{ note | item: "New: " }}', '{{ note.body }}'])(
  'keeps a note text in %s',
  async (line) => {
    const markdown = await renderSource(`{% for note in release.notes %}${line}{% endfor %}`, { to: 'v1.2.0' });
    const { html } = markdownToHtml(markdown);
    expect(html).toMatch(/\{\{ project\.name \}\}.*&lt;script/s);
    expect(html).not.toMatch(/<(?:b|i|script)>/);
  },
);

it.each([
  ['\n{% if release %}', /^notes\.liquid:2: tag .* not closed\.$/],
  ['\n\n{{ release.tga }}', /^notes\.liquid:3: undefined variable: release\.tga\.$/],
  ['{{ release.tag | shout }}', /^notes\.liquid:1: undefined filter: shout\.$/],
  ['{{ release.tag | list }}', /:1: the filter list takes only notes/],
  ['\n', /:1: the template is empty/],
  ['{{ release.constructor }}', /undefined variable/],
  ['{% include "package.json" %}', /:1: the tag include is not available/],
  ['{% render "package.json" %}', /:1: the tag render is not available/],
  ['{% layout "package.json" %}', /:1: the tag layout is not available/],
  ['{% for i in (1..999999999) %}{% endfor %}', /:1: .*exceeds the size limit/],
  [
    '{% assign a = "a" %}{% for i in (1..40) %}{% capture a %}{{ a }}{{ a }}{% endcapture %}{% endfor %}',
    /:1: .*exceeds the size limit/,
  ],
])('refuses %j', async (source, message) => {
  await expect(renderSource(source)).rejects.toThrow(message);
});

it('converts hand-written MDX to Markdown', () => {
  const source =
    'import Box from "./Box.astro";\n\n<Box>\n  Ünïcode 🚀 [notes](/a/){1 + 1}\n\n  - One `{b}`\n</Box>\n\n[Gone](#b)';
  expect(mdxToMarkdown(source, (url) => (url === '/a/' ? 'https://example.org/a/' : null)).trim()).toBe(
    'Ünïcode 🚀 [notes](<https://example.org/a/>)\n\n- One `{b}`\n\nGone',
  );
});
