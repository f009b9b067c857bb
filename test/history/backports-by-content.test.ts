import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { getAnnouncement } from '../../src/history/notes/announcement.ts';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

const SOURCE = 'one\ntwo\nthree\nfour\nfive\nsix\n';
const formatManifest = (version: string, dependencyVersion: string) =>
  JSON.stringify({ name: 'widget', version, dependencies: { 'left-pad': dependencyVersion } }, null, 2);

/** Runs `onMain` and tags v1.1.0, then runs `onBranch` on a release branch and tags v1.0.1. */
function createLines(onMain: (repo: Repo) => unknown, onBranch: (repo: Repo) => unknown) {
  const repo = new Repo();
  repo.commit('Start', { files: { 'src/proxy.js': SOURCE, 'package.json': formatManifest('1.0.0', '4.0.0') } });
  repo.tag('v1.0.0');
  repo.commit('Open 1.1');
  onMain(repo);
  repo.tag('v1.1.0');
  repo.branch('release-1.0', 'v1.0.0');
  onBranch(repo);
  repo.tag('v1.0.1');
  repo.checkout('main');
  return repo;
}

function mergeTopic(repo: Repo, pr: number, branch: string, title: string, addCommits: () => unknown) {
  repo.branch(branch);
  addCommits();
  repo.checkout('-');
  repo.merge(branch, `Merge pull request #${pr} from contributor/${branch}\n\n${title}`);
}

describe('batches', () => {
  const hashes: string[] = [];
  const mergeOriginals = (repo: Repo) =>
    [11, 12].forEach((pr, index) => {
      hashes[index] = repo.commit(`Handle case ${pr} (#${pr})`, { files: { [`${pr}.js`]: 'x' } });
    });

  it('links -x copies in a PR from backport-11-12-1.0, and announces each', async () => {
    const history = await readTestHistory(
      createLines(mergeOriginals, (repo) =>
        mergeTopic(repo, 20, 'backport-11-12-1.0', 'Release 1.0.1', () => repo.git('cherry-pick', '-x', ...hashes)),
      ),
    );
    expect(history.change(20)).toMatchObject({ backportOf: [11, 12], housekeeping: false, hasOwnCommits: false });
    const { notes } = getAnnouncement(history.index, history, history.release('v1.0.1'));
    expect(notes.map(({ text }) => text)).toEqual(['Handle case 11', 'Handle case 12']);
    expect(history.getUpgrade('v1.0.0', 'v1.0.1')).toEqual({ gained: [11, 12] });
  });

  it('links a copy that the named original does not mention', async () => {
    const repo = createLines(mergeOriginals, (repo) =>
      mergeTopic(repo, 20, 'topic', 'Cherry pick of #11', () => repo.git('cherry-pick', ...hashes)),
    );
    expect((await readTestHistory(repo)).change(20).backportOf).toEqual([11, 12]);
  });

  it('links the commits that a squash lists', async () => {
    const repo = createLines(mergeOriginals, (repo) =>
      repo.commit('Maintenance (#20)\n\n* Handle case 11 (#11)\n\n* Handle case 12 (#12)', {
        files: { '11.js': 'y', '12.js': 'y' },
      }),
    );
    expect((await readTestHistory(repo)).change(20).backportOf).toEqual([11, 12]);
  });

  it('reports the loss of its own commits', async () => {
    const repo = createLines(mergeOriginals, (repo) =>
      mergeTopic(repo, 20, 'topic', 'Release 1.0.1', () => {
        repo.git('cherry-pick', ...hashes);
        repo.commit('Bump left-pad to 4.0.1', { files: { 'package.json': formatManifest('1.0.0', '4.0.1') } });
      }),
    );
    expect((await readTestHistory(repo)).getUpgrade('v1.0.1', 'v1.1.0')).toMatchObject({ onlyOnYourLine: [20] });
  });
});

describe('equal patches', () => {
  const fixed = SOURCE.replace('five', 'FIVE');
  const commitFix = (repo: Repo) => repo.commit('Close idle sockets (#10)', { files: { 'src/proxy.js': fixed } });

  it('links them under different subjects, in files that differ elsewhere', async () => {
    const repo = createLines(commitFix, (repo) => {
      repo.commit('Rename one', { files: { 'src/proxy.js': SOURCE.replace('one', 'first') } });
      repo.commit('Stop the leak (#20)', { files: { 'src/proxy.js': fixed.replace('one', 'first') } });
    });
    expect((await readTestHistory(repo)).change(20).backportOf).toEqual([10]);
  });

  it('links identical files in a blobless clone without fetching them', async () => {
    const repo = createLines(commitFix, (repo) => {
      repo.commit('Stop the leak (#20)', { files: { 'src/proxy.js': fixed } });
    });
    const path = repo.partialClone('blob:none');
    expect((await readTestHistory({ path })).change(20).backportOf).toEqual([10]);
    const objects = execFileSync('git', ['--git-dir', path, 'rev-list', '--objects', '--all', '--missing=print']);
    for (const tag of ['v1.0.0', 'v1.0.1'])
      expect(objects.toString()).toContain(`?${repo.git('rev-parse', `${tag}:src/proxy.js`)}`);
  });

  it('links two release branches, with the older change as the original', async () => {
    const repo = createLines(
      () => undefined,
      (repo) => repo.commit('Stop the leak (#20)', { files: { 'src/proxy.js': fixed } }),
    );
    repo.branch('release-1.1');
    repo.commit('Close idle sockets (#21)', { files: { 'src/proxy.js': fixed } });
    repo.tag('v1.1.1');
    repo.checkout('main');
    expect((await readTestHistory(repo)).getTagsContaining(20)).toEqual(['v1.0.1', 'v1.1.1']);
  });

  it('does not link a patch that is applied again on one line', async () => {
    const repo = createLines(
      (repo) => [commitFix(repo), repo.commit('Undo', { files: { 'src/proxy.js': SOURCE } }), repo.tag('v1.0.5')],
      () => undefined,
    );
    repo.branch('release-1.1');
    repo.commit('Stop the leak (#21)', { files: { 'src/proxy.js': fixed } });
    repo.checkout('main');
    expect((await readTestHistory(repo)).change(21).originals).toEqual([]);
  });
});

describe('equal titles', () => {
  const createTwins = (title: string, mainFiles: string[], branchFiles: string[]) => {
    const merge = (pr: number, files: string[]) => (repo: Repo) =>
      repo.pr(pr, title, { files: Object.fromEntries(files.map((file) => [file, `${pr}`])), inner: `Work ${pr}` });
    return createLines(merge(10, mainFiles), merge(20, branchFiles));
  };

  it('links them over the same files, also after a module has moved', async () => {
    const history = await readTestHistory(createTwins('Lock subpaths', ['server/mount/lock.go'], ['mount/lock.go']));
    expect(history.getTagsContaining(10)).toEqual(['v1.0.1', 'v1.1.0']);
  });

  it('records them as possible equivalents over mostly different files', async () => {
    const history = await readTestHistory(createTwins('Lock subpaths', ['a.go', 'b.go', 'c.go'], ['a.go']));
    expect(history.change(10)).toMatchObject({ backports: [], possibleEquivalents: ['20'] });
    expect(history.change(20)).toMatchObject({ originals: [], possibleEquivalents: ['10'] });
  });

  it.each([
    ['Bump version', 'a.go'],
    ['Update deps', 'a.go'],
    ['chore(deps): update lodash', 'a.go'],
    ['Fix typos', 'a.go'],
    ['Lock subpaths', 'other.go'],
  ])('leaves %j unrelated with different patches, to a.go and %s', async (title, file) => {
    const history = await readTestHistory(createTwins(title, ['a.go'], [file]));
    expect(history.change(20)).toMatchObject({ originals: [], possibleEquivalents: [] });
  });
});

it('links a reworded commit that a rebase left behind on a tag', async () => {
  const repo = createLines(
    () => undefined,
    (repo) => repo.commit('Stop the leak', { files: { 'src/proxy.js': 'a' } }),
  );
  repo.git('cherry-pick', 'v1.0.1');
  repo.commit('Other work', { files: { 'other.js': 'a' } });
  repo.git('reset', '--soft', 'HEAD^');
  repo.git('commit', '--amend', '-m', 'Close idle sockets (#10)');
  expect((await readTestHistory(repo)).getTagsContaining(10)).toEqual(['v1.0.1']);
});

describe('housekeeping', () => {
  const bump = { 'package.json': formatManifest('1.0.1', '4.0.0'), 'CHANGELOG.md': '# 1.0.1' };
  const securityBump = { ...bump, 'package.json': formatManifest('1.0.1', '4.0.1') };

  it.each<[string, Record<string, string>, boolean]>([
    ['Release 1.0.1', bump, true],
    ['Release 1.0.1', { ...bump, 'src/about.js': "export const VERSION = '1.0.1';" }, true],
    ['Mention the leak', { 'CHANGELOG.md': '# 1.0.1' }, true],
    ['Release 1.0.1', securityBump, false],
    ['Release 1.0.1', { VERSION: '1.0.1', 'go.mod': 'require example.org/net v0.60.0' }, false],
    ['Release 1.0.1', { ...bump, 'src/proxy.js': 'close();' }, false],
    ['Update CHANGELOG', { 'CHANGELOG.md': '# 1.0.1', 'src/proxy.js': 'close();' }, false],
  ])('%j with %j: %s', async (title, files, expected) => {
    const history = await readTestHistory(
      createLines(
        () => undefined,
        (repo) => repo.pr(20, title, { files }),
      ),
    );
    expect(history.change(20).housekeeping).toBe(expected);
    expect(history.getUpgrade('v1.0.1', 'v1.1.0')['onlyOnYourLine']).toEqual(expected ? undefined : [20]);
  });

  it.each([
    ['Release 1.0.1', true],
    ['Bump left-pad to 4.0.1', false],
  ])('in a blobless clone, with the commit %j: %s', async (inner, expected) => {
    const repo = createLines(
      () => undefined,
      (repo) => repo.pr(20, 'Release 1.0.1', { files: expected ? bump : securityBump, inner }),
    );
    const history = await readTestHistory({ path: repo.partialClone('blob:none') });
    expect(history.change(20).housekeeping).toBe(expected);
  });
});
