import { realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readHistory } from '../../pipeline/read-history.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { createRecordingReporter } from '../../../test/support/reporter.ts';
import { loadConfig, type ConfigFlags } from './load-config.ts';

const formatMap = (isWithheld: boolean) => `pr: 1\nreleasenote: { do_not_publish: ${isWithheld} }`;
const createDirectory = (files = {}) => realpathSync(writeFiles(createTempDirectory(), files));

/** The repository's parent directory has files that an untrusted configuration must not reach. */
function createRepository(settings = 'title: Widget\nmaps: [maps]', name = 'repo') {
  const parent = createDirectory({ 'private/a.yaml': 'pr: 1', 'private/a.css': '' });
  const repo = new Repo(join(parent, name));
  repo.commit('Start', { files: { 'mergebook.yaml': settings, 'maps/1.yaml': formatMap(true), 'src/deep/a': '' } });
  repo.pr(1, 'Close the valve', { body: formatNoteBlock('Quokka tokens leaked.') });
  return { repo, root: repo.path, parent };
}

async function loadFrom(directory: string, flags: Partial<ConfigFlags> = {}) {
  const previous = process.cwd();
  process.chdir(directory);
  onTestFinished(() => process.chdir(previous));
  const reporter = createRecordingReporter();
  const config = await loadConfig({ sources: [], maps: [], ...flags }, reporter);
  const getNote = async () => (await readHistory(config, reporter)).changes.find(({ pr }) => pr === 1)?.note;
  return { config, getNote, warnings: reporter.reported.warnings };
}

test.each([
  ['repo/src/deep', []],
  ['repo/src', ['.']],
  ['repo/src', ['..']],
  ['.', ['repo']],
  ['private', ['../repo/.git']],
])('finds the configuration from %s with the sources %j', async (directory, sources) => {
  const { root, parent } = createRepository();
  const { config, getNote } = await loadFrom(join(parent, directory), { sources });
  expect(config).toMatchObject({ title: 'Widget', configFile: join(root, 'mergebook.yaml') });
  expect(await getNote()).toBeNull();
});

test('does not search above the root of a repository, or upwards outside one', async () => {
  const parent = createDirectory({ 'mergebook.yaml': 'title: Outer', 'plain/a': '' });
  for (const directory of [new Repo(join(parent, 'repo')).path, join(parent, 'plain')])
    expect((await loadFrom(directory)).config.configFile).toBeUndefined();
});

test.each([
  ['repo/src', 'title: Near', []],
  ['private', 'title: Near', ['../repo']],
  ['private', 'title: Near\nsources: [../repo]', []],
])("a configuration in %s (%j) gives the settings, and the repository's maps apply", async (path, yaml, sources) => {
  const directory = writeFiles(join(createRepository().parent, path), { 'mergebook.yaml': yaml });
  const { config, getNote } = await loadFrom(directory, { sources });
  expect(config.title).toBe('Near');
  expect(await getNote()).toBeNull();
});

test('--maps cannot lift do_not_publish', async () => {
  const maps = [createDirectory({ '1.yaml': formatMap(false) })];
  expect(await (await loadFrom(createRepository().root, { maps })).getNote()).toBeNull();
});

test("a URL's configuration is not read", async () => {
  const { root, parent } = createRepository();
  expect((await loadFrom(parent, { sources: [`file://${root}`] })).config.configFile).toBeUndefined();
});

test('a repository that is only a source chooses no code, sources or use of the token', async () => {
  const { root, parent } = createRepository(
    'sources: [../private]\ngithub: true\nforge: { url: "https://a.example/b/c" }',
  );
  writeFiles(root, { 'content/pages/a.mdx': '' });
  const { config, warnings } = await loadFrom(parent, { sources: [root] });
  expect(config).toMatchObject({ content: join(parent, 'content'), sources: [root], github: false });
  expect(warnings).toEqual([expect.stringContaining('ignored hand-written MDX, "sources", "github"')]);
  expect((await loadFrom(parent, { sources: [root], github: true })).config.forge).toEqual({});

  const expected = { content: join(root, 'content'), github: true };
  expect((await loadFrom(parent, { config: 'repo/mergebook.yaml' })).config).toMatchObject(expected);
  expect((await loadFrom(join(root, 'src'))).config).toMatchObject(expected);
});

test('a source named "content" does not become the directory of hand-written MDX', async () => {
  const { root, parent } = createRepository('', 'content');
  writeFiles(root, { 'pages/a.mdx': '' });
  await expect(loadFrom(parent, { sources: [root] })).rejects.toThrow('can run code');
});

test.each([
  'maps: [../private]',
  'maps: [PARENT/private]',
  'maps: [src]',
  'advisories: [../private]',
  'advisories: [PARENT/private]',
  'advisories: [src]',
  'advisories: [.git]',
  'css: [../private/a.css]',
  'css: [src/link/a.css]',
  'css: [.git/config]',
  'logo: PARENT/private/a.css',
])('a repository that is only a source cannot use %s', async (settings) => {
  const { root, parent } = createRepository();
  writeFiles(root, { 'mergebook.yaml': settings.replace('PARENT', parent) });
  symlinkSync('../../private', join(root, 'src/link'));
  await expect(loadFrom(parent, { sources: [root] })).rejects.toThrow('outside its working tree');
  await expect(loadFrom(root)).resolves.toBeDefined();
});

test('its configuration cannot be a symlink to another directory', async () => {
  const { repo, root, parent } = createRepository();
  repo.git('rm', 'mergebook.yaml');
  symlinkSync('../private/a.yaml', join(root, 'mergebook.yaml'));
  await expect(loadFrom(parent, { sources: [root] })).rejects.toThrow('outside its working tree');
});

test.each(['--bare', '--no-checkout'])(
  'a clone made with %s is refused if its configuration names maps',
  async (flag) => {
    const loadClone = ({ repo, parent }: ReturnType<typeof createRepository>) => {
      repo.git('clone', flag, '.', '../clone');
      return loadFrom(parent, { sources: ['clone'] });
    };
    await expect(loadClone(createRepository())).rejects.toThrow('its maps cannot be applied');
    await expect(loadClone(createRepository('title: Widget'))).resolves.toBeDefined();
  },
);
