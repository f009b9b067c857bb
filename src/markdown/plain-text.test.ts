import { expect, it } from 'vitest';
import { LITERAL_TEXTS } from '../../test/support/mdx.ts';
import { markdownToPlainText } from './plain-text.ts';

it.each(LITERAL_TEXTS)('keeps the punctuation of %j', (text) => {
  expect(markdownToPlainText(text)).toBe(text.replaceAll('\n', ' '));
});

it.each([
  ['', ''],
  ['# Why\n\n- **drop** `--ssh-user`\n- see [the guide](https://a.example)', 'Why drop --ssh-user see the guide'],
  ['| a | b |\n|-|-|\n| c | d |\n\n```go\ne()\n```', 'a b c d e()'],
  ['a &amp; b\r\n\r\n\tc', 'a & b c'],
  [`${'> '.repeat(40)}deep`, `${'> '.repeat(40)}deep`],
])('converts %j', (markdown, text) => {
  expect(markdownToPlainText(markdown)).toBe(text);
});
