import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PACKAGE_DIRECTORY } from '../../src/integration/package-directory.ts';
import { addTestHistory, runAstro } from '../support/astro-host.ts';
import { runCli } from '../support/cli.ts';
import { readDirectoryFiles } from '../support/directory-files.ts';
import { MockGitHubServer } from '../support/github.ts';
import { NPM_ENVIRONMENT, runShell } from '../support/install-package.ts';
import { formatNoteBlock, Repo, createTempDirectory, writeFiles } from '../support/repo.ts';
import { getSharedFixture } from '../support/shared-fixtures.ts';

const INSTALL_TIMEOUT_MS = 600_000;

/** A project with a release branch and a hand-written page, after `init` and a commit of what it wrote. */
async function createInitializedRepo() {
  const repo = new Repo();
  repo.commit('Start', { files: { 'content/pages/about.mdx': '---\ntitle: About\n---\n\nIt is {6 * 7}.' } });
  repo.pr(1, 'Add a knob', { body: formatNoteBlock('Added a knob.') });
  repo.tag('v1.0.0');
  repo.branch('release-1.0');
  repo.pr(2, 'Oil the knob');
  repo.checkout('main');
  expect((await runCli(['init'], { cwd: repo.path })).status).toBe(0);
  repo.git('add', '.');
  repo.commit('Publish the release history');
  return repo;
}

const getLatestModificationTime = (directory: string) =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' }).reduce(
    (latest, path) => Math.max(latest, statSync(join(directory, path)).mtimeMs),
    0,
  );

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Every installed package has the version and integrity hash in this checkout's lockfile, and none is missing. */
function expectLockedVersions(installDirectory: string) {
  const locked = readJson(PACKAGE_DIRECTORY, 'package-lock.json').packages;
  const installed = readJson(installDirectory, 'node_modules/.package-lock.json').packages;
  const requiredPaths = Object.keys(locked).filter(
    (path) => path && !locked[path].dev && !locked[path].optional && !locked[path].devOptional,
  );
  for (const path of new Set([...requiredPaths, ...Object.keys(installed)])) {
    expect(readJson(installDirectory, path, 'package.json').version, path).toBe(locked[path].version);
    expect(installed[path].integrity, path).toBe(locked[path].integrity);
  }
}

test('the packed lockfile equals package-lock.json (`npm run dependencies` copies it), and names no registry', () => {
  const packedLockfile = readJson(PACKAGE_DIRECTORY, 'dependencies.lock.json');
  expect(packedLockfile).toEqual(readJson(PACKAGE_DIRECTORY, 'package-lock.json'));
  expect(JSON.stringify(packedLockfile)).not.toContain('"resolved"');
});

test(
  "the workflow's own commands install the package and build, in a checkout as Actions makes it",
  async () => {
    const origin = await createInitializedRepo();
    const checkout = new Repo();
    checkout.git('fetch', '--quiet', origin.path, '+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*');
    checkout.git('checkout', '--quiet', '--detach', 'refs/remotes/origin/main');
    const github = await MockGitHubServer.start();
    github.set(1);
    github.set(2, { body: formatNoteBlock('The knob no longer squeaks.') });

    const [prefix, home] = [createTempDirectory(), createTempDirectory()];
    const workflow = parse(readFileSync(join(checkout.path, '.github/workflows/mergebook.yml'), 'utf8'));
    const steps: { run?: string; with?: { path?: string } }[] = workflow.jobs.build.steps;
    const [install, build] = steps.flatMap((step) => step.run ?? []);
    const [cached, saved, uploaded] = steps.flatMap(
      (step) => step.with?.path?.replace(/^~|\${{ runner.temp }}/, home) ?? [],
    );
    await runShell(install!, {
      cwd: checkout.path,
      env: { ...NPM_ENVIRONMENT, ...workflow.env, npm_config_prefix: prefix, TMPDIR: createTempDirectory() },
    });
    const installDirectory = realpathSync(join(prefix, 'lib/node_modules/mergebook'));
    expectLockedVersions(installDirectory);
    const installed = getLatestModificationTime(installDirectory);
    await runShell(build!, {
      cwd: checkout.path,
      env: {
        ...github.environment,
        PATH: join(prefix, 'bin') + delimiter + process.env.PATH,
        HOME: home,
        XDG_CACHE_HOME: undefined,
        MERGEBOOK_CACHE: undefined,
        RUNNER_TEMP: home,
        SITE: 'https://pages.example.org/widget',
      },
    });

    const page = readFileSync(join(uploaded!, 'pr/2/index.html'), 'utf8');
    expect(page).toContain('The knob no longer squeaks.');
    expect(page).toContain('href="/widget/');
    expect(existsSync(cached!)).toBe(true);
    expect(saved).toBe(cached);
    expect(getLatestModificationTime(installDirectory)).toBe(installed);
    expect(checkout.git('status', '--porcelain')).toBe('');
  },
  INSTALL_TIMEOUT_MS,
);

test(
  'the tarball works as a command and as an integration in a project that has other versions of its dependencies',
  async () => {
    const repo = await createInitializedRepo();
    const conflictingPackages = ['cookie', 'satteri', 'semver', 'zod'];
    for (const name of conflictingPackages) {
      writeFiles(repo.path, {
        [`vendor/${name}/package.json`]: JSON.stringify({ name, version: '0.0.1' }),
        [`vendor/${name}/index.js`]: `throw new Error("This is the project's own ${name}.")`,
      });
    }
    const dependencies = Object.fromEntries(conflictingPackages.map((name) => [name, `file:vendor/${name}`]));
    writeFiles(repo.path, { 'package.json': JSON.stringify({ dependencies }), '.gitignore': 'node_modules' });
    await runShell('npm install --save-dev --ignore-scripts ./.github/mergebook.tgz', {
      cwd: repo.path,
      env: NPM_ENVIRONMENT,
    });
    repo.git('add', '.');
    repo.commit('Install mergebook');

    const secondRepo = new Repo();
    await runShell(`"${repo.path}/node_modules/.bin/mergebook" init`, { cwd: secondRepo.path });
    await runShell(`tar -xzOf .github/mergebook.tgz package/dependencies.lock.json > packed.json`, {
      cwd: secondRepo.path,
    });
    expect(readJson(secondRepo.path, 'packed.json')).toEqual(readJson(PACKAGE_DIRECTORY, 'package-lock.json'));

    await Promise.all(['a', 'b'].map((out) => runShell(`npx --no mergebook build --out ${out}`, { cwd: repo.path })));
    expect(repo.git('status', '--porcelain')).toBe('?? a/\n?? b/');

    writeFiles(repo.path, {
      'astro.config.mjs': "import mergebook from 'mergebook';\nexport default { integrations: [mergebook()] };",
    });
    expect(await runAstro(repo.path, repo.path, 'build', '--outDir', 'c')).toMatchObject({ status: 0 });
    for (const out of ['a', 'b', 'c']) {
      expect(readFileSync(join(repo.path, out, 'pr/1/index.html'), 'utf8')).toContain('Added a knob.');
      expect(readFileSync(join(repo.path, out, 'about/index.html'), 'utf8')).toContain('It is 42.');
    }
  },
  INSTALL_TIMEOUT_MS,
);

test(
  'installed from a git URL, it works as a command, and readHistory works from plain Node',
  async () => {
    const installDirectory = await getSharedFixture('gitInstall');
    const { path: cwd } = addTestHistory(new Repo());
    await runShell(`"${installDirectory}/node_modules/.bin/mergebook" build`, { cwd });
    expect(readFileSync(join(cwd, 'dist/pr/3/index.html'), 'utf8')).toContain('squeaks');

    const input = `import * as api from 'mergebook';
    const { changes } = await api.readHistory({ sources: [${JSON.stringify(cwd)}] });
    const error = await api.readHistory({ sources: ['missing'] }).catch((error) => error);
    console.log(JSON.stringify([Object.keys(api), changes.map(({ note }) => note), error instanceof api.MergebookError]));`;
    expect(JSON.parse(await runShell('node --input-type=module', { cwd: installDirectory, input }))).toEqual([
      Object.keys(await import('../../src/index.ts')).sort(),
      [null, 'Added a **brass** knob.', null, 'The hinge no longer squeaks.'],
      true,
    ]);
  },
  INSTALL_TIMEOUT_MS,
);

test('there is no script that npm would run for a git URL, which fails in a global install', () => {
  const { scripts } = readJson(PACKAGE_DIRECTORY, 'package.json');
  expect(Object.keys(scripts).filter((name) => /^(build|prepare|prepack|(pre|post)?install)$/.test(name))).toEqual([]);
});

test('the declarations import no development dependency', () => {
  const { dependencies } = readJson(PACKAGE_DIRECTORY, 'package.json');
  const declarations = Object.values(readDirectoryFiles(join(PACKAGE_DIRECTORY, 'types/generated'))).join();
  const packages = [...declarations.matchAll(/(?:from |import\()"([^.][^":]*)/g)].map(([, name]) => name!);
  expect(packages).toContain('zod');
  expect(packages.filter((name) => !dependencies[name] && !dependencies[`@types/${name}`])).toEqual([]);
});
