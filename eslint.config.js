import { builtinModules } from 'node:module';
import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layerOrderRule, PURE_FILES } from './scripts/lint/layer-order.js';

const TESTS = ['**/*.test.ts', 'test/**'];
const IO_MESSAGE = 'This module does no I/O and runs in the browser. Read the data in src/sources.';

export default defineConfig(
  globalIgnores(['dist/', '.astro/', 'content/merges/', 'types/generated/']),
  js.configs.recommended,
  ts.configs.strict,
  astro.configs.recommended,
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: globals.node },
  },
  {
    // The types in .astro files are left to `astro check`, which alone can resolve components.
    files: ['{src,scripts}/**/*.ts'],
    ignores: [...TESTS, '**/*.astro/*'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unnecessary-type-annotations': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['{src,scripts}/**/*.{ts,astro}'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': [
        'error',
        ...['localeCompare', 'toLocaleDateString', 'toLocaleTimeString'].map((property) => ({
          property,
          message: 'The same input must give the same bytes in any locale and time zone.',
        })),
      ],
    },
  },
  {
    files: ['src/**/*.{js,ts,astro}'],
    ignores: TESTS,
    plugins: { mergebook: { rules: { 'layer-order': layerOrderRule } } },
    rules: { 'mergebook/layer-order': 'error' },
  },
  {
    files: PURE_FILES,
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: `^(?:node:|(?:${builtinModules.join('|')})$)`, message: IO_MESSAGE }] },
      ],
      'no-restricted-globals': [
        'error',
        ...['process', 'Buffer', 'fetch', 'console'].map((name) => ({ name, message: IO_MESSAGE })),
      ],
      'no-restricted-syntax': ['error', { selector: 'ImportExpression', message: IO_MESSAGE }],
    },
  },
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: TESTS,
    rules: {
      // A missing value fails a test either way.
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'fc.assert returns a promise. Await it, or the test checks nothing.',
        },
      ],
    },
  },
);
