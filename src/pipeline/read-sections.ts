import type { PublishedRefs } from '../history/graph/published-refs.ts';
import { getVersionKey } from '../history/notes/sections/version-key.ts';
import { parseVersion } from '../history/releases/versions.ts';
import type { Release } from '../model/release.ts';
import { parseChangelog } from '../parsers/changelog/parse-changelog.ts';
import type { ChangelogBlob, ChangelogBlobs } from '../sources/notes/changelog-blobs.ts';
import type { FileSection } from '../sources/notes/note-files.ts';
import type { TextReader } from '../sources/notes/text-reader.ts';

interface TaggedVersion {
  key: string;
  numbers: number[];
}

/** A release branch or the last tag of a line. It may have sections for `versions` that the default branch lacks. */
export interface LineTip {
  commit: string;
  versions: TaggedVersion[];
}

/** Returns the final releases of a line, or its prereleases if it has none. */
function getPrimaryVersions(releases: Release[]): TaggedVersion[] {
  const finals = releases.filter(({ prerelease }) => !prerelease);
  return (finals.length > 0 ? finals : releases).map(({ tag }) => ({
    key: getVersionKey(tag) ?? '',
    numbers: parseVersion(tag)?.numbers ?? [],
  }));
}

/** Lists the release branches, then the last tag of each line, newest first. */
export function listLineTips({ releaseBranches }: PublishedRefs, releases: Release[]): LineTip[] {
  const lines = [...Map.groupBy(releases, ({ line }) => line).values()].reverse();
  const tagTips = lines.map((line) => ({ commit: line.at(-1)?.commit ?? '', versions: getPrimaryVersions(line) }));
  const versions = [
    ...new Map(tagTips.flatMap((tip) => tip.versions).map((version) => [version.key, version])).values(),
  ];
  const branchTips = releaseBranches.map(({ name, commit }) => {
    const prefix = (name.match(/\d+/g) ?? []).map(Number);
    return {
      commit,
      versions: versions.filter(({ numbers }) => prefix.every((part, index) => part === numbers[index])),
    };
  });
  return [...Map.groupBy([...branchTips, ...tagTips], ({ commit }) => commit)].map(([commit, tips]) => ({
    commit,
    versions: tips.flatMap((tip) => tip.versions),
  }));
}

/**
 * Reads every section of the default branch. A changelog at one of `tips` is parsed only if it names a version of that
 * line that still has no section, because most are old copies of the same file.
 */
export async function readSections(
  { trunk, others }: ChangelogBlobs,
  tips: LineTip[],
  readTexts: TextReader,
): Promise<FileSection[]> {
  const sections: FileSection[] = [];
  const completeKeys = new Set<string>();
  const isComplete = ({ packageDirectory }: ChangelogBlob, key: string | null): boolean =>
    completeKeys.has(`${packageDirectory}\0${key}`);

  function addSections(blob: ChangelogBlob, text: string, isOnTrunk: boolean): void {
    const { path, packageDirectory } = blob;
    const isNeeded = (version: string | null): boolean =>
      isOnTrunk || (version !== null && !isComplete(blob, getVersionKey(version)));
    for (const section of parseChangelog(path, text, isNeeded)) {
      sections.push({ ...section, path, packageDirectory, isOnTrunk });
      if (section.version && !section.unreleased && section.entries.length > 0)
        completeKeys.add(`${packageDirectory}\0${getVersionKey(section.version)}`);
    }
  }

  for await (const [blob, text] of readTexts(trunk)) addSections(blob, text, true);

  const candidates = others.flatMap((blobs, tipIndex) =>
    blobs.map((blob) => ({ ...blob, versions: tips[tipIndex]?.versions ?? [] })),
  );
  const getMissingVersions = (blob: (typeof candidates)[number]): TaggedVersion[] =>
    blob.versions.filter(({ key }) => !isComplete(blob, key));
  let parsedHash = '';
  for await (const [blob, text] of readTexts(candidates.filter((blob) => getMissingVersions(blob).length > 0))) {
    const isNamed = ({ numbers }: TaggedVersion): boolean =>
      text.includes(numbers.slice(0, numbers[2] === 0 ? 2 : 3).join('.'));
    if (blob.hash === parsedHash || !getMissingVersions(blob).some(isNamed)) continue;
    parsedHash = blob.hash;
    addSections(blob, text, false);
  }
  return sections;
}
