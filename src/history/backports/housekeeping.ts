import type { Change } from '../../model/change.ts';
import { findChangelogs } from '../../parsers/changelog/find-changelogs.ts';
import type { Commit } from '../../sources/git/read-commits.ts';
import { getCommitSubject } from '../graph/commit-graph.ts';
import type { Draft } from '../records/draft.ts';
import type { ChangeGraph } from './change-graph.ts';
import { changesOnlyVersion, isDocument, listVersions, type ChangedLines } from './version-bump.ts';

const VERSION = String.raw`v?\d+\.\d+[\w.+-]*`;
const CHANGELOG = String.raw`(?:change ?log|release[ -]notes?|relnotes)`;
const TYPE_PREFIX = String.raw`(?:\[[^\]]{0,40}\] *|(?:chore|build|docs?|ci|release)(?:\([^)]{0,40}\))?: *)?`;

/** Rewrites version numbers in comments of arbitrary source files. */
const DOCS_REGENERATION = new RegExp(String.raw`(?:versioning|generating|updating) docs\b.* for ${VERSION}`, 'i');

const TITLE_PATTERNS = [
  String.raw`(?:add|updat|edit|generat|regenerat|prepar|delet|remov|sync|fix)[\w/]* (?:the |${VERSION} )?${CHANGELOG}(?:$|[-.]| (?:for|to|with|from) )`,
  String.raw`${CHANGELOG}(?:\S* (?:for|updates?|of)\b|$)`,
  String.raw`(?:(?:release|releasing|version|tag|cut|publish|prepare(?: for)?(?: release)?|bump(?: to)?):? )*${VERSION}(?: release)?(?: \[skip ci\])?\.?$`,
  String.raw`(?:bump|updat|set|increment|increas)\w* (?:the )?versions?(?: numbers?)?(?: (?:to|for|from) ${VERSION}|\.?$)`,
  // Project name followed by a version. A leading verb indicates a dependency's version.
  String.raw`(?!(?:bump|update|upgrade|use|pin|support|require|add|drop|remove|fix)\b)[\w-]+ (?:version|release) ${VERSION}(?:$|\.$| .*(?:file|spec))`,
  DOCS_REGENERATION.source,
  String.raw`(?:(?:post-release )?version bump|version:? bump|(?:now )?working on ${VERSION}$|version packages|prepare for next development iteration|back to development)\b`,
];
const HOUSEKEEPING = new RegExp(`^${TYPE_PREFIX}(?:${TITLE_PATTERNS.join('|')})`, 'i');
const CHANGELOG_FILE_NAME = /\bCHANGELOGS?\b/;
const MAX_TITLE_LENGTH = 200;

const DEPENDENCY_UPDATE = /\b(?:bump|updat|upgrad).* v?\d+\.\d|\bdep(?:s\b|endenc)|secur|vulnerab|\bCVE-/i;

/** What a change contains. */
interface HousekeepingEvidence {
  /** Empty if the changed files are unknown. */
  paths: string[];
  changedLines: ChangedLines | undefined;
  commits: Commit[];
}

/** Whether `title` describes a version bump or a changelog edit. */
export const isHousekeepingTitle = (title: string): boolean =>
  title.length <= MAX_TITLE_LENGTH && (CHANGELOG_FILE_NAME.test(title) || HOUSEKEEPING.test(title));

/** Returns the ids of the changes whose changed lines `isHousekeeping` needs. */
export const selectVersionBumpCandidates = (drafts: Draft[], paths: Map<string, string[]>): string[] =>
  drafts.flatMap(({ change: { id, title } }) =>
    isHousekeepingTitle(title) && paths.get(id)?.every(isDocument) === false ? id : [],
  );

const isChangelogOrVersionFile = (path: string): boolean =>
  /^VERSION(?:\.txt)?$/.test(path) || findChangelogs([path]).length > 0;

/** Whether a change only bumps the project's own version, one of `tagVersions` or its title's, or edits its changelog. */
function isHousekeeping(
  { title, noteStatus, security }: Change,
  { paths, changedLines, commits }: HousekeepingEvidence,
  tagVersions: Set<string>,
): boolean {
  if (noteStatus === 'note') return false;
  if (paths.length > 0 && paths.every(isChangelogOrVersionFile)) return true;
  if (security || !isHousekeepingTitle(title)) return false;
  // Without the changed lines, a dependency update in a manifest shows only in the subject of its commit.
  const isDependencyUpdate = (subject: string): boolean =>
    !isHousekeepingTitle(subject) && DEPENDENCY_UPDATE.test(subject.slice(0, MAX_TITLE_LENGTH));
  if (!changedLines && commits.map(getCommitSubject).some(isDependencyUpdate)) return false;
  if (!changedLines && DOCS_REGENERATION.test(title)) return true;
  const titleVersions = listVersions([title]);
  return changesOnlyVersion(paths, changedLines, (version) => titleVersions.has(version) || tagVersions.has(version));
}

/** Sets `housekeeping` on each of `changes`. The maps are keyed by change id. */
export function markHousekeeping(
  changes: Change[],
  graph: ChangeGraph,
  files: { paths: Map<string, string[]>; changedLines: Map<string, ChangedLines> | undefined },
): void {
  const tagVersions = listVersions(graph.reachability.releases.map(({ tag }) => tag));
  for (const change of changes) {
    const [paths, changedLines] = [files.paths.get(change.id) ?? [], files.changedLines?.get(change.id)];
    change.housekeeping = isHousekeeping(
      change,
      { paths, changedLines, commits: graph.getCommits(change) },
      tagVersions,
    );
  }
}
