import type { Nodes } from 'hast';
import { htmlToHast } from 'satteri';
import { expect } from 'vitest';
import { compileChangeMdx } from '../../src/exporters/mdx/compile-mdx.ts';
import { readFrontMatter } from '../../src/exporters/mdx/front-matter.ts';
import { serializeHast } from '../../src/markdown/compile-markdown.ts';
import type { SiteLinks } from '../../src/markdown/transform-hast.ts';
import { changeToMdx } from '../../src/exporters/mdx/write-mdx.ts';
import type { Forge } from '../../src/model/project.ts';
import { makeChange } from './change.ts';

export const FORGE: Forge = { type: 'github', url: 'https://forge.example/acme/rocket', accounts: ['ada-l'] };

/** Inputs that must be rendered literally. */
export const LITERAL_TEXTS = [
  'free space <10% or >5%',
  '{a} and {{ .Values.x }} and {/* c */} and {',
  'List<T> and Map<K, V> and </close> and <>',
  '<script>alert(1)</script>',
  '<img src=x onerror=alert(1)>',
  '<!-- never closed',
  "import a from 'b'",
  'export const a = 1',
  '---',
  'kind: Pod\n---\nkind: Job',
  '+++\na = 1\n+++',
  'a_b_c and __init__.py and 2*3*4 and pkg/*/api/*.go',
  ']]> and [0] and [WIP]: soon',
  '[WIP]: soon',
  `--flag -- "double" 'single' it's ... a---b`,
  String.raw`C:\Users\.kube\_cache\ and \\server\share and ^\d+\.\d+$`,
  'run \\\n--now',
  '```sh\nnever closed {a}',
  'from ~5 to 6~ and ~/a',
  '[click](javascript:alert(1)) and [up](../README.md) and [top](#top) and [mail](mailto:someone)',
  '![logo](data:image/png;base64,AAAA) and ![logo](logo.png)',
  'git@forge.example:acme/rocket.git',
  'a proxy at http://foo.bar:xxx or www.a.example:port or https://[2001:db8::1]:80',
  'http:// alone\n[next]',
  'a footnote[^1], $a$ and :::note',
];

export const descriptionToMdx = (description: string, forge: Forge | null = FORGE) =>
  changeToMdx(makeChange(), { description, unattributed: '', shortened: false }, { forge });

/** Renders `description` to HTML for a site where only #7 has a page. */
export const renderDescription = (description: string, forge: Forge | null = FORGE) =>
  compileToHtml(descriptionToMdx(description, forge), { changeUrl: (pr) => (pr === 7 ? '/pr/7/' : null) })
    .descriptionHtml;

export const parseHtml = (html: string) => htmlToHast(html, { fragment: true }) as Nodes;

export const getNodes = (node: Nodes): Nodes[] => [
  node,
  ...('children' in node ? node.children.flatMap(getNodes) : []),
];

export const getElements = (node: Nodes) => getNodes(node).filter((descendant) => descendant.type === 'element');

export const getTextContent = (node: Nodes) =>
  getNodes(node)
    .map((descendant) => (descendant.type === 'text' ? descendant.value : ''))
    .join('')
    .trim();

export const getLinks = (node: Nodes) =>
  getElements(node)
    .filter(({ tagName }) => tagName === 'a')
    .map((link) => [getTextContent(link), link.properties['href']]);

const ALLOWED_TAG_PATTERN =
  /^(?:p|br|hr|h[2-6]|a|em|strong|del|code|pre|blockquote|[ou]l|li|table|thead|tbody|t[rhd])$/;
const ALLOWED_ATTRIBUTE_PATTERN = /^(?:href|rel|title|className|tabIndex|start|align|style)$/;

export function expectSafeHtml(tree: Nodes) {
  for (const { type } of getNodes(tree)) expect(type).toMatch(/^(?:root|element|text)$/);
  for (const { tagName, properties } of getElements(tree)) {
    expect(tagName).toMatch(ALLOWED_TAG_PATTERN);
    for (const name of Object.keys(properties)) expect(name).toMatch(ALLOWED_ATTRIBUTE_PATTERN);
  }
  for (const [label, href] of getLinks(tree)) {
    expect(label).not.toBe('');
    expect(href).toMatch(/^https?:\/\/|^\/pr\/7\/$/);
  }
}

/** The front matter of a generated MDX file, and each of its sections as HTML. */
export function compileToHtml(source: string, links: SiteLinks) {
  const { note, description, unattributed } = compileChangeMdx(source, links);
  return {
    data: readFrontMatter(source),
    noteHtml: serializeHast(note),
    descriptionHtml: serializeHast(description),
    unattributedHtml: serializeHast(unattributed),
  };
}
