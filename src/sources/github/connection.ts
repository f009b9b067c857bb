import { getRepositoryPath } from '../../model/forge-urls.ts';
import type { Forge } from '../../model/project.ts';
import { MergebookError } from '../../model/errors.ts';

const PUBLIC_ENDPOINT = 'https://api.github.com/graphql';
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

export type Environment = Record<string, string | undefined>;

export interface Connection {
  endpoint: URL;
  token: string;
  /** The variable that gave the token, for messages. */
  tokenName: string;
  /** The repository's host. */
  host: string;
  owner: string;
  name: string;
}

function readEndpoint(environment: Environment, host: string): URL {
  const endpoint = URL.parse(environment['GITHUB_GRAPHQL_URL']?.trim() || PUBLIC_ENDPOINT);
  // A proxy or tunnel on this machine can stand for any host, and nothing crosses the network on the way to it.
  const local = LOOPBACK.test(endpoint?.hostname ?? '');
  if (!endpoint || !(endpoint.protocol === 'https:' || (local && endpoint.protocol === 'http:'))) {
    throw new MergebookError('GITHUB_GRAPHQL_URL must be an https:// URL, such as https://HOST/api/graphql.');
  }
  if (endpoint.username || endpoint.password || endpoint.search) {
    throw new MergebookError(
      'GITHUB_GRAPHQL_URL must hold no credentials and no query. Put the token in GITHUB_TOKEN.',
    );
  }
  if (!local && endpoint.hostname !== host && endpoint.hostname !== `api.${host}`) {
    const advice =
      host === 'github.com' ? 'Unset GITHUB_GRAPHQL_URL' : `Set GITHUB_GRAPHQL_URL to https://${host}/api/graphql`;
    throw new MergebookError(`The repository is on ${host}, but GitHub's API is set to ${endpoint.host}. ${advice}.`);
  }
  return endpoint;
}

function readToken(environment: Environment): Pick<Connection, 'token' | 'tokenName'> {
  for (const tokenName of ['GITHUB_TOKEN', 'GH_TOKEN']) {
    const token = environment[tokenName]?.trim();
    if (!token) continue;
    if (/[^!-~]/.test(token))
      throw new MergebookError(`${tokenName} holds spaces or other characters that no token has.`);
    return { token, tokenName };
  }
  throw new MergebookError('--github needs a token that may read pull requests. Put one in GITHUB_TOKEN or GH_TOKEN.');
}

/** Decides where the token may go, before any request is made. */
export function resolveConnection(forge: Forge, environment: Environment): Connection {
  const [, owner, name] = /^([\w.-]+)\/([\w.-]+)$/.exec(getRepositoryPath(forge)) ?? [];
  if (forge.type !== 'github' || !owner || !name) {
    throw new MergebookError(
      `--github needs a repository on GitHub, and ${forge.url} is not one. Correct "forge" in the configuration, or leave the option out.`,
    );
  }
  const host = new URL(forge.url).hostname.replace(/^www\.(?=github\.com$)/, '');
  return { endpoint: readEndpoint(environment, host), ...readToken(environment), host, owner, name };
}
