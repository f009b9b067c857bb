import { registerHooks } from 'node:module';
import { pathToFileURL } from 'node:url';

const BARE_SPECIFIER = /^(?:@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/;

/**
 * Astro bundles its runtime into `directory` and leaves its package imports bare. In a project that has its own zod or
 * cookie, Node would find those versions. This resolves them from Astro's location instead.
 */
export function resolveBundleImports(directory: string): void {
  const bundleUrl = `${pathToFileURL(directory).href}/`;
  const astroUrl = import.meta.resolve('astro');
  registerHooks({
    resolve(specifier, context, nextResolve) {
      const isBundleImport = context.parentURL?.startsWith(bundleUrl) && BARE_SPECIFIER.test(specifier);
      return nextResolve(specifier, isBundleImport ? { ...context, parentURL: astroUrl } : context);
    },
  });
}
