/** The parts of a list item. All are sanitized Markdown. */
export interface ItemParts {
  /** Inline text before `body`. */
  prefix?: string;
  body: string;
  /** Inline text after `body`. */
  suffix: string;
  /** Blocks that follow. */
  details: string | null;
}

/** A formatted list item, with its scope unless its text starts with that. */
export interface ScopedItem {
  entry: string;
  scope: string | null;
}

/** Matches the start of a block other than a paragraph. No text may precede it on that line. */
const BLOCK_START_PATTERN = /^(?:```|[|>]|___|#+ |[-*] |\d+[.)] )/;
/** Matches the end of a code block, table or thematic break. No text may follow on that line. */
const BLOCK_END_PATTERN = /(?:```|[^\\]\||___)$/;

export const joinBlocks = (blocks: (string | null)[]): string => blocks.filter(Boolean).join('\n\n');

/** Returns '' if the last of `blocks` is empty. */
export const formatSection = (heading: string, ...blocks: string[]): string =>
  blocks.at(-1) ? joinBlocks([heading, ...blocks]) : '';

export const appendSuffix = (body: string, suffix: string): string =>
  suffix ? body + (BLOCK_END_PATTERN.test(body.slice(-3)) ? '\n\n' : ' ') + suffix : body;

export function formatListItem({ prefix = '', body, suffix, details }: ItemParts): string {
  const start = prefix && BLOCK_START_PATTERN.test(body) ? `${prefix.trimEnd()}\n\n` : prefix;
  return `- ${joinBlocks([start + appendSuffix(body, suffix), details]).replace(/\n(?!\n)/g, '\n  ')}`;
}

/**
 * Lists the items without a scope, then each scope under a heading, from which a parser reads it back. Without the
 * heading's `marker`, it is one list.
 */
export function formatByScope(items: ScopedItem[], marker?: string): string {
  const groups = Map.groupBy(items, ({ scope }) => (marker && scope) ?? '');
  const joinItems = (group: ScopedItem[] = []): string => group.map(({ entry }) => entry).join('\n');
  return joinBlocks([
    joinItems(groups.get('')),
    ...[...groups].map(([scope, group]) => scope && formatSection(`${marker} ${scope}`, joinItems(group))),
  ]);
}
