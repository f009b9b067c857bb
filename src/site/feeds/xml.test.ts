import { expect, test } from 'vitest';
import { renderXml } from './xml.ts';

test('markup is escaped, and characters that XML forbids are replaced', () => {
  const xml = renderXml({ a: { '@b': '"<&amp;', '#text': ']]> \u0000\u001B\uFFFF\uD800 😀\n' } });
  expect(xml).toContain('<a b="&quot;&lt;&amp;amp;">]]&gt; \uFFFD\uFFFD\uFFFD\uFFFD 😀\n</a>');
});
