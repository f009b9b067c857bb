import { expect, test } from 'vitest';
import { compileMarkdown, getHastText, serializeHast } from './compile-markdown.ts';
import { truncateHast } from './truncate-hast.ts';

const NODES = compileMarkdown(
  '# Why\n\nA [long **bold** link](https://a.example) &amp; 🚀\nmore\n\n___\n\n- a\n  - b c\n\n```\nx < y\nz\n```\n\n|a|b|\n|-|-|\n|c|d|',
  null,
  { changeUrl: () => null },
);

test('every truncation is a prefix of the text, without an empty element or a trailing heading', () => {
  const prefixes = Array.from({ length: 400 }, (_, maxLength) => truncateHast(NODES, maxLength));
  for (const prefix of prefixes) {
    const html = serializeHast(prefix);
    expect(getHastText(NODES).startsWith(getHastText(prefix)), html).toBe(true);
    expect(html.isWellFormed()).toBe(true);
    expect(html).not.toMatch(/<(\w+)[^>]*><\/\1>|<\/h3>$/);
  }
  expect(prefixes.map(serializeHast)).toContainEqual(expect.stringMatching(/x &lt; y<\/code><\/pre>$/));
  expect(prefixes.at(-1)).toBe(NODES);
});
