import { dirname, join, relative, resolve, sep } from 'node:path';

const SOURCE_DIRECTORY = join(import.meta.dirname, '../../src');

/** The entries of src/, in order. A module imports only from its own layer and from earlier ones. */
const LAYERS = [
  ['model'],
  ['process'],
  ['config'],
  ['markdown'],
  ['parsers'],
  ['sources'],
  ['history'],
  ['pipeline'],
  ['exporters'],
  ['search'],
  ['site'],
  ['integration'],
  ['routes', 'components', 'styles', 'client'],
  ['index.ts', 'content.ts', 'content.config.ts', 'package-entry.js'],
  ['cli'],
];
/** These do no I/O, and the browser shares them. */
const PURE_LAYERS = new Set(['parsers', 'history']);
/** Pure layers import only types from these, and `PURE_MODULES`. */
const IO_LAYERS = new Set(['process', 'sources']);
const PURE_MODULES = new Set(['sources/source-record.ts', 'sources/git/remote.ts']);

/** @param {string} path Relative to src/. @returns {string} */
const getLayerName = (path) => path.split(sep)[0] ?? '';
/** @param {string} name @returns {number} */
const getLayerIndex = (name) => LAYERS.findIndex((names) => names.includes(name));

/** @type {import('eslint').Rule.RuleModule} */
export const layerOrderRule = {
  meta: {
    type: 'problem',
    messages: {
      unknownLayer: 'src/{{from}} is not in LAYERS in scripts/lint/layer-order.js.',
      laterLayer: 'src/{{from}} must not import {{path}}, which is not in the same or an earlier layer.',
      io: 'src/{{from}} does no I/O, so it may import only types from {{path}}.',
    },
  },
  create(context) {
    const from = getLayerName(relative(SOURCE_DIRECTORY, context.filename));
    if (getLayerIndex(from) < 0) {
      return { Program: (node) => context.report({ node, messageId: 'unknownLayer', data: { from } }) };
    }
    /** @param {import('eslint').Rule.Node & { source?: { value?: unknown }, importKind?: string, exportKind?: string }} node */
    function checkImport(node) {
      const specifier = node.source?.value;
      if (typeof specifier !== 'string' || !specifier.startsWith('.')) return;
      const path = relative(SOURCE_DIRECTORY, resolve(dirname(context.filename), specifier));
      if (path === '../package.json') return;
      const to = getLayerName(path);
      const isTypeOnly = (node.importKind ?? node.exportKind) === 'type';
      if (getLayerIndex(to) < 0 || getLayerIndex(to) > getLayerIndex(from)) {
        context.report({ node, messageId: 'laterLayer', data: { from, path } });
      } else if (PURE_LAYERS.has(from) && IO_LAYERS.has(to) && !isTypeOnly && !PURE_MODULES.has(path)) {
        context.report({ node, messageId: 'io', data: { from, path } });
      }
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': checkImport };
  },
};

/** Globs of the files that must not use Node's modules or do I/O. */
export const PURE_FILES = [...[...PURE_LAYERS].map((name) => `${name}/**`), ...PURE_MODULES].map(
  (path) => `src/${path}`,
);
