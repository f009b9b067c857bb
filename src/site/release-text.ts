import type { HandWrittenText } from '../exporters/markdown/export-context.ts';
import { cleanText } from '../markdown/clean-text.ts';
import { normalizeHttpUrl } from '../markdown/http-url.ts';
import { mdxToMarkdown } from '../markdown/mdx-to-markdown.ts';
import { MergebookError } from '../model/errors.ts';
import type { Site } from './site.ts';

type HandWrittenSource = Pick<Site, 'handWritten' | 'knownIssues' | 'urls'> & {
  settings: Pick<Site['settings'], 'origin'>;
};

/** Returns the highlights and known issues of a release. Links into the site are absolute, or dropped without `origin`. */
export function getHandWrittenText(
  { handWritten, knownIssues, urls, settings: { origin } }: HandWrittenSource,
  tag: string,
): HandWrittenText {
  const { file, body = '' } = handWritten.releases.find(({ id }) => id === tag) ?? {};
  const resolveUrl = (url: string): string | null => {
    const path = /^\/(?!\/)/.test(url) ? urls.base + url.slice(1) : url;
    return origin === null ? null : normalizeHttpUrl(URL.parse(path, origin + urls.release(tag))?.href ?? '');
  };
  try {
    return {
      highlights: body && cleanText(mdxToMarkdown(body, resolveUrl, file?.endsWith('.mdx'))).trim(),
      knownIssues: knownIssues.flatMap(({ issue, tags }) => (tags.includes(tag) ? issue : [])),
    };
  } catch (error) {
    throw new MergebookError(`${String(file)} is not valid MDX: ${(error as Error).message}`);
  }
}
