import type { Change } from '../../model/change.ts';
import type { HistoryIndex, LinkedChange, OrderedRelease } from '../history-index.ts';
import {
  createEntry,
  createTitlePlaceholder,
  isPlaceholderText,
  joinNotes,
  type Entry,
  type ListedNote,
} from '../notes/entries/entry.ts';
import type { Upgrade } from './plan-upgrade.ts';

type Index = HistoryIndex<LinkedChange, OrderedRelease>;
type TitledChange = Pick<Change, 'title' | 'kinds' | 'sigs' | 'security' | 'actionRequired'>;

export interface UpgradeNote extends ListedNote {
  /** The series that announces the note. Null for a change's own note that no release announces. */
  series: string | null;
}

/** The notes that upgrades list. The browser reads them from shards. */
export interface UpgradeNotes<C> {
  getChangeNotes: (change: C) => UpgradeNote[];
  /** Returns the notes without a change that the release `tag` announces. */
  getUnlinkedNotes: (tag: string) => ListedNote[];
}

export interface UpgradeEntry<C> extends Entry<C> {
  /** The release that announces a note without a change. */
  tag?: string;
}

/** In order of precedence: a note whose changes are in several lists is shown in the first. */
const LIST_NAMES = ['gained', 'lost', 'onlyOnYourLine', 'alreadyRunning'] as const;
export type UpgradeEntries<C> = Record<(typeof LIST_NAMES)[number], UpgradeEntry<C>[]>;

const resolveRelease = (index: Index, tag: string): OrderedRelease | undefined =>
  index.release(index.release(tag)?.aliasOf ?? tag);

/** Returns `tag` and the releases on whose announcements it builds, descending. */
function getSinceChain(index: Index, tag: string): Set<OrderedRelease> {
  const chain = new Set<OrderedRelease>();
  let release = resolveRelease(index, tag);
  for (; release && !chain.has(release); release = index.release(release.since)) chain.add(release);
  return chain;
}

/**
 * Returns the releases whose unlinked notes only `to` has, those that only `from` has, and the patch releases on the
 * line of `from` that both build on, whose notes a later line may repeat. Each list is ascending.
 */
export function getCrossedReleases(
  index: Index,
  from: string,
  to: string,
): Record<'to' | 'from' | 'patches', OrderedRelease[]> {
  const [source, target] = [getSinceChain(index, from), getSinceChain(index, to)];
  const [sourceLine, targetLine] = [from, to].map((tag) => resolveRelease(index, tag)?.line);
  const isPatch = ({ line, since }: OrderedRelease): boolean =>
    line === sourceLine && line !== targetLine && index.release(since)?.line === line;
  return {
    to: [...target].filter((release) => !source.has(release)).reverse(),
    from: [...source].filter((release) => !target.has(release)).reverse(),
    patches: [...source].filter((release) => target.has(release) && isPatch(release)).reverse(),
  };
}

/**
 * Returns the entries of `changes` as the series of `tag` announces them. Changes that share a wording share an entry.
 * A wording in `listedTexts` is not repeated, so its change shows its title; new wordings are added to that set.
 */
export function getChangeEntries<C extends TitledChange>(
  { index, notes: { getChangeNotes } }: { index: Index; notes: UpgradeNotes<C> },
  changes: C[],
  tag: string,
  listedTexts = new Set<string>(),
): Entry<C>[] {
  const series = resolveRelease(index, tag)?.series;
  const groups = new Map<string | C, { note: ListedNote; changes: C[]; isAnnounced: boolean }>();
  for (const change of changes) {
    const notes = getChangeNotes(change);
    const announced = notes.filter((note) => note.series === series);
    const isNew = ({ isTitle, text }: ListedNote): boolean => !isTitle && !listedTexts.has(text);
    const newNotes = announced.filter(isNew);
    for (const note of newNotes) {
      // A placeholder does not identify a change, so its entry is not shared.
      const key = isPlaceholderText(note.text) ? change : note.text;
      const group = groups.get(key) ?? { note, changes: [], isAnnounced: true };
      groups.set(key, group);
      if (group.changes.at(-1) !== change) group.changes.push(change);
      for (const flag of ['security', 'actionRequired'] as const)
        if (note[flag] && !group.note[flag]) group.note = { ...group.note, [flag]: true };
    }
    if (newNotes.length > 0) continue;
    const note = joinNotes(notes.filter(isNew)) ?? createTitlePlaceholder(change);
    const isUrgent = notes.every((other) => other.series === null) && (change.security || change.actionRequired);
    groups.set(change, { note, changes: [change], isAnnounced: announced.length > 0 || isUrgent });
  }
  for (const key of groups.keys()) if (typeof key === 'string') listedTexts.add(key);
  return [...groups.values()].map((group) => createEntry(group.note, group.changes, group));
}

/** Assigns the notes without a change to the lists of an upgrade, by their releases. */
function getUnlinkedEntries<C>(
  index: Index,
  { getUnlinkedNotes }: UpgradeNotes<C>,
  { from, to }: Upgrade<C>,
): UpgradeEntries<C> {
  const indexByText = (releases: OrderedRelease[]): Map<string, { note: ListedNote; release: OrderedRelease }> =>
    new Map(releases.flatMap((release) => getUnlinkedNotes(release.tag).map((note) => [note.text, { note, release }])));
  const crossed = getCrossedReleases(index, from, to);
  const [inTarget, inSource] = [indexByText(crossed.to), indexByText(crossed.from)];
  const inPatches = indexByText(crossed.patches);
  const isAscending = index.getReleaseIndex(from) < index.getReleaseIndex(to);
  const entries: UpgradeEntries<C> = { gained: [], lost: [], onlyOnYourLine: [], alreadyRunning: [] };
  const addEntry = (list: UpgradeEntry<C>[], note: ListedNote, { tag }: OrderedRelease): void =>
    void list.push({ note, changes: [], title: null, isAnnounced: true, tag });

  for (const [text, { note, release }] of inTarget) {
    const twin = inSource.get(text) ?? inPatches.get(text);
    if (!twin) addEntry(entries.gained, note, release);
    // On one line, the twin is the prerelease that the final release repeats.
    else if (twin.release.line !== release.line) addEntry(entries.alreadyRunning, note, twin.release);
  }
  for (const [text, { note, release }] of inSource) {
    // A higher release may have the fix under another wording, so an upgrade does not call the note lost.
    if (!inTarget.has(text)) addEntry(isAscending ? entries.onlyOnYourLine : entries.lost, note, release);
  }
  return entries;
}

/** Returns the entries of each list of `upgrade`. Each note appears once, and each change in its own list. */
export function getUpgradeEntries<C extends TitledChange>(
  context: { index: Index; notes: UpgradeNotes<C> },
  upgrade: Upgrade<C>,
): UpgradeEntries<C> {
  const entries = getUnlinkedEntries(context.index, context.notes, upgrade);
  const listedTexts = new Set<string>();
  const linked = LIST_NAMES.map((name) => {
    const tag = name === 'gained' || name === 'alreadyRunning' ? upgrade.to : upgrade.from;
    return getChangeEntries(context, upgrade[name], tag, listedTexts);
  });
  for (const [listIndex, name] of LIST_NAMES.entries()) {
    entries[name] = [...(linked[listIndex] ?? []), ...entries[name].filter(({ note }) => !listedTexts.has(note.text))];
  }
  return entries;
}
