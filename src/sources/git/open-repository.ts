import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { getRepositoryWebUrl } from './remote.ts';
import { GitError, runGit } from './run-git.ts';

export interface Remote {
  name: string;
  url: string;
}

export interface Repository {
  directory: string;
  /** Where git is asked for refs: a linked worktree's `HEAD` says nothing of the default branch. */
  mainDirectory: string;
  bare: boolean;
  /** Also true in a linked worktree of a bare repository. */
  isMainBare: boolean;
  /** The directory's name, for a project without a remote. */
  name: string;
  remote: Remote | null;
  /** The remote whose remote-tracking branches tell what is pushed. Null if the local branches are all there is. */
  trackedRemote: string | null;
}

const QUESTIONS = [
  '--is-bare-repository',
  '--is-shallow-repository',
  '--absolute-git-dir',
  '--git-common-dir',
  '--show-cdup',
];

function explainRefusal(error: unknown, directory: string): unknown {
  if (!(error instanceof GitError)) return error;
  if (/dubious ownership|unsafe repository/.test(error.stderr)) {
    return new MergebookError(
      `git will not read ${directory}, because another user owns it. If you trust it, run:\n` +
        `  git config --global --add safe.directory ${JSON.stringify(directory)}`,
    );
  }
  if (!error.stderr.includes('not a git repository')) return error;
  return new MergebookError(
    `${directory} is not a git repository. Run mergebook in one, or name its directory or URL.`,
  );
}

interface RemoteState extends Remote {
  hasTrackingBranches: boolean;
  /** Whether a fetch refspec writes to `refs/remotes/`. Those of a bare clone and a mirror do not. */
  isTracking: boolean;
}

async function readRemotes(directory: string): Promise<RemoteState[]> {
  const settings = (await runGit(directory, ['config', '--list', '-z'])).split('\0');
  const remotes: RemoteState[] = [];
  for (const name of (await runGit(directory, ['remote'])).split('\n').filter(Boolean)) {
    // Not `remote get-url`, which would apply the user's insteadOf rules.
    const url = await runGit(directory, ['config', '--default=', '--get', '--', `remote.${name}.url`]);
    const firstRef = await runGit(directory, ['for-each-ref', '--count=1', `refs/remotes/${name}/`]);
    const isTracking = settings.some(
      (setting) => setting.startsWith(`remote.${name}.fetch\n`) && setting.includes(':refs/remotes/'),
    );
    remotes.push({ name, url: url.trim(), hasTrackingBranches: firstRef !== '', isTracking });
  }
  return remotes;
}

/** In a fork's checkout, pull requests and release branches are those of `upstream`, unless `homePage` says otherwise. */
function selectRemote(remotes: RemoteState[], homePage: string | undefined): RemoteState | undefined {
  const stated = homePage && remotes.find(({ url }) => getRepositoryWebUrl(url) === getRepositoryWebUrl(homePage));
  if (stated) return stated;
  const [upstream, origin] = ['upstream', 'origin'].map((expected) => remotes.find(({ name }) => name === expected));
  return upstream?.hasTrackingBranches ? upstream : (origin ?? upstream ?? remotes[0]);
}

function selectTrackedRemote(remotes: RemoteState[], homePage: string | undefined, isBare: boolean): string | null {
  // The local branches of a bare clone or mirror are its remote's. Any refs/remotes/ in a mirror were copied with them.
  if (isBare && !selectRemote(remotes, homePage)?.isTracking) return null;
  const fetched = remotes.filter(({ hasTrackingBranches }) => hasTrackingBranches);
  return selectRemote(fetched, homePage)?.name ?? null;
}

/** Checks that `source` is a whole repository. Only the current directory may be somewhere inside one. */
export async function openRepository(
  source: string,
  homePage?: string,
  { allowShallow = false } = {},
): Promise<Repository> {
  if (!existsSync(source)) throw new MergebookError(`${source} does not exist. Name a git directory or URL.`);
  const given = realpathSync(source);
  const answers = await runGit(given, ['rev-parse', ...QUESTIONS], { discover: true }).catch((error: unknown) => {
    throw explainRefusal(error, given);
  });
  const [bare, shallow, gitDirectory = given, common = '', wayUp] = answers.split('\n').slice(0, -1);
  const directory = wayUp === undefined ? gitDirectory : resolve(given, wayUp);
  if (directory !== given && given !== realpathSync('.')) {
    throw new MergebookError(
      `${source} is not a git repository, but a directory inside ${directory}. Name that repository instead; ` +
        'to show only one directory of it, set "paths" in the configuration.',
    );
  }
  if (shallow === 'true' && !allowShallow) {
    throw new MergebookError(
      `${directory} is a shallow clone, which would give wrong releases. Deepen it with:\n` +
        '  git fetch --unshallow --tags\nIn GitHub Actions, give actions/checkout "fetch-depth: 0".',
    );
  }
  const mainDirectory = existsSync(join(gitDirectory, 'commondir')) ? resolve(given, common) : directory;
  const name = basename(basename(mainDirectory) === '.git' ? dirname(mainDirectory) : mainDirectory).replace(
    /\.git$/,
    '',
  );
  const isMainBare = (await runGit(mainDirectory, ['rev-parse', '--is-bare-repository'])).trim() === 'true';
  const remotes = await readRemotes(directory);
  return {
    directory,
    mainDirectory,
    bare: bare === 'true',
    isMainBare,
    name,
    remote: selectRemote(remotes, homePage) ?? null,
    trackedRemote: selectTrackedRemote(remotes, homePage, isMainBare),
  };
}
