import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { historyToMarkdown } from '../../exporters/markdown/markdown.ts';
import { readTemplate } from '../../exporters/markdown/read-template.ts';
import { compileTemplate } from '../../exporters/markdown/render-template.ts';
import type { TagRange } from '../../history/releases/tag-range.ts';
import type { UsageIndex } from '../../history/upgrade/usage/extract-usages.ts';
import type { History } from '../../model/history.ts';
import { resolveKnownIssues, type HandWrittenContent } from '../../site/hand-written.ts';
import { getHandWrittenText } from '../../site/release-text.ts';
import { createSiteUrls } from '../../site/urls.ts';

async function readHandWritten({ content }: Config): Promise<HandWrittenContent> {
  if (!existsSync(join(content, 'releases'))) return { releases: [], pages: [] };
  // It loads a part of Astro.
  const { readHandWrittenContent } = await import('../../integration/read-hand-written.ts');
  return readHandWrittenContent(content);
}

/** Reads the template and the hand-written files, so that an error in them comes before the history is read. */
export async function prepareMarkdown(
  config: Config,
  { template, prepend }: { template?: string | undefined; prepend?: string | undefined },
  usages: UsageIndex | undefined,
): Promise<(history: History, range: TagRange) => string> {
  const render = compileTemplate(await readTemplate(template));
  const handWritten = await readHandWritten(config);
  const siteUrl = URL.parse(config.site ?? '');
  return (history, range) => {
    const source = {
      handWritten,
      knownIssues: resolveKnownIssues(handWritten, history.releases),
      urls: createSiteUrls(siteUrl?.pathname ?? '/', history),
      settings: { origin: siteUrl?.origin ?? null },
    };
    const getHandWritten = getHandWrittenText.bind(null, source);
    return historyToMarkdown(history, range, {
      render,
      getHandWritten,
      usages: usages ?? null,
      isForChangelog: prepend !== undefined,
    });
  };
}
