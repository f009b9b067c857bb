import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { makeChange } from '../../../test/support/change.ts';
import {
  LITERAL_TEXTS,
  renderDescription,
  getLinks,
  parseHtml,
  getTextContent,
  compileToHtml,
} from '../../../test/support/mdx.ts';
import { MAX_LENGTH, MAX_NESTING, MAX_WORD_LENGTH } from '../../markdown/limits.ts';
import { readBody } from './front-matter.ts';
import { readFrontMatter } from './front-matter.ts';
import { changeToMdx } from './write-mdx.ts';

const EMPTY_BODY = { description: '', unattributed: '', shortened: false };
const NO_CHANGE_PAGES = { changeUrl: () => null };
const stripNewlines = (html: string) => html.replaceAll('\n', '');

describe('file format', () => {
  it('front matter with special characters parses identically as JSON and YAML', () => {
    const change = makeChange({ title: 'a: "b" #c \\ \u2028 \x85 \x7f \ufeff 🚀', note: 'x\n---\npr: 2\n$&' });
    const source = changeToMdx(change, EMPTY_BODY, { forge: null });
    const frontMatter = source.split('\n---\n')[0]!;
    expect(readFrontMatter(source)).toEqual(change);
    expect(parse(frontMatter)).toEqual(change);
    expect(frontMatter).not.toMatch(/[\x7f-\x9f\u2028\ufeff]/);
  });

  it('rejects a file without front matter', () => {
    expect(() => readFrontMatter('## Description\n')).toThrow('front matter');
  });

  it('omits empty sections', () => {
    const getBody = (note: string | null, description: string) =>
      readBody(changeToMdx(makeChange({ note }), { ...EMPTY_BODY, description }, { forge: null }));
    expect(getBody(null, ' \n\n#\n>')).toBe('');
    expect(getBody('Faster.', '')).toBe('\n## Release note\n\nFaster.\n');
  });

  it('keeps each text in its own section', () => {
    const change = makeChange({ note: '## Description\n\n```\nopen' });
    const changeBody = { description: 'Why.', unattributed: 'Stray.', shortened: false };
    expect(compileToHtml(changeToMdx(change, changeBody, { forge: null }), NO_CHANGE_PAGES)).toEqual({
      data: change,
      noteHtml: '<h3>Description</h3>\n<pre tabindex="0"><code>```\nopen\n</code></pre>',
      descriptionHtml: '<p>Why.</p>',
      unattributedHtml: '<p>Stray.</p>',
    });
  });
});

describe('text', () => {
  it.each(LITERAL_TEXTS)('renders %j literally, without links', (text) => {
    const html = parseHtml(renderDescription(text));
    expect(getTextContent(html)).toBe(text);
    expect(getLinks(html)).toEqual([]);
  });

  it.each([
    ['one\r\ntwo', '<p>one<br>two</p>'],
    [
      '**bold**, _slanted_, ~~gone~~, `a{b}`',
      '<p><strong>bold</strong>, <em>slanted</em>, <del>gone</del>, <code>a{b}</code></p>',
    ],
    ['这是**重点**内容', '<p>这是<strong>重点</strong>内容</p>'],
    ['\\*stars\\* &amp; &lt;b&gt;', '<p>*stars* &amp; &lt;b&gt;</p>'],
    ['<details>\n**open**', '<p>&lt;details&gt;<br><strong>open</strong></p>'],
    ['### a\n###### b\n# c #\n##\nd\n===', '<h3>a</h3><h4>b</h4><h3>c</h3><h3>d</h3>'],
    ['- a\n  - b\n- c', '<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>'],
    ['- a\n* b\n\n3. c', '<ul><li>a</li></ul><ul><li>b</li></ul><ol start="3"><li>c</li></ol>'],
    ['- [x] done\n- [ ] not', '<ul><li>☑ done</li><li>☐ not</li></ul>'],
    ['> a\n>\n> b', '<blockquote><p>a</p><p>b</p></blockquote>'],
    ['    {indented}', '<pre tabindex="0"><code>{indented}</code></pre>'],
    ['~~~go {a}\n```\n~~~', '<pre tabindex="0"><code class="language-go">```</code></pre>'],
    [
      '| | b |\n|-|-:|\n| `a\\|b` | c | d |',
      '<table tabindex="0"><thead><tr><td></td><th align="right">b</th></tr></thead>' +
        '<tbody><tr><td><code>a|b</code></td><td align="right">c | d</td></tr></tbody></table>',
    ],
  ])('renders %j', (markdown, html) => {
    expect(stripNewlines(renderDescription(markdown))).toBe(html);
  });

  it('does not decode character references into an email address or control character', () => {
    expect(renderDescription('ada&#64;mail.example &#x202e;')).not.toMatch(/ada@|\u202e/);
  });
});

describe('limits', () => {
  it.each([
    ['deep quotes', `${'> '.repeat(MAX_NESTING + 1)}a`],
    ['deep emphasis', `${'*a '.repeat(10_000)}b${' a*'.repeat(10_000)}`],
    ['a line of list markers', `${'- '.repeat(40_000)}a`],
    ['a huge table', `${'|a'.repeat(1000)}\n${'|-'.repeat(1000)}\n${'a\n'.repeat(1000)}a`],
    ['a long word', `http://${'a'.repeat(MAX_WORD_LENGTH)}`],
    ['a long text', `${'**a** '.repeat(MAX_LENGTH / 5)}a`],
  ])('renders %s as plain text', (_name, text) => {
    expect(renderDescription(text)).toBe(`<pre tabindex="0"><code>${text.replaceAll('>', '&gt;')}\n</code></pre>`);
  });

  it('parses text just below MAX_NESTING', () => {
    expect(renderDescription(`${'> '.repeat(MAX_NESTING - 1)}a`)).toContain('<p>a</p>');
  });

  it('renders a truncated message as plain text', () => {
    const source = changeToMdx(
      makeChange(),
      { ...EMPTY_BODY, description: '# a\n```', shortened: true },
      { forge: null },
    );
    expect(compileToHtml(source, NO_CHANGE_PAGES).descriptionHtml).toBe(
      '<pre tabindex="0"><code># a\n```\n</code></pre>',
    );
  });
});
