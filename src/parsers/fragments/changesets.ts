import { z } from 'zod';
import { applyLabel, ROOT_CONTEXT } from '../changelog/labels.ts';
import { parseFragmentText } from './fragment-entry.ts';
import { parseYaml } from './parse-yaml.ts';
import type { FragmentFormat } from './types.ts';

const BUMPS = ['major', 'minor', 'patch', 'none'] as const;
const HEADINGS = { major: 'Major Changes', minor: 'Minor Changes', patch: 'Patch Changes', none: '' };
const frontMatterSchema = z.record(z.string(), z.enum(BUMPS));

export const changesetsFormat: FragmentFormat = {
  matchesPath: (path) => /(?:^|\/)\.changeset\/(?:pre\/)?(?!(?:readme|agents|claude)\.md)[^/]+\.md$/i.test(path),
  parse(path, text) {
    const lines = text.split(/\r\n?|\n/);
    const start = lines.findIndex((line) => line.trim() !== '');
    const end = lines.findIndex((line, index) => index > start && line.trim() === '---');
    if (lines[start]?.trim() !== '---' || end < 0) {
      return { problem: { line: Math.max(start, 0) + 1, message: 'Expected front matter between two "---" lines' } };
    }
    const frontMatter = parseYaml(lines.slice(0, end).join('\n'), frontMatterSchema);
    if (frontMatter.problem) return { problem: frontMatter.problem };

    const packages = Object.entries(frontMatter.value).map(([name, bump]) => ({ name, bump }));
    const highestBump = BUMPS.find((bump) => packages.some((candidate) => candidate.bump === bump)) ?? 'none';
    const context = applyLabel(ROOT_CONTEXT, HEADINGS[highestBump]);
    return { entries: parseFragmentText(path, lines.slice(end + 1).join('\n'), end + 2, context), packages };
  },
};
