import type { Forge } from '../../model/project.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import type { Draft } from './draft.ts';

export const getPrNumbers = (records: SourceRecord[]): Set<number> => new Set(records.flatMap(({ pr }) => pr ?? []));

/** Drops `listed` records whose PR is not in `merged`: release-notes JSON cannot add changes to a repository. */
export function filterMergedRecords(listed: SourceRecord[], merged: Set<number>, reporter: Reporter): SourceRecord[] {
  const unknown = getPrNumbers(listed).difference(merged);
  for (const pr of unknown) reporter.skip('listed pull requests that the repository does not have', `#${pr}`);
  return listed.filter(({ pr = 0 }) => !unknown.has(pr));
}

export function warnAboutUnnamedReleases(listed: SourceRecord[], reporter: Reporter): void {
  for (const file of new Set(listed.flatMap(({ release, location }) => (release ? [] : (location ?? []))))) {
    reporter.warn(
      `${file} has notes that name no release. Put the version in the file's name, or in "release_version".`,
    );
  }
}

export function suggestGitHubOption(drafts: Draft[], forge: Forge | null, reporter: Reporter): void {
  const merges = drafts.filter(({ change }) => change.pr !== null);
  const titleOnly = merges.filter(({ change, prose }) => !prose.description && change.noteStatus === 'missing');
  if (forge?.type !== 'github' || titleOnly.length * 2 <= merges.length) return;
  reporter.hint('Most merges hold only a title. With --github, their notes and labels come from the pull requests.');
}
