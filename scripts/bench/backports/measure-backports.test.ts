import { expect, it } from 'vitest';
import { mergeBackport, readTestHistory } from '../../../test/support/history.ts';
import { createTempDirectory, Repo } from '../../../test/support/repo.ts';
import { hideReferences } from './hide-references.ts';
import { scoreLinks } from './score-links.ts';

it('finds a hidden link only where the content shows it', async () => {
  const repo = new Repo();
  repo.commit('Start');
  repo.tag('v1.0.0');
  const fix = repo.commit('Stop the leak (#10)', { files: { 'a.js': 'a' } });
  repo.pr(11, 'Lock subpaths');
  repo.branch('release-1.0', 'v1.0.0');
  repo.commit(`Plug it (#20)\n\nBackport of ${fix} from main.`, { files: { 'a.js': 'a' } });
  mergeBackport(repo, 21, [11]);
  repo.commit(`Unrelated (#22)\n\nBackport of ${fix} from main.`);
  repo.checkout('main');

  const path = createTempDirectory();
  const backports = await hideReferences(repo.path, path);
  const links = scoreLinks(await readTestHistory({ path }), backports, repo.git('rev-list', 'HEAD').split('\n'));
  expect(links.map(({ backport, original, outcome }) => [backport.pr, original.pr, outcome])).toEqual([
    [20, 10, 'found'],
    [21, 11, 'missed'],
    [22, 10, 'missed'],
  ]);
});
