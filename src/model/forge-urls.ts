import type { Forge } from './project.ts';

/** URL builders for the pages that a forge has. `home` is the repository's home page. */
interface LinkBuilders {
  pr?: (home: string, number: number) => string;
  commit?: (home: string, hash: string) => string;
  file?: (home: string, ref: string, path: string) => string;
  tag?: (home: string, tag: string) => string;
  compare?: (home: string, from: string, to: string) => string;
  /** `repository` is the `owner/name` of another repository, or empty. */
  issue?: (home: string, number: string, repository: string) => string | null;
  user?: (home: string, login: string) => string;
}

const encodeRef = (ref: string): string => ref.split('/').map(encodeURIComponent).join('/');
const encodeTagRef = (tag: string): string => encodeURIComponent(`refs/tags/${tag}`);
const getOrigin = (home: string): string => new URL(home).origin;

/** GitLab and Gitea follow GitHub's layout, with other path segments. */
const createGitHubStyleBuilders = (prefix: string, prPath: string, tagPath: string): LinkBuilders => ({
  pr: (home, number) => `${home}/${prefix}${prPath}/${number}`,
  commit: (home, hash) => `${home}/${prefix}commit/${encodeRef(hash)}`,
  file: (home, ref, path) => `${home}/${prefix}blob/${encodeRef(ref)}/${encodeRef(path)}`,
  tag: (home, tag) => `${home}/${prefix}${tagPath}/${encodeRef(tag)}`,
  compare: (home, from, to) => `${home}/${prefix}compare/${encodeRef(from)}...${encodeRef(to)}`,
  issue: (home, number, repository) =>
    `${repository ? `${getOrigin(home)}/${encodeRef(repository)}` : home}/${prefix}issues/${number}`,
  user: (home, login) => `${getOrigin(home)}/${encodeURIComponent(login)}`,
});

// Neither edition of Bitbucket has an issue tracker.
const BITBUCKET_BUILDERS: LinkBuilders = {
  pr: (home, number) => `${home}/pull-requests/${number}`,
  commit: (home, hash) => `${home}/commits/${encodeRef(hash)}`,
};

const LINK_BUILDERS: Record<Forge['type'], LinkBuilders> = {
  github: createGitHubStyleBuilders('', 'pull', 'releases/tag'),
  gitlab: createGitHubStyleBuilders('-/', 'merge_requests', 'tags'),
  gitea: {
    ...createGitHubStyleBuilders('', 'pulls', 'releases/tag'),
    file: (home, ref, path) => `${home}/src/${encodeRef(ref)}/${encodeRef(path)}`,
  },
  bitbucket: {
    ...BITBUCKET_BUILDERS,
    file: (home, ref, path) => `${home}/src/${encodeRef(ref)}/${encodeRef(path)}`,
    tag: (home, tag) => `${home}/commits/tag/${encodeRef(tag)}`,
    compare: (home, from, to) => `${home}/branches/compare/${encodeRef(to)}%0D${encodeRef(from)}`,
  },
  'bitbucket-server': {
    ...BITBUCKET_BUILDERS,
    tag: (home, tag) => `${home}/commits?until=${encodeTagRef(tag)}`,
    compare: (home, from, to) =>
      `${home}/compare/commits?sourceBranch=${encodeTagRef(to)}&targetBranch=${encodeTagRef(from)}`,
    user: (home, login) =>
      `${home.replace(/\/(?:projects|users)\/[^/]+\/repos\/[^/]+$/, '')}/users/${encodeURIComponent(login)}`,
  },
  'azure-devops': {
    pr: (home, number) => `${home}/pullrequest/${number}`,
    commit: (home, hash) => `${home}/commit/${encodeRef(hash)}`,
    tag: (home, tag) => `${home}?version=GT${encodeURIComponent(tag)}`,
    compare: (home, from, to) =>
      `${home}/branchCompare?baseVersion=GT${encodeURIComponent(from)}&targetVersion=GT${encodeURIComponent(to)}`,
    // Work items belong to the project, not to a repository.
    issue: (home, number, repository) =>
      repository ? null : `${home.replace(/\/_git\/[^/]+$/, '')}/_workitems/edit/${number}`,
  },
  unknown: {},
};

/** `owner/name`, as a reference from another repository spells it. */
export const getRepositoryPath = (forge: Forge): string => new URL(forge.url).pathname.slice(1);

/** Whether `#12` is an issue and `!12` a pull request, each numbered on its own. */
export const hasSeparateIssueNumbers = (forge: Forge | null): boolean =>
  forge?.type === 'gitlab' || forge?.type === 'azure-devops';

// Each of these returns null if the forge has no such page.

export const getForgePrUrl = ({ type, url }: Forge, pr: number): string | null =>
  LINK_BUILDERS[type].pr?.(url, pr) ?? null;

export const getForgeCommitUrl = ({ type, url }: Forge, commit: string): string | null =>
  LINK_BUILDERS[type].commit?.(url, commit) ?? null;

export const getForgeFileUrl = ({ type, url }: Forge, ref: string, path: string): string | null =>
  LINK_BUILDERS[type].file?.(url, ref, path) ?? null;

export const getForgeTagUrl = ({ type, url }: Forge, tag: string): string | null =>
  LINK_BUILDERS[type].tag?.(url, tag) ?? null;

export const getForgeCompareUrl = ({ type, url }: Forge, from: string, to: string): string | null =>
  LINK_BUILDERS[type].compare?.(url, from, to) ?? null;

export const getForgeUserUrl = ({ type, url }: Forge, login: string): string | null =>
  LINK_BUILDERS[type].user?.(url, login) ?? null;

/** `reference` is `#123` or `owner/name#123`. */
export function getForgeIssueUrl({ type, url }: Forge, reference: string): string | null {
  const [repository = '', number = ''] = reference.split('#');
  return LINK_BUILDERS[type].issue?.(url, number, repository) ?? null;
}
