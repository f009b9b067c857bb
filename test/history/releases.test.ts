import { describe, expect, it } from 'vitest';
import { foldUnreleased, getUnreleasedChanges } from '../../src/history/releases/fold-release.ts';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

function createTaggedRepo(...tags: string[]) {
  const repo = new Repo();
  repo.commit('Start');
  tags.forEach((tag, index) => {
    repo.pr(index + 1, `Change ${index + 1}`);
    repo.tag(tag);
  });
  return repo;
}

describe('release contents', () => {
  it('uses the merge time of a branch, not its author date', async () => {
    const repo = createTaggedRepo('v0.9.0');
    repo.branch('topic');
    repo.commit('Written in March');
    repo.checkout('main');
    repo.pr(2, 'Other work');
    repo.tag('v1.0.0');
    repo.merge('topic', 'Merge pull request #3 from contributor/topic\n\nMerged in May');
    repo.tag('v1.1.0');
    const history = await readTestHistory(repo);
    expect([history.getReleaseChanges('v1.0.0'), history.getReleaseChanges('v1.1.0')]).toEqual([[2], [3]]);
  });

  it('excludes changes merged to main after the release branch was created', async () => {
    const repo = createTaggedRepo('v1.1.0');
    repo.pr(2, 'Before the cut');
    repo.git('branch', 'release-1.2');
    repo.pr(3, 'After the cut');
    repo.checkout('release-1.2');
    repo.pr(4, 'On the branch');
    repo.tag('v1.2.0');
    const history = await readTestHistory(repo);
    expect(history.getReleaseChanges('v1.2.0')).toEqual([2, 4]);
    expect(history.getNames(getUnreleasedChanges(history.index))).toEqual([3]);
  });

  it('orders a late patch of an old line after its own predecessor', async () => {
    const repo = createTaggedRepo('v1.1.4', 'v1.2.0');
    repo.branch('release-1.1', 'v1.1.4');
    repo.pr(3, 'Late fix');
    repo.tag('v1.1.5');
    const history = await readTestHistory(repo);
    expect(history.release('v1.1.5').previous).toBe('v1.1.4');
    expect(history.index.lines.at(-1)?.primaryReleases.at(-1)?.tag).toBe('v1.2.0');
    expect(history.getReleaseChanges('v1.2.0')).toEqual([2]);
  });

  it('includes prerelease changes in the final release', async () => {
    const history = await readTestHistory(createTaggedRepo('v1.0.0', 'v2.0.0-rc.1', 'v2.0.0-rc.2', 'v2.0.0'));
    expect(history.getReleaseChanges('v2.0.0')).toEqual([2, 3, 4]);
    expect(history.getReleaseChanges('v2.0.0-rc.2')).toEqual([3]);
    expect(history.getFirstReleases(2)).toEqual(['v2.0.0']);
  });

  it('separates the series of a monorepo', async () => {
    const history = await readTestHistory(createTaggedRepo('core@1.0.0', 'cli@3.1.0', 'core@1.1.0'));
    expect(history.release('core@1.1.0').previous).toBe('core@1.0.0');
    expect(history.getReleaseChanges('core@1.1.0')).toEqual([2, 3]);
    expect(history.getFirstReleases(1)).toEqual(['core@1.0.0', 'cli@3.1.0']);
  });

  it('reports a prerelease only if its line has no final, and never a marker', async () => {
    const repo = createTaggedRepo('v1.0.0');
    repo.commit('Bump version to 1.1.0-alpha.0');
    repo.tag('v1.1.0-alpha.0');
    repo.pr(2, 'New work');
    repo.tag('v1.1.0-alpha.1');
    const history = await readTestHistory(repo);
    expect(history.releases.filter(({ marker }) => marker).map(({ tag }) => tag)).toEqual(['v1.1.0-alpha.0']);
    expect(history.getFirstReleases(2)).toEqual(['v1.1.0-alpha.1']);
    expect(history.getFirstReleases(1)).toEqual(['v1.0.0']);
  });

  it('treats every change as unreleased if there are no tags', async () => {
    const repo = new Repo();
    repo.commit('Start');
    repo.pr(1, 'First');
    const history = await readTestHistory(repo);
    expect(history.releases).toEqual([]);
    expect(history.getNames(foldUnreleased(history.index).entries.map(({ change }) => change))).toEqual(['Start', 1]);
  });
});

describe('published refs', () => {
  it('excludes topic branches, stashes and non-version tags, including the current branch', async () => {
    const repo = createTaggedRepo('v1.0.0');
    repo.branch('release-notes-draft');
    repo.commit('Secret plan');
    repo.tag('nightly');
    const history = await readTestHistory(repo);
    expect(history.changeNames).toEqual(['Start', 1]);
    expect(history.reported.skipped).toEqual({
      'branches that are neither the default nor release branches': ['release-notes-draft'],
      'tags that are not versions': ['nightly'],
    });
  });

  it('reads annotated tags, tags of tags, and ignores a floating tag and a tag of a tree', async () => {
    const repo = createTaggedRepo('v1.0.0');
    repo.pr(2, 'Second');
    repo.git('tag', '-m', 'Inner', 'inner');
    repo.git('tag', '-m', 'Outer', 'v1.0.1', 'inner');
    repo.tag('v1.0');
    repo.git('tag', 'v9.9.9', 'HEAD^{tree}');
    const history = await readTestHistory(repo);
    expect(history.releases.map(({ tag }) => tag)).toEqual(['v1.0.0', 'v1.0.1']);
    expect(history.getReleaseChanges('v1.0.1')).toEqual([2]);
  });

  it("is independent of the user's git configuration", async () => {
    const repo = createTaggedRepo('v1.0.0');
    repo.pr(2, 'Café');
    const baseline = (await readTestHistory(repo)).changes;
    repo.git('config', 'i18n.logOutputEncoding', 'ISO-8859-1');
    repo.git('config', 'log.showSignature', 'true');
    repo.git('config', 'color.ui', 'always');
    repo.git('notes', 'add', '-m', 'A git note');
    repo.git('replace', '--graft', 'HEAD');
    expect((await readTestHistory(repo)).changes).toEqual(baseline);
  });
});

describe('configuration', () => {
  it('selects tags and branches', async () => {
    const repo = createTaggedRepo('core@1.0.0', 'cli@1.0.0');
    repo.branch('longterm');
    repo.pr(3, 'Kept alive');
    const history = await readTestHistory(repo, { tags: ['core@*'], branches: ['long*'] });
    expect(history.releases.map(({ tag }) => tag)).toEqual(['core@1.0.0']);
    expect(history.changeNames).toContain(3);
  });

  it('starts at oldestRelease, which contains only its own changes', async () => {
    const history = await readTestHistory(createTaggedRepo('v1.0.0', 'v1.1.0', 'v1.2.0'), { oldestRelease: 'v1.1.0' });
    expect(history.changeNames).toEqual([2, 3]);
    expect(history.getReleaseChanges('v1.1.0')).toEqual([2]);
    expect(history.getTagsContaining(2)).toEqual(['v1.1.0', 'v1.2.0']);
    await expect(readTestHistory(createTaggedRepo('v1.0.0'), { oldestRelease: 'v1.0.9' })).rejects.toThrow(
      'Did you mean v1.0.0?',
    );
  });

  it('filters by path and by author', async () => {
    const repo = new Repo();
    repo.commit('Start');
    repo.pr(1, 'Core', { files: { 'packages/core/a.ts': '1' } });
    repo.pr(2, 'CLI', { files: { 'packages/cli/a.ts': '1' } });
    repo.pr(3, 'Bump', { files: { 'packages/core/b.ts': '1' }, author: 'upkeep-bot' });
    repo.tag('v1.0.0');
    const history = await readTestHistory(repo, { paths: ['packages/core'], ignoreAuthors: ['Upkeep-Bot'] });
    expect(history.getReleaseChanges('v1.0.0')).toEqual([1]);
    await expect(readTestHistory(repo, { paths: ['nowhere'] })).rejects.toThrow('No change touches nowhere');
  });
});
