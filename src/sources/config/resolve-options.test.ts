import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { resolveOptions } from './resolve-options.ts';

const CONFIG = 'title: File\ndescription: File\ninfer: false\nmaps: [a]\ncomponents: { Head: Head.astro }';

async function resolveTestOptions(options: unknown) {
  const directory = writeFiles(createTempDirectory(), {
    'mergebook.yaml': CONFIG,
    'Head.astro': '',
    'Footer.astro': '',
  });
  return { directory, ...(await resolveOptions(options as never, directory, createRecordingReporter())) };
}

test("an option replaces the file's key, but maps and components add to it", async () => {
  const options = { title: 'Option', description: undefined, maps: ['b'], components: { Footer: './Footer.astro' } };
  const { config, directory } = await resolveTestOptions(options);
  expect(config).toMatchObject({
    title: 'Option',
    description: 'File',
    infer: false,
    maps: [join(directory, 'a'), join(directory, 'b')],
    components: { Head: join(directory, 'Head.astro'), Footer: join(directory, 'Footer.astro') },
  });
});

test.each(['a/b', '/a/b', 'a/b/', '/a/b/'])('normalizes the routePrefix %s', async (routePrefix) => {
  expect(await resolveTestOptions({ routePrefix })).toMatchObject({ routePrefix: 'a/b' });
});

test.each([
  [{ routePrefix: '../up' }, '"routePrefix" must be a URL path'],
  [{ routePrefix: '[slug]' }, '"routePrefix" must be a URL path'],
  [{ components: { Sidebar: 'a.astro' } }, '"components.Sidebar" is not a known key'],
  [{ components: { Footer: 'gone.astro' } }, '"components.Footer" names gone.astro, but there is no file'],
  [{ links: [{ label: 'A', url: 'javascript:void 0' }] }, '"links[0].url" must start with'],
  [{ sources: '.' }, '"sources" must be a list'],
  [{ config: 'gone.yaml' }, 'gone.yaml'],
  ['history', 'must be a set of keys with values'],
])('rejects %j', async (options, message) => {
  await expect(resolveTestOptions(options)).rejects.toThrow(message);
});
