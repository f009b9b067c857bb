import { cleanText } from '../../../markdown/clean-text.ts';
import type { Change } from '../../../model/change.ts';
import type { Note, Section } from '../../../model/note.ts';
import type { Release } from '../../../model/release.ts';
import type { Reporter } from '../../../model/reporter.ts';
import type { ChangelogAdvisory, ChangelogEntry, ChangelogSection } from '../../../parsers/changelog/types.ts';
import type { Reachability } from '../../graph/reachability.ts';
import type { StatedNote } from '../../records/apply-entries.ts';
import { cleanEntry, cleanNoteText } from '../../records/clean-entry.ts';
import { assignChangesToReleases } from '../../releases/assign-releases.ts';
import { linkEntry, type LinkContext } from './link-entry.ts';
import { LinkScope, type LinkEvidence } from './link-scope.ts';

/** A section whose notes are linked. Their `kinds` and `sigs` are still as written. */
export interface LinkedSection extends Section {
  /** Null for the unreleased section. */
  release: Release | null;
  /** The changes of the release. */
  changeIds: string[];
  advisories: ChangelogAdvisory[];
}

/** A section of a changelog, or the body of a GitHub release if it has no `path`. */
export type SourceSection = ChangelogSection & { path?: string; packageDirectory?: string };

const DAY_MILLISECONDS = 24 * 3600 * 1000;
/** How long before the previous release the original of an unrecognised backport may have been merged. */
const MAX_BACKPORT_DELAY_DAYS = 365;

/** Returns the change ids of each release by tag, and under null those of no release. Leaves `reachability` as it is. */
function getReleaseChangeIds(changes: Change[], reachability: Reachability): Map<string | null, string[]> {
  const releases = reachability.releases.map((release): Release => ({ ...release, changes: [] }));
  assignChangesToReleases(changes, { ...reachability, releases });
  const releasedIds = new Set(releases.flatMap((release) => release.changes));
  const unreleasedIds = changes.map(({ id }) => id).filter((id) => !releasedIds.has(id));
  return new Map([
    [null, unreleasedIds],
    ...releases.map((release): [string | null, string[]] => [release.tag, release.changes]),
  ]);
}

function createPlausibilityTest(release: Release | null, previous: Release | undefined): (change: Change) => boolean {
  const end = release?.date ? Date.parse(release.date) + DAY_MILLISECONDS : Infinity;
  const previousTime = previous?.date ? Math.min(Date.parse(previous.date), end) : -Infinity;
  const start = previousTime - MAX_BACKPORT_DELAY_DAYS * DAY_MILLISECONDS;
  return ({ date }) => date === null || (start <= Date.parse(date) && Date.parse(date) <= end);
}

/** Returns a 53-bit FNV-style hash of `text` in base 36. This layer cannot import `node:crypto`. */
function hashText(text: string): string {
  let [low, high] = [0x811c9dc5, 0x01000193];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (low >>> 7), 0x5bd1e995);
  }
  return ((high >>> 11) * 2 ** 32 + (low >>> 0)).toString(36);
}

export const createNoteId = ({ text, area, changes }: Pick<Note, 'text' | 'area' | 'changes'>): string =>
  `note-${hashText([text, area, ...changes].join('\0'))}`;

function createNote(entry: ChangelogEntry, stated: StatedNote, source: Section['source'], context: LinkContext): Note {
  const changes = linkEntry(entry, context);
  const ids = changes.map(({ id }) => id);
  const isLinked = (change: Change | undefined): boolean =>
    change !== undefined && [change.id, ...change.originals].some((id) => ids.includes(id));
  const numbers = [...new Set([...entry.prs, ...entry.issues, ...entry.numbers])].filter(
    (number) => !entry.tickets?.includes(number),
  );
  const fields = { ...stated, changes: ids };
  return {
    id: createNoteId(fields),
    ...fields,
    isTitle: false,
    source,
    authors: entry.authors.map(cleanText),
    references: [
      ...numbers.filter((number) => !isLinked(context.findByPr(number))).map((number) => `#${number}`),
      ...entry.commits.filter((hash) => !isLinked(context.findByCommit(hash))),
    ],
  };
}

/** Merges the sections of each release into one, and links its notes. The result is in release order, unreleased last. */
export function linkSections(
  matches: Map<Release | null, SourceSection[]>,
  evidence: LinkEvidence & Pick<LinkContext, 'findByCommit'> & { reachability: Reachability },
  reporter: Reporter,
): LinkedSection[] {
  if (matches.size === 0) return [];
  const { changes, reachability, findByCommit } = evidence;
  const changeIdsByTag = getReleaseChangeIds([...changes.values()], reachability);
  const releasesByTag = new Map(reachability.releases.map((release) => [release.tag, release]));
  const changesByPr = new Map(changes.values().map((change) => [change.pr, change]));

  return [...reachability.releases, null].flatMap((release): LinkedSection[] => {
    const sections = matches.get(release) ?? [];
    const path = sections[0]?.path ?? null;
    const source = path === null ? 'github' : 'changelog';
    const location = release?.tag ?? 'unreleased';
    const introductions = [...new Set(sections.map((section) => section.introduction))].filter(Boolean);
    const introduction = cleanNoteText(introductions.join('\n\n'), location, reporter);
    if (introduction === '' && sections.every(({ entries }) => entries.length === 0)) return [];

    const changeIds = changeIdsByTag.get(release?.tag ?? null) ?? [];
    const context: LinkContext = {
      scope: new LinkScope(changeIds, evidence),
      findByPr: (pr) => changesByPr.get(pr),
      findByCommit,
      isPlausible: release
        ? createPlausibilityTest(release, releasesByTag.get(release.previous ?? ''))
        : (): boolean => false,
    };
    const hasSeveralPackages = new Set(sections.map(({ packageDirectory }) => packageDirectory)).size > 1;
    const notes = sections.flatMap(({ entries, packageDirectory }) =>
      entries.map((entry) => {
        const area = entry.area ?? ((hasSeveralPackages && packageDirectory?.split('/').at(-1)) || null);
        return createNote(entry, cleanEntry({ ...entry, area }, location, reporter), source, context);
      }),
    );
    const pointsElsewhere = notes.length === 0 && sections.some((section) => section.pointsElsewhere);
    const advisories = sections.flatMap((section) => section.advisories);
    return [
      { release, changeIds, source, path: path && cleanText(path), introduction, pointsElsewhere, notes, advisories },
    ];
  });
}
