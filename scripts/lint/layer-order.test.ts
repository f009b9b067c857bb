import { ESLint } from 'eslint';
import ts from 'typescript-eslint';
import { expect, test } from 'vitest';

// The project's own configuration, without the type checker, which needs files on disk.
const eslint = new ESLint({ overrideConfig: ts.configs.disableTypeChecked });

async function listViolations(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  expect(result!.fatalErrorCount).toBe(0);
  return result!.messages.map(({ ruleId }) => ruleId!).filter((id) => /layer-order|no-restricted/.test(id));
}

test.each([
  ['src/model/a.ts', "import '../config/schema.ts';", 'mergebook/layer-order'],
  ['src/parsers/dump/a.ts', "import type { A } from '../../sources/source-record.ts';", 'mergebook/layer-order'],
  ['src/site/a.ts', "export * from '../integration/setup.ts';", 'mergebook/layer-order'],
  ['src/process/a.js', "await import('../cli/main.ts');", 'mergebook/layer-order'],
  ['src/routes/a.astro', "---\nimport '../cli/main.ts';\n---\n", 'mergebook/layer-order'],
  ['src/cli/a.ts', "import '../../test/support/repo.ts';", 'mergebook/layer-order'],
  ['src/utils/a.ts', 'export {};', 'mergebook/layer-order'],
  ['src/history/a.ts', "import { runGit } from '../sources/git/run-git.ts';", 'mergebook/layer-order'],
  ['src/history/a.ts', "import { join } from 'node:path';", 'no-restricted-imports'],
  ['src/parsers/a.ts', "import { readFile } from 'fs/promises';", 'no-restricted-imports'],
  ['src/sources/git/remote.ts', "import { readFile } from 'node:fs';", 'no-restricted-imports'],
  ['src/parsers/a.ts', "await import('node:fs');", 'no-restricted-syntax'],
  ['src/history/a.ts', 'process.cwd();', 'no-restricted-globals'],
])('%s with %j violates %s', async (file, code, ruleId) => {
  expect(await listViolations(file, code)).toEqual([ruleId]);
});

test.each([
  ['src/site/a.ts', "import '../history/history-index.ts';"],
  ['src/sources/files/a.ts', "import '../config/load-config.ts';"],
  ['src/history/a.ts', "import type { Commit } from '../sources/git/read-commits.ts';"],
  ['src/components/a.astro', "---\nimport '../styles/index.css';\n---\n"],
])('%s may have %j', async (file, code) => {
  expect(await listViolations(file, code)).toEqual([]);
});
