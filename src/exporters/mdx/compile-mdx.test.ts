import { describe, expect, it } from 'vitest';
import { compileToHtml, FORGE, renderDescription, getLinks, parseHtml } from '../../../test/support/mdx.ts';
import type { Forge } from '../../model/project.ts';

const extractLinks = (markdown: string, forge: Forge | null = FORGE) =>
  getLinks(parseHtml(renderDescription(markdown, forge)));
const REPOSITORY_URL = FORGE.url;

describe('links', () => {
  it.each([
    ['see #7.', '#7', '/pr/7/'],
    ['(#8)', '#8', `${REPOSITORY_URL}/issues/8`],
    ['Acme/Rocket#7', 'Acme/Rocket#7', '/pr/7/'],
    ['acme/docs#7', 'acme/docs#7', 'https://forge.example/acme/docs/issues/7'],
    [`${REPOSITORY_URL}/pull/7.`, '#7', '/pr/7/'],
    [`${REPOSITORY_URL}/issues/8`, '#8', `${REPOSITORY_URL}/issues/8`],
    [`${REPOSITORY_URL}/pull/7#issuecomment-1`, '#7 (comment)', `${REPOSITORY_URL}/pull/7#issuecomment-1`],
    [`${REPOSITORY_URL}/pull/7/files`, `${REPOSITORY_URL}/pull/7/files`, `${REPOSITORY_URL}/pull/7/files`],
    ['https://forge.example/acme/docs/pull/7', 'acme/docs#7', 'https://forge.example/acme/docs/pull/7'],
    [`[the fix](${REPOSITORY_URL}/pull/7)`, 'the fix', '/pr/7/'],
    ['[#7](https://other.example/7 "#7")', '#7', 'https://other.example/7'],
    ['thanks @ada-l!', '@ada-l', 'https://forge.example/ada-l'],
    ['(https://a.example/x_(y)_z).', 'https://a.example/x_(y)_z', 'https://a.example/x_(y)_z'],
    ['<img src="https://a.example/x.png">', 'https://a.example/x.png', 'https://a.example/x.png'],
    ['www.a.example', 'www.a.example', 'https://www.a.example/'],
    ['![plot](https://a.example/p.png)', 'plot', 'https://a.example/p.png'],
    ['![](https://a.example/p.png)', 'image', 'https://a.example/p.png'],
    ['[![build](https://a.example/b.svg)](https://a.example/ci)', 'build', 'https://a.example/ci'],
    ['[ ](https://a.example/)', 'https://a.example/', 'https://a.example/'],
    ['[guide][g]\n\n[g]: https://a.example/g', 'guide', 'https://a.example/g'],
  ])('%j produces one link', (markdown, label, href) => {
    expect(extractLinks(markdown)).toEqual([[label, href]]);
  });

  it.each(['`#7 @ada https://a.example`', '```\n#7 @ada\n```', 'a#7 #7a #007 !7', '@acme/sig-node pkg@1.2.3'])(
    '%j produces no link',
    (markdown) => {
      expect(extractLinks(markdown)).toEqual([]);
    },
  );

  it('links to change pages without a forge', () => {
    expect(extractLinks('#7, #8, `#7` and @ada', null)).toEqual([['#7', '/pr/7/']]);
  });

  it('distinguishes issues from merge requests on GitLab', () => {
    expect(extractLinks('#7 !7 !8', { ...FORGE, type: 'gitlab' })).toEqual([
      ['#7', `${REPOSITORY_URL}/-/issues/7`],
      ['!7', '/pr/7/'],
      ['!8', `${REPOSITORY_URL}/-/merge_requests/8`],
    ]);
  });
});

it('drops expressions, JSX and unsafe links from a manually edited file', () => {
  const source = '---\nid: "1"\n---\n\n## Description\n\na {1 + 1} <script>b</script> [c](javascript:d)\n';
  expect(compileToHtml(source, { changeUrl: () => null }).descriptionHtml).toBe('<p>a   c</p>');
});
