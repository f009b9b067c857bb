import type { Change, ChangeBody } from '../../model/change.ts';
import type { Forge } from '../../model/project.ts';
import { sanitizeMarkdown, toVerbatimBlock } from '../../markdown/sanitize-markdown.ts';
import { writeFrontMatter } from './front-matter.ts';
import { SECTION_HEADINGS } from './sections.ts';

/** Serializes a change as an MDX file that contains no JavaScript or JSX. */
export function changeToMdx(change: Change, changeBody: ChangeBody, links: { forge: Forge | null }): string {
  const toMdx = (text: string): string => text && sanitizeMarkdown(text, { dialect: 'mdx', forge: links.forge });
  return (
    writeFrontMatter(change) +
    formatSection(SECTION_HEADINGS.note, toMdx(change.note ?? '')) +
    formatSection(
      SECTION_HEADINGS.description,
      changeBody.shortened ? toVerbatimBlock(changeBody.description) : toMdx(changeBody.description),
    ) +
    formatSection(SECTION_HEADINGS.unattributed, toMdx(changeBody.unattributed))
  );
}

const formatSection = (heading: string, body: string): string => body && `\n## ${heading}\n\n${body}\n`;

/** Whether `source` starts as the output of `changeToMdx` for the file `name` does. */
export const isGeneratedMdx = (name: string, source: string): boolean =>
  /^---\r?\nid: "(.+)"\r?\npr: .+\r?\ncommit: /.exec(source)?.[1]?.concat('.mdx') === name;
