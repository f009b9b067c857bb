import { getAnnouncement, type Announcement, type AnnouncementTarget } from '../history/notes/announcement.ts';
import { createEntry, joinNotes, type Entry } from '../history/notes/entries/entry.ts';
import { getChangeEntry, getNoteEntries } from '../history/notes/entries/release-entries.ts';
import { foldRelease } from '../history/releases/fold-release.ts';
import { HistoryIndex } from '../history/history-index.ts';
import type { TagRange } from '../history/releases/tag-range.ts';
import { planUpgrade } from '../history/upgrade/plan-upgrade.ts';
import { getUpgradeEntries } from '../history/upgrade/upgrade-entries.ts';
import { collectUpgradeNotes } from '../history/upgrade/upgrade-notes.ts';
import { parseNote } from '../parsers/message/notes/note.ts';
import type { Change } from '../model/change.ts';
import { getForgePrUrl, getForgeUserUrl } from '../model/forge-urls.ts';
import type { History } from '../model/history.ts';
import type { Forge } from '../model/project.ts';
import type { Release } from '../model/release.ts';
import type { Reporter } from '../model/reporter.ts';
import type { NotesJsonEntry } from '../sources/notes-json.ts';
import { createCreditsFormatter, textToMarkdown } from './markdown/markdown-entry.ts';
import { appendSuffix } from './markdown/markdown-list.ts';
import { noteToMarkdown } from './markdown/create-layout.ts';

/** Adds the derived fields that `readNotesJson` ignores. */
interface ExportedEntry extends NotesJsonEntry {
  markdown: string;
  author_url: string;
  duplicate: true | undefined;
  duplicate_kind: true | undefined;
}

const SKIP_REASON = 'notes without a pull request number, which this format needs';

const emptyToUndefined = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

function toExportedEntry(
  change: Change & { pr: number },
  { text, markdown, tag }: { text: string; markdown: string; tag: string | undefined },
  forge: Forge | null,
): ExportedEntry {
  // The format cannot mark a value as inferred, so inferred values are omitted.
  const sigs = change.sigSource === 'inferred' ? [] : change.sigs;
  const kinds = change.kindSource === 'inferred' ? [] : change.kinds;
  return {
    commit: change.commit ?? '',
    text,
    markdown,
    documentation: emptyToUndefined(change.documentation),
    author: change.author ?? '',
    author_url: (forge && change.author && change.authorIsLogin ? getForgeUserUrl(forge, change.author) : null) ?? '',
    pr_url: (forge && getForgePrUrl(forge, change.pr)) ?? '',
    pr_number: change.pr,
    areas: emptyToUndefined(change.areas),
    kinds: emptyToUndefined(kinds),
    sigs: emptyToUndefined(sigs),
    feature: kinds.includes('feature') || undefined,
    duplicate: sigs.length > 1 || undefined,
    duplicate_kind: kinds.length > 1 || undefined,
    // Emit `false` only if `text` would otherwise be parsed as action required.
    action_required: change.actionRequired || (parseNote(text).actionRequired ? false : undefined),
    do_not_publish: change.doNotPublish || undefined,
    release_version: tag?.replace(/^v(?=\d)/, ''),
  };
}

/** Returns lists of entries. The last list that has a change decides its note. */
function getEntryLists(index: HistoryIndex, history: History, { from, to }: TagRange): Entry[][] {
  const announce = (target: AnnouncementTarget): Announcement => getAnnouncement(index, history, target);
  const getOwnEntries = (changes: Change[]): Entry[] =>
    changes.map((change) => getChangeEntry(index, change)).filter(({ note }) => !note.isTitle);
  const release = index.release(to ?? null);
  if (!release) {
    const targets = [...index.releases, 'unreleased', 'unplaced'] as const;
    return [getOwnEntries(index.changes), ...targets.map((target) => getNoteEntries(index, announce(target)))];
  }
  if (from === undefined) return [getNoteEntries(index, announce(release))];
  const notes = collectUpgradeNotes(index, announce);
  const { gained } = getUpgradeEntries({ index, notes }, planUpgrade(index, from, release.tag));
  return [gained.filter(({ isAnnounced }) => isAnnounced)];
}

function getChangesInRange(index: HistoryIndex, { from, to }: TagRange): Change[] {
  const release = index.release(to ?? null);
  if (!release) return index.changes;
  if (from !== undefined) return planUpgrade(index, from, release.tag).gained;
  return foldRelease(index, release).entries.map(({ change }) => change);
}

/** The format has one note for each pull request, so the entries are regrouped by change. */
function groupEntriesByChange(entryLists: Entry[][], reporter: Reporter): Map<Change, Entry[]> {
  const entriesByChange = new Map<Change, Entry[]>();
  for (const entries of entryLists) {
    const listed = new Map<Change, Entry[]>();
    for (const entry of entries) {
      if (entry.changes.length === 0) reporter.skip(SKIP_REASON, entry.note.id);
      for (const change of entry.changes) listed.getOrInsert(change, []).push(entry);
    }
    for (const [change, changeEntries] of listed) entriesByChange.set(change, changeEntries);
  }
  return entriesByChange;
}

/** Maps each change ID to the lowest final release that contains it, or else to the lowest prerelease. */
function getFirstReleaseTags(releases: Release[]): Map<string, string> {
  const byAscendingPriority = releases.toReversed().sort((a, b) => Number(b.prerelease) - Number(a.prerelease));
  return new Map(byAscendingPriority.flatMap(({ tag, changes }) => changes.map((id) => [id, tag] as const)));
}

/** Serializes one release (`to`), an upgrade (`from` and `to`) or all notes as Kubernetes release-notes JSON. */
export function historyToNotesJson(history: History, range: TagRange, reporter: Reporter): string {
  const { forge } = history.project;
  const index = new HistoryIndex(history);
  const formatCredits = createCreditsFormatter(history.project);
  const tagsByChangeId = getFirstReleaseTags(history.releases);
  const entriesByPr = new Map<number, ExportedEntry>();

  const entriesByChange = groupEntriesByChange(getEntryLists(index, history, range), reporter);
  for (const change of getChangesInRange(index, range)) {
    if (change.doNotPublish) entriesByChange.set(change, [getChangeEntry(index, change, [])]);
  }

  for (const [change, entries] of entriesByChange) {
    const { pr, doNotPublish } = change;
    const note = joinNotes(
      entries.map((entry) =>
        entry.note.isTitle ? { ...entry.note, text: textToMarkdown(entry.title ?? '') } : entry.note,
      ),
    );
    if (pr === null || !note) {
      reporter.skip(SKIP_REASON, change.id);
      continue;
    }
    const text = doNotPublish ? 'NONE' : note.text;
    const tag = range.from === undefined && range.to !== undefined ? range.to : tagsByChangeId.get(change.id);
    const markdown = appendSuffix(noteToMarkdown(text, forge), formatCredits(createEntry(note, [change]))).replace(
      /\n(?=.)/g,
      '\n  ',
    );
    entriesByPr.set(pr, toExportedEntry({ ...change, pr }, { text, markdown, tag }, forge));
  }
  return `${JSON.stringify(Object.fromEntries(entriesByPr), null, 2)}\n`;
}
