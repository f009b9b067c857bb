import type { Config } from '../config/schema.ts';
import type { PublishedRefs } from '../history/graph/published-refs.ts';
import type { Release } from '../model/release.ts';
import type { Reporter } from '../model/reporter.ts';
import { fetchBlobs, readPartialClone } from '../sources/git/partial-clone.ts';
import { readAddedTexts } from '../sources/notes/added-texts.ts';
import { listChangelogBlobs } from '../sources/notes/changelog-blobs.ts';
import { listFragmentBlobs, type ChangeRange } from '../sources/notes/fragment-blobs.ts';
import { createEmptyNoteFiles, type NoteFiles } from '../sources/notes/note-files.ts';
import { readFragments } from '../sources/notes/read-fragments.ts';
import { createTextReader } from '../sources/notes/text-reader.ts';
import { listLineTips, readSections } from './read-sections.ts';

export interface NoteFilesInput {
  directory: string;
  published: PublishedRefs;
  releases: Release[];
  /** Oldest first. */
  changes: ChangeRange[];
  /** The files that each change touches, by change id. Changelogs are parsed while git computes them. */
  paths: Promise<Map<string, string[]>>;
}

/** Reads the changelogs and note fragments of the published refs. A blobless clone fetches them in one request. */
export async function readNoteFiles(
  { directory, published, releases, changes, paths }: NoteFilesInput,
  { changelogs, content }: Pick<Config, 'changelogs' | 'content'>,
  reporter: Reporter,
): Promise<NoteFiles> {
  const tips = listLineTips(published, releases);
  const trunk = (published.trunks[0] ?? tips[0])?.commit;
  if (changelogs === false || trunk === undefined) return createEmptyNoteFiles();
  const clone = await readPartialClone(directory);
  // `readChangedPaths` reports a treeless clone.
  if (clone?.treeless) return createEmptyNoteFiles();

  const commits = { trunk, otherCommits: tips.map(({ commit }) => commit) };
  const patterns = changelogs === true ? null : changelogs;
  const changelogBlobs = await listChangelogBlobs(directory, commits, patterns, content);
  let fragmentBlobs = clone && (await listFragmentBlobs(directory, changes, await paths));
  const hashes = [changelogBlobs.trunk, ...changelogBlobs.others, fragmentBlobs ?? []].flat().map(({ hash }) => hash);
  const missingHashes = clone ? await fetchBlobs(directory, clone.remote, hashes) : new Set<string>();
  const unavailablePaths = new Set<string>();
  const readTexts = createTextReader(directory, { missingHashes, unavailablePaths }, reporter);

  const sections = await readSections(changelogBlobs, tips, readTexts);
  fragmentBlobs ??= await listFragmentBlobs(directory, changes, await paths);
  const [fragments, addedTexts] = await Promise.all([
    readFragments(fragmentBlobs, readTexts, reporter),
    // This needs every version of each changelog, which a partial clone would fetch one by one.
    clone ? new Map<string, string>() : readAddedTexts(directory, sections, changes, await paths),
  ]);
  if (unavailablePaths.size > 0) {
    reporter.warn(
      `This clone lacks ${unavailablePaths.size} of its changelogs and note fragments, such as ` +
        `${[...unavailablePaths][0]}, and they could not be fetched. Going on without them. ` +
        'To use them, build where the remote can be reached, or from a full clone.',
    );
  }
  return { sections, fragments, addedTexts };
}
