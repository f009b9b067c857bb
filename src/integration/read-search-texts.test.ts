import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { SiteUrls } from '../site/urls.ts';
import { readSearchTexts } from './read-search-texts.ts';

test('returns the visible text of hand-written files, without code that a reader never sees', async () => {
  const directory = writeFiles(createTempDirectory(), {
    'pages/guides/support.mdx': [
      '---\ntitle: Support\ndescription: Who helps.\n---',
      "import Card from './Card.astro';",
      '{/* an internal remark */}',
      '# Ask the **ly**nx',
      '<Card tone="quiet">Pass `--help`.</Card>',
    ].join('\n\n'),
    'pages/invalid.mdx': '---\ntitle: Invalid\n---\n\n<Card',
    'releases/v1.0.0.mdx': 'The first\nrelease.',
  });
  expect(await readSearchTexts(directory, new SiteUrls('/docs/', { tags: [], sigs: [] }))).toEqual({
    releases: [{ tag: 'v1.0.0', text: 'The first release.' }],
    pages: [
      { url: '/docs/guides/support/', title: 'Support', text: 'Who helps. Ask the lynx Pass --help.' },
      { url: '/docs/invalid/', title: 'Invalid', text: '' },
    ],
  });
});
