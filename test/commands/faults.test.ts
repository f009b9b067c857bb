import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, lstatSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CLI, createEnvironment, runProcess, runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { Repo, createTempDirectory, writeFiles } from '../support/repo.ts';

const home = mkdtempSync(join(tmpdir(), 'mergebook-test-'));
const [source, goodSite] = [join(home, 'source'), join(home, 'good')];
let stages: string[] = [];

beforeAll(async () => {
  const repo = new Repo(source);
  repo.commit('Start');
  repo.pr(1, 'First', { files: { a: '1' } });
  repo.tag('v1.0.0');
  const { stderr } = await runCli(['build', source, '--out', goodSite]);
  stages = stderr.slice(0, stderr.indexOf('\n\n')).split('\n');
  repo.pr(2, 'Second', { files: { b: '1' } });
});
afterAll(() => rmSync(home, { recursive: true }));

function copyGoodSite() {
  const out = join(createTempDirectory(), 'site');
  cpSync(goodSite, out, { recursive: true });
  return out;
}

function expectUntouched(out: string) {
  expect(readDirectoryFiles(out)).toEqual(readDirectoryFiles(goodSite));
  expect(readdirSync(dirname(out))).toEqual(['site']);
}

const listProcesses = () =>
  execFileSync('ps', ['-A', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, group, state = '', ...command]) => ({
      pid: Number(pid),
      group: Number(group),
      state,
      command: command.join(' '),
    }))
    .filter(({ state }) => !state.startsWith('Z'));

/** Starts a build in a process group of its own, so that all that it starts can be found. */
function startBuild(out: string) {
  const child = spawn(process.execPath, [CLI, 'build', source, '--out', out], {
    env: createEnvironment({}),
    detached: true,
  });
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += String(text)));
  const closed = once(child, 'close');
  return {
    child,
    listProcessGroup: () => listProcesses().filter(({ group }) => group === child.pid),
    waitForStage: async (stage: string) => {
      while (!stderr.includes(`${stage}\n`)) {
        if (child.stderr.readableEnded) throw new Error(`The build ended before "${stage}":\n${stderr}`);
        await Promise.race([once(child.stderr, 'data'), closed]);
      }
    },
    waitForExit: async () => (await closed, { status: child.exitCode, stderr }),
  };
}

it('prints a summary whose counts match the site', async () => {
  const out = join(createTempDirectory(), 'site');
  const { stderr } = await runCli(['build', source, '--out', out]);
  const files = Object.entries(readDirectoryFiles(out)).filter(([name]) => name !== 'mergebook-site.json');
  const pages = files.filter(([name]) => name.endsWith('.html')).length;
  const kilobytes = Math.ceil(files.reduce((sum, [, content]) => sum + content.length, 0) / 1000);
  expect(stderr).toContain(`: ${pages} pages, ${kilobytes} kB, in ${out}\n3 changes, 0 notes, 1 release\n`);
  expect(files.map(([name]) => name)).toContain('.nojekyll');
});

describe('an interrupted build', () => {
  it.each(['SIGINT', 'SIGTERM', 'SIGKILL'] as const)(
    'leaves a complete site after %s at each stage',
    async (signal) => {
      const out = copyGoodSite();
      expect(stages.length).toBeGreaterThan(4);
      for (const stage of stages) {
        const build = startBuild(out);
        await build.waitForStage(stage);
        build.child.kill(signal);
        await build.waitForExit();
        await expect.poll(build.listProcessGroup).toEqual([]);
        // Only the last stage replaces the site, and an orderly exit lets it finish.
        if (stage !== stages.at(-1)) expect(readDirectoryFiles(out)).toEqual(readDirectoryFiles(goodSite));
        else if (signal !== 'SIGKILL') expect(readDirectoryFiles(out)).toHaveProperty(['pr/1/index.html']);
        if (signal !== 'SIGKILL') expect(readdirSync(dirname(out))).toEqual(['site']);
      }
      expect((await runCli(['build', source, '--out', out])).status).toBe(0);
      expect(readDirectoryFiles(out)).toHaveProperty(['pr/2/index.html']);
      expect(readdirSync(dirname(out))).toEqual(['site']);
    },
    300_000,
  );
});

describe('a build that cannot finish', () => {
  it('reports that the build script died', async () => {
    const out = copyGoodSite();
    const build = startBuild(out);
    await build.waitForStage(stages[0] ?? '');
    process.kill(
      build.listProcessGroup().find(({ command }) => command.includes('build-content'))?.pid ?? NaN,
      'SIGKILL',
    );
    expect(await build.waitForExit()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('The build script was terminated by SIGKILL'),
    });
    await expect.poll(build.listProcessGroup).toEqual([]);
    expectUntouched(out);
  });

  it.each(['log', 'diff-tree'])('reports that git %s was killed', async (command) => {
    const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
    const dying = `#!/bin/sh\ncase " $* " in *" ${command} "*) "${git}" "$@" | head -c 60; kill -9 $$;; esac\nexec "${git}" "$@"\n`;
    const bin = writeFiles(createTempDirectory(), { git: dying });
    chmodSync(join(bin, 'git'), 0o755);
    const out = copyGoodSite();
    const result = await runCli(['build', source, '--out', out], { env: { PATH: `${bin}:${process.env['PATH']}` } });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(`git ${command} was ended by SIGKILL`) });
    expectUntouched(out);
  });

  it.each(['main~1', 'main', 'v1.0.0^2', 'main^{tree}'])(
    'says that the repository is damaged where %s is gone',
    async (revision) => {
      const copy = createTempDirectory();
      cpSync(source, copy, { recursive: true });
      const hash = execFileSync('git', ['-C', copy, 'rev-parse', revision], { encoding: 'utf8' }).trim();
      rmSync(join(copy, '.git/objects', hash.slice(0, 2), hash.slice(2)));
      const out = copyGoodSite();
      const result = await runCli(['build', copy, '--out', out]);
      expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/damaged.*git fsck/s) });
      expectUntouched(out);
    },
  );

  // A limit on file size makes writes fail as a full disk does, and needs no rights to mount anything.
  it.each([0, 8])('reports a full disk with a file size limit of %i blocks', async (blocks) => {
    const out = copyGoodSite();
    const result = await runProcess('sh', [
      '-c',
      `ulimit -f ${blocks}; exec "$@"`,
      'sh',
      process.execPath,
      CLI,
      'build',
      source,
      '--out',
      out,
    ]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('no space') });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expectUntouched(out);
  });
});

describe('the output directory', () => {
  it('is locked during a build', async () => {
    const out = copyGoodSite();
    const first = startBuild(out);
    await first.waitForStage(stages[0] ?? '');
    const processGroup = -first.child.pid!;
    process.kill(processGroup, 'SIGSTOP');
    const second = await runCli(['build', source, '--out', out]).finally(() => process.kill(processGroup, 'SIGCONT'));
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('Another mergebook') });
    expect((await first.waitForExit()).status).toBe(0);
    expect(readDirectoryFiles(out)).toHaveProperty(['pr/2/index.html']);
  });

  it('may be a symlink to another file system, and keeps added files', async () => {
    const elsewhere = mkdtempSync(join(process.platform === 'linux' ? '/dev/shm' : tmpdir(), 'mergebook-test-'));
    onTestFinished(() => rmSync(elsewhere, { recursive: true }));
    cpSync(goodSite, elsewhere, { recursive: true });
    const own = { '.git/config': 'mine', CNAME: 'example.org', 'robots.txt': 'mine', 'pr/1/a.png': 'mine' };
    writeFiles(elsewhere, own);
    const link = join(createTempDirectory(), 'site');
    symlinkSync(elsewhere, link);
    expect((await runCli(['build', source, '--out', link])).status).toBe(0);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readDirectoryFiles(elsewhere)).toMatchObject({
      ...own,
      'pr/2/index.html': expect.stringContaining('Second'),
    });
  });
});
