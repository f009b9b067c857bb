import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { buildTestSite } from '../support/built-site.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo } from '../support/repo.ts';

test('`descriptions: false` excludes descriptions from the search index', async () => {
  const repo = new Repo();
  repo.commit('Begin');
  repo.pr(1, 'Feed the walrus', { body: 'It eats herring.' });
  const { directory } = await buildTestSite([repo.path], { 'mergebook.yaml': 'descriptions: false\n' });
  const indexContent = Object.entries(readDirectoryFiles(directory))
    .filter(([path]) => /\.(?:bin|pf_index)$/.test(path))
    .map(([, bytes]) => gunzipSync(Buffer.from(bytes, 'latin1')))
    .join();
  expect(indexContent).toContain('walrus');
  expect(indexContent).not.toContain('herring');
});
