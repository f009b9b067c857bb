import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { MergebookError } from '../../../src/model/errors.ts';

const NEW_PR = 9_999_999;

const runGit = (repo: string, ...args: string[]): string =>
  execFileSync('git', ['-C', repo, '-c', 'user.name=Invented', '-c', 'user.email=invented@example.org', ...args], {
    encoding: 'utf8',
  }).trim();

/** Copies the git directory, because a clone would lose the settings of a partial clone. */
export function copyRepository(repo: string, destination: string): string {
  cpSync(runGit(repo, 'rev-parse', '--absolute-git-dir'), destination, { recursive: true });
  runGit(destination, 'config', 'core.bare', 'true');
  return destination;
}

/** Merges an invented pull request into HEAD and the remote-tracking branches at HEAD. Returns its number. */
export function addMerge(repo: string): number {
  const side = runGit(repo, 'commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'Add a flag');
  const message = `Merge pull request #${NEW_PR} from invented/flag\n\nAdd a flag\n\n\`\`\`release-note\nAdded a flag.\n\`\`\``;
  const merge = runGit(repo, 'commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-p', side, '-m', message);
  const remoteRefs = runGit(repo, 'for-each-ref', '--points-at=HEAD', '--format=%(refname)', 'refs/remotes');
  for (const ref of ['HEAD', ...remoteRefs.split('\n').filter(Boolean)]) runGit(repo, 'update-ref', ref, merge);
  return NEW_PR;
}

/** The two highest tags of the form `vX.Y.0`. */
export function findLatestMinorRelease(repo: string): { from: string; to: string } {
  const tags = runGit(repo, 'tag', '--sort=-version:refname').split('\n');
  const [to, from] = tags.filter((tag) => /^v?\d+\.\d+\.0$/.test(tag));
  if (to === undefined || from === undefined) {
    throw new MergebookError(`${repo} has fewer than two tags such as v1.2.0. Leave "release" out with --only.`);
  }
  return { from, to };
}
