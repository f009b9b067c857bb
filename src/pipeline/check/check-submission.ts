import type { Config } from '../../config/schema.ts';
import { assembleHistory } from '../../history/assemble-history.ts';
import { checkEntries, checkFragment } from '../../history/check/check-fragment.ts';
import { checkMessage, WRITE_NOTE_FIX, type MessageFindings } from '../../history/check/check-message.ts';
import { findPlaceholder, indexTemplateLines } from '../../history/check/placeholder.ts';
import type { Problem } from '../../history/check/problem.ts';
import { identifyProject } from '../../history/identify-project.ts';
import { combineRecords, getRecordId } from '../../history/records/combine-records.ts';
import { matchMaps } from '../../history/records/match-maps.ts';
import { createMessageContext } from '../message-context.ts';
import type { History } from '../../model/history.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import { hasTargets } from '../../parsers/message/references/statements.ts';
import { readMaps } from '../../sources/maps/read-maps.ts';
import { createEmptyNoteFiles } from '../../sources/notes/note-files.ts';
import type { SourceRecord } from '../../sources/source-record.ts';
import type { Submission } from './read-submission.ts';

const MISSING_NOTE_FIX =
  'Add a ```release-note block with the note or NONE, start the title with a type such as "fix:", or add a note fragment.';

export interface CheckResult {
  problems: Problem[];
  /** The submission alone, as the pipeline reads it. */
  history: History;
  /** Why it needs no note of its own, or null. */
  exemption: string | null;
}

const getOrigin = ({ location = '' }: SourceRecord): Pick<Problem, 'name' | 'isTracked'> => ({
  name: location,
  isTracked: false,
});

/** Runs `records` through the pipeline that builds the site. `fileEntries` are the notes of the first record. */
async function readPreview(
  { repository }: Submission,
  { records, fileEntries }: { records: SourceRecord[]; fileEntries: ChangelogEntry[] | null },
  config: Config,
  reporter: Reporter,
): Promise<Omit<CheckResult, 'problems'>> {
  const identity = identifyProject({ remoteUrl: repository?.remote?.url, directoryName: repository?.name }, config);
  const maps = (await Promise.all(config.maps.map((path) => readMaps(path, reporter)))).flat();
  const { matched, unmatched } = matchMaps(maps, records, undefined, reporter);
  const context = createMessageContext(identity.forge);
  const drafts = [...combineRecords([...records, ...matched], context, config)];
  const fragments =
    records[0] && fileEntries ? [{ changeId: getRecordId(records[0]), entries: fileEntries, packages: [] }] : [];
  const history = assembleHistory(
    {
      identity,
      drafts,
      unmatchedMaps: unmatched,
      git: null,
      diffs: null,
      notes: { ...createEmptyNoteFiles(), fragments, releaseBodies: new Map(), osvRecords: [] },
      files: { paths: new Map() },
    },
    { ...config, infer: false, paths: [], packages: {}, oldestRelease: undefined },
    reporter,
  );
  const exemptions: [boolean, string][] = [
    [history.changes.length === 0, 'its author is in "ignoreAuthors"'],
    [history.changes.some(({ doNotPublish }) => doNotPublish), 'a map withholds its note'],
    [drafts.some(({ picks }) => hasTargets(picks)), 'it is a backport, which shows the note of its original'],
    [history.changes.some(({ noteStatus }) => noteStatus === 'none'), 'it says that it needs none'],
  ];
  return { history, exemption: exemptions.find(([applies]) => applies)?.[1] ?? null };
}

/** A description speaks for the whole pull request. Its commits count only if it says nothing. */
function selectRecords({ description, branch }: Submission, hasFileNotes: boolean, config: Config): SourceRecord[] {
  const commits = branch?.records ?? [];
  const getStatus = (record: SourceRecord): string | undefined =>
    [...combineRecords([record], { repository: null }, config)][0]?.change.noteStatus;
  if (!description) return hasFileNotes ? commits.slice(0, 1) : commits;
  if (hasFileNotes || getStatus(description) !== 'missing') return [description];
  // One `chore:` commit among others does not say that the pull request needs no note.
  const statuses = new Set(commits.map(getStatus));
  return statuses.has('note') || !statuses.has('missing') ? [description, ...commits] : [description];
}

export async function checkSubmission(
  submission: Submission,
  config: Config,
  reporter: Reporter,
): Promise<CheckResult> {
  const { description, branch } = submission;
  const templateLines = indexTemplateLines(submission.templates);
  const fragments = branch?.fragments.map((file) => checkFragment(file, file.text, templateLines)) ?? [];
  const changelogs = [...(branch?.changelogEntries ?? [])];
  const hasFileNotes = fragments.length > 0 || changelogs.length > 0;
  const fileEntries = [...fragments.flatMap(({ entries }) => entries), ...changelogs.flatMap(([, entries]) => entries)];

  const records = selectRecords(submission, hasFileNotes, config);
  const checkRecord = (record: SourceRecord): MessageFindings =>
    checkMessage(record.pullRequest?.body ?? record.message ?? '', getOrigin(record), templateLines);
  const messages = (description ? records : (branch?.records ?? [])).map(checkRecord);
  const preview = await readPreview(
    submission,
    { records, fileEntries: hasFileNotes ? fileEntries : null },
    config,
    reporter,
  );

  const findings = [...messages, ...fragments];
  const problems = [
    ...findings.flatMap((finding) => finding.problems),
    ...changelogs.flatMap(([path, entries]) => checkEntries(path, entries, templateLines)),
  ];
  const notes = preview.history.changes.flatMap(({ note }) => note ?? []);
  const [firstRecord] = records;
  const titlePlaceholder = findPlaceholder(notes.join('\n'), templateLines);
  if (problems.length === 0 && firstRecord) {
    const location = { ...getOrigin(firstRecord), line: 1 };
    const emptyBlocks = messages.flatMap((message) => message.emptyBlocks);
    const missingNote = { ...location, message: 'There is no release note.', fix: MISSING_NOTE_FIX };
    if (titlePlaceholder) problems.push({ ...location, message: titlePlaceholder.message, fix: WRITE_NOTE_FIX });
    else if (notes.length === 0 && !preview.exemption)
      problems.push(...(emptyBlocks.length > 0 ? emptyBlocks : [missingNote]));
  }
  const nameUses = findings.flatMap((finding) => finding.nameUses);
  if (nameUses.length > 0) {
    const { checkNames } = await import('./check-names.ts');
    problems.push(...(await checkNames(nameUses, submission, config, reporter)));
  }
  return { ...preview, problems };
}
