import { getDependencyChanges, getReleaseDependencyChanges } from '../history/dependencies/diff-dependencies.ts';
import { HistoryIndex } from '../history/history-index.ts';
import { getAnnouncement, type AnnouncementTarget } from '../history/notes/announcement.ts';
import { getOwnNotes } from '../history/notes/change-notes.ts';
import { findFirstReleases } from '../history/releases/first-releases.ts';
import { findPresenceEvents } from '../history/releases/presence-events.ts';
import type { TagRange } from '../history/releases/tag-range.ts';
import { planRoute } from '../history/upgrade/plan-route.ts';
import { planUpgrade, type Upgrade } from '../history/upgrade/plan-upgrade.ts';
import type { UsageIndex } from '../history/upgrade/usage/extract-usages.ts';
import type { Change } from '../model/change.ts';
import type { History } from '../model/history.ts';
import { omitAccounts } from '../model/project.ts';
import type { Release } from '../model/release.ts';
import { getAffectedFields } from './affected-entries.ts';

const FORMAT_VERSION = 1;

type ExportedHistory = Pick<History, 'project' | 'unreleasedSection' | 'dependencies'>;

function toExportedChange(index: HistoryIndex, change: Change): object {
  // `reachableFrom` and `presentIn` are internal. `releasedIn` is their stable, public equivalent.
  const omittedFields = { reachableFrom: undefined, presentIn: undefined };
  const releaseEntries = findFirstReleases(index, change).map(({ release, via, revertedIn }) => ({
    tag: release.tag,
    via: via?.id ?? null,
    revertedIn: revertedIn?.tag ?? null,
  }));
  const notes = getOwnNotes(change).map(({ text, source }) => ({ text, source }));
  const revertedIn = findPresenceEvents(index, change).flatMap(({ type, release }) =>
    type === 'reverted' ? release.tag : [],
  );
  return { ...change, ...omittedFields, notes, releasedIn: releaseEntries, revertedIn };
}

function toExportedAnnouncement(index: HistoryIndex, history: ExportedHistory, target: AnnouncementTarget): object {
  const { introduction, notes } = getAnnouncement(index, history, target);
  return { introduction, notes: notes.map((note) => ({ ...note, kind: note.kinds[0] ?? null })) };
}

const toExportedRelease = (index: HistoryIndex, history: ExportedHistory, release: Release): object => ({
  ...release,
  section: undefined,
  ...toExportedAnnouncement(index, history, release),
  dependencies: getReleaseDependencyChanges(history, release),
});

/** Serializes one element of `releases`, with `extraFields`, as a document of its own. */
export const releaseToJson = (
  index: HistoryIndex,
  history: ExportedHistory,
  release: Release,
  extraFields: object,
): string =>
  `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...toExportedRelease(index, history, release), ...extraFields })}\n`;

function toExportedUpgrade(upgrade: Upgrade<Change>): object {
  const { from, to } = upgrade;
  const listNames = ['gained', 'alreadyRunning', 'lost', 'withdrawn', 'onlyOnYourLine'] as const;
  return {
    from,
    to,
    ...Object.fromEntries(listNames.map((listName) => [listName, upgrade[listName].map(({ id }) => id)])),
  };
}

function* serializeJsonArray<T>(name: string, items: T[], convert: (item: T) => object): Generator<string> {
  yield `,\n"${name}": [`;
  for (const [itemIndex, item] of items.entries())
    yield `${itemIndex > 0 ? ',' : ''}\n${JSON.stringify(convert(item))}`;
  yield '\n]';
}

/** Yields the export in chunks, one change per line, to stay below the maximum string length. */
export function* historyToJson(history: History, { from, to }: TagRange, usages?: UsageIndex): Generator<string> {
  const index = new HistoryIndex(history);
  yield `{\n"formatVersion": ${FORMAT_VERSION},\n"project": ${JSON.stringify({ ...history.project, forge: omitAccounts(history.project.forge) })}`;
  yield* serializeJsonArray('changes', history.changes, (change) => toExportedChange(index, change));
  yield* serializeJsonArray('releases', history.releases, (release) => toExportedRelease(index, history, release));
  yield `,\n"unreleased": ${JSON.stringify(toExportedAnnouncement(index, history, 'unreleased'))}`;
  yield* serializeJsonArray('advisories', history.advisories, (advisory) => advisory);
  if (from !== undefined && to !== undefined) {
    const upgrade = planUpgrade(index, from, to);
    const fields = {
      ...toExportedUpgrade(upgrade),
      hops: planRoute(index, from, to).map(toExportedUpgrade),
      dependencies: getDependencyChanges(history, from, to),
      ...(usages && getAffectedFields(index, history, upgrade, usages)),
    };
    yield `,\n"upgrade": ${JSON.stringify(fields)}`;
  }
  yield '\n}\n';
}
