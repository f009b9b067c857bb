import { getEntryAuthors } from '../../history/notes/entries/entry.ts';
import { markdownToPlainText } from '../../markdown/plain-text.ts';
import type { Change } from '../../model/change.ts';
import type { Project } from '../../model/project.ts';
import { formatEntryLinks, textToMarkdown } from './markdown-entry.ts';
import type { ListedEntry, MarkdownLayout } from './markdown-layout.ts';
import { formatListItem, type ItemParts, type ScopedItem } from './markdown-list.ts';

/** A note as a template sees it. Every string is sanitized Markdown. */
export interface NoteVariables extends ScopedItem, Pick<ItemParts, 'body' | 'details'> {
  /** `body` on one line, so that it is safe anywhere in a template. */
  text: string;
  credits: string;
  kind: string | null;
  category: string;
  actionRequired: boolean;
  security: boolean;
  prs: number[];
  links: string[];
  authors: string[];
  sigs: string[];
}

/** The headings of Keep a Changelog, by kind. */
const CATEGORIES = new Map([
  ['feature', 'Added'],
  ['enhancement', 'Added'],
  ['deprecation', 'Deprecated'],
  ['bug', 'Fixed'],
  ['regression', 'Fixed'],
]);

function getCategory({ note }: ListedEntry<Change>): string {
  if (note.security) return 'Security';
  const [category = 'Changed'] = note.kinds.flatMap((kind) => CATEGORIES.get(kind) ?? []);
  if (!note.actionRequired) return category;
  return category === 'Deprecated' ? 'Removed' : 'Changed';
}

/** The content of a code block is not escaped, so it cannot be joined as it is. */
export const joinLines = (body: string): string =>
  body.includes('```') ? textToMarkdown(markdownToPlainText(body)) : body.split(/(?:(?<!\\)\\)?\n\s*/).join(' ');

export function createNoteVariables(
  entry: ListedEntry<Change>,
  layout: MarkdownLayout<Change>,
  { forge, sigs }: Project,
): NoteVariables {
  const { note, changes } = entry;
  const parts = layout.getItemParts(entry);
  return {
    entry: formatListItem(parts),
    scope: parts.scope,
    body: parts.body,
    details: parts.details,
    credits: parts.suffix,
    // The default template reads none of these.
    get text(): string {
      return joinLines(parts.body);
    },
    get links(): string[] {
      return formatEntryLinks(entry, forge);
    },
    get authors(): string[] {
      return getEntryAuthors(entry).map((author) => textToMarkdown(author));
    },
    get sigs(): string[] {
      return note.sigs.map((id) => textToMarkdown(sigs.find((sig) => sig.id === id)?.name ?? id));
    },
    kind: note.kinds[0] ?? null,
    category: getCategory(entry),
    actionRequired: note.actionRequired,
    security: note.security,
    prs: changes.flatMap(({ pr }) => pr ?? []),
  };
}
