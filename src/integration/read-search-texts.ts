import type { Nodes } from 'mdast';
import { markdownToMdast, mdxToMdast } from 'satteri';
import type { HandWrittenTexts } from '../search/writer/entries/page-entries.ts';
import type { SiteUrls } from '../site/urls.ts';
import { readHandWrittenContent, readMdxSource } from './read-hand-written.ts';

/** Omits front matter, imports, expressions, comments and the attributes of components. */
function getVisibleText(node: Nodes): string {
  if (node.type === 'text' || node.type === 'inlineCode' || node.type === 'code') return node.value;
  if (node.type === 'break') return ' ';
  if (!('children' in node)) return '';
  const isInline = node.children.some(({ type }) => type === 'text');
  return node.children.map(getVisibleText).join(isInline ? '' : ' ');
}

async function readVisibleText(file: string, ...frontMatterTexts: (string | undefined)[]): Promise<string> {
  const source = await readMdxSource(file);
  try {
    frontMatterTexts.push(getVisibleText((file.endsWith('.md') ? markdownToMdast : mdxToMdast)(source)));
  } catch {
    // Astro reports the syntax error, with its position.
  }
  return frontMatterTexts.join(' ').replace(/\s+/g, ' ').trim();
}

/** Reads the text of the hand-written releases and pages in `contentDirectory`, for the search index. */
export async function readSearchTexts(contentDirectory: string, urls: SiteUrls): Promise<HandWrittenTexts> {
  const { releases, pages } = await readHandWrittenContent(contentDirectory);
  return {
    releases: await Promise.all(
      releases.map(async ({ id, file, data }) => ({
        tag: id,
        text: await readVisibleText(file, ...data.knownIssues.map(({ title }) => title)),
      })),
    ),
    pages: await Promise.all(
      pages.map(async ({ id, file, data }) => ({
        url: urls.page(id),
        title: data.title,
        text: await readVisibleText(file, data.description),
      })),
    ),
  };
}
