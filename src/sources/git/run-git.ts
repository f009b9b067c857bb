import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { MergebookError } from '../../model/errors.ts';
import { stripCredentials } from './remote.ts';

/** Settings that would change what git prints, or make a blobless clone fetch one file at a time. */
const FIXED_OPTIONS = [
  '--no-replace-objects',
  '--no-optional-locks',
  '-c',
  'mailmap.blob=',
  '-c',
  'core.quotePath=false',
  // By default each git process maps whole packs, and several run at once.
  '-c',
  'core.packedGitWindowSize=16m',
  '-c',
  'core.packedGitLimit=256m',
];

/** Set inside git hooks, where they would point git at another repository than the one asked for. */
const LOCATION_VARIABLES = ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_OBJECT_DIRECTORY'];

const DAMAGE =
  /corrupt|bad (?:tree )?object|missing object|not a tree object|broken|(?:unable to|could not) (?:read|unpack|parse)|inflate|is empty/i;
export const CORRUPT_REPOSITORY_HINT = 'The repository seems damaged. Check it with "git fsck", or clone it again.';

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  /** Let git discover the repository, which it must do to check `safe.directory`. */
  discover?: boolean;
}

export class GitError extends MergebookError {
  readonly stderr: string;

  constructor(command: string, ending: string, stderr: string) {
    const output = stripCredentials(stderr.trim());
    super(
      `git ${command} ${ending}${output ? `:\n${output}` : '.'}${DAMAGE.test(output) ? `\n${CORRUPT_REPOSITORY_HINT}` : ''}`,
    );
    this.stderr = output;
  }
}

const isGitDirectory = (directory: string): boolean =>
  !existsSync(join(directory, '.git')) &&
  existsSync(join(directory, 'HEAD')) &&
  ['objects', 'commondir'].some((name) => existsSync(join(directory, name)));

/** Under `safe.bareRepository=explicit`, git refuses to discover a git directory, even that of a linked worktree. */
function getLocationArguments(directory: string, { discover }: GitOptions): string[] {
  if (!isGitDirectory(directory)) return ['-C', directory];
  return ['-C', directory, ...(discover ? ['-c', 'safe.bareRepository=all'] : ['--git-dir=.'])];
}

/** Runs git in `directory` and yields its output as it comes. Throws at the end if git failed. */
export async function* streamGit(directory: string, args: string[], options: GitOptions = {}): AsyncGenerator<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.includes(name));
  const child = spawn('git', [...FIXED_OPTIONS, ...getLocationArguments(directory, options), ...args], {
    // Without GIT_FLUSH=0, git makes a system call for every commit that it prints to a pipe.
    env: { ...Object.fromEntries(inherited), LC_ALL: 'C', GIT_FLUSH: '0', ...options.env },
  });
  const stop = (): void => void child.kill();
  process.once('exit', stop);

  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-2000)));
  // A git that ends early closes its input; its exit status tells why.
  child.stdin.on('error', () => undefined).end(options.input);
  const failure = new Promise<MergebookError | null>((resolve) => {
    child.on('error', (error: NodeJS.ErrnoException) => {
      const missing = 'git was not found on the PATH. Install it from https://git-scm.com/downloads and try again.';
      resolve(new MergebookError(error.code === 'ENOENT' ? missing : `git could not be started: ${error.message}`));
    });
    child.on('close', (status, signal) => {
      const command = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-')) ?? '';
      resolve(status === 0 ? null : new GitError(command, signal ? `was ended by ${signal}` : 'failed', stderr));
    });
  });

  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const error = await failure;
    if (error) throw error;
  } finally {
    process.off('exit', stop);
    stop();
  }
}

/** For output that is known to be small. */
export async function runGit(directory: string, args: string[], options: GitOptions = {}): Promise<string> {
  const chunks: Buffer[] = [];
  for await (const chunk of streamGit(directory, args, options)) chunks.push(chunk);
  return Buffer.concat(chunks).toString();
}

/** Yields git's NUL-terminated fields, a batch at a time, so that no output is too long for one string. */
export async function* streamGitFields(
  directory: string,
  args: string[],
  options: GitOptions = {},
): AsyncGenerator<string[]> {
  let pending: Buffer[] = [];
  for await (const chunk of streamGit(directory, args, options)) {
    const end = chunk.lastIndexOf(0);
    if (end >= 0) {
      yield Buffer.concat([...pending, chunk.subarray(0, end)])
        .toString()
        .split('\0');
      pending = [];
    }
    pending.push(chunk.subarray(end + 1));
  }
}
