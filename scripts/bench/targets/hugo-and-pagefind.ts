import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { measureSite } from '../../../src/cli/output/measure-site.ts';
import { formatCount } from '../../../src/model/format.ts';
import { getSizeInBytes, assertCount, writeFiles, measureInDirectory, type BenchmarkTarget } from '../target.ts';
import { installHugo, installPagefind } from '../tools.ts';
import { readMergeMessages } from './merge-messages.ts';

// Render only the merge pages, without syntax highlighting.
const CONFIG = `
baseURL = "https://example.org/"
disableKinds = ["home", "section", "taxonomy", "term", "rss", "sitemap", "robotstxt", "404"]
markup.highlight.codeFences = false
`;

const LAYOUT = `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{{ .Title }}</title></head>
<body><main data-pagefind-body><h1>{{ .Title }}</h1>{{ .Content }}</main></body></html>
`;

function toHugoPage(message: string): [path: string, content: string] {
  const [title = '', ...body] = message.split('\n');
  const pr = /^Merge pull request #(\d+)|\(#(\d+)\)$/.exec(title)?.slice(1).join('') ?? '';
  // Escape sequences that Hugo would parse as shortcodes.
  const text = body.join('\n').replace(/\{\{(?=[<%])/g, '{{ ');
  return [`content/pr/${pr}.md`, `${JSON.stringify({ title })}\n${text}`];
}

/** Builds and indexes one minimal page per pull request. The Markdown is written to `projectDirectory` untimed. */
export function createHugoPagefindTarget(repo: string, projectDirectory: string): BenchmarkTarget {
  const [hugo, pagefind] = [installHugo(), installPagefind()];
  const pages = new Map(readMergeMessages(repo, ['HEAD', '--branches', '--remotes', '--tags']).map(toHugoPage));
  writeFiles(projectDirectory, [['hugo.toml', CONFIG], ['layouts/page.html', LAYOUT], ...pages]);
  const outputSummary = formatCount(pages.size, 'page');
  return {
    async run(directory) {
      const outputDirectory = join(directory, 'site');
      const hugoUsage = await measureInDirectory(
        [hugo, 'build', '--source', projectDirectory, '--destination', outputDirectory],
        directory,
      );
      const site = measureSite(outputDirectory);
      assertCount('Hugo', 'pages', site.pages, pages.size);

      const pagefindUsage = await measureInDirectory([pagefind, '--site', outputDirectory], directory);
      const indexDirectory = join(outputDirectory, 'pagefind');
      const entry = readFileSync(join(indexDirectory, 'pagefind-entry.json'), 'utf8');
      assertCount('Pagefind', 'indexed pages', Number(/"page_count":(\d+)/.exec(entry)?.[1]), pages.size);
      return [
        { ...hugoUsage, name: 'Hugo', bytes: site.bytes, outputSummary },
        {
          ...pagefindUsage,
          name: 'Pagefind',
          bytes: getSizeInBytes(indexDirectory),
          outputSummary: `${outputSummary} indexed`,
        },
      ];
    },
  };
}
