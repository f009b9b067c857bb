import { findInferredChange, getEntryAuthors, type Entry } from '../../history/notes/entries/entry.ts';
import type { Change } from '../../model/change.ts';
import { getForgeCommitUrl, getForgeIssueUrl, getForgePrUrl, getForgeUserUrl } from '../../model/forge-urls.ts';
import type { Forge, Project } from '../../model/project.ts';
import { linkReferences } from '../../markdown/link-references.ts';
import { writeLine, writeParagraph } from '../../markdown/write-spans.ts';

export type AttributedChange = Pick<
  Change,
  'pr' | 'commit' | 'author' | 'authorIsLogin' | 'coAuthors' | 'sigs' | 'sigSource' | 'kinds' | 'kindSource'
>;

/** Escapes plain text as one line of Markdown. If `forge` is set, `#123` and `@login` become links. */
export function textToMarkdown(text: string, forge: Forge | null = null): string {
  return writeParagraph(linkReferences([{ type: 'text', value: text.replace(/\s+/g, ' ') }], forge), 'markdown');
}

/** Returns the links to the changes of `entry`, then to what else its note cites. */
export const formatEntryLinks = ({ note, changes }: Entry<AttributedChange>, forge: Forge | null): string[] =>
  [
    ...changes.map((change) => formatChangeLink(change, forge)),
    ...note.references.map((reference) => formatReference(reference, forge)),
  ].filter(Boolean);

/** `remark` must already be sanitized Markdown. */
export type CreditsFormatter = (entry: Entry<AttributedChange>, remark?: string) => string;

/** Creates a formatter for `(#12, @author) [SIG Apps and Node]`, with links if `forge` is set. */
export function createCreditsFormatter({
  forge,
  facet,
  sigs,
}: Pick<Project, 'forge' | 'facet' | 'sigs'>): CreditsFormatter {
  const sigNames = new Map(sigs.map(({ id, name }) => [id, textToMarkdown(name)]));
  const facetLabel = textToMarkdown(facet.singular);

  return (entry, remark) => {
    const { note } = entry;
    const numbers = formatEntryLinks(entry, forge);
    const authors = getEntryAuthors(entry);
    const logins = authors.filter((author) => author.startsWith('@'));
    const names = authors.filter((author) => !author.startsWith('@')).map((name) => textToMarkdown(name));
    // A parser can tell a name from wording only after a single number, or after `by`.
    const inlineNames = numbers.length === 1 && authors.length === 1 ? names.splice(0) : [];
    const loginLinks = logins.map((login) => formatLink(login, forge && getForgeUserUrl(forge, login.slice(1))));
    const attribution = [...numbers, ...loginLinks, ...inlineNames].join(', ');
    const sigList = formatList(note.sigs.map((id) => sigNames.get(id) ?? textToMarkdown(id)).sort());
    const inferred = findInferredChange(entry, 'sigs') ? ', inferred' : '';
    return [
      attribution && `(${attribution})`,
      sigList && `[${facetLabel} ${sigList}${inferred}]`,
      names.length > 0 && `(by ${formatList(names)})`,
      remark && `(${remark})`,
    ]
      .filter(Boolean)
      .join(' ');
  };
}

/** Joins `items` as `a, b and c`. */
export const formatList = (items: string[]): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1) ?? ''}` : items.join('');

export function formatChangeLink({ pr, commit }: AttributedChange, forge: Forge | null): string {
  if (pr !== null) return formatLink(`#${pr}`, forge && getForgePrUrl(forge, pr));
  return commit === null ? '' : formatLink(commit.slice(0, 7), forge && getForgeCommitUrl(forge, commit));
}

/** `reference` is `#123` or a commit hash. */
const formatReference = (reference: string, forge: Forge | null): string =>
  reference.includes('#')
    ? formatLink(reference, forge && getForgeIssueUrl(forge, reference))
    : formatLink(reference.slice(0, 7), forge && getForgeCommitUrl(forge, reference));

function formatLink(value: string, url: string | null): string {
  const text = { type: 'text', value } as const;
  return writeLine([url === null ? text : { type: 'link', url, label: [text] }], 'markdown', false);
}
