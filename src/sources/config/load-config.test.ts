import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { UsageError } from '../../model/errors.ts';
import { loadConfig, type ConfigFlags } from './load-config.ts';
import { configSchema } from '../../config/schema.ts';

function enterDirectory(files: Parameters<typeof writeFiles>[1]) {
  const before = process.cwd();
  const directory = realpathSync(writeFiles(createTempDirectory(), files));
  process.chdir(directory);
  onTestFinished(() => process.chdir(before));
  return directory;
}

const loadTestConfig = (flags: Partial<ConfigFlags> = {}) => loadConfig({ sources: [], maps: [], ...flags });

test.each([{}, { 'mergebook.yaml': '' }, { 'mergebook.yaml': '---\n# title: later\n' }])(
  'has defaults for %j',
  async (files) => {
    const directory = enterDirectory(files);
    expect(await loadTestConfig()).toMatchObject({ sources: [], github: false, content: join(directory, 'content') });
  },
);

test.each([
  ['mergebook.yaml', 'title: Café'],
  ['mergebook.yaml', 'title: " Café "'],
  ['mergebook.yml', '\uFEFFtitle: Café\r\n'],
  ['mergebook.yaml', Buffer.from('\uFEFFtitle: Café\r\n', 'utf16le')],
  ['mergebook.json', '{\n\t"$schema": "x.json",\n\t"title": "Café"\n}'],
])('reads %s with any encoding and line ending (%#)', async (name, content) => {
  enterDirectory({ [name]: content });
  expect((await loadTestConfig()).title).toBe('Café');
});

test("resolves the file's paths against its directory, and leaves URLs and standard input alone", async () => {
  const urls = ['-', 'https://git.example.org/a/b.git', 'git@git.example.org:a/b.git'];
  const settings = { logo: 'logo.svg', css: ['a.css'], maps: ['maps'], sources: ['..', ...urls], paths: ['pkg'] };
  const directory = enterDirectory({ 'site/c.json': JSON.stringify(settings), 'site/logo.svg': '', 'site/a.css': '' });
  expect(await loadTestConfig({ config: 'site/c.json' })).toMatchObject({
    configFile: join(directory, 'site/c.json'),
    logo: join(directory, 'site/logo.svg'),
    css: [join(directory, 'site/a.css')],
    maps: [join(directory, 'site/maps')],
    content: join(directory, 'site/content'),
    sources: [directory, ...urls],
    paths: ['pkg'],
  });
});

test('gives precedence to flags, and resolves their paths against the current directory', async () => {
  const directory = enterDirectory({
    'site/c.yaml': 'sources: [a]\nmaps: [b]\ngithub: true\nsite: https://a.example/',
  });
  const flags = { sources: ['x'], maps: ['y'], github: false, site: 'https://B.example/notes' };
  expect(await loadTestConfig({ config: 'site/c.yaml', ...flags })).toMatchObject({
    sources: [join(directory, 'x')],
    maps: [join(directory, 'site/b'), join(directory, 'y')],
    github: false,
    site: 'https://b.example/notes/',
  });
});

test.each([
  ['title: a\ntitel: b', 'mergebook.yaml:2: "titel" is not a known key. The nearest one is "title".'],
  [
    'sigs:\n  node:\n    alias: [a]',
    'mergebook.yaml:3: "sigs.node.alias" is not a known key. The nearest one is "aliases"',
  ],
  ['accent: #326ce5', 'mergebook.yaml:1: YAML ends the value of "accent" at "#". Put the value in quotes.'],
  ['accent: blue', '"accent" must be a colour in quotes'],
  ['description: The #1 widget', 'YAML ends the value of "description" at "#"'],
  [Buffer.from('title: Café', 'latin1'), 'mergebook.yaml has characters that are not UTF-8. Save it as UTF-8.'],
  ['oldestRelease: 1.10', 'Put it in quotes'],
  ['site: example.org/notes', '"site" must be a URL'],
  ['logo: gone.svg', '"logo" names gone.svg, but there is no file'],
  ['css: [.]', '"css" names ., but there is no file'],
  ['content: gone', '"content" names gone, but there is no directory'],
  ['title: a\n---\ntitle: b', 'mergebook.yaml:3: a second document begins here'],
])('reports the error in %j', async (yaml, message) => {
  enterDirectory({ 'mergebook.yaml': yaml });
  await expect(loadTestConfig()).rejects.toThrow(message);
});

test.each(['', '/notes/', 'ftp://a.example/', 'https://me:secret@a.example/', 'https://a.example/?x', 'https://[/'])(
  'refuses --site %j as a wrong call',
  async (site) => {
    enterDirectory({});
    await expect(loadTestConfig({ site })).rejects.toThrow(UsageError);
  },
);

test('refuses a missing --config, and a choice between two files', async () => {
  enterDirectory({ 'mergebook.yaml': '', 'mergebook.json': '{}' });
  await expect(loadTestConfig({ config: 'gone.yaml' })).rejects.toThrow('Cannot read gone.yaml');
  await expect(loadTestConfig()).rejects.toThrow('There is both mergebook.yaml and mergebook.json');
});

test.each([...Object.keys(configSchema.shape), 'forge:\n  url'])('%j without a value counts as absent', async (key) => {
  enterDirectory({ 'empty.yaml': '', 'null.yaml': `${key}: # later\n` });
  const expected = await loadTestConfig({ config: 'empty.yaml' });
  expect(await loadTestConfig({ config: 'null.yaml' })).toEqual({ ...expected, configFile: expect.any(String) });
});
