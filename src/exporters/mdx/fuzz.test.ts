import * as fc from 'fast-check';
import type { Nodes } from 'hast';
import { markdownToHast, mdxToHast, mdxToJs } from 'satteri';
import { expect, it } from 'vitest';
import {
  expectSafeHtml,
  FORGE,
  renderDescription,
  descriptionToMdx,
  parseHtml,
  getTextContent,
} from '../../../test/support/mdx.ts';
import { markdownToPlainText } from '../../markdown/plain-text.ts';
import { sanitizeMarkdown } from '../../markdown/sanitize-markdown.ts';

const TOKENS = [
  ...['\n', '\n', '\n\n', '\r', ' ', ' ', '    ', '\t', '\u00a0', '\x1b', 'a', 'é', '🚀', '1'],
  ...'*_~`\\[]()<>{}#@/:.-=|"\'&;!$',
  ...['**', '__', '~~', '```', '~~~', '---', '===', '...', '# ', '- ', '* ', '1. ', '> ', '- [ ] ', '|a|b|\n|-|-|\n'],
  ...['![', '](https://a.example)', '](javascript:a)', '](x)', '[r]', '[r]: https://r.example', '[^1]', 'C:\\'],
  ...['https://a.example', 'www.', 'git@a.example', '#7', '@ada', '&amp;', '&#10;', '&#32;', '&lt;'],
  ...['<script>', '</script>', '<a onclick="a">', '<!--', '-->', 'import ', 'export '],
];
const texts = fc.array(fc.constantFrom(...TOKENS), { maxLength: 30, size: 'max' }).map((tokens) => tokens.join(''));
const PROPERTY_OPTIONS = { seed: 1, numRuns: 2000 };

it('arbitrary text produces MDX that compiles and contains no code', async () => {
  const property = fc.property(texts, (text) => {
    const source = descriptionToMdx(text);
    expect(mdxToJs(source).code).toContain('export default');
    expectSafeHtml(mdxToHast(source) as Nodes);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

it('arbitrary text produces safe HTML and safe Markdown', async () => {
  const property = fc.property(texts, (text) => {
    expectSafeHtml(parseHtml(renderDescription(text)));
    expectSafeHtml(markdownToHast(sanitizeMarkdown(text, { dialect: 'markdown', forge: FORGE })) as Nodes);
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});

it('preserves every character, even with smart punctuation enabled', async () => {
  const normalizeText = (text: string) => text.replace(/^Description|[\s☐|]/g, '');
  const property = fc.property(texts, (text) => {
    const tree = mdxToHast(descriptionToMdx(text, null), { features: { smartPunctuation: true } }) as Nodes;
    expect(normalizeText(getTextContent(tree))).toBe(normalizeText(markdownToPlainText(text)));
  });
  await fc.assert(property, PROPERTY_OPTIONS);
});
