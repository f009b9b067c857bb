import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runProcess } from './cli.ts';
import { formatNoteBlock, Repo, writeFiles } from './repo.ts';
import { startServerProcess } from './server-process.ts';
import { getSharedFixture } from './shared-fixtures.ts';

const ASTRO_ENVIRONMENT = { ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true', NO_COLOR: '1' };

export const formatWithholdingMap = (pr: number) => `pr: ${pr}\nreleasenote:\n  do_not_publish: true\n`;

/** #1 and #2 are in v1.0.0, a map withholds the note of #2, #3 is unreleased, and #4 is unpushed. */
export function addTestHistory(repo: Repo) {
  const files = { 'mergebook.yaml': 'title: Widget\nmaps: [maps]\n', 'maps/2.yaml': formatWithholdingMap(2) };
  repo.commit('Start', { files });
  repo.pr(1, 'Add a knob', { body: `It turns.\n\n${formatNoteBlock('Added a **brass** knob.')}\n/sig node` });
  repo.pr(2, 'Fix the lock', { body: formatNoteBlock('The embargoed wording.') });
  repo.tag('v1.0.0');
  repo.pr(3, 'Oil the hinge', { body: formatNoteBlock('The hinge no longer squeaks.') });
  repo.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  repo.pr(4, 'Add a dial', { body: formatNoteBlock('The unpushed wording.') });
  return repo;
}

/** Serves the project at `root` with `astro dev` or `astro preview` from the `node_modules` in `installDirectory`. */
export const startAstroServer = (installDirectory: string, root: string, command: 'dev' | 'preview') =>
  startServerProcess(
    // Without --ignore-lock, Astro may detach the server from this process.
    [getAstroScript(installDirectory), command, '--host', '127.0.0.1', '--port', '0', '--ignore-lock'],
    { cwd: root, env: ASTRO_ENVIRONMENT },
  );

const getAstroScript = (installDirectory: string) => join(installDirectory, 'node_modules/.bin/astro');

export async function runAstro(installDirectory: string, root: string, ...args: string[]) {
  const { status, stdout, stderr } = await runProcess(process.execPath, [getAstroScript(installDirectory), ...args], {
    cwd: root,
    env: ASTRO_ENVIRONMENT,
  });
  return { status, output: stdout + stderr };
}

/** A user's Astro project in `subdirectory` of a repository with the test history. mergebook is installed from git. */
export async function createAstroHost(astroConfig: string, files: Record<string, string> = {}, subdirectory = '.') {
  const installDirectory = await getSharedFixture('gitInstall');
  const repo = addTestHistory(new Repo(mkdtempSync(join(installDirectory, 'host-'))));
  const root = writeFiles(join(repo.path, subdirectory), {
    'package.json': JSON.stringify({
      ...JSON.parse(readFileSync(join(installDirectory, 'package.json'), 'utf8')),
      type: 'module',
    }),
    'astro.config.mjs': `import mergebook from 'mergebook';\n${astroConfig}`,
    ...files,
  });
  const outputDirectory = join(root, 'dist');
  const run = (...args: string[]) => runAstro(installDirectory, root, ...args);
  return {
    repo,
    root,
    outputDirectory,
    run,
    async build() {
      const { status, output } = await run('build');
      if (status !== 0) throw new Error(`astro build failed:\n${output}`);
      return output;
    },
    serve: (command: 'dev' | 'preview') => startAstroServer(installDirectory, root, command),
    readOutput: (path: string) => readFileSync(join(outputDirectory, path), 'utf8'),
  };
}

export type AstroHost = Awaited<ReturnType<typeof createAstroHost>>;
