import { findInferredChange, getUnstatedScope, type Entry } from '../../history/notes/entries/entry.ts';
import { groupEntries, type EntryGroups } from '../../history/notes/entries/group-entries.ts';
import type { Change } from '../../model/change.ts';
import type { Project } from '../../model/project.ts';
import {
  createCreditsFormatter,
  textToMarkdown,
  type AttributedChange,
  type CreditsFormatter,
} from './markdown-entry.ts';
import { formatByScope, formatListItem, formatSection, joinBlocks, type ItemParts } from './markdown-list.ts';

export interface ListedEntry<C> extends Entry<C> {
  /** Plain text appended in parentheses after the attribution, such as `already in v1.2.3`. */
  remark?: string;
}

export interface LayoutOptions<C> {
  project: Pick<Project, 'forge' | 'facet' | 'sigs' | 'kinds'>;
  /** Converts the text of a note to sanitized Markdown. */
  formatNote: (text: string) => string;
  /** Returns sanitized Markdown to append below an entry of the change. */
  getDetails: (change: C) => string;
}

export const countInferredKinds = ({ byKind }: EntryGroups<Entry<AttributedChange>>): number =>
  byKind.flatMap(({ entries }) => entries.filter((entry) => findInferredChange(entry, 'kinds'))).length;

/** Formats list items and sections. Imports no Node module, parser or template engine, so it also runs in the browser. */
export class MarkdownLayout<C extends AttributedChange & Pick<Change, 'id'>> {
  readonly forge: Project['forge'];
  private readonly options: LayoutOptions<C>;
  private readonly formatCredits: CreditsFormatter;

  constructor(options: LayoutOptions<C>) {
    this.options = options;
    this.forge = options.project.forge;
    this.formatCredits = createCreditsFormatter(options.project);
  }

  /** Formats the security, urgent and per-kind sections of the announced entries. Returns '' if there are none. */
  formatSections(entries: ListedEntry<C>[]): string {
    const groups = groupEntries(entries, this.options.project.kinds);
    const kindSections = groups.byKind.map((group) =>
      formatSection(`### ${textToMarkdown(group.kind.name)}`, this.formatEntryList(group.entries, '####')),
    );
    const inferredCount = countInferredKinds(groups);
    return joinBlocks([
      formatSection('## Security', this.formatEntryList(groups.security, '###')),
      formatSection('## Urgent Upgrade Notes', this.formatEntryList(groups.urgent, '###')),
      formatSection(
        '## Changes by Kind',
        inferredCount > 0 ? `The kind of ${inferredCount} of these was inferred, not stated.` : '',
        joinBlocks(kindSections),
      ),
    ]);
  }

  /** Formats the text of an entry, without credits. */
  formatBody({ note, title }: Entry<C>): string {
    const text = note.isTitle ? '' : this.options.formatNote(note.text);
    return joinBlocks([text, textToMarkdown(title ?? '', this.forge)]) || 'Untitled';
  }

  getItemParts(entry: ListedEntry<C>): ItemParts & { scope: string | null } {
    const { note, changes, remark } = entry;
    const { getDetails } = this.options;
    // Each entry is listed once, so an entry under Security carries the "action required" remark.
    const remarks = [note.security && note.actionRequired ? 'action required' : '', remark].filter(Boolean).join('; ');
    return {
      body: this.formatBody(entry),
      suffix: this.formatCredits(entry, textToMarkdown(remarks)),
      details: (note.security && joinBlocks([...new Set(changes.map(getDetails))])) || null,
      scope: textToMarkdown(getUnstatedScope(note) ?? '') || null,
    };
  }

  formatEntryList(entries: ListedEntry<C>[], scopeMarker?: string): string {
    const items = entries.map((entry) => this.getItemParts(entry));
    return formatByScope(
      items.map((parts) => ({ entry: formatListItem(parts), scope: parts.scope })),
      scopeMarker,
    );
  }
}
