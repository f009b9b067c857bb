// The only module that calls Astro's JavaScript API, which Astro marks experimental. package.json admits only the
// minor version that the build and dev tests ran against.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { AstroInlineConfig } from 'astro';
import { PACKAGE_DIRECTORY } from '../../integration/package-directory.ts';
import type { SetupResolver } from '../../integration/setup.ts';
import { MergebookError } from '../../model/errors.ts';
import { allowImportedFilesPlugin } from './allow-imported-files.ts';
import { resolveBundleImports } from './resolve-packages.ts';

const PACKAGES_DIRECTORY = fileURLToPath(new URL('..', import.meta.resolve('astro/package.json')));

/** Makes `root` an Astro project, so that Astro writes nothing into the user's repository or mergebook's install. */
async function createProject(root: string, resolveSetup: SetupResolver): Promise<AstroInlineConfig> {
  Object.assign(process.env, { ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true' });
  mkdirSync(join(root, 'src', 'pages'), { recursive: true });
  writeFileSync(join(root, 'package.json'), '{"type":"module"}');
  rmSync(join(root, 'node_modules'), { force: true });
  symlinkSync(PACKAGES_DIRECTORY, join(root, 'node_modules'));
  const { createIntegration } = await import('../../integration/create-integration.ts');
  return {
    root,
    configFile: false,
    integrations: [createIntegration(resolveSetup)],
    publicDir: join(PACKAGE_DIRECTORY, 'public'),
    cacheDir: join(root, 'cache'),
    devToolbar: { enabled: false },
    build: { concurrency: 8, inlineStylesheets: 'never' },
    vite: {
      plugins: [allowImportedFilesPlugin],
      cacheDir: join(root, 'cache', 'vite'),
      build: { assetsInlineLimit: 0 },
      // Otherwise Vite would use the PostCSS configuration of a project above `root`.
      css: { postcss: {} },
      server: { fs: { allow: [root, join(PACKAGE_DIRECTORY, 'src'), PACKAGES_DIRECTORY] } },
    },
  };
}

/** The bundler wraps its errors in one whose message contains their stack traces. */
function toRenderError(error: unknown): MergebookError {
  const cause = (error as { errors?: unknown[] }).errors?.[0] ?? error;
  if (cause instanceof MergebookError) return cause;
  const { message, loc } = cause as Error & { loc?: { file?: string; line?: number } };
  const location = loc?.file && !message.includes(loc.file) ? `${loc.file}:${loc.line ?? 1}: ` : '';
  return new MergebookError(`Astro could not render the site.\n${location}${message}`);
}

/** `outputDirectory` must be inside `root`. */
export async function runAstroBuild(root: string, outputDirectory: string, resolveSetup: SetupResolver): Promise<void> {
  process.env['NODE_ENV'] = 'production';
  const project = await createProject(root, resolveSetup);
  const { build } = await import('astro');
  const workingDirectory = process.cwd();
  // Astro writes its server bundle under the current directory unless that contains the output directory.
  process.chdir(root);
  resolveBundleImports(root);
  try {
    await build({ ...project, outDir: outputDirectory, logLevel: 'silent' });
  } catch (error) {
    throw toRenderError(error);
  } finally {
    process.chdir(workingDirectory);
  }
}

/** Resolves with the port once the server listens. */
export async function startAstroDev(
  root: string,
  server: { host: string; port: number },
  resolveSetup: SetupResolver,
): Promise<number> {
  process.env['NODE_ENV'] = 'development';
  const project = await createProject(root, resolveSetup);
  const { dev } = await import('astro');
  return (await dev({ ...project, server, logLevel: 'warn' })).address.port;
}
