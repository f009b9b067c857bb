import type { ElementContent, RootContent } from 'hast';
import { parseSanitizedMdx } from '../../markdown/compile-markdown.ts';
import { transformHast, type SiteLinks } from '../../markdown/transform-hast.ts';
import { readBody } from './front-matter.ts';
import { SECTION_HEADINGS } from './sections.ts';

/** Each section without its heading. Empty if the file has no such section. */
export type CompiledSections = Record<keyof typeof SECTION_HEADINGS, ElementContent[]>;

/** Compiles the body of a file that `changeToMdx` wrote. */
export function compileChangeMdx(source: string, links: SiteLinks): CompiledSections {
  const sections = new Map<string, RootContent[]>();
  let section: RootContent[] = [];
  for (const node of parseSanitizedMdx(readBody(source))) {
    const heading = node.type === 'element' && node.tagName === 'h2' ? node.children[0] : undefined;
    if (heading?.type === 'text') sections.set(heading.value, (section = []));
    else section.push(node);
  }
  const compileSection = (heading: string): ElementContent[] => transformHast(sections.get(heading) ?? [], links);
  return {
    note: compileSection(SECTION_HEADINGS.note),
    description: compileSection(SECTION_HEADINGS.description),
    unattributed: compileSection(SECTION_HEADINGS.unattributed),
  };
}
