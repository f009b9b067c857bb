// Node strips no types under node_modules, and compiling in `prepare` fails for a global install from a git URL.
import { readFileSync } from 'node:fs';
import { registerHooks } from 'node:module';

const PACKAGE_URL = new URL('../..', import.meta.url).href;

if (PACKAGE_URL.includes('/node_modules/')) {
  const { transformSync } = await import('amaro');
  registerHooks({
    // Only mergebook's own files, because the process may be a host project's.
    load(url, context, nextLoad) {
      if (!url.startsWith(PACKAGE_URL) || !url.endsWith('.ts')) return nextLoad(url, context);
      const { code } = transformSync(readFileSync(new URL(url), 'utf8'), { mode: 'strip-only' });
      return { format: 'module', source: code, shortCircuit: true };
    },
  });
}
