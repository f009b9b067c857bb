import { expect, it } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

const formatTrailer = (pr: number, key = 'PR-URL') => `${key}: https://github.com/example/widget/pull/${pr}`;

function createRepo() {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  return repo;
}

it('makes one change of the commits with one PR-URL, and one backport of their copies', async () => {
  const repo = createRepo();
  const commitAll = () =>
    ['net', 'dns', 'doc'].map((area) =>
      repo.commit(`${area}: add timeouts\n\n${formatTrailer(12)}`, { files: { [`${area}/a`]: area } }),
    );
  const originals = commitAll();
  repo.tag('v2.0.0');
  repo.branch('v1.x', 'v1.0.0');
  const copies = commitAll();
  repo.tag('v1.0.1');
  repo.checkout('main');

  const history = await readTestHistory(repo);
  const backport = history.change('net: add timeouts');
  expect(history.changeNames).toEqual(['Start', 12, 'net: add timeouts']);
  expect(history.change(12)).toMatchObject({ title: 'net: add timeouts', backports: [backport.id] });
  expect(history.change(12).reachableFrom).toHaveLength(1);
  expect(backport.backportOf).toEqual([12]);
  expect(history.getTagsContaining(12)).toEqual(['v1.0.1', 'v2.0.0']);
  expect([...originals, ...copies].map((hash) => history.changeIdsByCommit.get(hash))).toEqual([
    ...originals.map(() => '12'),
    ...copies.map(() => backport.id),
  ]);
  expect((await readTestHistory(repo, { paths: ['doc'] })).changeNames).toEqual([12, 'net: add timeouts']);
});

it('numbers a backport by its Backport-PR-URL, with every PR-URL as an original', async () => {
  const repo = createRepo();
  for (const pr of [11, 12]) repo.commit(`Change ${pr}\n\n${formatTrailer(pr)}`);
  repo.branch('v1.x', 'v1.0.0');
  for (const pr of [11, 12]) repo.commit(`Port ${pr}\n\n${formatTrailer(20, 'Backport-PR-URL')}\n${formatTrailer(pr)}`);
  repo.tag('v1.0.1');
  repo.checkout('main');
  expect((await readTestHistory(repo)).change(20).backportOf).toEqual([11, 12]);
});

it.each([
  ['PR Close #12', 12],
  ['PR: #12', 12],
  ['Pull Request resolved: https://github.com/Example/Widget/pull/12', 12],
  ['Part-of: <https://github.com/example/widget/pull/12>', 12],
  [`${formatTrailer(12)}/`, 12],
  ['PR-URL: https://github.com/example/widget-private/pull/12', null],
  [`Original message:\n\n    ${formatTrailer(12)}`, null],
  [formatTrailer(12, 'Refs'), null],
  ['PR: 12', null],
])('reads the trailer %j as PR %s', async (trailer, expected) => {
  const repo = createRepo();
  repo.commit(`Add timeouts\n\n${trailer}\nReviewed-By: A Reviewer`);
  expect((await readTestHistory(repo)).changes.at(-1)?.pr).toBe(expected);
});

it('takes the repository from the majority of trailers if there is no remote', async () => {
  const repo = createRepo();
  repo.git('remote', 'remove', 'origin');
  for (const pr of [11, 12, 13]) repo.commit(`Change ${pr}\n\n${formatTrailer(pr)}`);
  repo.commit('Vendored\n\nPR-URL: https://github.com/example/other/pull/14');
  expect((await readTestHistory(repo)).changeNames).toEqual(['Start', 11, 12, 13, 'Vendored']);
});

it('does not revert a change of several commits when one of them is reverted', async () => {
  const repo = createRepo();
  repo.commit(`Add timeouts\n\n${formatTrailer(12)}`);
  const second = repo.commit(`Test timeouts\n\n${formatTrailer(12)}`);
  repo.commit(`Revert "Test timeouts"\n\nThis reverts commit ${second}.\n\n${formatTrailer(13)}`);
  expect((await readTestHistory(repo)).change(12).revertedBy).toEqual([]);
});

it('gives a number to the squash among its neighbors, not to an earlier typing error', async () => {
  const repo = createRepo();
  for (const pr of [5, 6, 70, 8, 9, 68, 69]) repo.commit(`Change ${pr} (#${pr})`);
  for (const subject of ['Real (#70)', 'Next (#71)']) repo.commit(subject);
  expect((await readTestHistory(repo)).change(70).title).toBe('Real');
});

it.each(['Imported (#7)', 'Merge pull request #7 from someone/topic\n\nImported'])(
  'does not give a number to %j of an imported history',
  async (message) => {
    const repo = createRepo();
    repo.git('checkout', '--quiet', '--orphan', 'library');
    repo.commit(message);
    repo.checkout('main');
    repo.git('merge', '--quiet', '--allow-unrelated-histories', '-m', "Merge branch 'library'", 'library');
    repo.commit('Real (#7)');
    expect((await readTestHistory(repo)).change(7).title).toBe('Real');
  },
);

it('maps the commits inside a pull request to it', async () => {
  const repo = createRepo();
  const merge = repo.pr(3, 'Add timeouts');
  const { changeIdsByCommit } = await readTestHistory(repo);
  expect([merge, repo.git('rev-parse', 'HEAD^2')].map((hash) => changeIdsByCommit.get(hash))).toEqual(['3', '3']);
});
