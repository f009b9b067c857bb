import { z } from 'zod';
import { applyLabel, ROOT_CONTEXT } from '../changelog/labels.ts';
import { parseFragmentText } from './fragment-entry.ts';
import { parseYaml } from './parse-yaml.ts';
import type { FragmentFormat } from './types.ts';

const noteSchema = z.record(
  z.string(),
  z.union([z.string(), z.array(z.string())], 'Expected a string or a list of strings'),
);

export const renoFormat: FragmentFormat = {
  matchesPath: (path) => /(?:^|\/)releasenotes\/notes\/.+\.ya?ml$/.test(path),
  parse(_path, text) {
    const note = parseYaml(text, noteSchema);
    if (note.problem) return { problem: note.problem };
    const entries = Object.entries(note.value).flatMap(([section, value]) => {
      const context = { ...applyLabel(ROOT_CONTEXT, section), area: null };
      context.actionRequired ||= /^(?:upgrade|critical)/.test(section);
      return [value].flat().flatMap((item, index) => {
        const line = note.getLine(Array.isArray(value) ? [section, index] : [section]);
        return parseFragmentText('note.rst', item, line, context);
      });
    });
    return { entries, packages: [] };
  },
};
