import { isCategoryLabel } from '../../parsers/changelog/labels.ts';
import type { ChangelogEntry } from '../../parsers/changelog/types.ts';
import { parseFragment } from '../../parsers/fragments/parse-fragment.ts';
import { parseFileName } from '../../parsers/fragments/towncrier.ts';
import type { FragmentFile, FragmentFormatName } from '../../parsers/fragments/types.ts';
import { findLineNumber, findPlaceholder } from './placeholder.ts';
import type { Findings, Location, Problem } from './problem.ts';

const REWRITE_FIX = 'Write what changes for users.';
const FORMAT_FIXES: Record<FragmentFormatName, string> = {
  changesets: 'Start the file with ---, a line "PACKAGE": patch (or minor, or major) and ---, then write the note.',
  towncrier: 'Name the file ISSUE.TYPE.md, and write the note in it.',
  reno: 'Write a YAML list of notes under a key such as "fixes:".',
  changie: 'Write YAML with the keys "kind" and "body".',
  'go-changelog': 'Write the note between a line ```release-note:TYPE and a line ```.',
};

export interface FragmentFindings extends Findings {
  entries: ChangelogEntry[];
}

/** Finds the placeholders among `entries`, which are from the file at `path`. */
export const checkEntries = (path: string, entries: ChangelogEntry[], templateLines: Set<string>): Problem[] =>
  entries.flatMap(({ text, line }) => {
    const placeholder = findPlaceholder(text, templateLines);
    return placeholder ? { name: path, isTracked: true, line, message: placeholder.message, fix: REWRITE_FIX } : [];
  });

export function checkFragment(file: FragmentFile, text: string, templateLines: Set<string>): FragmentFindings {
  const getLocation = (line = 1): Location => ({ name: file.path, isTracked: true, line });
  const parsed = parseFragment(file, text);
  if (parsed.problem) {
    const message = `${parsed.problem.message.replace(/\.$/, '')}.`;
    const problem = { ...getLocation(parsed.problem.line), message, fix: FORMAT_FIXES[file.format] };
    return { entries: [], nameUses: [], problems: [problem] };
  }

  const { entries, packages } = parsed;
  const findings: FragmentFindings = {
    entries,
    problems: checkEntries(file.path, entries, templateLines),
    nameUses: packages.map(({ name }) => ({
      ...getLocation(findLineNumber(text, (line) => line.includes(name))),
      facet: 'package',
      value: name,
    })),
  };
  const type = file.format === 'towncrier' ? parseFileName(file.path)?.type : undefined;
  if (type && !isCategoryLabel(type)) findings.nameUses.push({ ...getLocation(), facet: 'fragmentType', value: type });
  // An empty fragment says that no note is needed, unless it also asks for a release or names a user-facing type.
  const needsText =
    packages.some(({ bump }) => bump !== 'none') || /^(?:bug|fix|feat|remov|deprec|break)/.test(type ?? '');
  if (needsText && entries.length === 0) {
    const lastLine = text.trimEnd().split('\n').length;
    findings.problems.push({ ...getLocation(lastLine), message: 'The fragment has no text.', fix: REWRITE_FIX });
  }
  return findings;
}
