import type { Nodes } from 'hast';
import { markdownToHast } from 'satteri';
import { expect, it } from 'vitest';
import { makeChange } from '../../../test/support/change.ts';
import { LITERAL_TEXTS, FORGE, getTextContent } from '../../../test/support/mdx.ts';
import { createEntry, createTitlePlaceholder } from '../../history/notes/entries/entry.ts';
import { createCreditsFormatter, textToMarkdown } from './markdown-entry.ts';
import { appendSuffix } from './markdown-list.ts';
import { noteToMarkdown } from './create-layout.ts';

const sigs = ['Apps', 'Auth', 'Node'].map((name) => ({ id: name.toLowerCase(), name, description: null }));
const facet = { singular: 'SIG', plural: 'SIGs' };
const createFormatter = (forge) => (text, change) =>
  appendSuffix(
    text,
    createCreditsFormatter({ forge, facet, sigs })(createEntry(createTitlePlaceholder(change), [change])),
  );
const [formatWithLinks, formatWithoutLinks] = [FORGE, null].map(createFormatter);
const renderToText = (markdown: string) => getTextContent(markdownToHast(markdown) as Nodes);

it('appends the pull request, the author and the SIGs', () => {
  const change = makeChange({ pr: 12, author: 'ada', authorIsLogin: true, sigs: ['node', 'apps'] });
  expect(formatWithLinks('Text', change)).toBe(
    `Text ([#12](${FORGE.url}/pull/12), [@ada](https://forge.example/ada)) [SIG Apps and Node]`,
  );
  expect(formatWithoutLinks('Text', change)).toBe('Text (#12, @ada) [SIG Apps and Node]');
});

it.each([
  [{ pr: null, commit: 'abcdef0123', author: 'Ada <b>' }, 'Text (abcdef0, Ada &lt;b>)'],
  [{ pr: null }, 'Text'],
  [{ sigs: ['node', 'apps', 'auth'], sigSource: 'inferred' as const }, 'Text (#1) [SIG Apps, Auth and Node, inferred]'],
])('formats the attribution of %j', (fields, expected) => {
  expect(formatWithoutLinks('Text', makeChange(fields))).toBe(expected);
});

it.each(['```\na\n```', '| a |\n| --- |', '___'])('puts the attribution in a new paragraph after %j', (block) => {
  expect(formatWithoutLinks(block, makeChange())).toBe(`${block}\n\n(#1)`);
});

it.each(LITERAL_TEXTS)('preserves %j literally in a note and in a title', (text) => {
  expect(renderToText(noteToMarkdown(text, FORGE))).toBe(text);
  expect(renderToText(textToMarkdown(text, FORGE))).toBe(text.replaceAll('\n', ' '));
});

it.each([
  ['* One thing\n  in two lines', 'One thing  \nin two lines'],
  ['* One\n* Two', '- One\n- Two'],
  ['# Loud\n`--flag` is "gone"', 'Loud\n\n`--flag` is "gone"'],
])('writes the note %j', (note, markdown) => {
  expect(noteToMarkdown(note, null)).toBe(markdown);
});
