import type { Forge } from '../../model/project.ts';

const SCP_STYLE = /^(?:[^@/\s]+@)?([^:/\\\s]{2,}):(?!\/\/)(.+)$/;

export const isGitUrl = (source: string): boolean =>
  /^(?:https?|ssh|git|file):\/\//i.test(source) || /^[\w.-]+@[\w.-]+:/.test(source);

/** Removes the user, password and query of every URL in a text. */
export const stripCredentials = (text: string): string =>
  text.replace(/(:\/\/)(?:\S*@)?([^\s?'"]*)(?:\?[^\s'"]*)?/g, '$1$2');

const HOST_PATTERNS: [Forge['type'], RegExp][] = [
  ['bitbucket', /^(?:www\.)?bitbucket\.org$/],
  ['azure-devops', /(?:^|\.)(?:dev\.azure|visualstudio)\.com$/],
  ['gitlab', /gitlab|salsa\.debian|invent\.kde/],
  ['gitea', /gitea|forgejo|codeberg/],
  ['github', /(?:^|[.-])github(?:[.-]|$)|\.ghe\.com$/],
  ['bitbucket-server', /bitbucket/],
];
const BITBUCKET_SERVER_SSH_PORT = '7999';
const BITBUCKET_SERVER_HOME = /\/(?:projects|users)\/[^/]+\/repos\/[^/]+$/;
/** An alias in an ssh configuration, such as `github.com-work`. */
const HOST_ALIAS_SUFFIX = /(?<=^(?:github\.com|gitlab\.com|bitbucket\.org))[-_][\w-]+$/;

const findTypeByHost = (hostname: string): Forge['type'] | undefined =>
  HOST_PATTERNS.find(([, pattern]) => pattern.test(hostname))?.[0];

/** Azure DevOps' ssh remotes are `v3/ORGANIZATION/PROJECT/NAME`, or the older `PROJECT/_ssh/NAME`. */
function getAzureHomePage({ hostname, username }: URL, origin: string, path: string): string {
  const [, organization = username, project = '', name] = /^\/v3\/([^/]+)\/([^/]+)\/([^/]+)$/.exec(path) ?? [];
  const webPath = name ? `/${project}/_git/${name}` : path.replace('/_ssh/', '/_git/');
  if (hostname === 'vs-ssh.visualstudio.com' && /^[a-z][\da-z-]*$/i.test(organization)) {
    return `https://${organization.toLowerCase()}.visualstudio.com${webPath}`;
  }
  return name ? `${origin}/${organization}${webPath}` : origin + webPath;
}

/** Converts a clone path to the web path. Unless `isCertain`, only paths that are particular to Bitbucket Server. */
function getBitbucketServerPath(path: string, isHttp: boolean, isCertain: boolean): string {
  const [, context = '', key, name = ''] =
    (isHttp ? /^(.*)\/scm\/([^/]+)\/([^/]+)$/ : /^()\/([^/]+)\/([^/]+)$/).exec(path) ?? [];
  if (!key) return path.replace(/(?<=\/repos\/[^/]+)\/browse$/, '');
  if (!isCertain && !(isHttp && /^(?:\/bitbucket|\/stash)?$/.test(context))) return path;
  return `${context}/${key.startsWith('~') ? `users/${key.slice(1)}` : `projects/${key.toUpperCase()}`}/repos/${name}`;
}

/** The web URL of the repository behind a remote, or null for a remote on disk. */
export function getRepositoryWebUrl(remote: string, configuredType?: Forge['type']): string | null {
  const url = URL.parse(remote.replace(SCP_STYLE, 'ssh://$1/$2'));
  if (!url?.hostname || !/^(?:https?|ssh|git|git\+ssh):$/.test(url.protocol)) return null;
  const path = url.pathname.replace(/\/+/g, '/').replace(/(?:\.git)?\/?$/, '');
  // The rest of a password that contains a slash is parsed as part of the path.
  if (path.includes('@')) return null;
  const isHttp = url.protocol.startsWith('http');
  const hostname = url.hostname
    .toLowerCase()
    .replace(/^(?:alt)?ssh\./, '')
    .replace(HOST_ALIAS_SUFFIX, '');
  const origin = isHttp ? url.origin : `https://${hostname}`;

  const type = configuredType ?? findTypeByHost(hostname);
  if (type === 'azure-devops' && !isHttp) return getAzureHomePage(url, origin, path);
  if (type !== undefined && type !== 'bitbucket-server') return origin + path;
  return origin + getBitbucketServerPath(path, isHttp, type !== undefined || url.port === BITBUCKET_SERVER_SSH_PORT);
}

export function detectForgeType(homePage: string): Forge['type'] {
  const { hostname, pathname } = new URL(homePage);
  const type = findTypeByHost(hostname);
  if (type) return type;
  if (pathname.includes('/_git/')) return 'azure-devops';
  return BITBUCKET_SERVER_HOME.test(pathname) ? 'bitbucket-server' : 'unknown';
}
