import picomatch from 'picomatch';
import type { Config } from '../../config/schema.ts';
import type { Reporter } from '../../model/reporter.ts';
import type { Branch, Ref, Refs, Tag } from '../../sources/git/read-refs.ts';
import { parseVersion, type Version } from '../releases/versions.ts';

/** The refs whose history may be published. */
export interface PublishedRefs {
  /** The default branch's tips: a local one may differ from the remote's. */
  trunks: Branch[];
  releaseBranches: Branch[];
  tags: Tag[];
}

export const listPublishedRefs = ({ trunks, releaseBranches, tags }: PublishedRefs): Ref[] => [
  ...trunks,
  ...releaseBranches,
  ...tags,
];

const DEFAULT_BRANCH_NAMES = ['main', 'master', 'trunk'];
const LINE = String.raw`v?\d+(?:[._-](?:\d+|x))*`;
const RELEASE_KEYWORD = String.raw`(?:releases?|release-branch|rel|stable|maint|maintenance|support|lts|branch)`;
const RELEASE_BRANCH = new RegExp(
  String.raw`^(?:${RELEASE_KEYWORD}[-/_.]?${LINE}|${LINE}[-/_]${RELEASE_KEYWORD}|v\d+|v?\d+(?:\.(?:\d+|x))+)$`,
  'i',
);

export const isReleaseBranch = (name: string): boolean => RELEASE_BRANCH.test(name);

/** The tips of the stated default branch, else of the first branch with a conventional name. */
export function findNamedDefaultBranchTips({ branches, statedDefault, currentBranch }: Refs): Branch[] {
  const currentIfDefault = DEFAULT_BRANCH_NAMES.find((name) => name === currentBranch);
  for (const name of [statedDefault, currentIfDefault, ...DEFAULT_BRANCH_NAMES, 'develop']) {
    const tips = branches.filter((branch) => branch.name === name);
    if (tips.length > 0) return tips;
  }
  return [];
}

export function findDefaultBranchTips(refs: Refs): Branch[] {
  const { branches, currentBranch, head } = refs;
  const candidates = [findNamedDefaultBranchTips(refs), branches.filter(({ name }) => name === currentBranch)];
  const fallback = head ? [{ name: 'HEAD', commit: head, isRemote: false }] : branches.slice(0, 1);
  return candidates.find((tips) => tips.length > 0) ?? fallback;
}

function findVersionTags(tags: Tag[], patterns: string[], reporter: Reporter): Tag[] {
  const isIncluded = patterns.length > 0 ? picomatch(patterns) : (): boolean => true;
  const parsed = tags.map((tag) => ({ tag, version: parseVersion(tag.name) }));
  const fullVersions = new Set(
    parsed.flatMap(({ tag, version }) =>
      version && version.componentCount > 2 && version.prerelease.length === 0 ? [`${version.line} ${tag.commit}`] : [],
    ),
  );
  const dottedSeries = new Set(
    parsed.flatMap(({ tag, version }) =>
      version && version.componentCount > 1 && isIncluded(tag.name) ? version.series : [],
    ),
  );
  const isPointer = ({ componentCount, series, line, prerelease }: Version, { commit }: Tag): boolean =>
    (componentCount === 1 && (dottedSeries.has(series) || dottedSeries.has(''))) ||
    (componentCount === 2 && fullVersions.has(`${line} ${commit}`)) ||
    String(prerelease) === 'latest';
  return parsed.flatMap(({ tag, version }) => {
    if (!version) reporter.skip('tags that are not versions', tag.name);
    else if (!isIncluded(tag.name)) reporter.skip('tags that do not match "tags"', tag.name);
    else if (isPointer(version, tag)) {
      reporter.skip("tags that only point at their line's release", tag.name);
    } else return [tag];
    return [];
  });
}

export function findPublishedRefs(
  refs: Refs,
  config: Pick<Config, 'tags' | 'branches'>,
  reporter: Reporter,
): PublishedRefs {
  const trunks = findDefaultBranchTips(refs);
  const isIncluded = config.branches.length > 0 ? picomatch(config.branches) : isReleaseBranch;
  const others = refs.branches.filter((branch) => !trunks.includes(branch));
  for (const name of new Set(others.map((branch) => branch.name))) {
    if (!isIncluded(name)) reporter.skip('branches that are neither the default nor release branches', name);
  }
  return {
    trunks,
    releaseBranches: others.filter((branch) => isIncluded(branch.name)),
    tags: findVersionTags(refs.tags, config.tags, reporter),
  };
}
