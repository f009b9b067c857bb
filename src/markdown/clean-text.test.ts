import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText } from './clean-text.ts';

test.each([
  ['Ada <ada@example.org> wrote', 'Ada wrote'],
  ['Ask ada.l+x@mail.example.org.', 'Ask (address removed).'],
  ['Ask git@example.org now', 'Ask (address removed) now'],
  ['Ask josé@bücher.example', 'Ask (address removed)'],
  ['Ask ada\\@example.org or bob&#64;example.org', 'Ask (address removed) or (address removed)'],
  ['bot <1+helper[bot]@users.example.org>', 'bot'],
  ['ada@exam\x00ple.org', '(address removed)'],
  ['https://ada:p@ss@example.org/x', 'https://example.org/x'],
  ['https://example.org/x?a=1&access_token=abc123#top', 'https://example.org/x?a=1&access_token=removed#top'],
  ['\x1b[1;31mred\x1b[0m \x1b]0;title\x07bell\x07 \u202eover', 'red bell over'],
  ['postgres://app:pa#ss@db/x', 'postgres://db/x'],
  ['https://u:pa/ss@10.0.0.1/r', 'https://10.0.0.1/r'],
  ['amqp://u:12/ss@mq:5672', 'amqp://mq:5672'],
  ['redis://:p?a"s<s>@w/d@[::1]:6379/0', 'redis://[::1]:6379/0'],
  ['smtp://kim@corp.example:pa/ss@mail', 'smtp://mail'],
  ['https://u:pa%20ss@host/@scope/a', 'https://host/@scope/a'],
  ['https://u:p@host/?to=kim@corp.example', 'https://host/?to=(address removed)'],
  ['ftp://u:pa#ss&#64;host', 'ftp://host'],
  ['?next=https%3A%2F%2Fu%3Apass%40host', '?next=https%3A%2F%2Fhost'],
  ['"https:\\/\\/u:pa#ss@host"', '"https:\\/\\/host"'],
  ['app:pa#ss@tcp(db:3306)/x', 'app:removed@tcp(db:3306)/x'],
  ['(jdbc:mysql://db/x?user=a&password=pa#s!s)', '(jdbc:mysql://db/x?user=a&password=removed)'],
  ['jdbc:sqlserver://db;password=pa$$;a=1', 'jdbc:sqlserver://db;password=removed;a=1'],
  ['?email=kim%40corp.example&a=1', '?email=(address removed)&a=1'],
  ['[a](mailto:kim@corp.example)', '[a]((address removed))'],
  ['**Ask kim@corp.example**', '**Ask (address removed)**'],
  ['a\r\nb\rc\td', 'a\nb\nc\td'],
])('cleans %j', (text, expected) => {
  expect(cleanText(text)).toBe(expected);
});

test.each([
  'pkg@1.2.3',
  '@scope/pkg@1.2.3-beta.rc',
  'git@example.org:team/widget.git',
  'ssh://git@example.org/team/widget',
  'foo@.service and getty@tty1.service',
  'image@sha256:0123abcd',
  'logo@2x.png',
  'cc @ada, @example/sig-node',
  'https://example.org/@ada/post',
  'http://localhost:8080/a@b and http://registry:5000/@scope/pkg',
  'http://registry:5000/pkg@1.2.3 http://registry:5000/image@sha256:0123',
  'docker://nginx@sha256:0123 docker://nginx:1.2@sha256:0123',
  'https://example.org:8443/a/b@main http://host:$PORT/@ada http://[::1]:80/a@b',
  '{"url":"http://host:80","image":"a@b"}',
  'https://example.org/tag/pkg%401.2.3',
  '**@ada** and `@scope/pkg`, *@example.org',
  '<10% of {a} <script>',
])('keeps %j', (text) => {
  expect(cleanText(text)).toBe(text);
});

test('removes an e-mail address regardless of the surrounding text', async () => {
  await fc.assert(
    fc.property(fc.string(), fc.emailAddress(), fc.string(), (before, email, after) => {
      fc.pre(/\w@/.test(email));
      expect(cleanText(`${before} ${email} ${after}`)).not.toContain(email);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  '**kim**@corp.example',
  'kim@**corp**.example',
  'kim@corp.__example__',
  'k*i*m@corp.example',
  '`kim`@corp.example',
  'kim`@`corp.example',
  '~~kim~~@corp.example',
  '[kim](https://example.org/)@corp.example',
  'kim<!-- a b -->@corp.example',
  'kim<span>@</span>corp.example',
  'kim\u200b@corp.example',
  'kim@corp\\.example',
  'kim%2540corp%2Eexample',
  'jos%C3%A9%40corp.example',
  '&#107;im&#X0040;corp&period;example',
  'jos&eacute;&amp;#64;corp.example',
  '**kim**&commat;corp.example',
  'kim＠corp.example',
])('removes the disguised address %j', (address) => {
  expect(cleanText(`Ask ${address} now`)).toBe('Ask (address removed) now');
});

test('removes a password of any printable characters', async () => {
  const password = fc.stringMatching(/^[!-~]{1,20}$/).filter((text) => !/:\/\/|@/.test(text));
  await fc.assert(
    fc.property(password, (text) => {
      expect(cleanText(`Use postgres://app:x${text}@db/x now`)).toBe('Use postgres://db/x now');
    }),
    { seed: 1, numRuns: 1000 },
  );
});
