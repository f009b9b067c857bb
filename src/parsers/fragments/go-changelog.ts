import { applyLabel, ROOT_CONTEXT } from '../changelog/labels.ts';
import { findEndIndex, joinLines, splitLines } from '../changelog/lines.ts';
import type { ChangelogEntry } from '../changelog/types.ts';
import { parseFragmentText } from './fragment-entry.ts';
import type { FragmentFormat } from './types.ts';

const PATH = /(?:^|\/)(?:\.changelog\/(?:_?(\d{1,9})|[^/]+)|changelog\/_?(\d{1,9}))\.txt$/;
const OPENER = /^ *``` ?release-?note(?:: *([\w-]*))?/;

/** HashiCorp's format: a file per pull request, with one `release-note:TYPE` fence per note. */
export const goChangelogFormat: FragmentFormat = {
  matchesPath: (path) => PATH.test(path),
  parse(path, text) {
    const prNumber = PATH.exec(path)?.slice(1).find(Boolean);
    const lines = splitLines(text);
    const findOpener = (start: number): number => findEndIndex(lines, start, (line) => OPENER.test(line));
    const notes: ChangelogEntry[][] = [];
    for (let start = findOpener(0); start < lines.length; start = findOpener(start + 1)) {
      const type = OPENER.exec(lines[start]?.text ?? '')?.[1] ?? '';
      const block = lines.slice(start + 1, findOpener(start + 1));
      const end = block.findLastIndex((line) => line.text.trimEnd().endsWith('```'));
      if (end < 0) return { problem: { line: start + 1, message: 'The release-note block has no closing "```"' } };
      const body = joinLines(block.slice(0, end + 1))
        .trimEnd()
        .slice(0, -3);
      const context = { ...applyLabel(ROOT_CONTEXT, type), area: null };
      notes.push(type === 'none' ? [] : parseFragmentText('body.md', body, start + 2, context));
    }
    if (notes.length === 0) return { problem: { line: 1, message: 'Expected a "```release-note:TYPE" block' } };
    const entries = notes.flat().map((entry) => (prNumber ? { ...entry, prs: [Number(prNumber)] } : entry));
    return { entries, packages: [] };
  },
};
