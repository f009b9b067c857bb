import { applyLabel, isCategoryLabel, ROOT_CONTEXT } from '../changelog/labels.ts';
import { parseFragmentText } from './fragment-entry.ts';
import type { FragmentFormat } from './types.ts';

const DIRECTORY =
  /(?:^|\/)(?:changelog(?:\.d|s)?|change[-_]?notes|changes(?:\.d)?|news(?:\.d)?|news[-_]?fragments|upcoming_changes)\/(?:[^/]+\/)?[^/]+$/i;
/** `ISSUE.TYPE`, then an optional counter and extension. An orphan has any other name in place of the issue. */
const FILE_NAME =
  /^(?<name>[^.].*?)\.(?!(?:md|rst|txt)$)(?<type>[a-z][a-z_-]+)(?:\.\d+)?(?<extension>\.(?:md|rst|txt))?$/;

export function parseFileName(path: string): { issue: number | null; type: string } | null {
  const { name = '', type, extension } = FILE_NAME.exec(path.slice(path.lastIndexOf('/') + 1))?.groups ?? {};
  if (!type) return null;
  const issue = /^(?:gh-)?(\d{1,9})$/.exec(name)?.[1];
  // Projects define their own types, so an unknown one needs other evidence that the file is a fragment.
  const isFragment =
    isCategoryLabel(type) || (extension !== undefined && (issue !== undefined || name.startsWith('+')));
  return isFragment ? { issue: issue ? Number(issue) : null, type } : null;
}

export const towncrierFormat: FragmentFormat = {
  matchesPath: (path) => DIRECTORY.test(path) && parseFileName(path) !== null,
  parse(path, text) {
    const fileName = parseFileName(path);
    if (!fileName) return { problem: { line: 1, message: 'Expected a file name of the form ISSUE.TYPE' } };
    const context = { ...applyLabel(ROOT_CONTEXT, fileName.type), area: null };
    const entries = parseFragmentText(path, text, 1, context).map((entry) =>
      fileName.issue === null ? entry : { ...entry, numbers: [...new Set([fileName.issue, ...entry.numbers])] },
    );
    return { entries, packages: [] };
  },
};
