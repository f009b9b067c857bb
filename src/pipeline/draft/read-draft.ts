import type { Config } from '../../config/schema.ts';
import { getVersionKey } from '../../history/notes/sections/version-key.ts';
import { findStatedSeries, resolveVersion } from '../../history/releases/resolve-version.ts';
import { findClosestTag, findTag } from '../../history/releases/tag-lookup.ts';
import type { TagRange } from '../../history/releases/tag-range.ts';
import { compareVersions, parseVersion, type Version } from '../../history/releases/versions.ts';
import { UsageError } from '../../model/errors.ts';
import type { HistoryWithBodies } from '../../model/history.ts';
import { createWarningReporter, type Reporter } from '../../model/reporter.ts';
import type { Tag } from '../../sources/git/read-refs.ts';
import { isReachable, listDescendants } from '../../sources/git/resolve-revision.ts';
import { runGit } from '../../sources/git/run-git.ts';
import type { FileSection } from '../../sources/notes/note-files.ts';
import { classifySources } from '../classify-sources.ts';
import { openSource, type OpenedSource } from '../open-source.ts';
import { readHistory } from '../read-history.ts';
import { readRepository } from '../read-repository.ts';
import { findNextVersion } from './find-next-version.ts';
import { findRefCommit, resolveTarget } from './resolve-target.ts';
import { selectPackage } from './select-package.ts';

export interface DraftOptions extends TagRange {
  /** The name of the draft. By default, the next version. */
  tag?: string | undefined;
}

export interface HistoryWithDraft {
  history: HistoryWithBodies;
  /** `to` is the draft's tag if there is a draft. */
  range: TagRange;
  isDraft: boolean;
}

interface DraftPlan {
  version: Version;
  commit: string;
}

/** Returns the tag or version if `options` name an existing release. */
async function planDraft(
  opened: OpenedSource,
  options: DraftOptions,
  config: Config,
  reporter: Reporter,
): Promise<DraftPlan | string> {
  const { tags } = opened.published;
  const releases = tags.map((tag) => ({ tag: tag.name }));
  const findExistingTag = (input: string | undefined): Tag | undefined => {
    const name = input && findTag(input, releases);
    return tags.find((tag) => tag.name === name);
  };
  const toTag = findExistingTag(options.to);
  if (toTag && options.tag === undefined) return toTag.name;
  if (options.to !== undefined && options.tag === undefined) {
    const isVersion = resolveVersion(options.to, releases, findStatedSeries([options.from], releases)) !== undefined;
    // A branch such as `release-1.2` takes precedence over the line that it names.
    if (isVersion && !(await findRefCommit(opened, options.to))) return options.to;
  }

  const target = await resolveTarget(opened, toTag?.commit ?? options.to ?? 'HEAD');
  const namedTag = findExistingTag(options.tag);
  if (namedTag) {
    if (options.to === undefined || namedTag.commit === target.commit) return namedTag.name;
    throw new UsageError(
      `--tag: ${namedTag.name} already exists, at another commit than ${options.to}. ` +
        `Choose another name, or export that release with --to ${namedTag.name}.`,
    );
  }
  let name = options.tag;
  if (name === undefined) {
    const { tag, reason } = await findNextVersion(opened, { target }, config, createWarningReporter(reporter));
    reporter.hint(`Named the draft ${tag}: ${reason}. To choose another name, pass --tag.`);
    name = tag;
  }
  const version = parseVersion(name);
  // A name that git would refuse could also break out of a heading or a path.
  if (!version || /[^\w@/.+-]|\.\./.test(name))
    throw new UsageError(`--tag: ${name} is not a version tag. Write it as v1.2.0 or, for a package, as NAME@1.2.0.`);
  const knownSeries = new Set(tags.map((tag) => parseVersion(tag.name)?.series));
  if (knownSeries.size > 0 && !knownSeries.has(version.series)) {
    const similarTag = findClosestTag(name, releases);
    reporter.warn(
      `No tag has the prefix of ${name}, so the draft starts at the first commit. A similar tag is ${similarTag}.`,
    );
  }
  return { version, commit: target.commit };
}

/**
 * Returns the tags as they would be with the draft. Lower tags that were made after its commit are left out, and its
 * date is no earlier than any other lower tag's, so that it counts from the same release as a real tag would.
 */
async function addDraftTag({ repository, published }: OpenedSource, { version, commit }: DraftPlan): Promise<Tag[]> {
  const { directory } = repository;
  const lowerTags = published.tags.filter(({ name }) => {
    const other = parseVersion(name);
    return other?.series === version.series && compareVersions(other, version) <= 0;
  });
  const descendants = await listDescendants(
    directory,
    commit,
    lowerTags.map((tag) => tag.commit),
  );
  const hiddenTags = new Set(lowerTags.filter((tag) => descendants.has(tag.commit) || tag.name === version.tag));
  const commitTime = Number(
    await runGit(directory, ['log', '-1', '--no-show-signature', '--format=%ct', commit, '--']),
  );
  const time = lowerTags.reduce(
    (latest, tag) => (hiddenTags.has(tag) ? latest : Math.max(latest, tag.time)),
    commitTime,
  );
  return [...published.tags.filter((tag) => !hiddenTags.has(tag)), { name: version.tag, commit, time }];
}

/** Selects the unreleased sections that the draft would release: its package's, unless it has a section of its own. */
async function selectUnreleasedSections(
  opened: OpenedSource,
  { version, commit }: DraftPlan,
  sections: FileSection[],
  config: Config,
): Promise<Set<FileSection>> {
  const { repository, published } = opened;
  const [trunk] = published.trunks;
  const hasUnreleased = sections.some((section) => section.version === null);
  if (!trunk || !hasUnreleased || !(await isReachable(repository.directory, trunk.commit, [commit]))) return new Set();
  const { selected, others } = await selectPackage(opened, { commit, name: undefined }, config);
  const own = [selected, ...others].find(({ series }) => series === version.series);
  const directories = [...(own?.directories ?? []), ...(own === selected ? [''] : [])];
  const ownSections = sections.filter(({ packageDirectory }) => directories.includes(packageDirectory));
  if (ownSections.some((section) => getVersionKey(section.version ?? '') === getVersionKey(version.tag)))
    return new Set();
  return new Set(ownSections.filter((section) => section.version === null && section.isOnTrunk));
}

/** Reads the history with local commits. If `to` is no release, or `tag` is set, it has a draft as one more release. */
export async function readHistoryWithDraft(
  config: Config,
  options: DraftOptions,
  reporter: Reporter,
): Promise<HistoryWithDraft> {
  const { from, to, tag } = options;
  const source = classifySources(config.sources).repository;
  if (source === undefined && tag !== undefined) throw new UsageError('--tag needs a git repository as SOURCE.');
  if (source === undefined || (to ?? tag) === undefined)
    return { history: await readHistory(config, reporter, { includeUnpushed: true }), range: options, isDraft: false };

  const opened = await openSource(source, config, reporter, { includeUnpushed: true });
  const plan = await planDraft(opened, options, config, reporter);
  const isDraft = typeof plan !== 'string';
  const draftSource = isDraft
    ? { ...opened, published: { ...opened.published, tags: await addDraftTag(opened, plan) } }
    : opened;
  const repository = await readRepository(draftSource, config, reporter);
  const { sections } = await repository.noteFiles;
  const unreleased = isDraft
    ? await selectUnreleasedSections(draftSource, plan, sections, config)
    : new Set<FileSection>();
  const name = isDraft ? plan.version.tag : plan;
  for (const section of unreleased) section.version = name;

  const history = await readHistory(config, reporter, { repository });
  const section = history.releases.find((release) => release.tag === name)?.section;
  if (section && unreleased.size > 0) section.isProvisional = true;
  return { history, range: { ...(from !== undefined && { from }), to: name }, isDraft };
}
