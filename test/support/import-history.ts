import { execFileSync } from 'node:child_process';
import { Repo } from './repo.ts';

interface ImportedCommit {
  message: string;
  author?: string;
  /** Relative to `refs/`. Defaults to `heads/main`. */
  ref?: string;
  /** Indexes into the commit list. Defaults to the last commit of `ref`. */
  parents?: number[];
}

/** Creates a repository with one `git fast-import` call. All commits have the same date. */
export function importHistory(commits: ImportedCommit[]) {
  const repo = new Repo();
  const stream = commits.map(({ message, author = 'Ada', ref = 'heads/main', parents = [] }, index) => {
    const parentLines = parents
      .map((parent, parentIndex) => `${parentIndex ? 'merge' : 'from'} :${parent + 1}\n`)
      .join('');
    const identity = `committer ${author} <ada@example.org> 1600000000 +0000`;
    return `commit refs/${ref}\nmark :${index + 1}\n${identity}\ndata ${Buffer.byteLength(message)}\n${message}\n${parentLines}\n`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.path, input: stream.join('') });
  return repo;
}
