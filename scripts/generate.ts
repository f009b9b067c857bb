// `npm run generate` writes the files that are derived from the source. They are committed, because a `prepare` or
// `build` script would break a global install from a git URL.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { dts } from 'rolldown-plugin-dts';
import { build, type Rolldown } from 'vite';
import { z } from 'zod';
import { configSchema } from '../src/config/schema.ts';
import { PACKAGE_DIRECTORY } from '../src/integration/package-directory.ts';

export const DECLARATIONS_DIRECTORY = 'types/generated';

async function bundleDeclarations(): Promise<[path: string, content: string][]> {
  const { output } = (await build({
    root: PACKAGE_DIRECTORY,
    configFile: false,
    logLevel: 'warn',
    oxc: false,
    plugins: [dts({ cwd: PACKAGE_DIRECTORY, dtsOnly: true, tsconfig: 'types/tsconfig.json' })],
    build: {
      write: false,
      ssr: true,
      rolldownOptions: {
        input: ['./src/index.ts', './src/content.ts'],
        external: /^[^./]/,
        checks: { bundlerTimings: false },
        output: { chunkFileNames: 'shared.js' },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output.flatMap((file) =>
    file.type === 'chunk' ? [[join(DECLARATIONS_DIRECTORY, file.fileName), file.code]] : [],
  );
}

/** The content of each generated file, by its path in the checkout. */
export async function generateFiles(): Promise<Map<string, string>> {
  const jsonSchema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  return new Map([
    ['mergebook.schema.json', `${JSON.stringify(jsonSchema, null, 2)}\n`],
    ...(await bundleDeclarations()),
  ]);
}

if (import.meta.main) {
  const files = await generateFiles();
  rmSync(join(PACKAGE_DIRECTORY, DECLARATIONS_DIRECTORY), { recursive: true, force: true });
  for (const [path, content] of files) {
    mkdirSync(dirname(join(PACKAGE_DIRECTORY, path)), { recursive: true });
    writeFileSync(join(PACKAGE_DIRECTORY, path), content);
  }
}
