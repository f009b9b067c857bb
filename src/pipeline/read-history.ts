import type { Config } from '../config/schema.ts';
import { assembleHistory, type HistoryInput } from '../history/assemble-history.ts';
import { combineRecords, MAX_AUTHOR_LENGTH } from '../history/records/combine-records.ts';
import type { Draft } from '../history/records/draft.ts';
import { identifyProject } from '../history/identify-project.ts';
import {
  suggestGitHubOption,
  filterMergedRecords,
  getPrNumbers,
  warnAboutUnnamedReleases,
} from '../history/records/check-records.ts';
import { matchMaps } from '../history/records/match-maps.ts';
import { deduplicateDumpRecords } from '../history/records/deduplicate-dumps.ts';
import type { HistoryWithBodies } from '../model/history.ts';
import type { Reporter } from '../model/reporter.ts';
import { readDump } from '../sources/dump.ts';
import { readMaps } from '../sources/maps/read-maps.ts';
import { readNotesJson } from '../sources/notes-json.ts';
import { createEmptyNoteFiles } from '../sources/notes/note-files.ts';
import { readOsvRecords } from '../sources/osv.ts';
import { forEachWithYield } from '../process/for-each-with-yield.ts';
import { createMatchContext } from './match-context.ts';
import { createMessageContext } from './message-context.ts';
import { openSource, type OpenOptions } from './open-source.ts';
import { readDiffs } from './read-diffs.ts';
import { readGitHub } from './read-github.ts';
import { readDependencyTable } from './read-dependencies.ts';
import { readRepository, type RepositoryData } from './read-repository.ts';
import { classifySources } from './classify-sources.ts';

export interface ReadOptions extends OpenOptions {
  /** Used instead of reading the repository among the sources. */
  repository?: RepositoryData;
}

async function readEach<T>(paths: string[], read: (path: string) => Promise<T[]>): Promise<T[]> {
  const records: T[][] = [];
  for (const path of paths) records.push(await read(path));
  return records.flat();
}

/** Reads every source that the configuration names. */
export async function readSources(
  config: Config,
  reporter: Reporter,
  options: ReadOptions = {},
): Promise<HistoryInput & { gitDirectory: string | undefined }> {
  const sources = classifySources(config.sources);
  const dumped = await readEach(sources.dumps, readDump);
  const listed = await readEach(sources.notesJson, (path) => readNotesJson(path, reporter));
  const maps = await readEach(config.maps, (path) => readMaps(path, reporter));
  const osvRecords = await readEach(config.advisories, (path) => readOsvRecords(path, reporter));
  const repository =
    options.repository ??
    (sources.repository === undefined
      ? null
      : await readRepository(await openSource(sources.repository, config, reporter, options), config, reporter));

  const forgeUrl = listed.find((record) => record.forgeUrl)?.forgeUrl;
  const identity = repository?.identity ?? identifyProject({ remoteUrl: forgeUrl, directoryName: undefined }, config);
  if (identity.forge?.type === 'unknown') {
    reporter.hint(`To link to pull requests and commits on ${new URL(identity.forge.url).host}, set "forge.type".`);
  }
  const fromGit = repository?.git.records ?? [];
  const merged = [...fromGit, ...deduplicateDumpRecords(dumped, fromGit)];
  if (!repository) warnAboutUnnamedReleases(listed, reporter);
  const changes = [...merged, ...(repository ? filterMergedRecords(listed, getPrNumbers(merged), reporter) : listed)];
  const git = repository?.git ?? null;
  const { matched: edits, unmatched: unmatchedMaps } = matchMaps(maps, changes, git?.changeIdsByCommit, reporter);
  const github = config.github
    ? await readGitHub(
        {
          prs: getPrNumbers(changes),
          releases: git?.reachability.releases ?? [],
          matchContext: createMatchContext(changes, [...(git?.changes.values() ?? [])]),
        },
        identity.forge,
        reporter,
      )
    : null;

  reporter.stage('Reading messages');
  const context = createMessageContext(identity.forge);
  const drafts: Draft[] = [];
  await forEachWithYield(combineRecords([...changes, ...(github?.records ?? []), ...edits], context, config), (draft) =>
    drafts.push(draft),
  );
  for (const { change, prose } of drafts) {
    if (prose.shortened) reporter.skip('messages over the size limit, shown shortened', change.id);
    if ((change.author?.length ?? 0) > MAX_AUTHOR_LENGTH)
      reporter.skip('authors over the size limit, shown shortened', change.id);
  }

  const noteFiles = (await repository?.noteFiles) ?? createEmptyNoteFiles();
  const hasNoteFiles = noteFiles.fragments.length > 0 || noteFiles.sections.some(({ entries }) => entries.length > 0);
  if (!config.github && !hasNoteFiles) suggestGitHubOption(drafts, identity.forge, reporter);

  reporter.stage('Working out releases');
  const files = (await repository?.files) ?? { paths: new Map<string, string[]>() };
  const notes = { ...noteFiles, releaseBodies: github?.releaseBodies ?? new Map<string, never>(), osvRecords };
  const diffs = repository && (await readDiffs(repository, drafts, files.paths));
  return { identity, drafts, unmatchedMaps, git, files, diffs, notes, gitDirectory: repository?.directory };
}

export async function readHistory(
  config: Config,
  reporter: Reporter,
  options: ReadOptions = {},
): Promise<HistoryWithBodies> {
  const { gitDirectory, ...input } = await readSources(config, reporter, options);
  const history = assembleHistory(input, config, reporter);
  if (gitDirectory !== undefined) history.dependencies = await readDependencyTable(gitDirectory, history, reporter);
  return history;
}
