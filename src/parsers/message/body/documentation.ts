import type { Documentation } from '../../../model/change.ts';
import type { Block } from './blocks.ts';
import type { Fence } from './fences.ts';

export const isDocsFence = (block: Block): block is Fence => block.kind === 'fence' && /^docs$/i.test(block.info);

const HTTP_URL = /https?:\/\/[^\s<>)\]]+/;

/** Parses a line such as `- [KEP]: https://…`. The text before the URL is the description. */
function parseLink(line: string): Documentation[] {
  const link = HTTP_URL.exec(line);
  if (!link) return [];
  const url = link[0].replace(/[.,;]$/, '');
  const description = line
    .slice(0, link.index)
    .replace(/^\s*[-*] |[[\]<(]/g, '')
    .trim()
    .replace(/ ?[:-]$/, '');
  const isProposal = /^KEP\b/i.test(description) || /\/(?:enhancements|keps)\//.test(url);
  const isOfficial = /^(?:usage|docs?|documentation)$/i.test(description) || /\/website\/|\/docs\//.test(url);
  return [{ url, description, type: isProposal ? 'KEP' : isOfficial ? 'official' : 'external' }];
}

export const parseDocumentationLinks = (blocks: Block[]): Documentation[] =>
  blocks.filter(isDocsFence).flatMap((fence) => fence.lines.flatMap(parseLink));
