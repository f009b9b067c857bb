import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

const BRANCHES = ['main', 'release-1.0', 'release-1.1'];

const step = fc.record({
  branch: fc.nat(BRANCHES.length - 1),
  action: fc.constantFrom('direct', 'squash', 'pr', 'pr', 'sync', 'pull'),
  other: fc.nat(1000),
  time: fc.integer({ min: 1e9, max: 1.1e9 }),
  tag: fc.option(fc.tuple(fc.nat(2), fc.nat(3), fc.constantFrom('', '', '-rc.2', '-rc.10')), { freq: 2 }),
});

/** Returns the repository, its tags, and the subjects of the commits that are changes. */
function makeRepository(steps: (typeof step extends fc.Arbitrary<infer T> ? T : never)[]) {
  const repo = new Repo();
  const subjects = new Set<string>();
  let stream = '';
  let mark = 0;
  const commit = (subject: string, time: number, parents: number[], isChange: boolean) => {
    const parentLines = parents.map((parent, parentIndex) => `${parentIndex ? 'merge' : 'from'} :${parent}\n`).join('');
    stream += `commit refs/scratch\nmark :${++mark}\ncommitter T <t@example.org> ${time} +0000\ndata ${subject.length}\n${subject}\n${parentLines}\n`;
    if (isChange) subjects.add(subject);
    return mark;
  };
  const tips = BRANCHES.map(() => 1);
  const published = [commit('Start', 1e9, [], true)];
  const tags = new Map<string, number>();
  for (const [stepIndex, { branch, action, other, time, tag }] of steps.entries()) {
    const [tip = 1, otherCommit = 1] = [tips[branch], published[other % published.length]];
    const actions = {
      direct: () => commit(`Direct ${stepIndex}`, time, [tip], true),
      squash: () => commit(`Squash (#${stepIndex + 1})`, time, [tip], true),
      pr: () =>
        commit(
          `Merge pull request #${stepIndex + 1} from someone/topic`,
          time,
          [tip, commit(`Inner ${stepIndex}`, time, [otherCommit], false)],
          true,
        ),
      sync: () => (tip === otherCommit ? tip : commit(`Merge branch 'b${stepIndex}'`, time, [tip, otherCommit], false)),
      pull: () =>
        commit(
          `Merge branch 'p${stepIndex}'`,
          time,
          [commit(`Local ${stepIndex}`, time, [otherCommit], true), tip],
          false,
        ),
    };
    published.push((tips[branch] = actions[action]()));
    if (tag) tags.set(`v1.${tag[0]}.${tag[1]}${tag[2]}`, tips[branch]);
  }
  BRANCHES.forEach((name, branch) => (stream += `reset refs/heads/${name}\nfrom :${tips[branch]}\n\n`));
  for (const [name, target] of tags) stream += `reset refs/tags/${name}\nfrom :${target}\n\n`;
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.path, input: stream });
  return { repo, subjects, tags };
}

/** With non-monotonic dates, git's `a..b` includes too many commits, so subtract the two full lists instead. */
function listGitRange(repo: Repo, previous: string | null, tag: string, hasMonotonicDates: boolean) {
  const listCommits = (revision: string) =>
    repo.git('rev-list', '--no-commit-header', '--format=%H %s', revision).split('\n');
  if (!previous) return listCommits(tag);
  if (hasMonotonicDates) return listCommits(`${previous}..${tag}`);
  const before = new Set(listCommits(previous));
  return listCommits(tag).filter((line) => !before.has(line));
}

it.each([true, false])(
  'every release of a random graph matches the git range (monotonic dates: %s)',
  async (hasMonotonicDates) => {
    let comparedCount = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
        const { repo, subjects, tags } = makeRepository(
          hasMonotonicDates ? steps.map((item, index) => ({ ...item, time: 1e9 + index + 1 })) : steps,
        );
        const history = await readTestHistory(repo);
        expect(history.releases).toHaveLength(tags.size);
        expect(history.changes).toHaveLength(subjects.size);
        for (const { tag, previous, changes } of history.releases) {
          const expected = listGitRange(repo, previous, tag, hasMonotonicDates).filter((line) =>
            subjects.has(line.slice(41)),
          );
          const actual = history.index.getChanges(changes).map(({ commit }) => commit);
          expect(actual.sort()).toEqual(expected.map((line) => line.slice(0, 40)).sort());
          comparedCount += expected.length;
        }
      }),
      { seed: 20_270_104, numRuns: 20, endOnFailure: true },
    );
    expect(comparedCount).toBeGreaterThan(300);
  },
);
