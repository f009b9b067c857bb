import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configSchema } from '../../config/schema.ts';
import { readDirectoryFiles } from '../../../test/support/directory-files.ts';
import { createTempDirectory, writeFiles } from '../../../test/support/repo.ts';
import { stageOutput } from './stage-output.ts';
import type { OutputKind } from './output-manifest.ts';

const MANIFEST = 'mergebook-site.json';

function publishFiles(output: string, files: Record<string, string>, kind: OutputKind = 'site') {
  const staging = stageOutput(output, kind, configSchema.parse({}));
  writeFiles(staging.directory, files);
  staging.publish();
  return output;
}

const createSite = () =>
  publishFiles(join(createTempDirectory(), 'a/site'), {
    'index.html': '1',
    'pr/1/index.html': '1',
    'pr/2/index.html': '1',
  });

function readOutput(output: string) {
  return Object.fromEntries(
    Object.entries(readDirectoryFiles(output)).filter(([path]) => !/^mergebook-\w+\.json$/.test(path)),
  );
}

test('a rebuild deletes stale files and keeps added ones, at any depth', () => {
  const userFiles = { 'robots.txt': 'u', '.well-known/a': 'u', 'pr/1/a.png': 'u', 'pr/9/index.html': 'u' };
  const output = writeFiles(createSite(), userFiles);
  mkdirSync(join(output, 'pr/empty'));
  const newFiles = { 'index.html': '2', 'pr/3/index.html': '2' };
  for (let run = 0; run < 2; run++) {
    expect(readOutput(publishFiles(output, newFiles))).toEqual({ ...userFiles, ...newFiles });
  }
  expect(readdirSync(join(output, 'pr'))).toEqual(['1', '3', '9', 'empty']);
  expect(readDirectoryFiles(output)[MANIFEST]).toBe(
    readDirectoryFiles(publishFiles(createTempDirectory(), newFiles))[MANIFEST],
  );
});

test('a generated file can become a directory, and a directory a file', () => {
  const newFiles = { 'index.html/a': '2', pr: '2' };
  expect(readOutput(publishFiles(createSite(), newFiles))).toEqual(newFiles);
});

test.each(['pr/3/index.html', 'pr/3', 'pr/3/index.html/a'])(
  "a collision with the user's %s changes nothing",
  (path) => {
    const output = writeFiles(createSite(), { [path]: 'u' });
    const before = readDirectoryFiles(output);
    expect(() => publishFiles(output, { 'index.html': '2', 'pr/3/index.html': '2' })).toThrow(
      /pr\/3.* was not written/,
    );
    expect(readDirectoryFiles(output)).toEqual(before);
  },
);

test('nothing is deleted or written through a symlink', () => {
  const [output, outside] = [createSite(), writeFiles(createTempDirectory(), { '1/index.html': 'u' })];
  rmSync(join(output, 'pr'), { recursive: true });
  symlinkSync(outside, join(output, 'pr'));
  expect(() => publishFiles(output, { 'pr/1/index.html': '2' })).toThrow('was not written');
  publishFiles(output, { 'index.html': '2' });
  expect(readlinkSync(join(output, 'pr'))).toBe(outside);
  expect(readDirectoryFiles(outside)).toEqual({ '1/index.html': 'u' });
});

test('a site and an MDX export share a directory without deleting each other', () => {
  const output = publishFiles(createSite(), { '1.mdx': '1', '2.mdx': '1' }, 'mdx');
  publishFiles(output, { 'index.html': '2' });
  writeFiles(output, { 'intro.mdx': 'u' });
  publishFiles(output, { '2.mdx': '2' }, 'mdx');
  expect(readOutput(output)).toEqual({ 'index.html': '2', '2.mdx': '2', 'intro.mdx': 'u' });
});

test("a user's mergebook.txt is not a marker", () => {
  const output = writeFiles(createTempDirectory(), { 'mergebook.txt': 'My notes on mergebook', 'index.html': 'u' });
  expect(() => publishFiles(output, { '1.mdx': '1' }, 'mdx')).toThrow('did not make');
});

test.each([
  ...['../a', '/a', 'a/../../b', '.git/config', '', '.'].map((path) =>
    JSON.stringify({ generator: 'mergebook', formatVersion: 1, files: [path] }),
  ),
  '{"files":["index.html"]}',
  '{"generator":',
])('refuses the manifest %s', (manifest) => {
  const output = writeFiles(createSite(), { [MANIFEST]: manifest });
  expect(() => publishFiles(output, {})).toThrow(`${MANIFEST} is not a valid mergebook manifest`);
});

describe('output of mergebook 0.1.0', () => {
  const marker = {
    'mergebook.txt': 'mergebook made this folder, and its next run replaces everything in it but .git and CNAME.\n',
  };
  const renderPage = (path: string) =>
    '<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">' +
    `<meta http-equiv="content-security-policy" content="script-src 'self' 'wasm-unsafe-eval'"><title>A</title>` +
    `<link rel="canonical" href="https://example.org/${path}"><link rel="icon" href="/icon.svg">`;

  test('a site is replaced, and added files stay', () => {
    const userFiles = {
      'robots.txt': 'u',
      'icon.png': 'u',
      'data/own.json': 'u',
      'feeds/sigs/own.xml': 'u',
      'pr/1/a.png': 'u',
      'pr/9/index.html': '<!doctype html>u',
      'imprint/index.html': renderPage('about/'),
      'v1/pr/1/index.html': renderPage('v1/pr/1/').replace('example.org', 'old.example.org'),
    };
    const output = writeFiles(createTempDirectory(), {
      ...marker,
      ...userFiles,
      ...Object.fromEntries(['', 'about/', 'pr/1/'].map((path) => [`${path}index.html`, renderPage(path)])),
      'base-path.txt': '/\n',
      'icon.svg': '',
      '_astro/filters.AbCd-123.js': '',
      'data/changes-0123456789ab.json': '',
      'search-index/0123456789/cards/0.bin': '',
    });
    expect(readOutput(publishFiles(output, { 'index.html': '2' }))).toEqual({ ...userFiles, 'index.html': '2' });
  });

  test('an MDX export is replaced, and added files stay', () => {
    const exported = '---\nid: "1"\npr: 1\ncommit: null\n---\n';
    const userFiles = { '2.mdx': '---\ntitle: Mine\n---\n', 'copy.mdx': exported };
    const output = writeFiles(createTempDirectory(), { ...marker, ...userFiles, '1.mdx': exported });
    expect(readOutput(publishFiles(output, { '3.mdx': '2' }, 'mdx'))).toEqual({ ...userFiles, '3.mdx': '2' });
  });
});
