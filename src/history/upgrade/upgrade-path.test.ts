import { expect, test } from 'vitest';
import { readTestHistory, mergeBackport, mergeRevert } from '../../../test/support/history.ts';
import { formatNoteBlock, Repo } from '../../../test/support/repo.ts';
import { planRoute } from './plan-route.ts';
import { planUpgrade } from './plan-upgrade.ts';
import { getUpgradeDirection, findSaferTargets, getDefaultUpgrade } from './upgrade-path.ts';

/** Creates one change per tag on the default branch. */
function createTaggedRepo(...tags: string[]) {
  const repo = new Repo();
  repo.commit('Start');
  for (const [index, tag] of tags.entries()) {
    repo.pr(index + 1, `Change ${index + 1}`);
    repo.tag(tag);
  }
  return repo;
}

function createPatchRelease(repo: Repo, from: string, tag: string, pr: number, originals: number[]) {
  repo.git('checkout', '--quiet', '-B', `release-${tag.slice(1, 4)}`, from);
  mergeBackport(repo, pr, originals);
  repo.tag(tag);
  repo.checkout('main');
}

async function getSaferTargets(repo: Repo, from: string, to: string) {
  const { index } = await readTestHistory(repo);
  return findSaferTargets(index, planUpgrade(index, from, to)).map(({ release, losses }) => `${release.tag} ${losses}`);
}

async function getHops(repo: Repo, from: string, to: string) {
  const { index, getNames } = await readTestHistory(repo);
  return planRoute(index, from, to).map((hop) => ({
    to: hop.to,
    gained: getNames(hop.gained),
    urgent: getNames(hop.urgent),
    lost: getNames(hop.lost),
  }));
}

test('returns the best release of each line, up to the lowest without losses', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0');
  for (const pr of [10, 11, 12]) repo.pr(pr, `Change ${pr}`);
  createPatchRelease(repo, 'v1.0.0', 'v1.0.1', 20, [10, 11]);
  createPatchRelease(repo, 'v1.1.0', 'v1.1.1', 21, [10]);
  createPatchRelease(repo, 'v1.1.1', 'v1.1.2', 22, [12]);
  expect(await getSaferTargets(repo, 'v1.0.1', 'v1.1.0')).toEqual(['v1.1.1 1']);
  repo.tag('v1.2.0');
  expect(await getSaferTargets(repo, 'v1.0.1', 'v1.1.0')).toEqual(['v1.1.1 1', 'v1.2.0 0']);
  expect(await getSaferTargets(repo, 'v1.0.0', 'v1.1.0')).toEqual([]);
});

test('a release that restores one fix and lacks another is not safe', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0');
  repo.pr(10, 'Change 10');
  repo.tag('v1.2.0');
  repo.pr(11, 'Change 11');
  repo.tag('v1.3.0');
  createPatchRelease(repo, 'v1.0.0', 'v1.0.1', 20, [10, 11]);
  createPatchRelease(repo, 'v1.1.0', 'v1.1.1', 21, [11]);
  expect(await getSaferTargets(repo, 'v1.0.1', 'v1.1.1')).toEqual(['v1.3.0 0']);
});

test('an intentional revert produces no safer target', async () => {
  const repo = createTaggedRepo('v1.0.0');
  mergeRevert(repo, 5, 1);
  repo.tag('v1.1.0');
  repo.pr(6, 'Change 6');
  repo.tag('v1.2.0');
  expect(await getSaferTargets(repo, 'v1.0.0', 'v1.1.0')).toEqual([]);
});

test('hops use the latest patch of each line, and each has its own urgent notes', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0');
  repo.pr(10, 'Change 10', { body: formatNoteBlock('ACTION REQUIRED: rename the key') });
  repo.pr(11, 'Change 11', { body: formatNoteBlock('ACTION REQUIRED: drop the flag') });
  repo.tag('v1.2.0-rc.1');
  repo.pr(12, 'Change 12');
  repo.tag('v1.3.0');
  createPatchRelease(repo, 'v1.1.0', 'v1.1.1', 20, [10]);
  expect(await getHops(repo, 'v1.0.0', 'v1.3.0')).toEqual([
    { to: 'v1.1.1', gained: [2, 10], urgent: [10], lost: [] },
    { to: 'v1.3.0', gained: [11, 12], urgent: [11], lost: [] },
  ]);
  expect(await getHops(repo, 'v1.0.0', 'v1.1.1')).toEqual([]);
  expect(await getHops(repo, 'v1.3.0', 'v1.0.0')).toEqual([]);
});

test('a hop lists an urgent change that a later hop reverts', async () => {
  const repo = createTaggedRepo('v1.0.0');
  repo.pr(10, 'Change 10', { body: formatNoteBlock('ACTION REQUIRED: rename the key') });
  repo.tag('v1.1.0');
  mergeRevert(repo, 11, 10);
  repo.tag('v1.2.0');
  expect(await getHops(repo, 'v1.0.0', 'v1.2.0')).toMatchObject([{ urgent: [10] }, { gained: [11], lost: [10] }]);
});

test('a hop lists the fixes that it loses', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0', 'v1.2.0');
  createPatchRelease(repo, 'v1.0.0', 'v1.0.1', 20, [3]);
  expect(await getHops(repo, 'v1.0.1', 'v1.2.0')).toMatchObject([{ lost: [3] }, { gained: [3], lost: [] }]);
});

test('the route avoids a patch with fixes that the next line lacks', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0', 'v1.2.0', 'v1.3.0');
  createPatchRelease(repo, 'v1.1.0', 'v1.1.1', 20, [3]);
  createPatchRelease(repo, 'v1.1.1', 'v1.1.2', 21, [4]);
  expect(await getHops(repo, 'v1.0.0', 'v1.3.0')).toMatchObject(
    ['v1.1.1', 'v1.2.0', 'v1.3.0'].map((to) => ({ to, lost: [] })),
  );
});

test('no release is suggested to regain a change that was later withdrawn', async () => {
  const repo = createTaggedRepo('v1.0.0', 'v1.1.0', 'v1.2.0');
  createPatchRelease(repo, 'v1.0.0', 'v1.0.1', 20, [3]);
  expect(await getSaferTargets(repo, 'v1.0.1', 'v1.1.0')).toEqual(['v1.2.0 0']);
  mergeRevert(repo, 21, 3);
  repo.tag('v1.3.0');
  expect(await getSaferTargets(repo, 'v1.0.1', 'v1.1.0')).toEqual([]);
});

test('classifies the direction of a tag pair', async () => {
  const { index } = await readTestHistory(createTaggedRepo('core@1.0.0', 'cli@3.1.0', 'core@1.1.0'));
  const targets = ['core@1.0.0', 'core@1.1.0', 'cli@3.1.0'];
  expect(targets.map((to) => getUpgradeDirection(index, 'core@1.0.0', to))).toEqual([
    'same',
    'upgrade',
    'across-series',
  ]);
  expect(getUpgradeDirection(index, 'core@1.1.0', 'core@1.0.0')).toBe('downgrade');
});

test.each([
  [['v1.0.0', 'v1.0.1', 'v1.1.0', 'v1.1.1', 'v1.2.0-rc.1'], { from: 'v1.0.1', to: 'v1.1.1' }],
  [['v1.0.0', 'v1.0.1'], { from: 'v1.0.0', to: 'v1.0.1' }],
  [['v1.0.0-rc.1', 'v1.0.0'], { from: 'v1.0.0-rc.1', to: 'v1.0.0' }],
  [['v1.0.0', 'v1.1.0-rc.1'], { from: 'v1.0.0', to: 'v1.1.0-rc.1' }],
  [['core@1.0.0', 'core@1.1.0', 'ui@3.1.0'], { from: 'core@1.0.0', to: 'core@1.1.0' }],
  [['v1.0.0'], null],
  [[], null],
])('the default upgrade among %j', async (tags, expected) => {
  const { index, project } = await readTestHistory(createTaggedRepo(...tags));
  expect(getDefaultUpgrade(index, project.packages[0]?.series ?? '')).toEqual(expected);
});
