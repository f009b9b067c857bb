import { expect, test } from 'vitest';
import { joinMarkup, renderLink, markup } from './markup.ts';

test('text stays text in elements and attributes, and is escaped once however deep it is nested', () => {
  const text = '"><b>&amp;';
  const escaped = '&quot;&gt;&lt;b&gt;&amp;amp;';
  expect(markup`<p>${[renderLink(text, text)]}</p>`.html).toBe(`<p><a href="${escaped}">${escaped}</a></p>`);
});

test('what is absent is left out, but zero is not', () => {
  expect(joinMarkup([null, 'a', false, '', 0, undefined, []], ', ').html).toBe('a, 0');
});

test('line breaks go from the template and stay in the values', () => {
  const list = markup`<pre>
    ${'a\n  b'}
  </pre>`;
  expect(list.html).toBe('<pre>a\n  b</pre>');
});
