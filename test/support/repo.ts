import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A directory that is removed when the current test ends. */
export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), 'mergebook-test-'));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function writeFiles(directory: string, files: Record<string, string | Uint8Array>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

export const formatNoteBlock = (note: string) => `\`\`\`release-note\n${note}\n\`\`\``;

interface Work {
  files?: Record<string, string>;
  author?: string;
}

/** A real git repository of an invented project. Each commit is an hour later than the one before. */
export class Repo {
  readonly path: string;
  private hour = 0;

  constructor(path = createTempDirectory()) {
    this.path = path;
    mkdirSync(path, { recursive: true });
    this.git('init', '--quiet', '--initial-branch=main');
    this.git('remote', 'add', 'origin', 'https://github.com/example/widget.git');
  }

  git(...args: string[]) {
    const date = new Date(Date.UTC(2020, 0, 1, this.hour++)).toISOString();
    const identity = ['-c', 'user.name=Test Maintainer', '-c', 'user.email=maintainer@example.org'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.path,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    }).trim();
  }

  /** Commits straight to the current branch, and returns the hash. */
  commit(message: string, { files, author }: Work = {}) {
    if (files) {
      writeFiles(this.path, files);
      this.git('add', '--', ...Object.keys(files));
    }
    const by = author ? [`--author=${author} <author@example.org>`] : [];
    this.git('commit', '--quiet', '--allow-empty', '--allow-empty-message', '--cleanup=verbatim', ...by, '-m', message);
    return this.git('rev-parse', 'HEAD');
  }

  /** Merges a branch or commit into the current branch, and returns the hash. */
  merge(revision: string, message = `Merge branch '${revision}'`) {
    this.git('merge', '--quiet', '--no-ff', '--cleanup=verbatim', '-m', message, revision);
    return this.git('rev-parse', 'HEAD');
  }

  /** Merges a one-commit pull request as GitHub does, and returns the merge's hash. */
  pr(number: number, title: string, options: Work & { body?: string; branch?: string; inner?: string } = {}) {
    const { body, branch = `topic-${number}`, author = 'contributor', inner = title } = options;
    this.git('checkout', '--quiet', '--detach');
    const head = this.commit(inner, options);
    this.git('checkout', '--quiet', '-');
    const header = `Merge pull request #${number} from ${author}/${branch}`;
    return this.merge(head, [header, title, body].filter(Boolean).join('\n\n'));
  }

  /** Makes a bare clone that leaves out what `filter` says, and returns its directory. */
  partialClone(filter: string) {
    const directory = createTempDirectory();
    this.git('config', 'uploadpack.allowFilter', 'true');
    this.git('clone', '--quiet', '--bare', `--filter=${filter}`, `file://${this.path}`, directory);
    return directory;
  }

  advanceDays(dayCount: number) {
    this.hour += dayCount * 24;
  }

  tag(name: string) {
    this.git('tag', name);
  }

  /** Creates a branch and goes to it. */
  branch(name: string, start = 'HEAD') {
    this.git('checkout', '--quiet', '-b', name, start);
  }

  checkout(name: string) {
    this.git('checkout', '--quiet', name);
  }
}
