import { cpSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { PACKAGE_DIRECTORY } from '../../src/integration/package-directory.ts';
import { runProcess, type RunOptions } from './cli.ts';

export const NPM_ENVIRONMENT = {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

/** Runs a shell command, and throws unless it succeeds. */
export async function runShell(command: string, options: RunOptions) {
  const { status, stdout, stderr } = await runProcess('sh', ['-ec', command], options);
  if (status !== 0) throw new Error(`${command} exited with status ${status}:\n${stdout}${stderr}`);
  return stdout;
}

/** Copies the working tree, without what git, npm and Astro wrote. */
export function copyCheckout(destination: string) {
  const excludedPaths = ['node_modules', '.git', '.astro', 'dist', 'content/merges'].map((path) =>
    join(PACKAGE_DIRECTORY, path),
  );
  cpSync(PACKAGE_DIRECTORY, destination, { recursive: true, filter: (path) => !excludedPaths.includes(path) });
  return destination;
}

/**
 * Installs the working tree from a git URL into `directory`, with Astro, Starlight and incompatible versions of zod
 * and satteri. A project in a subdirectory resolves these packages, as in a workspace.
 */
export async function installFromGitUrl(directory: string) {
  const origin = copyCheckout(join(directory, 'origin'));
  const env = { ...NPM_ENVIRONMENT, GIT_CONFIG_GLOBAL: '/dev/null' };
  await runShell('git init -q; git add .; git -c user.name=Test -c user.email=test@example.org commit -qm Copy', {
    cwd: origin,
    env,
  });
  const dependencies = {
    mergebook: `git+file://${origin}`,
    astro: manifest.dependencies.astro,
    '@astrojs/starlight': manifest.devDependencies['@astrojs/starlight'],
    zod: '3',
    satteri: '0.10',
  };
  await runShell('cat > package.json; npm install', { cwd: directory, env, input: JSON.stringify({ dependencies }) });
  return directory;
}
