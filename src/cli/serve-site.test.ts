import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, writeFiles } from '../../test/support/repo.ts';
import { serveSite, type ServeOptions } from './serve-site.ts';

async function startServer(options: ServeOptions = {}) {
  const directory = writeFiles(createTempDirectory(), {
    'index.html': 'home',
    '404.html': 'lost',
    'flat.html': 'flat',
    'long.html': 'long '.repeat(1000),
    'releases/core@1.0.0/index.html': 'core',
    '.git/config': 'private',
  });
  const site = await serveSite(directory, { base: '/repo/', ...options });
  onTestFinished(site.close);
  return site;
}

test.each([
  ['/repo/', 200, 'home'],
  ['/repo/releases/core@1.0.0/?x=1', 200, 'core'],
  ['/repo/releases/core%401.0.0/', 200, 'core'],
  ['/repo/flat', 200, 'flat'],
  ['/repo/flat/', 404, 'lost'],
  ['/repo/missing/', 404, 'lost'],
  ['/repo/%', 404, 'lost'],
  ['/repo/.git/config', 404, 'lost'],
  ['/repository/', 404, 'lost'],
  ['/flat.html', 404, 'lost'],
])('responds to %s with %i', async (path, status, text) => {
  const response = await fetch(new URL(path, (await startServer()).url));
  expect([response.status, await response.text()]).toEqual([status, text]);
});

test.each([
  ['/', '/repo/'],
  ['/repo', '/repo/'],
  ['/repo/releases/core@1.0.0?x=1', '/repo/releases/core@1.0.0/?x=1'],
])('redirects %s to %s', async (path, target) => {
  const response = await fetch(new URL(path, (await startServer()).url), { redirect: 'manual' });
  expect(response.headers.get('location')).toBe(target);
});

test('listens on loopback and compresses text', async () => {
  const { url } = await startServer({ base: '/' });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const response = await fetch(`${url}long.html`, { headers: { 'Accept-Encoding': 'gzip' } });
  expect(response.headers.get('content-encoding')).toBe('gzip');
});

test('refuses a port that is in use, but replaces the default port with a free one', async () => {
  const port = Number(new URL((await startServer()).url).port);
  await expect(startServer({ port })).rejects.toThrow(`Cannot listen on port ${port}: it is in use`);
  const servers = [await startServer({ port: 'default' }), await startServer({ port: 'default' })];
  for (const { url } of servers) expect((await fetch(url)).status).toBe(200);
});
