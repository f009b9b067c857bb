import { expect, test } from 'vitest';
import { readTestHistory } from '../support/history.ts';
import { Repo } from '../support/repo.ts';

test.each([
  ['content', {}, null],
  ['docs', { content: 'docs' }, null],
  ['docs', {}, 'docs/releases/v1.0.0.mdx'],
])('%s/releases/ with the settings %j gives the changelog %j', async (directory, settings, expectedPath) => {
  const repo = new Repo();
  repo.commit('Start', { files: { [`${directory}/releases/v1.0.0.mdx`]: '- A faster start.\n' } });
  repo.tag('v1.0.0');
  expect((await readTestHistory(repo, settings)).release('v1.0.0').section?.path ?? null).toBe(expectedPath);
});
