import { hash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeChange } from '../../../test/support/change.ts';
import { changeToMdx } from '../../exporters/mdx/write-mdx.ts';
import type { Change } from '../../model/change.ts';
import type { Forge } from '../../model/project.ts';
import { createSiteHistory } from '../site.ts';
import { renderChangePages } from './change-pages.ts';

const GITHUB: Forge = { type: 'github', url: 'https://github.com/example/widget' };

function renderPages(fields: Partial<Change>, description = '', forge = GITHUB) {
  const change = makeChange({ pr: 1, ...fields, ...(fields.note && { noteStatus: 'note', noteFrom: ['1'] }) });
  const project = {
    name: 'Widget',
    description: null,
    forge,
    facet: { singular: 'team', plural: 'teams' },
    sigs: [{ id: 'core', name: 'Core', description: null }],
    kinds: [],
    packages: [],
    branches: [],
  };
  const site = createSiteHistory(
    { project, releases: [], changes: [change, makeChange({ pr: 2 })], advisories: [], unreleasedSection: null },
    '/',
  );
  return renderChangePages(
    site,
    change,
    changeToMdx(change, { description, unattributed: '', shortened: false }, project),
  );
}

const renderArticle = (...args: Parameters<typeof renderPages>) => renderPages(...args).page.articleHtml;

test('a number leads to its page where there is one, and else to the forge', () => {
  const html = renderArticle({ title: 'Follow #2, #3 and other/repo#2' });
  const links = [.../<h1>.*<\/h1>/.exec(html)![0].matchAll(/href="([^"]+)"/g)].map(([, href]) => href);
  expect(links).toEqual([
    '/pr/2/',
    'https://github.com/example/widget/issues/3',
    'https://github.com/other/repo/issues/2',
  ]);
});

test('issues and pull requests have separate links on Azure DevOps, and none on an unknown host', () => {
  const url = 'https://example.org/ui/_git/widget';
  const renderFacts = (type: Forge['type']) =>
    /<dl class="facts">.*<\/dl>/.exec(
      renderArticle({ fixes: ['#2'], backportOf: [9], commit: null }, '', { type, url }),
    )![0];
  expect(renderFacts('azure-devops').match(/(?<=href=")[^"]+/g)).toEqual([
    `${url}/pullrequest/9`,
    'https://example.org/ui/_workitems/edit/2',
    `${url}/pullrequest/1`,
  ]);
  expect(renderFacts('unknown')).not.toMatch(/example\.org|Pull request/);
});

test('an inferred owner is marked, with the reason', () => {
  const html = renderArticle({ sigs: ['core'], sigSource: 'inferred', sigReason: 'most files are under core' });
  expect(html).toContain(
    '<dt>Team</dt><dd><a href="/sigs/core/">Core</a><small>Inferred: most files are under core</small>',
  );
});

test('every field that comes from a message or a map stays text', () => {
  const text = '"><img src=x>';
  const html = renderArticle({
    title: text,
    author: text,
    milestone: text,
    areas: [text],
    kinds: [text],
    cves: [{ id: text, title: text, description: text, rating: text }],
    documentation: [{ url: 'javascript:alert(1)', description: text, type: 'external' }],
  });
  expect(html).toContain('&lt;img src=x&gt;');
  expect(html).not.toMatch(/<img|javascript:/);
});

test('the meta description is a prefix of the note that ends between words', () => {
  const { page } = renderPages({ note: `Use \`"a"\` & ${'word '.repeat(60)}` });
  expect(page.description).toMatch(/^Use "a" &( word){20,30}…$/);
});

const HASHES = Array.from({ length: 400 }, (_, line) => hash('sha1', String(line))).join('\n');
const INCOMPRESSIBLE = `\`\`\`\n${HASHES}\n\`\`\``;

test.each([
  ['description', 'Short.', INCOMPRESSIBLE, 'description'],
  ['note', INCOMPRESSIBLE, 'Short.', 'main'],
])('a %s over the size budget is truncated, and complete on a second page', (_name, note, description, fragment) => {
  const { page, wholePage } = renderPages({ note }, description);
  expect(gzipSync(page.articleHtml).length).toBeLessThanOrEqual(4200);
  for (const part of ['<p>Short.</p>', HASHES.slice(0, 500), `href="/pr/1/whole/#${fragment}"`]) {
    expect(page.articleHtml).toContain(part);
  }
  expect(wholePage!.articleHtml).toContain(HASHES);
});

test('a long text that compresses well needs no second page', () => {
  expect(renderPages({}, 'Again.\n\n'.repeat(2000)).wholePage).toBeUndefined();
});
