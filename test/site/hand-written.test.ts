import { expect, test } from 'vitest';
import { buildTestSite } from '../support/built-site.ts';

const buildContent = (files: Record<string, string | Uint8Array>) =>
  buildTestSite(['notes-1.0.0.json'], { 'notes-1.0.0.json': '{"1":{"text":"A note."}}', ...files });

test('pages are MDX, their links follow the base path, and a file for no release is named in a warning', async () => {
  const site = await buildContent({
    'content/pages/help/Support policy.mdx':
      '\ufeff---\r\ntitle: Support\r\n---\r\n\r\nWe keep {1 + 2} lines. Pass --verbose. See [all](/releases/).\r\n',
    'content/releases/v1.0.0.mdx': '---\rknownIssues:\r  - title: A <b> in `--name`\r    fixedIn: v1.0.1\r---\r',
    'content/pages/old.mdx': Buffer.from('\ufeff---\rtitle: Café\r---\r\rOne.\r\rTwo.\r', 'utf16le'),
    'content/releases/v1.0.1.mdx': 'Not tagged yet.',
    'content/releases/v1.0.0.md': 'The same name.',
    'content/pages/README.md': 'No title.',
    'content/pages/plain.md':
      '\ufeff---\r\ntitle: Plain\r\n---\r\n\r\nUse --x {a} <10%. [All](/releases/) ![Map](/map.png) <a href="/old/">Old</a>\r\n',
    'content/pages/raw.mdx':
      '---\ntitle: Raw\n---\n\n<a href="/old/">A</a> <a href="/docs/old/">B</a> <img alt="" src="/map.png" />\n',
  });
  expect(site.status, site.stderr).toBe(0);
  expect(site.html('help/Support~20~policy')).toContain(
    'We keep 3 lines. Pass --verbose. See <a href="/docs/releases/">all</a>.',
  );
  expect(site.text('old')).toContain('Search Café One. Two. ');
  expect(site.html('')).toContain('<a href="/docs/help/Support~20~policy/">Support</a>');
  expect(site.html('releases/v1.0.0')).toContain(
    'A &lt;b&gt; in <code>--name</code></b><p>No release fixes it yet. A fix is planned for v1.0.1.',
  );
  expect(site.text('releases/v1.0.0')).not.toContain('Highlights');
  expect(site.stderr).toContain('v1.0.1.mdx is left out, since there is no release v1.0.1. Did you mean v1.0.0?');
  expect(site.stderr).toMatch(/v1\.0\.0\.md is left out: .*v1\.0\.0\.mdx has the same name/);
  expect(site.stderr).toMatch(/README\.md is left out: .*title/);
  expect(site.html('plain')).toMatch(
    /Use --x {a} &(lt|#x3C);10%\. <a href="\/docs\/releases\/">All<\/a> <img src="\/docs\/map.png".*<a href="\/docs\/old\/">/,
  );
  expect(site.html('raw').match(/"[^"]*\/(?:old\/|map.png)"/g)).toEqual(
    expect.arrayContaining(['"/docs/old/"', '"/docs/map.png"']),
  );
  expect(site.html('raw')).not.toMatch(/"\/old\/"|\/docs\/docs\//);
});

test.each([
  ['pages/a.mdx', '---\ntitel: A\n---\n', /pages\/a\.mdx: "titel" is not a known key\. The nearest one is "title"/],
  ['pages/a.mdx', '---\ntitle: A\n---\n\nAn <Open> tag.\n', /pages\/a\.mdx:5/],
  ['pages/a.mdx', '---\ntitle: A\n---\n\nHello {nobody}.\n', /pages\/a\.mdx: .*nobody is not defined/],
  ['releases/v1.0.0.mdx', Buffer.from('Café.', 'latin1'), /v1\.0\.0\.mdx has characters that are not UTF-8/],
  ['pages/search.mdx', '---\ntitle: A\n---\n', /search\.mdx: mergebook uses the URL \/search\/ itself/],
  [
    'releases/v1.0.0.mdx',
    '---\nknownIssues: [{ title: A, affects: v7 }]\n---\n',
    /v1\.0\.0\.mdx: the known issue "A" affects no release/,
  ],
])('bad file %#, %s, stops the build with one message', async (file, text, message) => {
  const { status, stderr } = await buildContent({ [`content/${file}`]: text });
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
